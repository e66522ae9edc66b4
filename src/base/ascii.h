/* ascii.h - classes of ASCII characters, and taking pieces off the front of a text.
 *
 * Unlike <ctype.h>, these take any byte or code point, negative ones too.
 */
#ifndef TFH_ASCII_H
#define TFH_ASCII_H

#include "base/str.h"

static inline bool tfh_is_digit(int32_t code)
{
    return code >= '0' && code <= '9';
}

static inline bool tfh_is_ascii_letter(int32_t code)
{
    return (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
}

static inline bool tfh_is_ascii_alphanumeric(int32_t code)
{
    return tfh_is_digit(code) || tfh_is_ascii_letter(code);
}

static inline bool tfh_is_ascii_word(int32_t code)
{
    return tfh_is_ascii_alphanumeric(code) || code == '_';
}

static inline char tfh_ascii_lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
}

static inline char tfh_ascii_upper(char byte)
{
    return (char)(byte >= 'a' && byte <= 'z' ? byte - ('a' - 'A') : byte);
}

/* Whether it is one of `bytes`.  NUL never is.  Unrolled, a literal becomes a test of one bit. */
__attribute__((always_inline)) static inline bool tfh_is_among(int32_t code, const char *bytes)
{
    size_t len = strlen(bytes);
    if (!__builtin_constant_p(len))
        return code <= UINT8_MAX && (uint8_t)code != 0 && strchr(bytes, code) != NULL;
    uint64_t set[4] = {0};
#pragma GCC unroll 32
    for (size_t i = 0; i < len; i++)
        set[(uint8_t)bytes[i] / 64] |= (uint64_t)1 << (uint8_t)bytes[i] % 64;
    uint8_t byte = (uint8_t)code;
    uint64_t word = byte < 128 ? (byte < 64 ? set[0] : set[1]) : (byte < 192 ? set[2] : set[3]);
    return code <= UINT8_MAX && word >> byte % 64 & 1;
}

/* The value of a hexadecimal digit, or -1. */
int tfh_hex_digit(int32_t code);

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
/* Drops exactly `count` hexadecimal digits, at most eight, if `*rest` starts with so many. */
bool tfh_take_hex(struct tfh_str *rest, size_t count, uint32_t *number);

#endif
