/* str.h - borrowed text: a pointer and a length, with no NUL promised at the end. */
#ifndef TFH_STR_H
#define TFH_STR_H

#include <stdarg.h>
#include <stdbool.h>

#include "base/arena.h"

/* The zero value is the empty text. */
struct tfh_str {
    const char *ptr;
    size_t len;
};

#define TFH_NOT_FOUND SIZE_MAX

/* TFH_STR_INIT is for static tables. */
#define TFH_STR_INIT(literal)           \
    {                                   \
        "" literal, sizeof(literal) - 1 \
    }
#define TFH_STR(literal) ((struct tfh_str)TFH_STR_INIT(literal))
/* The two arguments of "%.*s". */
#define TFH_ARG(str) (int)(str).len, (str).len > 0 ? (str).ptr : ""

static inline struct tfh_str tfh_str_of(const char *text)
{
    return (struct tfh_str){text, strlen(text)};
}

static inline struct tfh_str tfh_str_slice(struct tfh_str text, size_t start, size_t end)
{
    return (struct tfh_str){start > 0 ? text.ptr + start : text.ptr, end - start};
}

/* Whether they agree in their first and last `size` bytes, which may overlap. */
static inline bool tfh_ends_eq(const char *a, const char *b, size_t len, size_t size)
{
    return memcmp(a, b, size) == 0 && memcmp(a + len - size, b + len - size, size) == 0;
}

/* Most texts are short names, and comparing them in place beats a call.  Shared text is not read.
 */
static inline bool tfh_str_eq(struct tfh_str a, struct tfh_str b)
{
    if (a.len != b.len)
        return false;
    if (a.len == 0 || a.ptr == b.ptr)
        return true;
    if (a.len > 16 || __builtin_constant_p(b.len))
        return memcmp(a.ptr, b.ptr, a.len) == 0;
    if (a.len >= 4)
        return a.len >= 8 ? tfh_ends_eq(a.ptr, b.ptr, a.len, 8)
                          : tfh_ends_eq(a.ptr, b.ptr, a.len, 4);
    return a.ptr[a.len / 2] == b.ptr[a.len / 2] && tfh_ends_eq(a.ptr, b.ptr, a.len, 1);
}

/* `b` is mostly a literal, which the compiler then compares as a few words. */
__attribute__((always_inline)) static inline bool tfh_str_is(struct tfh_str a, const char *b)
{
    size_t len = strlen(b);
    return a.len == len && (len == 0 || memcmp(a.ptr, b, len) == 0);
}

/* Byte order, as Terraform sorts keys. */
static inline int tfh_str_cmp(struct tfh_str a, struct tfh_str b)
{
    size_t shared = a.len < b.len ? a.len : b.len;
    if (shared > 0 && a.ptr[0] != b.ptr[0])
        return (unsigned char)a.ptr[0] - (unsigned char)b.ptr[0];
    int order = shared > 0 ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order != 0 ? order : (a.len > b.len) - (a.len < b.len);
}

static inline bool tfh_str_starts(struct tfh_str text, struct tfh_str prefix)
{
    return text.len >= prefix.len && tfh_str_eq(tfh_str_slice(text, 0, prefix.len), prefix);
}

static inline bool tfh_str_ends(struct tfh_str text, struct tfh_str suffix)
{
    return text.len >= suffix.len &&
           tfh_str_eq(tfh_str_slice(text, text.len - suffix.len, text.len), suffix);
}

/* Equal but for the case of ASCII letters. */
bool tfh_str_eq_nocase(struct tfh_str a, struct tfh_str b);
/* Whether `text` is one of `words`, which ends in NULL. */
bool tfh_str_among(struct tfh_str text, const char *const *words);
/* The offset of the first `needle`, or TFH_NOT_FOUND. */
size_t tfh_str_find(struct tfh_str text, struct tfh_str needle);
/* Returns what stands before the first `separator`, and leaves in `*rest` what follows it. */
struct tfh_str tfh_str_cut(struct tfh_str *rest, char separator);
/* Without ASCII white space at either end. */
struct tfh_str tfh_str_trim(struct tfh_str text);

/* The "s" that a regular noun takes after `count`, or "". */
static inline const char *tfh_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* `hash` with one more word stirred in. */
static inline uint64_t tfh_hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static inline uint64_t tfh_str_hash(struct tfh_str text)
{
    uint64_t hash = tfh_hash_mix(0, text.len), word = 0;
    if (text.len >= sizeof word) {
        for (size_t i = 0; i + sizeof word < text.len; i += sizeof word) {
            memcpy(&word, text.ptr + i, sizeof word);
            hash = tfh_hash_mix(hash, word);
        }
        memcpy(&word, text.ptr + text.len - sizeof word, sizeof word);
    } else if (text.len >= sizeof(uint32_t)) {
        uint32_t head, tail;
        memcpy(&head, text.ptr, sizeof head);
        memcpy(&tail, text.ptr + text.len - sizeof tail, sizeof tail);
        word = (uint64_t)head << 32 | tail;
    } else {
        for (size_t i = 0; i < text.len; i++)
            word = word << 8 | (unsigned char)text.ptr[i];
    }
    return tfh_hash_mix(tfh_hash_mix(hash, word), 0);
}

/* For qsort, over an array of tfh_str or of structs that begin with one. */
int tfh_str_compare(const void *a, const void *b);
/* The index of `key` in `sorted`, or TFH_NOT_FOUND. */
size_t tfh_str_search(const struct tfh_str *sorted, size_t len, struct tfh_str key);

/* These results live in `arena`, and do end in a NUL. */
const char *tfh_cstr(struct tfh_arena *arena, struct tfh_str text);
struct tfh_str tfh_str_copy(struct tfh_arena *arena, struct tfh_str text);
struct tfh_str tfh_str_lower(struct tfh_arena *arena, struct tfh_str text); /* ASCII only */
struct tfh_str tfh_str_without(struct tfh_arena *arena, struct tfh_str text, char byte);
TFH_PRINTF(2, 3) struct tfh_str tfh_format(struct tfh_arena *arena, const char *format, ...);
TFH_PRINTF(2, 0)
struct tfh_str tfh_vformat(struct tfh_arena *arena, const char *format, va_list args);

#endif
