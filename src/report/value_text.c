/* value_text.c - print a whole value as HCL. */
#include "report/value_text.h"

#include "syntax/quote.h"
#include "syntax/tree.h"
#include "value/number.h"

#define INDENT 2

static void new_line(struct tfh_buf *out, size_t indent)
{
    tfh_buf_char(out, '\n');
    tfh_buf_repeat(out, ' ', indent);
}

static void print_null(struct tfh_buf *out, const struct tfh_type *type)
{
    if (type->kind == TFH_DYNAMIC) {
        tfh_buf_text(out, "null");
    } else if (type->kind >= TFH_TUPLE) {
        tfh_buf_format(out, "null /* %s */", tfh_kind_name(type->kind));
    } else {
        tfh_buf_format(out, "to%s(null)", tfh_kind_name(type->kind));
        if (!tfh_kind_is_collection(type->kind))
            return;
        tfh_buf_text(out, " /*");
        for (; tfh_kind_is_collection(type->kind); type = type->element)
            tfh_buf_format(out, " of %s", tfh_kind_name(type->element->kind));
        tfh_buf_text(out, " */");
    }
}

/* A heredoc has no escapes, and its lines begin with the user's text.  So it is for printable ASCII
 * alone, with nothing that HCL or a CI runner would act on. */
static bool suits_heredoc(struct tfh_str text)
{
    static const char *const active[] = {"EOT", "${", "%{", "::", "##[", "##vso["};
    if (text.len == 0 || memchr(text.ptr, '\n', text.len) == NULL)
        return false;
    for (size_t i = 0; i < text.len; i++)
        if ((text.ptr[i] < ' ' || text.ptr[i] > '~') && text.ptr[i] != '\n' && text.ptr[i] != '\t')
            return false;
    for (size_t i = 0; i < TFH_COUNT(active); i++)
        if (tfh_str_find(text, tfh_str_of(active[i])) != TFH_NOT_FOUND)
            return false;
    return true;
}

static void print_heredoc(struct tfh_buf *out, struct tfh_str text, size_t indent)
{
    tfh_buf_text(out, indent > 0 ? "<<-EOT" : "<<EOT");
    new_line(out, indent);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\n')
            new_line(out, indent);
        else
            tfh_buf_char(out, text.ptr[i]);
    }
    new_line(out, indent);
    tfh_buf_text(out, "EOT");
}

static void print_items(struct tfh_buf *out, const struct tfh_value *value,
                        struct tfh_value_style style)
{
    bool is_keyed = tfh_kind_is_keyed(value->kind);
    struct tfh_value_style inner = style;
    inner.indent += INDENT;
    tfh_buf_char(out, is_keyed ? '{' : '[');
    for (size_t i = 0; i < value->len; i++) {
        if (!style.one_line)
            new_line(out, inner.indent);
        else if (i > 0 || is_keyed)
            tfh_buf_text(out, i > 0 ? ", " : " ");
        if (is_keyed) {
            (style.with_types ? tfh_hcl_quote : tfh_hcl_key)(out, value->keys[i]);
            tfh_buf_text(out, " = ");
        }
        tfh_report_value(out, value->items[i], inner);
        if (!style.one_line && !is_keyed)
            tfh_buf_char(out, ',');
    }
    if (value->len > 0 && !style.one_line)
        new_line(out, style.indent);
    else if (value->len > 0 && is_keyed)
        tfh_buf_char(out, ' ');
    tfh_buf_char(out, is_keyed ? '}' : ']');
}

void tfh_report_value(struct tfh_buf *out, const struct tfh_value *value,
                      struct tfh_value_style style)
{
    if ((value->marks & TFH_EPHEMERAL) != 0) {
        tfh_buf_text(out, "(ephemeral value)");
    } else if ((value->marks & TFH_SENSITIVE) != 0 && !style.show_sensitive) {
        tfh_buf_text(out, "(sensitive value)");
    } else if (tfh_is_unknown(value)) {
        tfh_buf_text(out, "(known after apply)");
    } else if (tfh_is_null(value)) {
        print_null(out, style.with_types ? value->type : &tfh_dynamic_type);
    } else if (value->kind == TFH_BOOL) {
        tfh_buf_text(out, value->boolean ? "true" : "false");
    } else if (value->kind == TFH_NUMBER) {
        tfh_number_print(out, value);
    } else if (value->kind == TFH_STRING) {
        if (style.with_types && !style.one_line && suits_heredoc(tfh_text(value)))
            print_heredoc(out, tfh_text(value), style.indent);
        else
            tfh_hcl_quote(out, tfh_text(value));
    } else if (style.with_types && tfh_kind_is_collection(value->kind)) {
        tfh_buf_format(out, "to%s(", tfh_kind_name(value->kind));
        print_items(out, value, style);
        tfh_buf_char(out, ')');
    } else {
        print_items(out, value, style);
    }
}
