/* vec.h - arrays that grow in an arena.  The zero value is empty; a push may move the items. */
#ifndef TFH_VEC_H
#define TFH_VEC_H

#include "base/str.h"

/* Use as `struct tfh_names TFH_VEC(struct tfh_str);` or `struct TFH_VEC(int) numbers = {0};`. */
#define TFH_VEC(type)            \
    {                            \
        __typeof__(type) *items; \
        size_t len, cap;         \
    }

#define TFH_PUSH(arena, vec, ...)                                                           \
    ((vec)->len == (vec)->cap                                                               \
         ? (void)((vec)->items =                                                            \
                      tfh_vec_grow(arena, (vec)->items, &(vec)->cap, sizeof *(vec)->items)) \
         : (void)0,                                                                         \
     (void)((vec)->items[(vec)->len] = (__VA_ARGS__)), (void)(vec)->len++)

/* Makes room for just `n` items in a vector that has none yet. */
#define TFH_RESERVE(arena, vec, n)                                                              \
    ((vec)->cap == 0                                                                            \
         ? (void)((vec)->items = TFH_ARRAY(arena, __typeof__(*(vec)->items), (vec)->cap = (n))) \
         : (void)0)

/* Pushes `*item` onto a vector that starts as zero.  As long as the items lie in a row, the vector
 * borrows them where they lie. */
#define TFH_ADD_TO_RUN(arena, run, item)                                     \
    do {                                                                     \
        if ((run)->len == 0)                                                 \
            (run)->items = (item);                                           \
        if ((run)->len == (run)->cap && (run)->items + (run)->len == (item)) \
            (run)->cap = ++(run)->len;                                       \
        else                                                                 \
            TFH_PUSH(arena, run, *(item));                                   \
    } while (0)

/* Visits a pointer to each item of anything that has `items` and `len`. */
#define TFH_EACH(item, vec) /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration */ \
    for (__typeof__((vec).items[0]) *item = (vec).items;                                    \
         (vec).len > 0 && (item) < (vec).items + (vec).len; (item)++)

/* Keeps, in order, the items for which `test` holds.  `item` points at each, as in TFH_EACH. */
#define TFH_KEEP(item, vec, test)                 \
    do {                                          \
        size_t n_kept_ = 0;                       \
        TFH_EACH (item, vec)                      \
            if (test)                             \
                (vec).items[n_kept_++] = *(item); \
        (vec).len = n_kept_;                      \
    } while (0)

#define TFH_SORT(vec, compare) tfh_sort((vec).items, (vec).len, sizeof *(vec).items, compare)

struct tfh_strs TFH_VEC(struct tfh_str);

__attribute__((returns_nonnull)) void *tfh_vec_grow(struct tfh_arena *arena, void *items,
                                                    size_t *cap, size_t item_size);
/* qsort, except that no items may be NULL, and sorted input costs one pass. */
void tfh_sort(void *items, size_t len, size_t item_size,
              int (*compare)(const void *, const void *));

#endif
