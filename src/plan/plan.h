/* plan.h - compare a root module with its state, as `terraform plan -refresh=false` does. */
#ifndef TFH_PLAN_H
#define TFH_PLAN_H

#include "changes/change_set.h"
#include "config/order.h"
#include "config/scope.h"

struct tfh_baseline;
struct tfh_state;

/* What the caller will look at.  Each asks for less than the one before. */
enum tfh_plan_use {
    TFH_USES_ALL,
    TFH_USES_CHANGES, /* and no reference through `scope`, but to an output */
    TFH_USES_REMARKS, /* nor the values of a no-op that has no secret, doubt or suppressed part */
    /* With a followed plan: only `suppressed`, and what is unsure or suspected in `configured`. */
    TFH_USES_MARKS,
    /* Nor those marks, in a no-op that suppresses nothing.  Its `configured` may then be NULL. */
    TFH_USES_SUPPRESSED,
};

struct tfh_plan_request {
    const struct tfh_project *project;
    const struct tfh_unit *root;
    const struct tfh_state *state;
    const struct tfh_value *const *variables; /* of the root module, by decl index */
    struct tfh_str workspace;                 /* empty when it is not known */
    struct tfh_strs replace;                  /* the addresses given to -replace */
    struct tfh_strs targets;                  /* and to -target; none for a whole plan */
    bool lifts_protection; /* prevent_destroy stops nothing, as the plan is not for applying */
    enum tfh_plan_use use;
    int64_t time; /* Unix seconds, for plantimestamp */

    /* What references to an object see, given the value that they would see.  May be NULL. */
    const struct tfh_value *(*mark)(const void *context, struct tfh_arena *arena,
                                    const struct tfh_change *change, const struct tfh_value *value);
    const void *mark_context;

    /* With a plan of Terraform's, `state` is empty.  Only the blocks that `wanted` picks, by task
     * of `order`, are planned, against its refreshed objects.  References see its values. */
    const struct tfh_change_set *followed;
    const struct tfh_order *order;
    const bool *wanted;
    /* For plan/edit/: what is not known is a symbol, and an error stops only its own expression.
     * With no baseline, this is the base. */
    bool is_symbolic;
    const struct tfh_baseline *baseline;
};

/* The block that a change comes from.  All are NULL for an object whose block is gone. */
struct tfh_change_origin {
    const struct tfh_site *site;
    const struct tfh_resource *resource;
    struct tfh_change *followed; /* the change at its address in the followed plan; or NULL */
};

struct tfh_plan {
    struct tfh_change_set changes;
    const struct tfh_change_origin *origins; /* one for each of changes.resources */
    const struct tfh_order *order;
    const struct tfh_table *followed; /* that plan's changes of current objects, by address */
    /* The root module's references, with their planned values.  What they build on demand lives in
     * the arena of the first evaluation that asks, so do not rewind it between evaluations. */
    const struct tfh_module_scope *scope;
    const struct tfh_walk *walk; /* of a symbolic plan that came to its end */
};

/* The same for any number of threads.  After an error it holds only part of `changes`, which serves
 * to mask the diagnostics. */
struct tfh_plan *tfh_plan(struct tfh_arena *arena, struct tfh_diags *diags,
                          const struct tfh_plan_request *request);

#endif
