/* literal.c - the escapes and the encoding of a template's literal text. */
#include "syntax/parser.h"

#include <utf8proc.h>

#include "syntax/stray.h"

/* `escape` starts with a backslash.  Returns its size, or 0 if it is not valid. */
static size_t decode_escape(struct tfh_buf *out, struct tfh_str escape)
{
    static const char letters[] = "nrt\"\\", meanings[] = "\n\r\t\"\\";
    if (escape.len < 2)
        return 0;
    const char *letter = memchr(letters, escape.ptr[1], sizeof letters - 1);
    if (letter != NULL) {
        tfh_buf_char(out, meanings[letter - letters]);
        return 2;
    }
    size_t digits = escape.ptr[1] == 'u' ? 4 : escape.ptr[1] == 'U' ? 8 : 0;
    struct tfh_str rest = tfh_str_slice(escape, 2, escape.len);
    uint32_t code;
    if (digits == 0 || !tfh_take_hex(&rest, digits, &code) ||
        !utf8proc_codepoint_valid((int32_t)code))
        return 0;
    tfh_buf_character(out, (int32_t)code);
    return 2 + digits;
}

static void report_escape(struct tfh_parser *parser, uint32_t offset, struct tfh_str escape)
{
    const char *detail =
        "The escapes are \\n, \\r, \\t, \\\", \\\\, \\uNNNN and \\UNNNNNNNN. Write "
        "\\\\ for a backslash, as in a Windows path or a regular expression.";
    if (tfh_str_starts(escape, TFH_STR("\\${")) || tfh_str_starts(escape, TFH_STR("\\%{")))
        detail = "A backslash does not escape ${ or %{. Write $${ or %%{.";
    else if (escape.len > 2 && (escape.ptr[1] | 0x20) == 'u' && tfh_hex_digit(escape.ptr[2]) >= 0)
        detail = "\\u takes four hexadecimal digits and \\U eight, which must name a character and "
                 "not half a surrogate pair.";
    uint32_t size = escape.len > 1 ? 1 + tfh_character_at(escape, 1).size : 1;
    tfh_parser_error(parser, (struct tfh_span){offset, offset + size}, "Invalid escape", "%s",
                     detail);
}

static bool is_doubled_opener(struct tfh_str text)
{
    return tfh_str_starts(text, TFH_STR("$${")) || tfh_str_starts(text, TFH_STR("%%{"));
}

struct tfh_str tfh_decode_literal(struct tfh_parser *parser, struct tfh_span span, bool is_quoted)
{
    struct tfh_str text = tfh_parser_text(parser, span);
    struct tfh_buf out = {.arena = parser->arena};
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        struct tfh_str rest = tfh_str_slice(text, at, text.len);
        uint32_t offset = span.start + (uint32_t)at;
        if ((unsigned char)*rest.ptr >= 0x80) {
            struct tfh_character character = tfh_character_at(text, at);
            if (character.code < 0) {
                struct tfh_stray stray = tfh_stray_at(text, at);
                tfh_parser_error(parser, (struct tfh_span){offset, offset + 1}, stray.summary, "%s",
                                 stray.detail);
                return TFH_STR("");
            }
            at += character.size;
        } else if (is_doubled_opener(rest) || (is_quoted && *rest.ptr == '\\')) {
            tfh_buf_reserve(&out, text.len - copied);
            tfh_buf_add(&out, tfh_str_slice(text, copied, at));
            size_t size = *rest.ptr == '\\' ? decode_escape(&out, rest) : 1;
            if (size == 0) {
                report_escape(parser, offset, rest);
                return TFH_STR("");
            }
            copied = at += size;
        } else {
            at++;
        }
    }
    if (copied == 0)
        return text;
    tfh_buf_add(&out, tfh_str_slice(text, copied, text.len));
    return (struct tfh_str){out.ptr, out.len};
}
