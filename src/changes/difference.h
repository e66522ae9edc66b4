/* difference.h - the places at which two values differ. */
#ifndef TFH_DIFFERENCE_H
#define TFH_DIFFERENCE_H

#include "changes/parts.h"

struct tfh_difference {
    struct tfh_path path;
    const struct tfh_value *before, *after; /* with inherited marks; NULL for a side with none */
};
struct tfh_differences TFH_VEC(struct tfh_difference);

/* Appends each leaf at which the two differ, with `base` before its path.  A leaf is a primitive,
 * an unknown, a set, a list element that one side lacks, or a secret container, whose keys must
 * not show.  A null map or object differs from a filled one at each of its keys. */
void tfh_differences_find(struct tfh_arena *arena, struct tfh_path base,
                          const struct tfh_value *before, const struct tfh_value *after,
                          struct tfh_differences *found);

/* Whether both are NULL, or tfh_value_same. */
bool tfh_sides_same(const struct tfh_value *a, const struct tfh_value *b);
/* Whether one is null and the other is "", an empty collection or an object of nulls.  A side
 * that has nothing counts as null, except against "": an empty tag is still a tag. */
bool tfh_null_against_empty(const struct tfh_value *a, const struct tfh_value *b);

#endif
