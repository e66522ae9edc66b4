/* quote.c - HCL string literals. */
#include "syntax/quote.h"

#include "syntax/text.h"
#include "syntax/tree.h"

static void add_visible(struct tfh_buf *out, struct tfh_str text)
{
    char *room = tfh_buf_reserve(out, 2 * text.len), *next = room;
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (byte == '"' || byte == '\\')
            *next++ = '\\';
        else if ((byte == '$' || byte == '%') && i + 1 < text.len && text.ptr[i + 1] == '{')
            *next++ = byte;
        *next++ = byte;
    }
    out->len += (size_t)(next - room);
}

void tfh_hcl_escape(struct tfh_buf *out, struct tfh_str text)
{
    tfh_text_escape(out, text, add_visible);
}

static inline tfh_lanes may_need_escape(tfh_lanes lanes)
{
    return tfh_may_be_invisible(lanes) |
           (tfh_lanes)((lanes == '"') | (lanes == '\\') | (lanes == '{'));
}

void tfh_hcl_quote(struct tfh_buf *out, struct tfh_str text)
{
    if (!tfh_lanes_any(text, may_need_escape)) {
        tfh_buf_add_in_quotes(out, text);
        return;
    }
    tfh_buf_char(out, '"');
    tfh_hcl_escape(out, text);
    tfh_buf_char(out, '"');
}

struct tfh_str tfh_hcl_quoted(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_buf out = {.arena = arena};
    tfh_hcl_quote(&out, text);
    return tfh_buf_str(&out);
}

void tfh_hcl_key(struct tfh_buf *out, struct tfh_str key)
{
    if (tfh_is_identifier(key) && !tfh_str_is(key, "for"))
        tfh_buf_add(out, key);
    else
        tfh_hcl_quote(out, key);
}
