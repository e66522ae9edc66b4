/* set.c - put a set's elements in the order in which Terraform visits them. */
#include <utf8proc.h>

#include "base/vec.h"
#include "syntax/text.h"
#include "value/number.h"
#include "value/shared.h"
#include "value/symbol.h"

/* Terraform sorts containers by their serialised text, so [10] comes before [9]. */
struct sortable {
    const struct tfh_value *value;
    struct tfh_str sort_text;
    size_t position;
};

static bool is_printable(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return code == ' ' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

/* Writes the character at the start of `text`, and returns its size. */
static size_t write_character(struct tfh_buf *out, struct tfh_str text)
{
    static const char special[] = "\a\b\f\n\r\t\v\"\\";
    size_t size = 0;
    int32_t code = tfh_next_code_point(text, &size);
    const char *found = memchr(special, text.ptr[0], sizeof special - 1);
    if (found != NULL)
        tfh_buf_format(out, "\\%c", "abfnrtv\"\\"[found - special]);
    else if (size == 1)
        tfh_buf_format(out, "\\x%02x", (unsigned char)text.ptr[0]);
    else if (is_printable(code))
        tfh_buf_add(out, tfh_str_slice(text, 0, size));
    else
        tfh_buf_format(out, code < 0x10000 ? "\\u%04x" : "\\U%08x", (unsigned)code);
    return size;
}

static void write_quoted(struct tfh_buf *out, struct tfh_str text)
{
    tfh_buf_char(out, '"');
    for (size_t at = 0; at < text.len;) {
        size_t end = at;
        while (end < text.len && (unsigned char)(text.ptr[end] - ' ') < 0x7F - ' ' &&
               text.ptr[end] != '"' && text.ptr[end] != '\\')
            end++;
        tfh_buf_add(out, tfh_str_slice(text, at, end));
        at = end < text.len ? end + write_character(out, tfh_str_slice(text, end, text.len)) : end;
    }
    tfh_buf_char(out, '"');
}

static void write_sort_text(struct tfh_buf *out, const struct tfh_value *value)
{
    const int64_t ten_digits = 10000000000;
    if (!tfh_is_present(value)) {
        tfh_buf_char(out, tfh_is_null(value) ? '~' : '?');
        if (tfh_symbol_of(value) != NULL)
            tfh_buf_integer(out, (int64_t)value->symbol->hash);
    } else if (value->kind == TFH_BOOL) {
        tfh_buf_char(out, value->boolean ? 'T' : 'F');
    } else if (value->kind == TFH_STRING) {
        write_quoted(out, tfh_text(value));
    } else if (value->kind == TFH_NUMBER) {
        if (value->big == NULL && value->small > -ten_digits && value->small < ten_digits)
            tfh_buf_integer(out, value->small);
        else
            tfh_number_print_float(out, value, 'g', 10);
    } else {
        const char *brackets = value->kind == TFH_MAP ? "{}" : value->kind < TFH_MAP ? "[]" : "<>";
        tfh_buf_char(out, brackets[0]);
        for (size_t i = 0; i < value->len; i++) {
            if (value->kind == TFH_MAP) {
                write_quoted(out, value->keys[i]);
                tfh_buf_char(out, ':');
            }
            write_sort_text(out, value->items[i]);
            tfh_buf_char(out, ';');
        }
        tfh_buf_char(out, brackets[1]);
    }
}

/* Known values come first, then unknown ones, then null. */
static int rank(const struct tfh_value *value)
{
    return tfh_is_present(value) ? value->kind : TFH_OBJECT + 1 + tfh_is_null(value);
}

static int compare_values(const struct tfh_value *a, const struct tfh_value *b)
{
    if (rank(a) != rank(b))
        return rank(a) - rank(b);
    if (!tfh_is_present(a))
        return (tfh_value_hash(a) > tfh_value_hash(b)) - (tfh_value_hash(a) < tfh_value_hash(b));
    if (a->kind == TFH_STRING)
        return tfh_str_cmp(tfh_text(a), tfh_text(b));
    if (a->kind == TFH_NUMBER)
        return tfh_number_equal(a, b) ? 0 : tfh_number_compare(a, b);
    if (a->kind == TFH_BOOL)
        return a->boolean - b->boolean;
    int order = (a->len > b->len) - (a->len < b->len);
    for (size_t i = 0; order == 0 && i < a->len; i++)
        order = compare_values(a->items[i], b->items[i]);
    return order;
}

static int compare_entries(const void *left, const void *right)
{
    const struct sortable *a = left;
    const struct sortable *b = right;
    int order = rank(a->value) - rank(b->value);
    if (order == 0)
        order = tfh_str_cmp(a->sort_text, b->sort_text);
    if (order == 0)
        order = compare_values(a->value, b->value);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

const struct tfh_value *const *tfh_set_items(struct tfh_arena *arena,
                                             const struct tfh_value *const *items, size_t *len,
                                             unsigned *marks)
{
    size_t count = *len;
    if (count == 0 || (count == 1 && (items[0]->deep & TFH_SECRET) == 0))
        return items;
    const struct tfh_value **result = TFH_ARRAY(arena, const struct tfh_value *, count);
    for (size_t i = 0; i < count; i++) {
        *marks |= items[i]->deep & TFH_SECRET;
        result[i] = tfh_unmarked_deep(arena, items[i], TFH_SECRET);
    }

    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct sortable *entries = TFH_ARRAY(arena, struct sortable, count);
    for (size_t i = 0; i < count; i++) {
        entries[i] = (struct sortable){.value = result[i], .position = i};
        if (result[i]->kind >= TFH_LIST && count > 1) {
            struct tfh_buf text = {.arena = arena};
            write_sort_text(&text, result[i]);
            entries[i].sort_text = tfh_buf_str(&text);
        }
    }
    tfh_sort(entries, count, sizeof *entries, compare_entries);
    *len = 0;
    for (size_t i = 0; i < count; i++) {
        const struct tfh_value *value = entries[i].value;
        if (i == 0 || (tfh_holds_unknown(value) && tfh_lacks_symbols(value)) ||
            !tfh_value_same(value, entries[i - 1].value))
            result[(*len)++] = value;
    }
    tfh_arena_rewind(arena, mark);
    return result;
}
