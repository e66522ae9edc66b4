/* regex.c - regex, regexall, and replace with a pattern. */
#include "eval/functions/regex.h"

#include <utf8proc.h>

#include "eval/functions/matcher.h"
#include "syntax/text.h"

static const struct tfh_value *report_pattern(struct tfh_function_call *call, size_t index,
                                              const struct tfh_regex_search *matcher)
{
    return tfh_call_fail(call, index, "The regular expression is not valid: %s.",
                         matcher->pattern->error);
}

/* Terraform would have an answer, so try() and can() must not take this for a failure. */
static const struct tfh_value *give_up(struct tfh_function_call *call, const struct tfh_type *type)
{
    if (call->eval->quiet > 0)
        return tfh_call_unknown(call, type, TFH_UNSURE_FUNCTION);
    return tfh_call_fail(call, TFH_WHOLE_CALL,
                         "The regular expression passes tfhush's limit on size or backtracking. "
                         "Avoid a repetition within a repetition, as in (a+)*.");
}

static const struct tfh_value *group_value(const struct tfh_function_call *call,
                                           const struct tfh_regex_search *matcher, size_t group)
{
    struct tfh_span span;
    if (matcher->offsets == NULL || !tfh_regex_search_group(matcher, group, &span))
        return tfh_null(call->arena, &tfh_string_type);
    return tfh_call_string(call, tfh_str_slice(matcher->subject, span.start, span.end));
}

/* The last match, or its groups.  Before the first, nulls in the same shape. */
static const struct tfh_value *match_value(const struct tfh_function_call *call,
                                           const struct tfh_regex_search *matcher)
{
    struct tfh_strs names = matcher->pattern->groups;
    if (names.len == 0)
        return group_value(call, matcher, 0);
    if (names.items[0].len == 0) {
        const struct tfh_value **items = tfh_call_items(call, names.len);
        for (size_t i = 0; i < names.len; i++)
            items[i] = group_value(call, matcher, i + 1);
        return tfh_tuple(call->arena, items, names.len);
    }
    struct tfh_field *fields = TFH_ARRAY(call->arena, struct tfh_field, names.len);
    for (size_t i = 0; i < names.len; i++)
        fields[i] = (struct tfh_field){tfh_str_copy(call->arena, names.items[i]),
                                       group_value(call, matcher, i + 1)};
    return tfh_from_fields(call->arena, NULL, fields, names.len);
}

enum extent {
    FIRST_MATCH,
    ALL_MATCHES
};

static const struct tfh_value *regex(struct tfh_function_call *call)
{
    bool wants_all = call->function->variant == ALL_MATCHES;
    struct tfh_regex_search matcher =
        tfh_regex_search_open(call->eval, tfh_call_text(call, 0),
                              tfh_is_present(call->args[1]) ? tfh_call_text(call, 1) : TFH_STR(""));
    if (matcher.pattern->error != NULL)
        return report_pattern(call, 0, &matcher);
    TFH_EACH (name, matcher.pattern->groups)
        if ((name->len == 0) != (matcher.pattern->groups.items[0].len == 0))
            return tfh_call_fail(call, 0, "Either all groups have names, or none has.");

    const struct tfh_type *type = tfh_type_of(call->arena, match_value(call, &matcher));
    if (wants_all)
        type = tfh_type_collection(call->arena, TFH_LIST, type);
    if (tfh_is_unknown(call->args[1]))
        return tfh_unknown(call->arena, type);
    struct tfh_values matches = {0};
    enum tfh_match_outcome outcome;
    while ((outcome = tfh_regex_search_next(&matcher)) == TFH_MATCH_FOUND) {
        if (!wants_all)
            return match_value(call, &matcher);
        if (!tfh_call_afford(call, matcher.pattern->groups.len + 1, sizeof(struct tfh_value)))
            return NULL;
        TFH_PUSH(call->arena, &matches, match_value(call, &matcher));
    }
    if (outcome == TFH_MATCH_TOO_HARD)
        return give_up(call, type);
    if (!wants_all)
        return tfh_call_fail(call, TFH_WHOLE_CALL, "The pattern matches nothing in the string.");
    return tfh_container(call->arena, type, NULL, matches.items, matches.len);
}

/* What $name stands for: nothing, if there is no such group or it took no part. */
static struct tfh_str referenced_text(const struct tfh_regex_search *matcher, struct tfh_str name)
{
    struct tfh_str after = name;
    int64_t number;
    struct tfh_span span = {0, 0};
    tfh_take_digits(&after, &number);
    if (after.len == 0 && (name.len == 1 || name.ptr[0] != '0')) {
        tfh_regex_search_group(matcher, (size_t)number, &span);
    } else {
        struct tfh_strs names = matcher->pattern->groups;
        for (size_t i = 0; i < names.len; i++)
            if (tfh_str_eq(names.items[i], name) && tfh_regex_search_group(matcher, i + 1, &span))
                break;
    }
    return tfh_str_slice(matcher->subject, span.start, span.end);
}

static bool is_in_name(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return code == '_' || category == UTF8PROC_CATEGORY_ND ||
           (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO);
}

/* Takes what follows a dollar sign.  One that starts no reference stands for itself. */
static struct tfh_str take_reference(const struct tfh_regex_search *matcher, struct tfh_str *rest)
{
    struct tfh_str after = *rest;
    bool is_braced = tfh_take(&after, "{");
    struct tfh_str name = {after.ptr, 0};
    for (size_t next = 0; next < after.len && is_in_name(tfh_next_code_point(after, &next));)
        name.len = next;
    after = tfh_str_slice(after, name.len, after.len);
    if (tfh_take(rest, "$") || name.len == 0 || (is_braced && !tfh_take(&after, "}")))
        return TFH_STR("$");
    *rest = after;
    return referenced_text(matcher, name);
}

static bool add_replacement(struct tfh_function_call *call, struct tfh_buf *out,
                            const struct tfh_regex_search *matcher)
{
    struct tfh_str rest = tfh_call_text(call, 2);
    for (size_t at; (at = tfh_str_find(rest, TFH_STR("$"))) != TFH_NOT_FOUND;) {
        struct tfh_str before = tfh_str_slice(rest, 0, at);
        rest = tfh_str_slice(rest, at + 1, rest.len);
        if (!tfh_call_add(call, out, before) ||
            !tfh_call_add(call, out, take_reference(matcher, &rest)))
            return false;
    }
    return tfh_call_add(call, out, rest);
}

const struct tfh_value *tfh_regex_replace(struct tfh_function_call *call, struct tfh_str pattern)
{
    struct tfh_str text = tfh_call_text(call, 0);
    struct tfh_regex_search matcher = tfh_regex_search_open(call->eval, pattern, text);
    if (matcher.pattern->error != NULL)
        return report_pattern(call, 1, &matcher);
    struct tfh_buf out = {.arena = call->arena};
    struct tfh_span match = {0, 0};
    enum tfh_match_outcome outcome;
    while ((outcome = tfh_regex_search_next(&matcher)) == TFH_MATCH_FOUND) {
        size_t copied = match.end;
        tfh_regex_search_group(&matcher, 0, &match);
        if (!tfh_call_add(call, &out, tfh_str_slice(text, copied, match.start)) ||
            !add_replacement(call, &out, &matcher))
            return NULL;
    }
    if (outcome == TFH_MATCH_TOO_HARD)
        return give_up(call, &tfh_string_type);
    if (!tfh_call_add(call, &out, tfh_str_slice(text, match.end, text.len)))
        return NULL;
    return tfh_call_string(call, tfh_buf_str(&out));
}

const struct tfh_function tfh_regex_functions[] = {
    {TFH_STR_INIT("regex"), regex, ANY, 2, 2, {STRING, STRING | OR_UNKNOWN}, FIRST_MATCH},
    {TFH_STR_INIT("regexall"), regex, LIST, 2, 2, {STRING, STRING | OR_UNKNOWN}, ALL_MATCHES},
    {.run = NULL},
};
