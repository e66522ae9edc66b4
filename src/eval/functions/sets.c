/* sets.c - union, intersection, difference and product. */
#include "eval/functions/function.h"
#include "eval/functions/value_index.h"
#include "value/convert.h"

enum set_operation {
    UNION,
    INTERSECTION,
    DIFFERENCE
};

static const struct tfh_type *common_set_type(const struct tfh_function_call *call)
{
    const struct tfh_type **types = TFH_ARRAY(call->arena, const struct tfh_type *, call->n_args);
    size_t len = 0;
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *set = call->args[i];
        if (tfh_is_unknown(set) || set->len > 0 || set->type->element->kind != TFH_DYNAMIC)
            types[len++] = set->type->element;
    }
    const struct tfh_type *element =
        len > 0 ? tfh_unify(call->arena, types, len) : &tfh_dynamic_type;
    return element != NULL ? tfh_type_collection(call->arena, TFH_SET, element) : NULL;
}

static const struct tfh_value *combine(struct tfh_function_call *call)
{
    enum set_operation operation = call->function->variant;
    const struct tfh_type *type = common_set_type(call);
    if (type == NULL)
        return tfh_call_fail(call, TFH_WHOLE_CALL, "The sets have no element type in common.");
    for (size_t i = 0; i < call->n_args; i++)
        if (operation == UNION ? tfh_is_unknown(call->args[i]) : tfh_holds_unknown(call->args[i]))
            return tfh_unknown(call->arena, type);

    struct tfh_values items = {0};
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *set = tfh_call_convert(call, i, call->args[i], type);
        if (set == NULL || !tfh_call_afford(call, set->len, 4 * sizeof set))
            return NULL;
        if (i == 0 || operation == UNION) {
            for (size_t k = 0; k < set->len; k++)
                TFH_PUSH(call->arena, &items, set->items[k]);
            continue;
        }
        struct tfh_value_index index = tfh_value_index_of(call->arena, set);
        TFH_KEEP(item, items, tfh_value_index_has(index, *item) == (operation == INTERSECTION));
    }
    return tfh_container(call->arena, type, NULL, items.items, items.len);
}

/* The one type of a factor's elements, or NULL after an error. */
static const struct tfh_type *factor_type(struct tfh_function_call *call, size_t index)
{
    const struct tfh_type *type = tfh_type_of(call->arena, call->args[index]);
    if (!tfh_kind_is_sequence(type->kind)) {
        tfh_call_mistyped(call, index, "a list, a set or a tuple");
        return NULL;
    }
    if (type->kind != TFH_TUPLE)
        return type->element;
    type = type->len > 0 ? tfh_unify(call->arena, type->members, type->len) : &tfh_dynamic_type;
    if (type == NULL)
        tfh_call_fail(call, index, "The elements have no type in common.");
    return type;
}

static const struct tfh_value *setproduct(struct tfh_function_call *call)
{
    size_t width = call->n_args, total = 1;
    if (width < 2)
        return tfh_call_fail(call, TFH_WHOLE_CALL, "A product needs at least two arguments.");
    const struct tfh_type **members = TFH_ARRAY(call->arena, const struct tfh_type *, width);
    enum tfh_kind kind = TFH_LIST;
    unsigned marks = 0;
    bool is_unknown = false;
    for (size_t i = 0; i < width; i++) {
        const struct tfh_value *factor = call->args[i];
        members[i] = factor_type(call, i);
        if (members[i] == NULL)
            return NULL;
        kind = factor->kind == TFH_SET ? TFH_SET : kind;
        marks |= factor->marks & TFH_SECRET;
        is_unknown |= !tfh_length_is_known(factor);
        if (__builtin_mul_overflow(total, factor->len, &total))
            total = SIZE_MAX;
    }
    const struct tfh_type *row_type = tfh_type_tuple(call->arena, members, width);
    const struct tfh_type *type = tfh_type_collection(call->arena, kind, row_type);
    if (is_unknown)
        return tfh_call_unknown(call, type, marks);
    if (!tfh_call_afford(call, total, sizeof(struct tfh_value) + (width + 1) * sizeof *call->args))
        return NULL;
    for (size_t i = 0; i < width && total > 0; i++) {
        if (call->args[i]->kind != TFH_TUPLE)
            continue;
        call->args[i] = tfh_call_convert(call, i, call->args[i],
                                         tfh_type_collection(call->arena, TFH_LIST, members[i]));
        if (call->args[i] == NULL)
            return NULL;
    }
    const struct tfh_value **rows = tfh_call_items(call, total);
    for (size_t row = 0; row < total; row++) {
        const struct tfh_value **items = tfh_call_items(call, width);
        for (size_t i = width, rest = row; i-- > 0; rest /= call->args[i]->len)
            items[i] = call->args[i]->items[rest % call->args[i]->len];
        rows[row] = tfh_container(call->arena, row_type, NULL, items, width);
    }
    return tfh_marked(call->arena, tfh_container(call->arena, type, NULL, rows, total), marks);
}

const struct tfh_function tfh_set_functions[] = {
    {TFH_STR_INIT("setintersection"), combine, ANY, 1, MANY, {SET | OR_UNKNOWN}, INTERSECTION},
    {TFH_STR_INIT("setsubtract"), combine, ANY, 2, 2, {SET | OR_UNKNOWN}, DIFFERENCE},
    {TFH_STR_INIT("setunion"), combine, ANY, 1, MANY, {SET | OR_UNKNOWN}, UNION},
    {TFH_STR_INIT("setproduct"), setproduct, ANY, 1, MANY, {ANY | OR_UNKNOWN | MARKED}},
    {.run = NULL},
};
