/* json.c - pulling values out of JSON text. */
#include "syntax/json.h"

#include "base/ascii.h"
#include "base/limits.h"
#include "json_scanner.h"
#include "syntax/json_blocks.h"
#include "syntax/stray.h"
#include "syntax/text.h"

#define UNICODE_ESCAPE_SIZE 6

static const char *const kind_names[] = {
    [TFH_JSON_INVALID] = "a value",    [TFH_JSON_NULL] = "null",
    [TFH_JSON_BOOL] = "true or false", [TFH_JSON_NUMBER] = "a number",
    [TFH_JSON_STRING] = "a string",    [TFH_JSON_ARRAY] = "an array",
    [TFH_JSON_OBJECT] = "an object",
};

static uint32_t offset_of(const struct tfh_json *json, const char *at)
{
    return (uint32_t)(at - json->source->text.ptr);
}

static const char *text_end(const struct tfh_json *json)
{
    return json->source->text.ptr + json->source->text.len;
}

__attribute__((cold)) static bool fail_at(struct tfh_json *json, const char *at,
                                          const char *summary, const char *detail)
{
    if (!json->failed && json->diags != NULL) {
        struct tfh_span span = {offset_of(json, at), offset_of(json, at) + (at < text_end(json))};
        tfh_error(json->diags, json->source, span, summary, "%s", detail);
    }
    json->failed = true;
    json->cursor = text_end(json);
    return false;
}

void tfh_json_fail(struct tfh_json *json, const char *summary, const char *detail, ...)
{
    va_list args;
    va_start(args, detail);
    if (!json->failed && json->diags != NULL)
        detail = tfh_vformat(json->diags->arena, detail, args).ptr;
    va_end(args);
    fail_at(json, scan_blanks(json->cursor), summary, detail);
}

/* The last byte before `at` that is not a blank. */
static const char *previous_token(const struct tfh_json *json, const char *at)
{
    while (at > json->source->text.ptr && (unsigned char)*--at <= ' ')
        continue;
    return at;
}

__attribute__((cold)) static bool fail_expecting(struct tfh_json *json, const char *at,
                                                 const char *wanted)
{
    if (json->failed)
        return false;
    struct tfh_stray stray = tfh_stray_at(json->source->text, offset_of(json, at));
    if (stray.summary != NULL)
        return fail_at(json, at, stray.summary, stray.detail);
    if ((*at == '}' || *at == ']') && *previous_token(json, at) == ',')
        return fail_at(json, previous_token(json, at), "Trailing comma",
                       "JSON allows no comma after the last item.");
    if (*at == '#' || (*at == '/' && (at[1] == '/' || at[1] == '*')))
        return fail_at(json, at, "Comment in JSON", "JSON has no comments.");
    json->cursor = at;
    if (at == text_end(json))
        tfh_json_fail(json, "JSON ends too early", "The text ends where %s is due.", wanted);
    else
        tfh_json_fail(json, "Invalid JSON", "Expected %s here.", wanted);
    return false;
}

__attribute__((cold)) static bool fail_in_string(struct tfh_json *json, const char *at)
{
    if (*at == '\\')
        return fail_at(json, at, "Invalid escape",
                       "JSON's escapes are \\\", \\\\, \\/, \\b, \\f, \\n, \\r, \\t and \\uNNNN. "
                       "Write \\\\ for a backslash.");
    if (*at == '\n' || *at == '\r' || at == text_end(json))
        return fail_at(json, at, "Unclosed string",
                       "The string has no closing quote on its line. Write \\n for a line break.");
    return fail_at(json, at, "Control character in a string",
                   "Write it as an escape, such as \\t for a tab.");
}

__attribute__((cold)) static bool fail_nesting(struct tfh_json *json, const char *at)
{
    json->cursor = at;
    tfh_json_fail(json, "Nested too deeply", "Arrays and objects nest past the limit of %d levels.",
                  TFH_MAX_NESTING);
    return false;
}

__attribute__((cold)) static bool fail_separator(struct tfh_json *json, const char *at, char closer)
{
    json->lacks_separator = true;
    if (*at == '"' || *at == '{' || *at == '[' || scan_number(at) != NULL || scan_word(at) != NULL)
        return fail_at(json, at, "Missing comma", "A comma is due before this.");
    return fail_expecting(json, at, closer == '}' ? "a comma or \"}\"" : "a comma or \"]\"");
}

__attribute__((cold)) static void fail_kind(struct tfh_json *json, enum tfh_json_kind wanted)
{
    enum tfh_json_kind found = tfh_json_peek(json);
    tfh_json_fail(json, "Wrong kind of JSON value", "Expected %s here, not %s.", kind_names[wanted],
                  kind_names[found]);
}

struct tfh_json tfh_json_open_span(struct tfh_arena *arena, struct tfh_diags *diags,
                                   const struct tfh_source *source, struct tfh_span span)
{
    return (struct tfh_json){.arena = arena,
                             .diags = diags,
                             .source = source,
                             .cursor = source->text.ptr + span.start,
                             .end = source->text.ptr + span.end};
}

struct tfh_json tfh_json_open(struct tfh_arena *arena, struct tfh_diags *diags,
                              const struct tfh_source *source)
{
    struct tfh_span whole = {tfh_source_start(source), (uint32_t)source->text.len};
    struct tfh_json json = tfh_json_open_span(arena, diags, source, whole);
    struct tfh_stray stray = tfh_stray_encoding(source->text);
    if (stray.summary == NULL && source->is_secret)
        stray = tfh_stray_preamble(tfh_source_text(source, whole));
    if (stray.summary != NULL)
        fail_at(&json, json.cursor, stray.summary, stray.detail);
    return json;
}

bool tfh_json_close(struct tfh_json *json)
{
    const char *at = scan_blanks(json->cursor);
    if (at < json->end && json->source->is_secret && !tfh_is_among(*at, "{}],") &&
        tfh_stray_at(json->source->text, offset_of(json, at)).summary == NULL)
        fail_at(json, at, "Text after the JSON", TFH_WRAPPER_ADVICE("after"));
    if (at < json->end)
        fail_expecting(json, at, "the end of the text");
    return !json->failed;
}

enum tfh_json_kind tfh_json_peek(struct tfh_json *json)
{
    const char *at = json->cursor = scan_blanks(json->cursor);
    switch (*at) {
    case '"':
        return TFH_JSON_STRING;
    case '[':
        return TFH_JSON_ARRAY;
    case '{':
        return TFH_JSON_OBJECT;
    case 'n':
    case 't':
    case 'f':
        if (scan_word(at) != NULL)
            return *at == 'n' ? TFH_JSON_NULL : TFH_JSON_BOOL;
        break;
    default:
        if (*at == '-' || tfh_is_digit(*at))
            return TFH_JSON_NUMBER;
    }
    fail_expecting(json, at, "a value");
    return TFH_JSON_INVALID;
}

uint32_t tfh_json_offset(const struct tfh_json *json)
{
    return offset_of(json, json->cursor);
}

/* The UTF-16 unit of the valid \u escape at `at`. */
static uint32_t unit_at(const char *at)
{
    uint32_t unit;
    tfh_take_hex(&(struct tfh_str){at + 2, 4}, 4, &unit);
    return unit;
}

/* Appends what the valid escape at `at` stands for, and returns its end. */
static const char *decode_escape(struct tfh_buf *out, const char *at)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (at[1] != 'u') {
        tfh_buf_char(out, meanings[strchr(letters, at[1]) - letters]);
        return at + 2;
    }
    uint32_t code = unit_at(at);
    at += UNICODE_ESCAPE_SIZE;
    if (code >> 10 == 0xD800 >> 10 && at[0] == '\\' && at[1] == 'u') {
        uint32_t low = unit_at(at);
        if (low >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            at += UNICODE_ESCAPE_SIZE;
        }
    }
    tfh_buf_character(out, code >> 11 == 0xD800 >> 11 ? TFH_REPLACEMENT_CHARACTER : (int32_t)code);
    return at;
}

/* The same for any character that does not stand in plain ASCII. */
static const char *decode_character(struct tfh_buf *out, const char *at, const char *end)
{
    if (*at == '\\')
        return decode_escape(out, at);
    size_t size = 0;
    tfh_buf_character(out, tfh_next_code_point((struct tfh_str){at, (size_t)(end - at)}, &size));
    return at + size;
}

/* For a string that starts at `start` and has more than plain ASCII from `at` on. */
static struct tfh_str decode_string(struct tfh_json *json, const char *start, const char *at)
{
    const char *end = scan_string(at);
    if (*end != '"') {
        fail_in_string(json, end);
        return (struct tfh_str){0};
    }
    json->cursor = end + 1;

    if (memchr(at, '\\', (size_t)(end - at)) == NULL &&
        tfh_is_utf8((struct tfh_str){at, (size_t)(end - at)}))
        return (struct tfh_str){start, (size_t)(end - start)};
    /* Plain text is copied by whole lanes, which may run past its end. */
    size_t cap = (size_t)(end - start) + TFH_LANES + 1;
    struct tfh_buf out = {json->arena, tfh_alloc(json->arena, cap), 0, cap};
    for (at = start; at < end;) {
        tfh_lanes lanes = tfh_lanes_load(at);
        char *room = tfh_buf_reserve(&out, TFH_LANES);
        memcpy(room, &lanes, sizeof lanes);
        unsigned n_plain = tfh_lanes_first(ends_plain(lanes));
        at += n_plain;
        out.len += n_plain;
        if (n_plain == TFH_LANES || at == end)
            continue;
        if (at[0] == '\\' && at[1] == '"') {
            room[n_plain] = '"';
            out.len++;
            at += 2;
        } else {
            at = decode_character(&out, at, end);
        }
    }
    return (struct tfh_str){out.ptr, out.len};
}

static inline struct tfh_str take_string(struct tfh_json *json, const char *quote)
{
    const char *start = quote + 1, *end = scan_plain(start);
    if (*end != '"')
        return decode_string(json, start, end);
    json->cursor = end + 1;
    return (struct tfh_str){start, (size_t)(end - start)};
}

struct tfh_str tfh_json_string(struct tfh_json *json)
{
    const char *at = scan_blanks(json->cursor);
    if (*at == '"')
        return take_string(json, at);
    fail_kind(json, TFH_JSON_STRING);
    return (struct tfh_str){0};
}

struct tfh_str tfh_json_normal_string(struct tfh_json *json)
{
    const char *start = json->cursor + 1, *end = json->cursor[0] == '"' ? scan_plain(start) : NULL;
    if (end == NULL || *end != '"')
        return tfh_text_normalize(json->arena, tfh_json_string(json));
    json->cursor = end + 1;
    return (struct tfh_str){start, (size_t)(end - start)};
}

static bool fail_number(struct tfh_json *json, const char *at)
{
    return fail_at(json, at, "Invalid number",
                   "A JSON number has no leading zero, and has digits on both sides of its point.");
}

struct tfh_str tfh_json_number(struct tfh_json *json)
{
    const char *start = scan_blanks(json->cursor), *end = scan_number(start);
    if (end != NULL) {
        json->cursor = end;
        return (struct tfh_str){start, (size_t)(end - start)};
    }
    if (tfh_json_peek(json) == TFH_JSON_NUMBER)
        fail_number(json, start);
    else
        fail_kind(json, TFH_JSON_NUMBER);
    return (struct tfh_str){0};
}

int64_t tfh_json_integer(struct tfh_json *json)
{
    struct tfh_str text = tfh_json_number(json);
    bool negative = text.len > 0 && text.ptr[0] == '-';
    int64_t number = 0;
    for (size_t i = negative; i < text.len; i++) {
        int digit = text.ptr[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, negative ? -digit : digit, &number))
            return fail_at(json, text.ptr, "Wrong kind of JSON value",
                           "Expected a whole number of at most 64 bits here.");
    }
    return number;
}

bool tfh_json_bool(struct tfh_json *json)
{
    if (tfh_json_peek(json) != TFH_JSON_BOOL) {
        fail_kind(json, TFH_JSON_BOOL);
        return false;
    }
    bool truth = *json->cursor == 't';
    json->cursor += truth ? strlen("true") : strlen("false");
    return truth;
}

bool tfh_json_take_null(struct tfh_json *json)
{
    const char *at = scan_blanks(json->cursor);
    bool is_null = memcmp(at, "null", strlen("null")) == 0;
    json->cursor = is_null ? at + strlen("null") : at;
    return is_null;
}

bool tfh_json_take_repeat(struct tfh_json *json, struct tfh_span earlier)
{
    struct tfh_str same = tfh_source_text(json->source, earlier);
    struct tfh_str rest = {json->cursor, (size_t)(text_end(json) - json->cursor)};
    if (same.len == 0 || !tfh_is_among(same.ptr[0], "[{") || !tfh_str_starts(rest, same))
        return false;
    json->cursor += same.len;
    return true;
}

void tfh_json_enter(struct tfh_json *json, enum tfh_json_kind kind)
{
    const char *at = scan_blanks(json->cursor);
    if (*at != (kind == TFH_JSON_OBJECT ? '{' : '[')) {
        fail_kind(json, kind);
    } else if (++json->depth > TFH_MAX_NESTING) {
        fail_nesting(json, at);
    } else {
        json->cursor = at + 1;
        json->at_first = true;
    }
}

/* Returns where the next item starts, or NULL if there is none. */
static inline const char *next_item(struct tfh_json *json, char closer)
{
    if (json->failed)
        return NULL;
    const char *at = scan_blanks(json->cursor);
    bool at_first = json->at_first;
    json->at_first = false;
    if (*at == closer) {
        json->cursor = at + 1;
        json->depth--;
        return NULL;
    }
    if (at_first)
        return at;
    if (*at == ',')
        return scan_blanks(at + 1);
    fail_separator(json, at, closer);
    return NULL;
}

bool tfh_json_next(struct tfh_json *json)
{
    const char *at = next_item(json, ']');
    if (at == NULL)
        return false;
    json->cursor = at;
    return true;
}

__attribute__((noinline)) static bool next_key(struct tfh_json *json, struct tfh_str *key)
{
    const char *at = next_item(json, '}');
    if (at == NULL)
        return false;
    if (*at != '"')
        return fail_expecting(json, at, "a name in double quotes");
    *key = take_string(json, at);
    json->key_span = (struct tfh_span){offset_of(json, at), tfh_json_offset(json)};
    at = scan_blanks(json->cursor);
    if (*at != ':')
        return fail_expecting(json, at, "a colon");
    json->cursor = scan_blanks(at + 1);
    return true;
}

/* The usual case takes no call, and so saves no registers. */
bool tfh_json_next_key(struct tfh_json *json, struct tfh_str *key)
{
    const char *at = json->cursor;
    if (json->failed || (!json->at_first && *at++ != ','))
        return next_key(json, key);
    at = scan_blanks(at);
    const char *end = *at == '"' ? scan_plain(at + 1) : at;
    if (end[0] != '"' || end[1] != ':')
        return next_key(json, key);
    *key = (struct tfh_str){at + 1, (size_t)(end - at - 1)};
    json->key_span = (struct tfh_span){offset_of(json, at), offset_of(json, end + 1)};
    json->at_first = false;
    json->cursor = scan_blanks(end + 2 + (end[2] == ' '));
    return true;
}

/* A state machine with its place in a local, since most bytes of a big plan may pass through here.
 */
static bool skip_value(struct tfh_json *json, const char *at)
{
    char outer[TFH_MAX_NESTING], closer = '\0';
    size_t depth = 0, room = TFH_MAX_NESTING - json->depth;
    const char *end;
value:
    if (*at == '"') {
        at = scan_string(at + 1);
        if (*at++ != '"')
            return fail_in_string(json, at - 1);
    } else if (*at == '{' || *at == '[') {
        if (depth == room)
            return fail_nesting(json, at);
        outer[depth++] = closer;
        closer = *at == '{' ? '}' : ']';
        at = scan_blanks(at + 1);
        if (*at != closer)
            goto item;
    } else if ((end = *at > '9' ? scan_word(at) : scan_number(at)) != NULL) {
        at = end;
    } else {
        json->cursor = at;
        return tfh_json_peek(json) == TFH_JSON_NUMBER && fail_number(json, at);
    }

    for (;; at++, closer = outer[--depth]) {
        if (depth == 0) {
            json->cursor = at;
            return true;
        }
        at = scan_blanks(at);
        if (*at == ',')
            break;
        if (*at != closer)
            return fail_separator(json, at, closer);
    }
    at = scan_blanks(at + 1);
item:
    if (closer == ']')
        goto value;
    if (*at != '"')
        return fail_expecting(json, at, "a name in double quotes");
    at = scan_string(at + 1);
    if (*at != '"')
        return fail_in_string(json, at);
    at = scan_blanks(at + 1);
    if (*at != ':')
        return fail_expecting(json, at, "a colon");
    at = scan_blanks(at + 1);
    goto value;
}

__attribute__((noinline)) static struct tfh_span skip_any(struct tfh_json *json)
{
    const char *start = scan_blanks(json->cursor);
    if (json->failed)
        return (struct tfh_span){0, 0};
    bool has_items = (*start == '{' && start[1] != '}') || (*start == '[' && start[1] != ']');
    const char *end = has_items && json->depth + TFH_JSON_BLOCKS_DEPTH <= TFH_MAX_NESTING
                          ? tfh_json_blocks_skip(start)
                          : NULL;
    if (end != NULL)
        json->cursor = end;
    else if (!skip_value(json, start))
        return (struct tfh_span){0, 0};
    return (struct tfh_span){offset_of(json, start), tfh_json_offset(json)};
}

/* As for a key, the usual cases take no call. */
struct tfh_span tfh_json_skip(struct tfh_json *json)
{
    const char *start = json->cursor, *end = *start == '"' ? scan_plain(start + 1) : NULL;
    end = end != NULL && *end == '"' ? end + 1 : scan_word(start);
    if (end == NULL || json->failed)
        return skip_any(json);
    json->cursor = end;
    return (struct tfh_span){offset_of(json, start), offset_of(json, end)};
}
