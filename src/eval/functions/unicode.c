/* unicode.c - step through UTF-8 with utf8proc, and without it while the text is ASCII. */
#include "eval/functions/unicode.h"

#include <utf8proc.h>

int32_t tfh_next_code_point(struct tfh_str text, size_t *at)
{
    if ((unsigned char)text.ptr[*at] < 0x80)
        return (unsigned char)text.ptr[(*at)++];
    struct tfh_character character = tfh_character_at(text, *at);
    *at += character.size;
    return character.code >= 0 ? character.code : TFH_REPLACEMENT_CHARACTER;
}

bool tfh_is_utf8(struct tfh_str text)
{
    for (size_t at = 0; at < text.len; at++) {
        if ((unsigned char)text.ptr[at] < 0x80)
            continue;
        struct tfh_character character = tfh_character_at(text, at);
        if (character.code < 0)
            return false;
        at += character.size - 1;
    }
    return true;
}

static size_t grapheme_end(struct tfh_str text, size_t at)
{
    int32_t state = 0, previous = tfh_next_code_point(text, &at);
    while (at < text.len) {
        size_t next = at;
        int32_t current = tfh_next_code_point(text, &next);
        if ((previous | current) < 0x80
                ? previous != '\r' || current != '\n'
                : utf8proc_grapheme_break_stateful(previous, current, &state))
            break;
        previous = current;
        at = next;
    }
    return at;
}

size_t tfh_grapheme_skip(struct tfh_str text, size_t at, uint64_t count)
{
    for (; count > 0 && at < text.len; count--)
        at = grapheme_end(text, at);
    return at;
}

size_t tfh_grapheme_count(struct tfh_str text)
{
    size_t count = 0;
    for (size_t at = 0; at < text.len; at = grapheme_end(text, at))
        count++;
    return count;
}

int tfh_hex_digit(int byte)
{
    if (tfh_is_digit(byte))
        return byte - '0';
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'f' ? (byte | 0x20) - 'a' + 10 : -1;
}

size_t tfh_take_digits(struct tfh_str *rest, int64_t *number)
{
    size_t len = 0;
    for (*number = 0; len < rest->len && tfh_is_digit(rest->ptr[len]); len++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, rest->ptr[len] - '0', number))
            *number = INT64_MAX;
    *rest = tfh_str_slice(*rest, len, rest->len);
    return len;
}
