/* conversion.c - functions that change a value's type or marks, and leave its data alone. */
#include "eval/functions/function.h"

/* An unknown takes just the type that is asked for: tolist forgets what its elements are. */
static const struct tfh_value *to_result_type(struct tfh_function_call *call)
{
    const struct tfh_type *type = tfh_call_result_type(call);
    const struct tfh_value *converted = tfh_call_convert(call, 0, call->args[0], type);
    if (converted == NULL || !tfh_is_unknown(call->args[0]))
        return converted;
    return tfh_call_unknown(call, type, call->args[0]->marks);
}

static const struct tfh_value *convert(struct tfh_function_call *call)
{
    if (call->args[1] != NULL)
        return tfh_call_fail(call, 1, "The type must be written out, as in list(string).");
    size_t errors_before = call->eval->n_errors;
    const struct tfh_type *type = tfh_evaluate_type(call->eval, call->expr->call.items[1]);
    if (call->eval->n_errors != errors_before)
        return NULL;
    if (tfh_is_unknown(call->args[0]))
        return tfh_unknown(call->arena, tfh_plain(type));
    return tfh_call_convert(call, 0, call->args[0], type);
}

static const struct tfh_value *sensitive(struct tfh_function_call *call)
{
    return tfh_marked(call->arena, call->args[0], TFH_SENSITIVE);
}

static const struct tfh_value *nonsensitive(struct tfh_function_call *call)
{
    /* It is mostly called to get past for_each, not to publish the value. */
    const struct tfh_value *value = call->args[0];
    bool stays_secret = call->eval->phase == TFH_PHASE_PLAN && value->marks & TFH_SENSITIVE &&
                        value->kind != TFH_BOOL;
    return tfh_marked(call->arena, tfh_unmarked(call->arena, value, TFH_SENSITIVE),
                      stays_secret ? TFH_MAY_BE_SECRET : 0);
}

static const struct tfh_value *issensitive(struct tfh_function_call *call)
{
    const struct tfh_value *value = call->args[0];
    if (value->marks & TFH_SENSITIVE)
        return &tfh_true;
    return tfh_is_unknown(value) ? tfh_unknown(call->arena, &tfh_bool_type) : &tfh_false;
}

static const struct tfh_value *without_ephemeral(struct tfh_function_call *call,
                                                 const struct tfh_value *value)
{
    if (!(value->deep & TFH_EPHEMERAL) || !tfh_call_afford(call, value->len, sizeof value))
        return value;
    if (value->marks & TFH_EPHEMERAL) {
        const struct tfh_type *type = tfh_type_of(call->arena, value);
        if (tfh_is_unknown(value) && !(value->marks & TFH_UNSURE))
            return tfh_call_unknown(call, type, value->marks & ~TFH_EPHEMERAL);
        return tfh_marked(call->arena, tfh_null(call->arena, type), value->marks & TFH_SENSITIVE);
    }
    const struct tfh_value **items = tfh_call_items(call, value->len);
    for (size_t i = 0; i < value->len; i++)
        items[i] = without_ephemeral(call, value->items[i]);
    return tfh_with_items(call->arena, value, items);
}

static const struct tfh_value *ephemeralasnull(struct tfh_function_call *call)
{
    return without_ephemeral(call, call->args[0]);
}

#define GIVEN (ANY | AS_GIVEN)

const struct tfh_function tfh_conversion_functions[] = {
    {TFH_STR_INIT("toset"), to_result_type, SET | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("tomap"), to_result_type, MAP | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("tostring"), to_result_type, STRING | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("tonumber"), to_result_type, NUMBER | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("tolist"), to_result_type, LIST | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("tobool"), to_result_type, BOOL | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("nonsensitive"), nonsensitive, ANY | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("sensitive"), sensitive, ANY | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("issensitive"), issensitive, BOOL | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("ephemeralasnull"), ephemeralasnull, ANY | OR_NULL, 1, 1, {GIVEN}},
    {TFH_STR_INIT("convert"),
     convert,
     ANY | OR_NULL,
     2,
     2,
     {GIVEN & ~MARKED, SYNTAX},
     0,
     TERRAFORM_ONLY},
    {.run = NULL},
};
