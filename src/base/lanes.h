/* lanes.h - test sixteen bytes at once, for the long runs that scanners pass over.
 *
 * Bytes are signed here, so `lanes < ' '` finds both control characters and non-ASCII text.
 * Loading past the end of a source is safe because of its padding.
 */
#ifndef TFH_LANES_H
#define TFH_LANES_H

#include "base/str.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define TFH_LANES 16
typedef signed char tfh_lanes __attribute__((vector_size(TFH_LANES)));

static inline tfh_lanes tfh_lanes_load(const char *bytes)
{
    tfh_lanes lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

/* The lanes from `low` to `high`, which are ASCII, in one comparison. */
static inline tfh_lanes tfh_lanes_between(tfh_lanes lanes, unsigned char low, unsigned char high)
{
    typedef unsigned char wrapping __attribute__((vector_size(TFH_LANES)));
    tfh_lanes moved = (tfh_lanes)((wrapping)lanes + (unsigned char)(INT8_MAX - high));
    return moved > (signed char)(INT8_MAX - 1 - (high - low));
}

/* The first lane in which a comparison held, or TFH_LANES. */
static inline unsigned tfh_lanes_first(tfh_lanes hits)
{
#ifdef __SSE2__
    unsigned bits = (unsigned)_mm_movemask_epi8((__m128i)hits);
    return bits != 0 ? (unsigned)__builtin_ctz(bits) : TFH_LANES;
#else
    uint64_t halves[2];
    memcpy(halves, &hits, sizeof halves);
    uint64_t half = halves[halves[0] == 0];
    if (half == 0)
        return TFH_LANES;
    int bit =
        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_clzll(half) : __builtin_ctzll(half);
    return (halves[0] == 0 ? 8 : 0) + (unsigned)bit / 8;
#endif
}

/* Each of the 1 to 16 bytes of `text` at least once, and no other. */
static inline tfh_lanes tfh_lanes_spread(struct tfh_str text)
{
    typedef uint64_t halves __attribute__((vector_size(TFH_LANES)));
    uint64_t first, last;
    uint32_t start, end;
    if (text.len >= sizeof first) {
        memcpy(&first, text.ptr, sizeof first);
        memcpy(&last, text.ptr + text.len - sizeof last, sizeof last);
        return (tfh_lanes)(halves){first, last};
    }
    if (text.len >= sizeof start) {
        memcpy(&start, text.ptr, sizeof start);
        memcpy(&end, text.ptr + text.len - sizeof end, sizeof end);
    } else {
        start = 0x01010101U * (uint8_t)text.ptr[0];
        end = 0x01000100U * (uint8_t)text.ptr[text.len / 2] +
              0x00010001U * (uint8_t)text.ptr[text.len - 1];
    }
    first = (uint64_t)start << 32 | end;
    return (tfh_lanes)(halves){first, first};
}

/* Whether `test` holds for any byte of `text`, which needs no padding. */
__attribute__((always_inline)) static inline bool tfh_lanes_any(struct tfh_str text,
                                                                tfh_lanes (*test)(tfh_lanes lanes))
{
    if (text.len <= TFH_LANES)
        return text.len > 0 && tfh_lanes_first(test(tfh_lanes_spread(text))) < TFH_LANES;
    for (size_t at = 0; at + TFH_LANES < text.len; at += TFH_LANES)
        if (tfh_lanes_first(test(tfh_lanes_load(text.ptr + at))) < TFH_LANES)
            return true;
    return tfh_lanes_first(test(tfh_lanes_load(text.ptr + text.len - TFH_LANES))) < TFH_LANES;
}

/* The first offset from `at` on where `test` holds, or the length of `text`. */
__attribute__((always_inline)) static inline size_t
tfh_lanes_find(struct tfh_str text, size_t at, tfh_lanes (*test)(tfh_lanes lanes))
{
    for (; at + TFH_LANES <= text.len; at += TFH_LANES) {
        unsigned lane = tfh_lanes_first(test(tfh_lanes_load(text.ptr + at)));
        if (lane < TFH_LANES)
            return at + lane;
    }
    while (at < text.len && !test((tfh_lanes){(signed char)text.ptr[at]})[0])
        at++;
    return at;
}

/* Moves `cursor` to the first byte for which `test`, an expression in `lanes`, holds.  It must
 * hold for NUL. */
#define TFH_SKIP_UNTIL(cursor, test)                          \
    for (;; (cursor) += TFH_LANES) {                          \
        tfh_lanes lanes = tfh_lanes_load(cursor);             \
        unsigned found_ = tfh_lanes_first((tfh_lanes)(test)); \
        if (found_ != TFH_LANES) {                            \
            (cursor) += found_;                               \
            break;                                            \
        }                                                     \
    }

#endif
