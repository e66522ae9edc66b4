/* align.h - line up two sequences as the rows of a diff, in about linear time. */
#ifndef TFH_ALIGN_H
#define TFH_ALIGN_H

#include "changes/difference.h"

struct tfh_row {
    const struct tfh_value *before, *after; /* NULL on the side that lacks the element */
    size_t index;                           /* in `after` if it is there, else in `before` */
};
struct tfh_rows TFH_VEC(struct tfh_row);

/* A side that is no sequence has no elements.  Between the elements that stay, containers are
 * taken for edits of each other, in order; and so are primitives, if `pairs_primitives`. */
struct tfh_rows tfh_align_in_order(struct tfh_arena *arena, const struct tfh_value *before,
                                   const struct tfh_value *after, bool pairs_primitives);
/* Elements share a row only if they differ in no more than noise. */
struct tfh_rows tfh_align_sets(struct tfh_arena *arena, struct tfh_place element,
                               const struct tfh_value *before, const struct tfh_value *after);

#endif
