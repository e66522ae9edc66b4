/* symbol_text.c - find and print the symbols in a string. */
#include "changes/symbol_text.h"

#include "syntax/quote.h"

size_t tfh_symbol_sign_find(struct tfh_str text)
{
    for (size_t at = 0; at + TFH_SYMBOL_SIGN_SIZE <= text.len; at++) {
        const char *lead = memchr(text.ptr + at, TFH_SYMBOL_OPEN[0], text.len - at - 2);
        if (lead == NULL)
            break;
        at = (size_t)(lead - text.ptr);
        if (lead[1] == TFH_SYMBOL_OPEN[1] && (unsigned char)(lead[2] - TFH_SYMBOL_OPEN[2]) <= 4)
            return at;
    }
    return TFH_NOT_FOUND;
}

bool tfh_is_one_symbol(struct tfh_str text)
{
    return text.len >= 2 * TFH_SYMBOL_SIGN_SIZE + TFH_SYMBOL_HASH_DIGITS &&
           tfh_str_starts(text, TFH_STR(TFH_SYMBOL_OPEN)) &&
           tfh_str_find(text, TFH_STR(TFH_SYMBOL_CLOSE)) == text.len - TFH_SYMBOL_SIGN_SIZE;
}

void tfh_symbol_text_print(struct tfh_buf *out, struct tfh_str text,
                           void (*add)(struct tfh_buf *out, struct tfh_str text))
{
    static const char *const printed[] = {"${", "}", "\"", "${", "}"};
    for (size_t at; (at = tfh_symbol_sign_find(text)) != TFH_NOT_FOUND;) {
        size_t sign = (unsigned char)(text.ptr[at + 2] - TFH_SYMBOL_OPEN[2]);
        size_t next = at + TFH_SYMBOL_SIGN_SIZE + (sign == 0 ? TFH_SYMBOL_HASH_DIGITS : 0);
        add(out, tfh_str_slice(text, 0, at));
        tfh_buf_text(out, printed[sign]);
        text = tfh_str_slice(text, next < text.len ? next : text.len, text.len);
    }
    add(out, text);
}

void tfh_symbol_text_quote(struct tfh_buf *out, struct tfh_str text)
{
    if (tfh_is_one_symbol(text)) {
        tfh_symbol_text_print(out,
                              tfh_str_slice(text, TFH_SYMBOL_SIGN_SIZE + TFH_SYMBOL_HASH_DIGITS,
                                            text.len - TFH_SYMBOL_SIGN_SIZE),
                              tfh_hcl_escape);
        return;
    }
    if (tfh_symbol_sign_find(text) == TFH_NOT_FOUND) {
        tfh_hcl_quote(out, text);
        return;
    }
    tfh_buf_char(out, '"');
    tfh_symbol_text_print(out, text, tfh_hcl_escape);
    tfh_buf_char(out, '"');
}
