/* apply.h - let the rules act on a finished change, the same for `plan` and `review`. */
#ifndef TFH_APPLY_H
#define TFH_APPLY_H

#include "plan/rules/match.h"

/* Takes out of an update the differences that ignore_changes and write_only rules cover, and lists
 * them as suppressed.  If that leaves only noise, the update becomes a no-op.  No other action is
 * touched.  `matcher` comes from tfh_matcher_for.  The arrays of `change` are copied before they
 * grow, so it may be a shallow copy. */
void tfh_rules_apply(struct tfh_arena *arena, struct tfh_matcher matcher,
                     struct tfh_change *change);

/* How far a rule got in a run. */
enum tfh_rule_use {
    TFH_RULE_UNUSED,
    TFH_RULE_FITS_OBJECT, /* its filters let an object through */
    TFH_RULE_REACHES_VALUE,
};

enum tfh_rule_use tfh_rule_use_in(struct tfh_arena *arena, const struct tfh_compiled_rule *rule,
                                  const struct tfh_change *change);
/* Warns of a rule that matched nothing. */
void tfh_rule_report_use(struct tfh_diags *diags, const struct tfh_source *source,
                         const struct tfh_rule *rule, enum tfh_rule_use use);

#endif
