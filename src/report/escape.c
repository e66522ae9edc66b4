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

static bool is_alphanumeric(struct tfh_str text, size_t at)
{
    return at < text.len && tfh_is_ascii_alphanumeric(text.ptr[at]);
}

/* Whether the byte at `at` could start markup, a list, or a link that makes itself. */
static bool is_markup(struct tfh_str text, size_t at)
{
    struct tfh_str before = tfh_str_slice(text, 0, at);
    switch (text.ptr[at]) {
    case '_':
        return !is_alphanumeric(text, at - 1) || !is_alphanumeric(text, at + 1);
    case '-':
    case '+':
    case '=':
        return at == 0;
    case ':':
        return at + 1 < text.len && text.ptr[at + 1] != ' ';
    case '.':
        return tfh_str_ends(before, TFH_STR("www"));
    default:
        return strchr("\\`*[]<>|~&#!$@", text.ptr[at]) != NULL;
    }
}

static void add_markdown(struct tfh_buf *out, struct tfh_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (is_markup(text, i))
            tfh_buf_char(out, '\\');
        tfh_buf_char(out, text.ptr[i]);
    }
}

void tfh_escape_markdown(struct tfh_buf *out, struct tfh_str text)
{
    tfh_text_escape(out, text, add_markdown);
}
