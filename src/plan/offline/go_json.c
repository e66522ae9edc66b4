/* go_json.c - write JSON with its members in a given order, byte for byte as Go's library does. */
#include "plan/offline/reading.h"

#include "value/value_json.h"

static void separate(struct tfh_buf *out)
{
    if (out->len > 0 && strchr("{[:", out->ptr[out->len - 1]) == NULL)
        tfh_buf_char(out, ',');
}

void tfh_go_json_open(struct tfh_buf *out, char bracket)
{
    separate(out);
    tfh_buf_char(out, bracket);
}

void tfh_go_json_text(struct tfh_buf *out, struct tfh_str text)
{
    separate(out);
    tfh_value_write(out,
                    &(struct tfh_value){TFH_STRING, .len = (uint32_t)text.len, .text = text.ptr});
}

void tfh_go_json_key(struct tfh_buf *out, struct tfh_str key)
{
    tfh_go_json_text(out, key);
    tfh_buf_char(out, ':');
}

void tfh_go_json_texts(struct tfh_buf *out, struct tfh_strs texts)
{
    tfh_go_json_open(out, '[');
    TFH_EACH (text, texts)
        tfh_go_json_text(out, *text);
    tfh_buf_char(out, ']');
}

void tfh_go_json_member(struct tfh_buf *out, const char *key, struct tfh_str text)
{
    if (text.len == 0)
        return;
    tfh_go_json_key(out, tfh_str_of(key));
    tfh_go_json_text(out, text);
}

bool tfh_go_json_is_settled(struct tfh_str json)
{
    for (size_t i = 0; i < json.len; i++)
        if (json.ptr[i] == '\\' && (json.ptr[++i] == 'b' || json.ptr[i] == 'f'))
            return false;
    return true;
}

/* A string with its quotes, an empty array or object, or else one byte. */
static struct tfh_str token_at(struct tfh_str json, size_t start)
{
    size_t end = start + 1;
    char first = json.ptr[start];
    if (first == '"') {
        while (json.ptr[end] != '"')
            end += json.ptr[end] == '\\' ? 2 : 1;
        end++;
    } else if ((first == '[' && json.ptr[end] == ']') || (first == '{' && json.ptr[end] == '}')) {
        end++;
    }
    return tfh_str_slice(json, start, end);
}

static void break_line(struct tfh_buf *out, size_t depth)
{
    tfh_buf_char(out, '\n');
    tfh_buf_repeat(out, ' ', 2 * depth);
}

struct tfh_str tfh_go_json_indent(struct tfh_arena *arena, struct tfh_str json)
{
    struct tfh_buf out = {.arena = arena};
    for (size_t at = 0, depth = 0; at < json.len;) {
        struct tfh_str token = token_at(json, at);
        at += token.len;
        if (tfh_str_is(token, "]") || tfh_str_is(token, "}"))
            break_line(&out, --depth);
        tfh_buf_add(&out, token);
        if (tfh_str_is(token, "[") || tfh_str_is(token, "{"))
            break_line(&out, ++depth);
        else if (tfh_str_is(token, ","))
            break_line(&out, depth);
        else if (tfh_str_is(token, ":"))
            tfh_buf_char(&out, ' ');
    }
    return tfh_buf_str(&out);
}
