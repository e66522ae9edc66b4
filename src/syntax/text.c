/* text.c - characters: stepping through them, normalising, and telling which are safe to show. */
#include "syntax/text.h"

#include <utf8proc.h>

#define NEXT_LINE 0x85

struct tfh_character tfh_character_at(struct tfh_str text, size_t offset)
{
    int32_t code = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text.ptr + offset,
                                             (utf8proc_ssize_t)(text.len - offset), &code);
    return size > 0 ? (struct tfh_character){code, (uint32_t)size} : (struct tfh_character){-1, 1};
}

void tfh_buf_character(struct tfh_buf *out, int32_t code)
{
    uint8_t *room = (uint8_t *)tfh_buf_reserve(out, 4);
    out->len += (size_t)utf8proc_encode_char(code, room);
}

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
    for (size_t at = 0; (at = tfh_lanes_find(text, at, tfh_is_beyond_ascii)) < text.len;) {
        struct tfh_character character = tfh_character_at(text, at);
        if (character.code < 0)
            return false;
        at += character.size;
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

bool tfh_is_space(int32_t code)
{
    if (code < 0x80)
        return code == ' ' || (code >= '\t' && code <= '\r');
    utf8proc_category_t category = utf8proc_category(code);
    return code == NEXT_LINE ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

/* The size of the character at `offset` if it is white space, and else 0. */
static size_t space_size(struct tfh_str text, size_t offset)
{
    size_t end = offset;
    return tfh_is_space(tfh_next_code_point(text, &end)) ? end - offset : 0;
}

struct tfh_str tfh_text_trim_start(struct tfh_str text)
{
    size_t at = 0;
    for (size_t size; at < text.len && (size = space_size(text, at)) > 0;)
        at += size;
    return tfh_str_slice(text, at, text.len);
}

struct tfh_str tfh_text_trim_end(struct tfh_str text)
{
    while (text.len > 0) {
        size_t last = text.len - 1;
        while (last > 0 && tfh_is_continuation_byte(text.ptr[last]))
            last--;
        if (last + space_size(text, last) != text.len)
            break;
        text.len = last;
    }
    return text;
}

size_t tfh_text_line_start(struct tfh_str text, size_t offset)
{
    while (offset > 0 && text.ptr[offset - 1] != '\n')
        offset--;
    return offset;
}

struct tfh_str tfh_text_normalize(struct tfh_arena *arena, struct tfh_str text)
{
    if (!tfh_lanes_any(text, tfh_is_beyond_ascii))
        return text;
    const uint8_t *bytes = (const uint8_t *)text.ptr;
    size_t plain = 0;
    while ((plain = tfh_lanes_find(text, plain, tfh_is_beyond_ascii)) < text.len &&
           !tfh_may_combine(text.ptr[plain]))
        plain++;
    if (plain == text.len)
        return text;

    uint8_t *normal = NULL;
    utf8proc_ssize_t size = utf8proc_map(bytes, (utf8proc_ssize_t)text.len, &normal,
                                         UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (size == UTF8PROC_ERROR_NOMEM)
        tfh_out_of_memory();
    struct tfh_str result = {(const char *)normal, (size_t)size};
    result = size < 0 || tfh_str_eq(result, text) ? text : tfh_str_copy(arena, result);
    free(normal);
    return result;
}

static bool is_visible(int32_t code)
{
    if (code == 0x200C || code == 0x200D)
        return true; /* joiners, which Persian and emoji need */
    utf8proc_category_t category = code < 0 ? UTF8PROC_CATEGORY_CC : utf8proc_category(code);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

/* The runners of GitHub and Azure obey these anywhere in a line. */
static bool starts_log_command(struct tfh_str text)
{
    return tfh_str_starts(text, TFH_STR("##[")) || tfh_str_starts(text, TFH_STR("##vso["));
}

size_t tfh_text_visible(struct tfh_str text)
{
    size_t at = 0;
    while (at < text.len) {
        unsigned char byte = (unsigned char)text.ptr[at];
        if (byte >= ' ' && byte < 0x7F) {
            if (byte == '#' && starts_log_command(tfh_str_slice(text, at, text.len)))
                break;
            at++;
            continue;
        }
        struct tfh_character character = tfh_character_at(text, at);
        if (!is_visible(character.code))
            break;
        at += character.size;
    }
    return at;
}

size_t tfh_text_escape_first(struct tfh_buf *out, struct tfh_str text)
{
    struct tfh_character character = tfh_character_at(text, 0);
    int32_t code = character.code < 0 ? TFH_REPLACEMENT_CHARACTER : character.code;
    if (code == '\n' || code == '\r' || code == '\t')
        tfh_buf_text(out, code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t");
    else if (code <= 0xFFFF)
        tfh_buf_format(out, "\\u%04x", (unsigned)code);
    else
        tfh_buf_format(out, "\\U%08x", (unsigned)code);
    return character.size;
}

void tfh_text_escape(struct tfh_buf *out, struct tfh_str text,
                     void (*add_visible)(struct tfh_buf *out, struct tfh_str text))
{
    while (text.len > 0) {
        size_t done = tfh_lanes_any(text, tfh_may_be_invisible) ? tfh_text_visible(text) : text.len;
        add_visible(out, tfh_str_slice(text, 0, done));
        if (done < text.len)
            done += tfh_text_escape_first(out, tfh_str_slice(text, done, text.len));
        text = tfh_str_slice(text, done, text.len);
    }
}
