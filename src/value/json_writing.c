/* json_writing.c - write values and types as JSON. */
#include "base/lanes.h"
#include "value/number.h"
#include "value/value_json.h"

static inline tfh_lanes may_need_escape(tfh_lanes lanes)
{
    return (tfh_lanes)((lanes < ' ') | (lanes == '"') | (lanes == '\\') | (lanes == '<') |
                       (lanes == '>') | (lanes == '&'));
}

/* jsonencode also escapes what would act as markup in HTML, or end a line in JavaScript. */
static void write_string(struct tfh_buf *out, struct tfh_str text)
{
    static const char special[] = "\"\\\b\f\n\r\t";
    if (!tfh_lanes_any(text, may_need_escape)) {
        tfh_buf_add_in_quotes(out, text);
        return;
    }
    size_t written = 0;
    tfh_buf_char(out, '"');
    for (size_t i = 0; i < text.len; i++) {
        unsigned code = (unsigned char)text.ptr[i];
        size_t start = i;
        if (code == 0xE2 && i + 2 < text.len && text.ptr[i + 1] == '\x80' &&
            (text.ptr[i + 2] == '\xA8' || text.ptr[i + 2] == '\xA9')) {
            code = text.ptr[i + 2] == '\xA8' ? 0x2028 : 0x2029;
            i += 2;
        } else if (code >= ' ' && code != '"' && code != '\\' && code != '<' && code != '>' &&
                   code != '&') {
            continue;
        }
        tfh_buf_add(out, tfh_str_slice(text, written, start));
        written = i + 1;
        const char *found = code < 0x80 ? memchr(special, (int)code, sizeof special - 1) : NULL;
        tfh_buf_char(out, '\\');
        if (found != NULL)
            tfh_buf_char(out, "\"\\bfnrt"[found - special]);
        else
            tfh_buf_format(out, "u%04x", code);
    }
    tfh_buf_add(out, tfh_str_slice(text, written, text.len));
    tfh_buf_char(out, '"');
}

typedef void quoter(struct tfh_buf *out, struct tfh_str text);

/* What comes before part `index` of an array, or of an object with `keys`. */
static void write_lead(struct tfh_buf *out, const struct tfh_str *keys, size_t index, quoter *quote)
{
    if (index > 0)
        tfh_buf_char(out, ',');
    if (keys != NULL) {
        quote(out, keys[index]);
        tfh_buf_char(out, ':');
    }
}

static void write_value(struct tfh_buf *out, const struct tfh_value *value, quoter *quote)
{
    if (!tfh_is_present(value) || (value->kind == TFH_NUMBER && tfh_number_is_infinite(value))) {
        tfh_buf_text(out, "null");
    } else if (value->kind == TFH_STRING) {
        quote(out, tfh_text(value));
    } else if (value->kind == TFH_NUMBER) {
        tfh_number_print(out, value);
    } else if (value->kind == TFH_BOOL) {
        tfh_buf_text(out, value->boolean ? "true" : "false");
    } else {
        bool is_keyed = tfh_kind_is_keyed(value->kind);
        tfh_buf_char(out, is_keyed ? '{' : '[');
        for (size_t i = 0; i < value->len; i++) {
            write_lead(out, is_keyed ? value->keys : NULL, i, quote);
            write_value(out, value->items[i], quote);
        }
        tfh_buf_char(out, is_keyed ? '}' : ']');
    }
}

void tfh_value_write(struct tfh_buf *out, const struct tfh_value *value)
{
    write_value(out, value, write_string);
}

void tfh_value_write_for_log(struct tfh_buf *out, const struct tfh_value *value)
{
    write_value(out, value, tfh_json_quote);
}

void tfh_type_write(struct tfh_buf *out, const struct tfh_type *type)
{
    if (type->kind >= TFH_LIST)
        tfh_buf_char(out, '[');
    tfh_json_quote(out, tfh_str_of(tfh_kind_name(type->kind)));
    if (type->kind < TFH_LIST)
        return;
    tfh_buf_char(out, ',');
    if (tfh_kind_is_collection(type->kind)) {
        tfh_type_write(out, type->element);
    } else {
        bool is_object = type->kind == TFH_OBJECT;
        tfh_buf_char(out, is_object ? '{' : '[');
        for (size_t i = 0; i < type->len; i++) {
            write_lead(out, is_object ? type->names : NULL, i, tfh_json_quote);
            tfh_type_write(out, type->members[i]);
        }
        tfh_buf_char(out, is_object ? '}' : ']');
    }
    tfh_buf_char(out, ']');
}

struct tfh_str tfh_value_json(struct tfh_arena *arena, const struct tfh_value *value)
{
    struct tfh_buf out = {.arena = arena};
    tfh_value_write(&out, value);
    return tfh_buf_str(&out);
}
