/* strings.c - functions that cut, join, search and recase text. */
#include <utf8proc.h>

#include "eval/functions/function.h"
#include "eval/functions/regex.h"
#include "syntax/text.h"

#define SHARP_S 0xDF /* has no simple capital, though utf8proc gives it one */

enum letter_case {
    LOWER,
    UPPER,
    TITLE
};

static const struct tfh_value *recase(struct tfh_function_call *call)
{
    enum letter_case wanted = call->function->variant;
    struct tfh_str text = tfh_call_text(call, 0);
    struct tfh_buf out = {.arena = call->arena};
    if (!tfh_call_afford(call, text.len, 1))
        return NULL;
    tfh_buf_reserve(&out, text.len + 4);
    bool starts_word = true;
    for (size_t at = 0; at < text.len;) {
        int32_t given = tfh_next_code_point(text, &at), changed = given;
        if (wanted == LOWER)
            changed = utf8proc_tolower(given);
        else if (wanted == UPPER && given != SHARP_S)
            changed = utf8proc_toupper(given);
        else if (wanted == TITLE && given != SHARP_S && starts_word)
            changed = utf8proc_totitle(given);
        starts_word = given < 0x80 ? !tfh_is_ascii_word(given) : tfh_is_space(given);
        tfh_buf_character(&out, changed);
    }
    return tfh_call_string(call, tfh_buf_str(&out));
}

static const struct tfh_value *split(struct tfh_function_call *call)
{
    struct tfh_str separator = tfh_call_text(call, 0), rest = tfh_call_text(call, 1);
    struct tfh_values parts = {0};
    for (bool more = rest.len > 0 || separator.len > 0; more;) {
        size_t end = 0;
        if (separator.len == 0) {
            tfh_next_code_point(rest, &end);
            more = end < rest.len;
        } else {
            end = tfh_str_find(rest, separator);
            more = end != TFH_NOT_FOUND;
        }
        if (parts.len % 1024 == 1023 && !tfh_call_afford(call, 1024, sizeof(struct tfh_value)))
            return NULL;
        TFH_PUSH(call->arena, &parts,
                 tfh_call_string(call, more ? tfh_str_slice(rest, 0, end) : rest));
        if (more)
            rest = tfh_str_slice(rest, end + separator.len, rest.len);
    }
    return tfh_container(call->arena, &tfh_string_list_type, NULL, parts.items, parts.len);
}

static const struct tfh_value *join(struct tfh_function_call *call)
{
    struct tfh_str separator = tfh_call_text(call, 0);
    if (call->n_args < 2)
        return tfh_call_fail(call, TFH_WHOLE_CALL, "A list to join must follow the separator.");
    size_t size = 0;
    for (size_t i = 1; i < call->n_args; i++) {
        for (size_t k = 0; k < call->args[i]->len; k++) {
            if (tfh_is_null(call->args[i]->items[k]))
                return tfh_call_fail(call, i, "Element %zu is null, and cannot be joined.", k);
            size += separator.len + call->args[i]->items[k]->len;
        }
    }
    if (!tfh_call_afford(call, size, 1))
        return NULL;
    struct tfh_buf out = {.arena = call->arena};
    tfh_buf_reserve(&out, size);
    struct tfh_str before = {0};
    for (size_t i = 1; i < call->n_args; i++) {
        for (size_t k = 0; k < call->args[i]->len; k++, before = separator) {
            tfh_buf_add(&out, before);
            tfh_buf_add(&out, tfh_text(call->args[i]->items[k]));
        }
    }
    return tfh_call_string(call, tfh_buf_str(&out));
}

static const struct tfh_value *substr(struct tfh_function_call *call)
{
    struct tfh_str text = tfh_call_text(call, 0);
    int64_t offset, count;
    if (!tfh_call_integer(call, 1, &offset) || !tfh_call_integer(call, 2, &count))
        return NULL;
    /* After a negative offset, Terraform takes a length of 0 to mean all the rest. */
    bool takes_rest = count < 0 || (count == 0 && offset < 0);
    if (offset < 0)
        offset += (int64_t)tfh_grapheme_count(text);
    size_t start = offset > 0 ? tfh_grapheme_skip(text, 0, (uint64_t)offset) : 0;
    size_t end = takes_rest ? text.len : tfh_grapheme_skip(text, start, (uint64_t)count);
    return tfh_call_string(call, tfh_str_slice(text, start, end));
}

static const struct tfh_value *replace_text(struct tfh_function_call *call, struct tfh_str rest,
                                            struct tfh_str old, struct tfh_str new)
{
    struct tfh_buf out = {.arena = call->arena};
    if (old.len == 0)
        tfh_buf_add(&out, new);
    while (rest.len > 0) {
        size_t end = tfh_str_find(rest, old);
        if (old.len == 0) {
            end = 0;
            tfh_next_code_point(rest, &end);
        }
        if (end == TFH_NOT_FOUND)
            break;
        if (!tfh_call_add(call, &out, tfh_str_slice(rest, 0, end)) ||
            !tfh_call_add(call, &out, new))
            return NULL;
        rest = tfh_str_slice(rest, end + old.len, rest.len);
    }
    if (out.len == 0)
        return tfh_call_string(call, rest);
    return tfh_call_add(call, &out, rest) ? tfh_call_string(call, tfh_buf_str(&out)) : NULL;
}

static const struct tfh_value *replace(struct tfh_function_call *call)
{
    struct tfh_str old = tfh_call_text(call, 1);
    if (old.len > 1 && old.ptr[0] == '/' && old.ptr[old.len - 1] == '/')
        return tfh_regex_replace(call, tfh_str_slice(old, 1, old.len - 1));
    return replace_text(call, tfh_call_text(call, 0), old, tfh_call_text(call, 2));
}

static const struct tfh_value *indent(struct tfh_function_call *call)
{
    int64_t width;
    if (!tfh_call_integer(call, 0, &width))
        return NULL;
    if (width < 0)
        return tfh_call_fail(call, 0, "The number of spaces must not be negative.");
    if (!tfh_call_afford(call, (size_t)width, 1))
        return NULL;
    struct tfh_buf line_start = {.arena = call->arena};
    tfh_buf_char(&line_start, '\n');
    tfh_buf_repeat(&line_start, ' ', (size_t)width);
    return replace_text(call, tfh_call_text(call, 1), TFH_STR("\n"), tfh_buf_str(&line_start));
}

static const struct tfh_value *startswith(struct tfh_function_call *call)
{
    const struct tfh_value *text = call->args[0];
    struct tfh_str wanted = tfh_call_text(call, 1), start = tfh_value_range(text).prefix;
    if (tfh_is_unknown(text) && start.len < wanted.len)
        return tfh_unknown(call->arena, &tfh_bool_type);
    return tfh_bool(tfh_str_starts(start, wanted));
}

static const struct tfh_value *endswith(struct tfh_function_call *call)
{
    return tfh_bool(tfh_str_ends(tfh_call_text(call, 0), tfh_call_text(call, 1)));
}

static const struct tfh_value *strcontains(struct tfh_function_call *call)
{
    return tfh_bool(tfh_str_find(tfh_call_text(call, 0), tfh_call_text(call, 1)) != TFH_NOT_FOUND);
}

static const struct tfh_value *trimprefix(struct tfh_function_call *call)
{
    struct tfh_str text = tfh_call_text(call, 0), prefix = tfh_call_text(call, 1);
    if (!tfh_str_starts(text, prefix))
        return call->args[0];
    return tfh_call_string(call, tfh_str_slice(text, prefix.len, text.len));
}

static const struct tfh_value *trimsuffix(struct tfh_function_call *call)
{
    struct tfh_str text = tfh_call_text(call, 0), suffix = tfh_call_text(call, 1);
    if (!tfh_str_ends(text, suffix))
        return call->args[0];
    return tfh_call_string(call, tfh_str_slice(text, 0, text.len - suffix.len));
}

/* Whether the code point between two offsets is in the call's cut set, or else is white space. */
static bool is_trimmed(const struct tfh_function_call *call, size_t start, size_t end)
{
    struct tfh_str text = tfh_call_text(call, 0);
    if (call->n_args == 1)
        return tfh_is_space(tfh_next_code_point(text, &start));
    return tfh_str_find(tfh_call_text(call, 1), tfh_str_slice(text, start, end)) != TFH_NOT_FOUND;
}

static const struct tfh_value *trim(struct tfh_function_call *call)
{
    struct tfh_str text = tfh_call_text(call, 0);
    size_t start = 0, end = text.len;
    for (size_t next = 0; start < end; start = next) {
        tfh_next_code_point(text, &next);
        if (!is_trimmed(call, start, next))
            break;
    }
    for (size_t last = end; start < end; end = last) {
        do
            last--;
        while (last > start && tfh_is_continuation_byte(text.ptr[last]));
        if (!is_trimmed(call, last, end))
            break;
    }
    return tfh_call_string(call, tfh_str_slice(text, start, end));
}

static const struct tfh_value *chomp(struct tfh_function_call *call)
{
    struct tfh_str text = tfh_call_text(call, 0);
    while (text.len > 0 && (text.ptr[text.len - 1] == '\n' || text.ptr[text.len - 1] == '\r'))
        text.len--;
    return tfh_string(call->arena, text);
}

static const struct tfh_value *strrev(struct tfh_function_call *call)
{
    struct tfh_str text = tfh_call_text(call, 0);
    if (!tfh_call_afford(call, text.len, 1))
        return NULL;
    char *reversed = tfh_alloc(call->arena, text.len);
    for (size_t start = 0, end; start < text.len; start = end) {
        end = tfh_grapheme_skip(text, start, 1);
        memcpy(reversed + text.len - end, text.ptr + start, end - start);
    }
    return tfh_call_string(call, (struct tfh_str){reversed, text.len});
}

const struct tfh_function tfh_string_functions[] = {
    {TFH_STR_INIT("split"), split, STRING_LIST, 2, 2, {STRING}},
    {TFH_STR_INIT("substr"), substr, STRING, 3, 3, {STRING, NUMBER}},
    {TFH_STR_INIT("lower"), recase, STRING, 1, 1, {STRING}, LOWER},
    {TFH_STR_INIT("replace"), replace, STRING, 3, 3, {STRING}},
    {TFH_STR_INIT("join"), join, STRING, 1, MANY, {STRING, STRING_LIST | WHOLLY_KNOWN}},
    {TFH_STR_INIT("startswith"), startswith, BOOL, 2, 2, {STRING | OR_UNKNOWN, STRING}},
    {TFH_STR_INIT("upper"), recase, STRING, 1, 1, {STRING}, UPPER},
    {TFH_STR_INIT("trimprefix"), trimprefix, STRING, 2, 2, {STRING}},
    {TFH_STR_INIT("trimspace"), trim, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("endswith"), endswith, BOOL, 2, 2, {STRING}},
    {TFH_STR_INIT("trimsuffix"), trimsuffix, STRING, 2, 2, {STRING}},
    {TFH_STR_INIT("title"), recase, STRING, 1, 1, {STRING}, TITLE},
    {TFH_STR_INIT("strcontains"), strcontains, BOOL | OR_NULL, 2, 2, {STRING}},
    {TFH_STR_INIT("trim"), trim, STRING, 2, 2, {STRING}},
    {TFH_STR_INIT("chomp"), chomp, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("indent"), indent, STRING, 2, 2, {NUMBER, STRING}},
    {TFH_STR_INIT("strrev"), strrev, STRING, 1, 1, {STRING}},
    {.run = NULL},
};
