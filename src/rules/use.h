/* use.h - how far each rule got in a run, so that one that matched nothing is reported. */
#ifndef TFH_RULE_USE_H
#define TFH_RULE_USE_H

#include "rules/match.h"

/* `uses` below is an array of these, by the rules' `index`, and starts zeroed. */
enum tfh_rule_use {
    TFH_RULE_UNUSED,
    TFH_RULE_FITS_OBJECT, /* its filters let an object through */
    TFH_RULE_REACHES_VALUE,
};

/* Whether some rule of `matcher` has yet to reach a value. */
bool tfh_rule_uses_are_open(const enum tfh_rule_use *uses, struct tfh_matcher matcher);
/* `matcher` comes from tfh_matcher_for.  It leaves `scratch` as it was. */
void tfh_rule_uses_note(struct tfh_arena *scratch, enum tfh_rule_use *uses,
                        struct tfh_matcher matcher, const struct tfh_change *change);
void tfh_rule_uses_report(struct tfh_diags *diags, const enum tfh_rule_use *uses,
                          struct tfh_matcher matcher);

#endif
