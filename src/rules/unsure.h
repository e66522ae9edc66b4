/* unsure.h - an argument that a rule ignores need not be known. */
#ifndef TFH_RULE_UNSURE_H
#define TFH_RULE_UNSURE_H

#include "rules/match.h"

/* Turns into a suppressed difference each unsure part that `reach`, at the whole object, covers, if
 * no value of it could force a replacement.  The arrays of `change` are copied, not edited. */
void tfh_rules_settle_unsure(struct tfh_arena *arena, const struct tfh_source *rules,
                             struct tfh_reach reach, struct tfh_change *change);

#endif
