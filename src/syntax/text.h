/* text.h - what the readers and writers of text need to know about characters. */
#ifndef TFH_TEXT_H
#define TFH_TEXT_H

#include "base/ascii.h"
#include "base/buf.h"
#include "base/lanes.h"

#define TFH_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define TFH_REPLACEMENT_CHARACTER 0xFFFD

/* `code` is negative, and `size` 1, for a byte that is not UTF-8. */
struct tfh_character {
    int32_t code;
    uint32_t size;
};

/* The character that starts at `offset`, which is below the length. */
struct tfh_character tfh_character_at(struct tfh_str text, size_t offset);
/* The code point at `*at`, which moves past it.  A faulty byte gives U+FFFD. */
int32_t tfh_next_code_point(struct tfh_str text, size_t *at);
void tfh_buf_character(struct tfh_buf *out, int32_t code);
bool tfh_is_utf8(struct tfh_str text);

/* The offset `count` grapheme clusters after `at`, or the end of the text. */
size_t tfh_grapheme_skip(struct tfh_str text, size_t at, uint64_t count);
size_t tfh_grapheme_count(struct tfh_str text);

static inline bool tfh_is_continuation_byte(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Whether NFC may change the character that starts with `byte`, or join it to the one before.  It
 * does neither below U+0300. */
static inline bool tfh_may_combine(char byte)
{
    return (unsigned char)byte >= 0xCC;
}

/* What Unicode calls white space, and text without it. */
bool tfh_is_space(int32_t code);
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

static inline tfh_lanes tfh_is_beyond_ascii(tfh_lanes lanes)
{
    return (tfh_lanes)(lanes < 0);
}

/* The bytes at which tfh_text_visible may stop. */
static inline tfh_lanes tfh_may_be_invisible(tfh_lanes lanes)
{
    return (tfh_lanes)((lanes < ' ') | (lanes == '#') | (lanes == 0x7F));
}

#endif
