/* edit.h - plan a root module against the state that an earlier version of it would have left. */
#ifndef TFH_PLAN_EDIT_H
#define TFH_PLAN_EDIT_H

#include "plan/inputs/variables.h"
#include "plan/plan.h"

struct tfh_edit_side {
    const struct tfh_project *project;
    const struct tfh_unit *root; /* NULL for the base of a root that is new */
    struct tfh_variable_options variables;
};

struct tfh_edit_request {
    struct tfh_edit_side base, edited;
    /* What both plans share: the workspace, which is a symbol if empty, the time, and the marking.
     */
    struct tfh_plan_request shared;
};

/* Each change has its `notes`, and the set has the base's as `earlier`.  It reports only the faults
 * that the edit brings in; the set is then whole all the same.  NULL if a side cannot be planned at
 * all, and for the base that is reported in `base_diags`. */
const struct tfh_change_set *tfh_plan_edit(struct tfh_arena *arena, struct tfh_diags *diags,
                                           struct tfh_diags *base_diags,
                                           const struct tfh_edit_request *request);

/* Adds what is `found` and not among the `old`.  The base was applied, so a fault that it has too
 * comes from what is not known here. */
void tfh_add_new_faults(struct tfh_diags *diags, const struct tfh_diags *found,
                        const struct tfh_diags *old);

#endif
