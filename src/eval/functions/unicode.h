/* unicode.h - step through UTF-8 by code points, and by the characters that a reader sees. */
#ifndef TFH_FUNCTIONS_UNICODE_H
#define TFH_FUNCTIONS_UNICODE_H

#include "syntax/text.h"

/* The code point at `*at`, which moves past it.  A faulty byte gives U+FFFD. */
int32_t tfh_next_code_point(struct tfh_str text, size_t *at);
bool tfh_is_utf8(struct tfh_str text);

/* The offset `count` grapheme clusters after `at`, or the end of the text. */
size_t tfh_grapheme_skip(struct tfh_str text, size_t at, uint64_t count);
size_t tfh_grapheme_count(struct tfh_str text);

/* -1 if it is none. */
int tfh_hex_digit(int byte);

static inline bool tfh_is_digit(int32_t code_point)
{
    return code_point >= '0' && code_point <= '9';
}

static inline bool tfh_is_ascii_letter(int32_t code_point)
{
    return (code_point | 0x20) >= 'a' && (code_point | 0x20) <= 'z';
}

static inline bool tfh_is_ascii_word(int32_t code_point)
{
    return tfh_is_digit(code_point) || tfh_is_ascii_letter(code_point) || code_point == '_';
}

/* Drops `prefix` from `*rest`, if it starts so. */
static inline bool tfh_take(struct tfh_str *rest, const char *prefix)
{
    if (!tfh_str_starts(*rest, tfh_str_of(prefix)))
        return false;
    *rest = tfh_str_slice(*rest, strlen(prefix), rest->len);
    return true;
}

/* Drops the digits that `*rest` starts with, and returns how many there were.  `*number` is their
 * value, or INT64_MAX if that is less. */
size_t tfh_take_digits(struct tfh_str *rest, int64_t *number);

#endif
