/* str.c - searching, hashing and copying borrowed text. */
#include "base/str.h"

#include "base/ascii.h"
#include "base/buf.h"
#include "base/lanes.h"

/* Up to these sizes, a plain loop is done before a clever search has started. */
#define SHORT_NEEDLE 32
#define FEW_KEYS 12

#define BLANKS " \t\n\v\f\r"

bool tfh_str_eq_nocase(struct tfh_str a, struct tfh_str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (tfh_ascii_lower(a.ptr[i]) != tfh_ascii_lower(b.ptr[i]))
            return false;
    return true;
}

bool tfh_str_among(struct tfh_str text, const char *const *words)
{
    for (; *words != NULL; words++)
        if ((text.len == 0 || text.ptr[0] == **words) && tfh_str_is(text, *words))
            return true;
    return false;
}

size_t tfh_str_find(struct tfh_str text, struct tfh_str needle)
{
    if (needle.len == 0)
        return 0;
    if ((needle.len == 1 || needle.len > SHORT_NEEDLE) && text.len > 0) {
        const char *found = memmem(text.ptr, text.len, needle.ptr, needle.len);
        return found != NULL ? (size_t)(found - text.ptr) : TFH_NOT_FOUND;
    }
    size_t at = 0, last = needle.len - 1;
    while (at + last + TFH_LANES <= text.len) {
        unsigned lane = tfh_lanes_first(
            (tfh_lanes_load(text.ptr + at) == (signed char)needle.ptr[0]) &
            (tfh_lanes_load(text.ptr + at + last) == (signed char)needle.ptr[last]));
        if (lane == TFH_LANES)
            at += TFH_LANES;
        else if (tfh_str_eq((struct tfh_str){text.ptr + at + lane, needle.len}, needle))
            return at + lane;
        else
            at += lane + 1;
    }
    for (; at + needle.len <= text.len; at++)
        if (text.ptr[at] == *needle.ptr &&
            tfh_str_eq((struct tfh_str){text.ptr + at, needle.len}, needle))
            return at;
    return TFH_NOT_FOUND;
}

struct tfh_str tfh_str_cut(struct tfh_str *rest, char separator)
{
    const char *at = rest->len > 0 ? memchr(rest->ptr, separator, rest->len) : NULL;
    struct tfh_str head = {rest->ptr, at != NULL ? (size_t)(at - rest->ptr) : rest->len};
    *rest = tfh_str_slice(*rest, head.len + (at != NULL), rest->len);
    return head;
}

struct tfh_str tfh_str_trim(struct tfh_str text)
{
    size_t start = 0, end = text.len;
    while (start < end && tfh_is_among(text.ptr[start], BLANKS))
        start++;
    while (end > start && tfh_is_among(text.ptr[end - 1], BLANKS))
        end--;
    return tfh_str_slice(text, start, end);
}

int tfh_str_compare(const void *a, const void *b)
{
    return tfh_str_cmp(*(const struct tfh_str *)a, *(const struct tfh_str *)b);
}

size_t tfh_str_search(const struct tfh_str *sorted, size_t len, struct tfh_str key)
{
    size_t low = 0, high = len;
    while (high - low > FEW_KEYS) {
        size_t middle = low + (high - low) / 2;
        int order = tfh_str_cmp(key, sorted[middle]);
        if (order == 0)
            return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    for (; low < high; low++)
        if (tfh_str_eq(key, sorted[low]))
            return low;
    return TFH_NOT_FOUND;
}

const char *tfh_cstr(struct tfh_arena *arena, struct tfh_str text)
{
    char *copy = tfh_alloc(arena, text.len + 1);
    if (text.len > 0)
        memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    return copy;
}

struct tfh_str tfh_str_copy(struct tfh_arena *arena, struct tfh_str text)
{
    return (struct tfh_str){tfh_cstr(arena, text), text.len};
}

struct tfh_str tfh_vformat(struct tfh_arena *arena, const char *format, va_list args)
{
    struct tfh_buf buf = {.arena = arena};
    tfh_buf_vformat(&buf, format, args);
    return tfh_buf_str(&buf);
}

struct tfh_str tfh_format(struct tfh_arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct tfh_str text = tfh_vformat(arena, format, args);
    va_end(args);
    return text;
}

struct tfh_str tfh_str_lower(struct tfh_arena *arena, struct tfh_str text)
{
    char *lower = (char *)tfh_cstr(arena, text);
    for (size_t i = 0; i < text.len; i++)
        lower[i] = tfh_ascii_lower(lower[i]);
    return (struct tfh_str){lower, text.len};
}

struct tfh_str tfh_str_without(struct tfh_arena *arena, struct tfh_str text, char byte)
{
    struct tfh_buf out = {.arena = arena};
    while (text.len > 0)
        tfh_buf_add(&out, tfh_str_cut(&text, byte));
    return tfh_buf_str(&out);
}
