/* position.c - between byte offsets and the protocol's positions, and from URIs to paths. */
#include "lsp/position.h"

#include <ctype.h>
#include <stdlib.h>

#include "lsp/message.h"
#include "syntax/text.h"

struct tfh_counted_text tfh_counted_text(struct tfh_arena *arena, struct tfh_str text,
                                         bool counts_bytes)
{
    struct tfh_counted_text counted = {text, .counts_bytes = counts_bytes};
    TFH_PUSH(arena, &counted.line_starts, 0);
    for (uint32_t i = 0; i < text.len; i++)
        if (text.ptr[i] == '\n' ||
            (text.ptr[i] == '\r' && (i + 1 == text.len || text.ptr[i + 1] != '\n')))
            TFH_PUSH(arena, &counted.line_starts, i + 1);
    return counted;
}

static size_t line_number(const struct tfh_counted_text *counted, uint32_t offset)
{
    return tfh_line_at(counted->line_starts.items, counted->line_starts.len, offset);
}

static struct tfh_span line_span(const struct tfh_counted_text *counted, size_t line)
{
    const char *text = counted->text.ptr;
    struct tfh_span span = {counted->line_starts.items[line], (uint32_t)counted->text.len};
    if (line + 1 < counted->line_starts.len)
        span.end = counted->line_starts.items[line + 1];
    while (span.end > span.start && (text[span.end - 1] == '\n' || text[span.end - 1] == '\r'))
        span.end--;
    return span;
}

struct tfh_span tfh_counted_line(const struct tfh_counted_text *counted, uint32_t offset)
{
    return line_span(counted, line_number(counted, offset));
}

/* Moves `*at` past one character, and returns what that counts for. */
static uint32_t step(const struct tfh_counted_text *counted, uint32_t *at)
{
    struct tfh_character character = tfh_character_at(counted->text, *at);
    *at += character.size;
    return counted->counts_bytes ? character.size : character.code > 0xFFFF ? 2 : 1;
}

bool tfh_position_read(const struct tfh_counted_text *counted, struct tfh_json position,
                       uint32_t *offset)
{
    int64_t line = tfh_message_count(position, "line");
    int64_t left = tfh_message_count(position, "character");
    if (line < 0 || left < 0)
        return false;
    *offset = (uint32_t)counted->text.len;
    if ((uint64_t)line < counted->line_starts.len) {
        struct tfh_span span = line_span(counted, (size_t)line);
        for (*offset = span.start; left > 0 && *offset < span.end;)
            left -= step(counted, offset);
    }
    return true;
}

bool tfh_range_read(const struct tfh_counted_text *counted, struct tfh_json range,
                    struct tfh_span *span)
{
    return tfh_position_read(counted, tfh_message_at(range, "start"), &span->start) &&
           tfh_position_read(counted, tfh_message_at(range, "end"), &span->end) &&
           span->start <= span->end;
}

static void write_position(struct tfh_json_writer *json, const struct tfh_counted_text *counted,
                           uint32_t offset)
{
    size_t line = line_number(counted, offset);
    struct tfh_span span = line_span(counted, line);
    int64_t character = 0;
    for (uint32_t at = span.start; at < offset && at < span.end;)
        character += step(counted, &at);
    tfh_write_open(json, '{');
    tfh_write_integer(tfh_write_key(json, "line"), (int64_t)line);
    tfh_write_integer(tfh_write_key(json, "character"), character);
    tfh_write_close(json, '}');
}

void tfh_range_write(struct tfh_json_writer *json, const struct tfh_counted_text *counted,
                     struct tfh_span span)
{
    tfh_write_open(tfh_write_key(json, "range"), '{');
    write_position(tfh_write_key(json, "start"), counted, span.start);
    write_position(tfh_write_key(json, "end"), counted, span.end);
    tfh_write_close(json, '}');
}

void tfh_edit_write(struct tfh_json_writer *json, const struct tfh_counted_text *counted,
                    struct tfh_edit edit)
{
    tfh_range_write(json, counted, edit.span);
    tfh_write_string(tfh_write_key(json, "newText"), edit.text);
}

struct tfh_str tfh_uri_path(struct tfh_arena *arena, struct tfh_str uri)
{
    static const char *const prefixes[] = {"file:///", "file://localhost/", "file:/"};
    size_t at = 0;
    for (size_t i = 0; at == 0 && i < TFH_COUNT(prefixes); i++)
        at = tfh_str_starts(uri, tfh_str_of(prefixes[i])) ? strlen(prefixes[i]) : 0;
    if (at == 0 || at == uri.len || uri.ptr[at] == '/')
        return TFH_STR("");
    struct tfh_buf path = {.arena = arena};
    for (at--; at < uri.len; at++) {
        char byte = uri.ptr[at];
        if (byte == '%' && at + 2 < uri.len && isxdigit((unsigned char)uri.ptr[at + 1]) &&
            isxdigit((unsigned char)uri.ptr[at + 2])) {
            byte = (char)strtol((char[]){uri.ptr[at + 1], uri.ptr[at + 2], '\0'}, NULL, 16);
            at += 2;
        }
        if (byte == '\0')
            return TFH_STR("");
        tfh_buf_char(&path, byte);
    }
    return tfh_filename_clean(arena, tfh_buf_str(&path));
}
