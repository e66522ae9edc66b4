/* apply.h - let the rules act on a finished change, the same for `plan` and `review`. */
#ifndef TFH_APPLY_H
#define TFH_APPLY_H

#include "rules/match.h"

/* Takes out of an update the differences that ignore_changes and write_only rules cover, and lists
 * them as suppressed.  If that leaves only noise, the update becomes a no-op.  No other action is
 * touched.  It also settles the unsure arguments that they cover.  `matcher` comes from
 * tfh_matcher_for.  The arrays of `change` are copied before they grow, so it may be a shallow
 * copy. */
void tfh_rules_apply(struct tfh_arena *arena, struct tfh_matcher matcher,
                     struct tfh_change *change);

/* `after`, with the prior value wherever an ignore_changes rule covers a difference, in a
 * replacement too.  It adds those differences to `covered`. */
const struct tfh_value *tfh_rules_revert(struct tfh_arena *arena, struct tfh_matcher matcher,
                                         const struct tfh_change *change,
                                         struct tfh_suppressions *covered);

#endif
