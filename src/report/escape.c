/* escape.c - colours, and users' text made harmless. */
#include "report/escape.h"

#include "syntax/text.h"

void tfh_paint(struct tfh_buf *out, bool colours_on, enum tfh_colour colour)
{
    static const char *const codes[] = {
        [TFH_PLAIN] = "\033[0m", [TFH_BOLD] = "\033[1m",   [TFH_FAINT] = "\033[2m",
        [TFH_RED] = "\033[31m",  [TFH_GREEN] = "\033[32m", [TFH_YELLOW] = "\033[33m",
        [TFH_CYAN] = "\033[36m",
    };
    if (colours_on)
        tfh_buf_text(out, codes[colour]);
}

void tfh_escape_terminal(struct tfh_buf *out, struct tfh_str text)
{
    tfh_text_escape(out, text, tfh_buf_add);
}

static void add_html(struct tfh_buf *out, struct tfh_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (byte == '&' || byte == '<' || byte == '>')
            tfh_buf_text(out, byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;");
        else
            tfh_buf_char(out, byte);
    }
}

void tfh_escape_html(struct tfh_buf *out, struct tfh_str text)
{
    tfh_text_escape(out, text, add_html);
}
