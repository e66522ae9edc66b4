/* json_quote.c - JSON string literals. */
#include "syntax/json.h"

#include "base/lanes.h"
#include "syntax/text.h"

static inline tfh_lanes may_need_escape(tfh_lanes lanes)
{
    return tfh_may_be_invisible(lanes) | (tfh_lanes)((lanes == '"') | (lanes == '\\'));
}

/* Writes the first character, and returns its size.  JSON is often printed to a terminal or a log,
 * so what would act there is escaped too. */
static size_t add_special(struct tfh_buf *out, struct tfh_str text)
{
    if (text.ptr[0] == '"' || text.ptr[0] == '\\') {
        tfh_buf_add(out, (struct tfh_str){(char[]){'\\', text.ptr[0]}, 2});
        return 1;
    }
    struct tfh_character character = tfh_character_at(text, 0);
    size_t glance = text.len < sizeof "##vso[" ? text.len : sizeof "##vso[";
    if (character.code <= 0xFFFF && tfh_text_visible(tfh_str_slice(text, 0, glance)) == 0)
        return tfh_text_escape_first(out, text);
    tfh_buf_add(out, tfh_str_slice(text, 0, character.size));
    return character.size;
}

__attribute__((noinline)) static void quote_escaping(struct tfh_buf *out, struct tfh_str text)
{
    tfh_buf_char(out, '"');
    while (text.len > 0) {
        size_t done = tfh_lanes_find(text, 0, may_need_escape);
        tfh_buf_add(out, tfh_str_slice(text, 0, done));
        if (done < text.len)
            done += add_special(out, tfh_str_slice(text, done, text.len));
        text = tfh_str_slice(text, done, text.len);
    }
    tfh_buf_char(out, '"');
}

void tfh_json_quote(struct tfh_buf *out, struct tfh_str text)
{
    if (tfh_lanes_any(text, may_need_escape))
        quote_escaping(out, text);
    else
        tfh_buf_add_in_quotes(out, text);
}
