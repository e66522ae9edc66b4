/* pairing.h - match the elements of two sequences whatever their order, in linear time. */
#ifndef TFH_PAIRING_H
#define TFH_PAIRING_H

#include "changes/difference.h"

struct tfh_pairing {
    const struct tfh_value *before, *after; /* a side that is no sequence has no elements */
    size_t n_before, n_after, n_pairs;
    size_t *of_before, *of_after; /* each element's partner, or TFH_NOT_FOUND */
};

/* Pairs the elements that are the same. */
struct tfh_pairing tfh_pairing_new(struct tfh_arena *arena, const struct tfh_value *before,
                                   const struct tfh_value *after);

struct tfh_pairing_test {
    /* Equal for elements that may be partners. */
    uint64_t (*key)(void *context, const struct tfh_value *container, size_t index);
    /* Asked once for each element of `after`, about the first unpaired one with an equal key. */
    bool (*accept)(void *context, size_t in_before, size_t in_after);
    void *context;
};

/* Pairs more of the elements that are still unpaired. */
void tfh_pairing_extend(struct tfh_arena *arena, struct tfh_pairing *pairing,
                        struct tfh_pairing_test test);

#endif
