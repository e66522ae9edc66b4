/* text.h - what the readers and writers of text need to know about characters. */
#ifndef TFH_TEXT_H
#define TFH_TEXT_H

#include "base/buf.h"

#define TFH_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define TFH_REPLACEMENT_CHARACTER 0xFFFD

/* `code` is negative, and `size` 1, for a byte that is not UTF-8. */
struct tfh_character {
    int32_t code;
    uint32_t size;
};

/* The character that starts at `offset`, which is below the length. */
struct tfh_character tfh_character_at(struct tfh_str text, size_t offset);
void tfh_buf_character(struct tfh_buf *out, int32_t code);

static inline bool tfh_is_continuation_byte(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The value of `count` digits that are known to be hexadecimal. */
uint32_t tfh_hex_value(const char *digits, size_t count);

/* Without what Unicode calls white space. */
struct tfh_str tfh_text_trim_start(struct tfh_str text);
struct tfh_str tfh_text_trim_end(struct tfh_str text);

/* The offset after the last "\n" before `offset`, or 0. */
size_t tfh_text_line_start(struct tfh_str text, size_t offset);

/* In NFC.  Text that is so already, or is not UTF-8, is returned as it is. */
struct tfh_str tfh_text_normalize(struct tfh_arena *arena, struct tfh_str text);

/* How many leading bytes a terminal or a CI log shows as plain text. */
size_t tfh_text_visible(struct tfh_str text);
/* Appends an escape such as \n or \u202e for the first character, and returns that one's size. */
size_t tfh_text_escape_first(struct tfh_buf *out, struct tfh_str text);
/* Appends the visible runs of `text` through `add_visible`, and escapes for the rest. */
void tfh_text_escape(struct tfh_buf *out, struct tfh_str text,
                     void (*add_visible)(struct tfh_buf *out, struct tfh_str text));

#endif
