/* lists.c - functions that measure, cut and join sequences. */
#include "eval/functions/function.h"
#include "syntax/text.h"
#include "value/convert.h"
#include "value/number.h"

static const struct tfh_value *length(struct tfh_function_call *call)
{
    const struct tfh_value *value = call->args[0];
    unsigned marks = value->marks & TFH_SECRET;
    if (value->kind == TFH_DYNAMIC)
        return tfh_call_unknown(call, &tfh_number_type, marks);
    if (value->kind == TFH_BOOL || value->kind == TFH_NUMBER)
        return tfh_call_mistyped(call, 0, "a string or a collection");
    struct tfh_length_range range = {0, UINT32_MAX};
    if (value->kind != TFH_STRING)
        range = tfh_length_range(value);
    else if (tfh_is_present(value))
        range.min = range.max = tfh_grapheme_count(tfh_text(value));
    else if (value->refinement != NULL)
        range.min = tfh_grapheme_count(value->refinement->prefix);

    const struct tfh_value *result = tfh_integer(call->arena, range.min);
    if (range.min != range.max) {
        struct tfh_refinement facts = {.not_null = true, .lowest = result, .max_len = UINT32_MAX};
        facts.highest = range.max == UINT32_MAX ? NULL : tfh_integer(call->arena, range.max);
        result = tfh_unknown_refined(call->arena, &tfh_number_type, facts);
    }
    return tfh_marked(call->arena, result, marks);
}

/* A list of `type`, or a tuple if that is NULL. */
static const struct tfh_value *sequence(const struct tfh_function_call *call,
                                        const struct tfh_type *type,
                                        const struct tfh_value *const *items, size_t len,
                                        unsigned marks)
{
    return tfh_marked(call->arena,
                      type != NULL ? tfh_container(call->arena, type, NULL, items, len)
                                   : tfh_tuple(call->arena, items, len),
                      marks & TFH_SECRET);
}

/* `result`, or an unknown of its type if `is_unknown`. */
static const struct tfh_value *sequence_or_unknown(const struct tfh_function_call *call,
                                                   const struct tfh_value *result, bool is_unknown)
{
    return is_unknown ? tfh_call_unknown(call, tfh_type_of(call->arena, result), result->marks)
                      : result;
}

/* An unknown tuple has a known number of unknown elements, so it can be cut like a known one. */
static const struct tfh_value *with_elements(const struct tfh_function_call *call,
                                             const struct tfh_value *value)
{
    if (value->kind != TFH_TUPLE || tfh_is_present(value))
        return value;
    const struct tfh_value **items = tfh_call_items(call, value->type->len);
    for (size_t i = 0; i < value->type->len; i++)
        items[i] = tfh_call_unknown(call, value->type->members[i], value->marks & TFH_WHY_UNKNOWN);
    return sequence(call, NULL, items, value->type->len, value->marks);
}

struct flattening {
    struct tfh_values items;
    unsigned marks;
    bool is_unknown;
};

static void flatten_into(struct tfh_arena *arena, struct flattening *flat,
                         const struct tfh_value *list)
{
    flat->marks |= list->marks & TFH_SECRET;
    if (!tfh_length_is_known(list)) {
        flat->is_unknown = true;
        return;
    }
    for (size_t i = 0; i < list->len; i++) {
        const struct tfh_value *item = list->items[i];
        flat->is_unknown |= item->kind == TFH_DYNAMIC && tfh_is_unknown(item);
        if (!tfh_kind_is_sequence(item->kind) || tfh_is_null(item))
            TFH_PUSH(arena, &flat->items, item);
        else
            flatten_into(arena, flat, item);
    }
}

static const struct tfh_value *flatten(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0];
    if (!tfh_kind_is_sequence(list->kind) && !tfh_holds_unknown(list))
        return tfh_call_mistyped(call, 0, "a list, a set or a tuple");
    struct flattening flat = {0};
    flatten_into(call->arena, &flat, list);
    if (flat.is_unknown)
        return tfh_call_unknown(call, &tfh_dynamic_type, flat.marks);
    return sequence(call, NULL, flat.items.items, flat.items.len, flat.marks);
}

/* The type that all arguments convert to, if all are lists and there is one. */
static const struct tfh_type *common_list_type(const struct tfh_function_call *call)
{
    for (size_t i = 0; i < call->n_args; i++)
        if (call->args[i]->kind != TFH_LIST)
            return NULL;
    const struct tfh_type **types = TFH_ARRAY(call->arena, const struct tfh_type *, call->n_args);
    for (size_t i = 0; i < call->n_args; i++)
        types[i] = call->args[i]->type;
    return tfh_unify(call->arena, types, call->n_args);
}

static const struct tfh_value *concat(struct tfh_function_call *call)
{
    const struct tfh_type *type = common_list_type(call);
    unsigned marks = 0;
    bool is_unknown = false;
    for (size_t i = 0; i < call->n_args; i++) {
        marks |= call->args[i]->marks & TFH_SECRET;
        is_unknown |= tfh_is_unknown(call->args[i]);
    }
    if (is_unknown && type != NULL)
        return tfh_call_unknown(call, type, marks);
    size_t len = 0;
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *arg = with_elements(call, call->args[i]);
        if (arg->kind != TFH_LIST && arg->kind != TFH_TUPLE)
            return tfh_call_mistyped(call, i, "a list or a tuple");
        if (tfh_is_unknown(arg))
            return tfh_call_unknown(call, &tfh_dynamic_type, marks);
        call->args[i] = type != NULL ? tfh_call_convert(call, i, arg, type) : arg;
        if (call->args[i] == NULL)
            return NULL;
        len += arg->len;
    }
    if (!tfh_call_afford(call, len, sizeof *call->args))
        return NULL;
    const struct tfh_value **items = tfh_call_items(call, len), **next = items;
    for (size_t i = 0; i < call->n_args; i++)
        for (size_t k = 0; k < call->args[i]->len; k++)
            *next++ = call->args[i]->items[k];
    return sequence_or_unknown(call, sequence(call, type, items, len, marks), is_unknown);
}

static const struct tfh_value *element(struct tfh_function_call *call)
{
    const struct tfh_value *list = with_elements(call, call->args[0]);
    unsigned marks = list->marks & TFH_SECRET;
    if (list->kind != TFH_LIST && list->kind != TFH_TUPLE)
        return tfh_call_mistyped(call, 0, "a list or a tuple");
    if (tfh_is_unknown(list) || tfh_is_unknown(call->args[1]))
        return tfh_call_unknown(
            call, list->kind == TFH_LIST ? list->type->element : &tfh_dynamic_type, marks);
    int64_t index, len = list->len;
    if (!tfh_call_integer(call, 1, &index))
        return NULL;
    if (len == 0)
        return tfh_call_fail(call, 0, "An empty list has no element to take.");
    call->reasons = list->marks & TFH_WHY_UNKNOWN; /* The other elements have no say in this one. */
    return tfh_marked(call->arena, list->items[(index % len + len) % len], marks);
}

static const struct tfh_value *slice(struct tfh_function_call *call)
{
    const struct tfh_value *list = with_elements(call, call->args[0]);
    if (list->kind != TFH_LIST && list->kind != TFH_TUPLE)
        return tfh_call_mistyped(call, 0, "a list or a tuple");
    int64_t bounds[] = {0, INT64_MAX};
    bool is_unknown = tfh_is_unknown(list);
    for (size_t i = 0; i < 2; i++) {
        if (tfh_is_unknown(call->args[i + 1])) {
            is_unknown = true;
            continue;
        }
        if (!tfh_call_integer(call, i + 1, &bounds[i]))
            return NULL;
        if (bounds[i] < 0 || (tfh_is_present(list) && bounds[i] > list->len))
            return tfh_call_fail(call, i + 1, "An index must be from 0 to the list's length.");
    }
    if (bounds[0] > bounds[1])
        return tfh_call_fail(call, 1, "The start must not lie after the end.");
    const struct tfh_type *type = list->kind == TFH_LIST ? list->type : NULL;
    if (is_unknown)
        return tfh_call_unknown(call, type ? type : &tfh_dynamic_type, list->marks & TFH_SECRET);
    const struct tfh_value *const *items = list->len > 0 ? list->items + bounds[0] : NULL;
    return sequence_or_unknown(call,
                               sequence(call, type, items, bounds[1] - bounds[0], list->marks),
                               tfh_is_unknown(call->args[0]));
}

static const struct tfh_value *reverse(struct tfh_function_call *call)
{
    const struct tfh_value *list = with_elements(call, call->args[0]);
    if (!tfh_kind_is_sequence(list->kind))
        return tfh_call_mistyped(call, 0, "a list, a set or a tuple");
    const struct tfh_type *type =
        list->kind == TFH_TUPLE ? NULL
                                : tfh_type_collection(call->arena, TFH_LIST, list->type->element);
    const struct tfh_value **items = tfh_call_items(call, list->len);
    for (size_t i = 0; i < list->len; i++)
        items[i] = list->items[list->len - 1 - i];
    return sequence_or_unknown(call, sequence(call, type, items, list->len, list->marks),
                               tfh_is_unknown(call->args[0]));
}

static const struct tfh_value *one(struct tfh_function_call *call)
{
    const struct tfh_value *list = with_elements(call, call->args[0]);
    if (!tfh_kind_is_sequence(list->kind))
        return tfh_call_mistyped(call, 0, "a list, a set or a tuple");
    const struct tfh_type *type = list->kind == TFH_TUPLE ? &tfh_dynamic_type : list->type->element;
    if (!tfh_length_is_known(list))
        return tfh_call_unknown(call, type, 0);
    if (list->len > 1)
        return tfh_call_fail(call, 0, "The list must have one element, or none.");
    if (list->len == 1)
        return list->items[0];
    return tfh_is_unknown(call->args[0]) ? &tfh_unknown_value : tfh_null(call->arena, type);
}

static const struct tfh_value *chunklist(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0];
    unsigned marks = (list->marks | call->args[1]->marks) & TFH_SECRET;
    const struct tfh_type *type = tfh_type_collection(call->arena, TFH_LIST, list->type);
    if (tfh_is_unknown(list) || tfh_is_unknown(call->args[1]))
        return tfh_call_unknown(call, type, marks);
    int64_t size;
    if (!tfh_call_integer(call, 1, &size))
        return NULL;
    if (size < 0)
        return tfh_call_fail(call, 1, "The size must not be negative.");
    struct tfh_values chunks = {0};
    for (size_t start = 0; start < list->len;) {
        size_t left = list->len - start,
               len = size > 0 && (uint64_t)size < left ? (size_t)size : left;
        TFH_PUSH(call->arena, &chunks, sequence(call, list->type, list->items + start, len, 0));
        start += len;
    }
    return sequence(call, type, chunks.items, chunks.len, marks);
}

static const struct tfh_value *compact(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0], **items = tfh_call_items(call, list->len);
    size_t len = 0;
    for (size_t i = 0; i < list->len; i++)
        if (list->items[i]->len > 0)
            items[len++] = list->items[i];
    return sequence(call, &tfh_string_list_type, items, len, 0);
}

static int compare_strings(const void *a, const void *b)
{
    return tfh_str_cmp(tfh_text(*(const struct tfh_value *const *)a),
                       tfh_text(*(const struct tfh_value *const *)b));
}

static const struct tfh_value *sort(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0];
    if (tfh_holds_unknown(list)) {
        struct tfh_length_range range = tfh_length_range(list);
        struct tfh_refinement facts = {true, .min_len = range.min, .max_len = range.max};
        return tfh_marked(call->arena, tfh_unknown_refined(call->arena, list->type, facts),
                          call->reasons);
    }
    for (size_t i = 0; i < list->len; i++)
        if (tfh_is_null(list->items[i]))
            return tfh_call_fail(call, 0, "A null cannot be sorted.");
    const struct tfh_value **items = tfh_copy(call->arena, list->items, list->len * sizeof *items);
    tfh_sort(items, list->len, sizeof *items, compare_strings);
    return sequence(call, list->type, items, list->len, 0);
}

static const struct tfh_value *range(struct tfh_function_call *call)
{
    enum {
        MOST_ELEMENTS = 1024
    };
    if (call->n_args > 3)
        return tfh_call_fail(call, 3, "Nothing can follow the start, the end and the step.");
    const struct tfh_value *next = call->n_args > 1 ? call->args[0] : tfh_integer(call->arena, 0);
    const struct tfh_value *end = call->args[call->n_args > 1];
    int order = tfh_number_compare(end, next);
    const struct tfh_value *step =
        call->n_args > 2 ? call->args[2] : tfh_integer(call->arena, order < 0 ? -1 : 1);
    int direction = tfh_number_sign(step) < 0 ? -1 : 1;
    if (order * direction < 0)
        return tfh_call_fail(call, 2, "The step leads away from the end.");
    struct tfh_values items = {0};
    while (next != NULL && tfh_number_compare(end, next) * direction > 0) {
        if (items.len == MOST_ELEMENTS)
            return tfh_call_fail(call, TFH_WHOLE_CALL, "A range has at most %d elements.",
                                 MOST_ELEMENTS);
        TFH_PUSH(call->arena, &items, next);
        next = tfh_number_operate(call->arena, TFH_OP_ADD, next, step);
    }
    if (next == NULL)
        return tfh_call_fail(call, 2, "Opposite infinities cannot be added.");
    if (!tfh_call_afford(call, items.len, sizeof *next))
        return NULL;
    return sequence(call, tfh_call_result_type(call), items.items, items.len, 0);
}

#define TYPED (OR_UNKNOWN | MARKED | FOR_TYPE)

const struct tfh_function tfh_list_functions[] = {
    {TFH_STR_INIT("length"), length, NUMBER, 1, 1, {ANY | (AS_GIVEN & ~OR_NULL)}},
    {TFH_STR_INIT("flatten"), flatten, ANY, 1, 1, {ANY | MARKED}},
    {TFH_STR_INIT("concat"), concat, ANY, 1, MANY, {ANY | TYPED}},
    {TFH_STR_INIT("element"),
     element,
     ANY | OR_NULL,
     2,
     2,
     {ANY | TYPED, NUMBER | OR_UNKNOWN | FOR_TYPE}},
    {TFH_STR_INIT("compact"), compact, STRING_LIST, 1, 1, {STRING_LIST | WHOLLY_KNOWN}},
    {TFH_STR_INIT("slice"), slice, ANY, 3, 3, {ANY | TYPED, NUMBER | OR_UNKNOWN | FOR_TYPE}},
    {TFH_STR_INIT("one"), one, ANY | OR_NULL, 1, 1, {ANY | OR_UNKNOWN}},
    {TFH_STR_INIT("sort"), sort, STRING_LIST, 1, 1, {STRING_LIST | OR_UNKNOWN}},
    {TFH_STR_INIT("reverse"), reverse, ANY, 1, 1, {ANY | TYPED}},
    {TFH_STR_INIT("range"), range, NUMBER_LIST, 1, MANY, {NUMBER}},
    {TFH_STR_INIT("chunklist"), chunklist, ANY, 2, 2, {LIST | TYPED, NUMBER | TYPED}},
    {.run = NULL},
};
