/* lint.h - validate a project, and find the lifecycle rules that do not do what they say. */
#ifndef TFH_LINT_H
#define TFH_LINT_H

#include "lint/causes/census.h"
#include "lint/digest.h"
#include "rules/rules_file.h"

/* What a part of a batch (config/batches.h) leaves for the next.  Start with `{arena}`. */
struct tfh_lint_memory {
    struct tfh_arena *arena;
    struct TFH_VEC(bool) passes_on_volatile; /* by unit index */
    struct tfh_censuses censuses;
};

/* Adds to the diagnostics of loading.  With no `memory`, it only validates. */
void tfh_lint_project(struct tfh_diags *diags, const struct tfh_project *project,
                      struct tfh_lint_memory *memory);

struct tfh_lint_request {
    const struct tfh_fs *fs;
    const struct tfh_digest *digest;
    struct tfh_listed_folders searched;
    /* For every module; when NULL, each folder takes the nearest .tfhush.hcl. */
    const struct tfh_rules *rules;
    struct tfh_table *nearest_rules; /* for tfh_rules_find; may be NULL */
};

/* Regrades and drops the diagnostics of all modules, as the settings and comments say.  Nothing in
 * an installed module has a fix.  False when a rules file is broken. */
bool tfh_lint_settle(struct tfh_arena *arena, struct tfh_diags *diags,
                     const struct tfh_lint_request *request);

#endif
