/* rewording.h - find expressions that an edit rewrites, and whose value may not change. */
#ifndef TFH_REWORDING_H
#define TFH_REWORDING_H

#include "value/symbol.h"

/* `after`, doubted for `cause` in each part that may be what it was: `var.a` that becomes
 * `try(local.names[var.a], var.a)`, or a table that only grows. */
const struct tfh_value *tfh_doubt_reworded(struct tfh_arena *arena, const struct tfh_value *before,
                                           const struct tfh_value *after, struct tfh_str cause);

#endif
