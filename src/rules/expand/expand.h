/* expand.h - turn ignore_changes rules into override files that Terraform itself obeys. */
#ifndef TFH_EXPAND_H
#define TFH_EXPAND_H

#include "plan/plan.h"
#include "rules/match.h"

/* Load the project without this file: it replaces the entries that it must be merged with. */
#define TFH_OVERRIDE_NAME "tfhush_override.tf"

struct tfh_expand_options {
    bool into_installed;
    bool is_check; /* so a module that is not installed is an error */
};

struct tfh_expand_request {
    const struct tfh_project *project;
    const struct tfh_plan *plan;
    const struct tfh_rules *rules;
    struct tfh_expand_options options;
    /* Whether text that would be written holds a secret. */
    bool (*is_secret)(const void *context, struct tfh_str text);
    const void *context;
};

struct tfh_override_file {
    struct tfh_str path;
    struct tfh_str text;     /* empty when there should be no file */
    struct tfh_str old_text; /* `ptr` is NULL when there is none */
};
struct tfh_override_files TFH_VEC(struct tfh_override_file);

/* The files that should exist, and the generated ones that no longer should.  It warns of what
 * cannot be spelled, and reports an error where an entry would reach more than its rule does. */
struct tfh_override_files tfh_expand(struct tfh_arena *arena, struct tfh_diags *diags,
                                     const struct tfh_expand_request *request);

#endif
