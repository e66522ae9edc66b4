/* certainty.h - tell a sure difference from one that holds unless two symbols turn out equal. */
#ifndef TFH_CERTAINTY_H
#define TFH_CERTAINTY_H

#include "plan/symbolic/stand_in.h"

/* Of two stand-ins.  Either may be NULL. */
bool tfh_surely_differ(struct tfh_stand_ins *stand_ins, const struct tfh_value *before,
                       const struct tfh_value *after);

#endif
