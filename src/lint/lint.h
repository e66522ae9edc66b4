/* lint.h - validate a project, and find the lifecycle rules that do not do what they say. */
#ifndef TFH_LINT_H
#define TFH_LINT_H

#include "config/project.h"
#include "rules/rules_file.h"

struct tfh_lint_request {
    const struct tfh_project *project;
    /* For every module; when NULL, each folder takes the nearest .tfhush.hcl. */
    const struct tfh_rules *rules;
    struct tfh_table *nearest_rules; /* for tfh_rules_find; may be NULL */
};

/* Adds to the diagnostics of loading, then regrades and drops them as the settings and comments
 * say.  Nothing in an installed module has a fix.  False when a rules file is broken. */
bool tfh_lint(struct tfh_arena *arena, struct tfh_diags *diags,
              const struct tfh_lint_request *request);

#endif
