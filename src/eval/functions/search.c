/* search.c - functions that look for elements in a sequence. */
#include "eval/functions/function.h"
#include "eval/functions/value_index.h"
#include "eval/memo.h"
#include "value/convert.h"

/* A set keeps its strings in byte order, and a null last. */
static bool set_has_string(const struct tfh_value *set, struct tfh_str text)
{
    size_t low = 0, high = set->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct tfh_value *item = set->items[middle];
        int order = tfh_is_null(item) ? 1 : tfh_str_cmp(tfh_text(item), text);
        if (order == 0)
            return true;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

/* An object of the first position of each string in the list, once one call has searched that list
 * for a string several times.  Else NULL. */
static const struct tfh_value *string_positions(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0], *wanted = call->args[1];
    if (wanted->kind != TFH_STRING || !tfh_is_present(wanted) || tfh_holds_unknown(list))
        return NULL;
    struct tfh_memo searched = {&call->expr->call.len, .input = list};
    if (tfh_memo_recall(call->eval, &searched) == NULL) {
        tfh_memo_note(call->eval, &searched, list);
        return NULL;
    }
    struct tfh_memo indexed = {&call->expr->call.name, .input = list};
    const struct tfh_value *positions = tfh_memo_recall(call->eval, &indexed);
    if (positions != NULL)
        return positions;
    struct TFH_VEC(struct tfh_field) fields = {0};
    for (size_t i = list->len; i-- > 0;)
        if (list->items[i]->kind == TFH_STRING && tfh_is_present(list->items[i]))
            TFH_PUSH(
                call->arena, &fields,
                (struct tfh_field){tfh_text(list->items[i]), tfh_integer(call->arena, (int64_t)i)});
    return tfh_memo_note(call->eval, &indexed,
                         tfh_from_fields(call->arena, NULL, fields.items, fields.len));
}

static const struct tfh_value *contains(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0], *wanted = call->args[1];
    if (!tfh_kind_is_sequence(list->kind))
        return tfh_call_mistyped(call, 0, "a list, a set or a tuple");
    if (list->kind == TFH_SET && list->type->element->kind == TFH_STRING &&
        wanted->kind == TFH_STRING && !tfh_holds_unknown(list))
        return tfh_bool(set_has_string(list, tfh_text(wanted)));
    const struct tfh_value *positions = string_positions(call);
    if (positions != NULL)
        return tfh_bool(tfh_value_get(positions, tfh_text(wanted)) != NULL);
    bool is_open = false;
    for (size_t i = 0; i < list->len; i++) {
        const struct tfh_value *equal = tfh_value_equals(call->arena, wanted, list->items[i]);
        if (tfh_is_unknown(equal))
            is_open = true;
        else if (equal->boolean)
            return &tfh_true;
    }
    return is_open ? tfh_unknown(call->arena, &tfh_bool_type) : &tfh_false;
}

static const struct tfh_value *index_of(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0];
    if (list->kind != TFH_LIST && list->kind != TFH_TUPLE)
        return tfh_call_mistyped(call, 0, "a list or a tuple");
    const struct tfh_value *positions = string_positions(call);
    const struct tfh_value *position =
        positions != NULL ? tfh_value_get(positions, tfh_text(call->args[1])) : NULL;
    if (position != NULL)
        return position;
    for (size_t i = 0; i < list->len; i++) {
        const struct tfh_value *equal =
            tfh_value_equals(call->arena, list->items[i], call->args[1]);
        if (tfh_is_unknown(equal))
            return tfh_unknown(call->arena, &tfh_number_type);
        if (equal->boolean)
            return tfh_integer(call->arena, (int64_t)i);
    }
    return tfh_call_fail(call, 1, "The list does not hold this value.");
}

static const struct tfh_value *alltrue(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0];
    for (size_t i = 0; i < list->len; i++) {
        if (tfh_is_unknown(list->items[i]))
            return tfh_unknown(call->arena, &tfh_bool_type);
        if (tfh_is_null(list->items[i]) || !list->items[i]->boolean)
            return &tfh_false;
    }
    return &tfh_true;
}

static const struct tfh_value *anytrue(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0];
    for (size_t i = 0; i < list->len; i++)
        if (tfh_is_present(list->items[i]) && list->items[i]->boolean)
            return &tfh_true;
    return tfh_holds_unknown(list) ? tfh_unknown(call->arena, &tfh_bool_type) : &tfh_false;
}

static const struct tfh_value *distinct(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0];
    if (tfh_holds_unknown(list))
        return tfh_unknown(call->arena, list->type);
    struct tfh_value_index seen = tfh_value_index_new(call->arena, list->len);
    const struct tfh_value **items = tfh_call_items(call, list->len);
    size_t len = 0;
    for (size_t i = 0; i < list->len; i++)
        if (tfh_value_index_add(seen, list->items[i]))
            items[len++] = list->items[i];
    return tfh_container(call->arena, list->type, NULL, items, len);
}

static const struct tfh_value *matchkeys(struct tfh_function_call *call)
{
    const struct tfh_value *values = call->args[0], *keys = call->args[1], *wanted = call->args[2];
    const struct tfh_type *types[] = {keys->type, wanted->type};
    const struct tfh_type *key_type = tfh_unify(call->arena, types, 2);
    if (key_type == NULL)
        return tfh_call_fail(call, 2, "The keys and the search set have no type in common.");
    if (tfh_is_unknown(values) || tfh_is_unknown(keys) || tfh_is_unknown(wanted))
        return tfh_unknown(call->arena, values->type);
    if (values->len != keys->len)
        return tfh_call_fail(call, 1, "The keys and the values differ in number.");
    if (wanted->len > 0 && values->len > 0 &&
        ((values->deep | keys->deep | wanted->deep) & TFH_HOLDS_UNKNOWN))
        return tfh_unknown(call->arena, values->type);
    keys = tfh_call_convert(call, 1, keys, key_type);
    wanted = keys != NULL ? tfh_call_convert(call, 2, wanted, key_type) : NULL;
    if (wanted == NULL)
        return NULL;
    struct tfh_values found = {0};
    if (values->len > 0 && wanted->len > 0) {
        struct tfh_value_index index = tfh_value_index_of(call->arena, wanted);
        for (size_t i = 0; i < values->len; i++)
            if (tfh_value_index_has(index, keys->items[i]))
                TFH_PUSH(call->arena, &found, values->items[i]);
    }
    return tfh_container(call->arena, values->type, NULL, found.items, found.len);
}

const struct tfh_function tfh_search_functions[] = {
    {TFH_STR_INIT("contains"), contains, BOOL, 2, 2, {ANY}},
    {TFH_STR_INIT("alltrue"), alltrue, BOOL, 1, 1, {BOOL_LIST}},
    {TFH_STR_INIT("distinct"), distinct, ANY, 1, 1, {LIST | OR_UNKNOWN}},
    {TFH_STR_INIT("index"), index_of, NUMBER, 2, 2, {ANY}},
    {TFH_STR_INIT("anytrue"), anytrue, BOOL, 1, 1, {BOOL_LIST}},
    {TFH_STR_INIT("matchkeys"), matchkeys, ANY, 3, 3, {LIST | OR_UNKNOWN}},
    {.run = NULL},
};
