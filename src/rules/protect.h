/* protect.h - prevent_destroy in a rule, which outlasts the block that it protects. */
#ifndef TFH_PROTECT_H
#define TFH_PROTECT_H

#include "rules/match.h"

/* Reports each protected object that would be destroyed, and warns of each that may be. */
void tfh_rules_protect(struct tfh_arena *arena, struct tfh_diags *diags, struct tfh_matcher matcher,
                       const struct tfh_change_set *changes);

#endif
