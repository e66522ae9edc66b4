/* value_index.c - a hash set of values, with open addressing. */
#include "eval/functions/value_index.h"

struct tfh_value_index tfh_value_index_new(struct tfh_arena *arena, size_t capacity)
{
    size_t size = 2;
    while (size < 2 * capacity)
        size *= 2;
    return (struct tfh_value_index){TFH_ZEROS(arena, const struct tfh_value *, size), size - 1};
}

struct tfh_value_index tfh_value_index_of(struct tfh_arena *arena, const struct tfh_value *list)
{
    struct tfh_value_index index = tfh_value_index_new(arena, list->len);
    for (size_t i = 0; i < list->len; i++)
        tfh_value_index_add(index, list->items[i]);
    return index;
}

static const struct tfh_value **slot_of(struct tfh_value_index index, const struct tfh_value *value)
{
    size_t at = (size_t)tfh_value_hash(value) & index.mask;
    while (index.slots[at] != NULL && !tfh_value_same(index.slots[at], value))
        at = (at + 1) & index.mask;
    return &index.slots[at];
}

bool tfh_value_index_add(struct tfh_value_index index, const struct tfh_value *value)
{
    const struct tfh_value **slot = slot_of(index, value);
    if (*slot != NULL)
        return false;
    *slot = value;
    return true;
}

bool tfh_value_index_has(struct tfh_value_index index, const struct tfh_value *value)
{
    return *slot_of(index, value) != NULL;
}
