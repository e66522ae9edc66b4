/* value_index.h - a hash set of wholly known values of one type. */
#ifndef TFH_VALUE_INDEX_H
#define TFH_VALUE_INDEX_H

#include "value/value.h"

struct tfh_value_index {
    const struct tfh_value **slots;
    size_t mask;
};

/* With room for `capacity` values. */
struct tfh_value_index tfh_value_index_new(struct tfh_arena *arena, size_t capacity);
/* Of the elements of a known sequence. */
struct tfh_value_index tfh_value_index_of(struct tfh_arena *arena, const struct tfh_value *list);
/* False if it was there already. */
bool tfh_value_index_add(struct tfh_value_index index, const struct tfh_value *value);
bool tfh_value_index_has(struct tfh_value_index index, const struct tfh_value *value);

#endif
