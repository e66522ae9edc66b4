/* shared.h - what the files of this folder share, and nothing outside it uses. */
#ifndef TFH_VALUE_SHARED_H
#define TFH_VALUE_SHARED_H

#include "value/value.h"

/* Lists, sets and maps, by the kind of their dynamic or primitive element. */
extern const struct tfh_type tfh_simple_collections[3][4];

bool tfh_same_names(const struct tfh_str *a, const struct tfh_str *b, size_t len);
/* The same kind, and the same length or attribute names. */
bool tfh_same_layout(const struct tfh_type *a, const struct tfh_type *b);

/* The elements of a set: in order, without repeats, and with their secrecy moved to `*marks`. */
const struct tfh_value *const *tfh_set_items(struct tfh_arena *arena,
                                             const struct tfh_value *const *items, size_t *len,
                                             unsigned *marks);

/* What all of a tuple's or object's members become in a collection of `any`, or NULL. */
const struct tfh_type *tfh_common_element(struct tfh_arena *arena, const struct tfh_type *from);

static inline bool tfh_is_optional(const struct tfh_type *object, size_t index)
{
    return object->optional != NULL && object->optional[index].is_optional;
}

static inline uint32_t tfh_capped_weight(uint64_t weight)
{
    return weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
}

#endif
