/* vec.c - growing and sorting arrays. */
#include "base/vec.h"

#include <stdlib.h>

#define LARGE_ITEM 64

void *tfh_vec_grow(struct tfh_arena *arena, void *items, size_t *cap, size_t item_size)
{
    size_t old_size = *cap * item_size;
    *cap = *cap > 0 ? *cap * 2 : item_size > LARGE_ITEM ? 1 : 4;
    return tfh_grow(arena, items, old_size, tfh_array_size(*cap, item_size));
}

void tfh_sort(void *items, size_t len, size_t item_size, int (*compare)(const void *, const void *))
{
    const char *bytes = items;
    for (size_t i = 1; i < len; i++) {
        if (compare(bytes + (i - 1) * item_size, bytes + i * item_size) > 0) {
            qsort(items, len, item_size, compare);
            return;
        }
    }
}
