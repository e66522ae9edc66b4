/* premise.h - what must be so for a block or an argument to be there.
 *
 * With `count = var.a && !var.b ? 1 : 0` and neither variable known, the premises are that var.a is
 * true and var.b is false.  Each function that adds to `*premises` returns false for "never".
 */
#ifndef TFH_PREMISE_H
#define TFH_PREMISE_H

#include "lint/causes/sketch.h"

enum tfh_presence_test {
    TFH_NOT_NULL,
    TFH_NOT_EMPTY, /* nor zero */
};

bool tfh_assume(const struct tfh_premise **premises, struct tfh_sketch_expr condition,
                bool outcome);
/* Moves `*at` into the arm of a conditional that this leaves, and sets its value. */
bool tfh_assume_some(const struct tfh_premise **premises, struct tfh_sketch_expr *at,
                     enum tfh_presence_test test);
bool tfh_assume_all(struct tfh_arena *arena, const struct tfh_premise **premises,
                    const struct tfh_premise *more);

/* Whether `a` implies `b`, or the reverse.  Blocks behind two independent switches are no conflict,
 * since the user can turn one off.  If the sketch lacks its caller or some blocks, each must imply
 * the other. */
bool tfh_premises_meet(const struct tfh_sketch *sketch, const struct tfh_premise *a,
                       const struct tfh_premise *b);

#endif
