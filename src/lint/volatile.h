/* volatile.h - follow values that differ on every run from one module into another. */
#ifndef TFH_VOLATILE_H
#define TFH_VOLATILE_H

#include "config/project.h"

static inline bool tfh_is_volatile(const struct tfh_value *value)
{
    return value != NULL && (value->deep & TFH_VOLATILE) != 0 && tfh_holds_unknown(value);
}

/* Whether such a value leaves the unit, as an output or as the input of a call. */
bool tfh_volatile_leaves(const struct tfh_unit *unit, const struct tfh_value *const *values);

/* Reports the perpetual diffs that those values cause elsewhere.  `leaves` is by unit index, and
 * is changed.  Where it is false throughout, nothing is evaluated. */
void tfh_volatile_follow(struct tfh_arena *arena, struct tfh_diags *diags,
                         const struct tfh_project *project, bool *leaves);

#endif
