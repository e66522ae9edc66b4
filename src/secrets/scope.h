/* scope.h - a planned root module's references, marked wherever a report would mask them.
 *
 * The marks go on before an expression sees a value, so they follow it through every function.
 */
#ifndef TFH_MASKED_SCOPE_H
#define TFH_MASKED_SCOPE_H

#include "plan/plan.h"
#include "secrets/mask.h"

const struct tfh_scope *tfh_masked_scope(struct tfh_arena *arena, const struct tfh_plan *plan,
                                         struct tfh_mask mask);

#endif
