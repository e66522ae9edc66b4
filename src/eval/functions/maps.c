/* maps.c - functions on maps and objects. */
#include "base/table.h"
#include "eval/functions/function.h"

static const struct tfh_value *report_no_key(struct tfh_function_call *call)
{
    return tfh_call_fail(call, 1, "The key %s is absent, and no default is given.",
                         tfh_call_quote(call, tfh_call_text(call, 1)));
}

static const struct tfh_value *lookup(struct tfh_function_call *call)
{
    const struct tfh_value *map = call->args[0], *key = call->args[1];
    const struct tfh_value *fallback = call->n_args > 2 ? call->args[2] : NULL;
    unsigned marks = (map->marks | key->marks) & TFH_SECRET;
    if (call->n_args > 3)
        return tfh_call_fail(call, 3, "There can be only one default.");
    if (!tfh_kind_is_keyed(map->kind))
        return tfh_call_mistyped(call, 0, "a map or an object");
    if (map->kind == TFH_MAP) {
        if (fallback != NULL && fallback->type != map->type->element) {
            fallback = tfh_call_convert(call, 2, fallback, map->type->element);
            if (fallback == NULL)
                return NULL;
        }
        if (tfh_is_unknown(map) || tfh_is_unknown(key))
            return tfh_call_unknown(call, map->type->element, marks);
    } else if (tfh_is_unknown(key)) {
        return tfh_call_unknown(call, &tfh_dynamic_type, marks);
    } else if (tfh_is_unknown(map)) {
        const struct tfh_type *type = tfh_type_attribute(map->type, tfh_text(key));
        if (type == NULL && fallback == NULL)
            return report_no_key(call);
        return tfh_call_unknown(call, type ? type : tfh_type_of(call->arena, fallback), marks);
    }
    const struct tfh_value *found = tfh_value_get(map, tfh_text(key));
    if (found == NULL && fallback == NULL)
        return report_no_key(call);
    call->reasons = map->marks & TFH_WHY_UNKNOWN; /* The other elements have no say in this one. */
    return tfh_marked(call->arena, found != NULL ? found : fallback, marks);
}

/* The type of all arguments, if they are maps of one type. */
static const struct tfh_type *shared_map_type(const struct tfh_function_call *call)
{
    for (size_t i = 0; i < call->n_args; i++)
        if (call->args[i]->kind != TFH_MAP ||
            !tfh_type_equal(call->args[i]->type, call->args[0]->type))
            return NULL;
    return call->n_args > 0 ? call->args[0]->type : NULL;
}

static const struct tfh_value *merge_fields(struct tfh_function_call *call,
                                            const struct tfh_type *map_type)
{
    size_t len = 0;
    for (size_t i = 0; i < call->n_args; i++)
        len += tfh_is_unknown(call->args[i]) ? call->args[i]->type->len : call->args[i]->len;
    if (!tfh_call_afford(call, len, 2 * sizeof(struct tfh_field)))
        return NULL;
    struct tfh_field *fields = TFH_ARRAY(call->arena, struct tfh_field, len), *next = fields;
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *arg = call->args[i];
        for (size_t k = 0; k < arg->len; k++)
            *next++ = (struct tfh_field){arg->keys[k], arg->items[k]};
        for (size_t k = 0; tfh_is_unknown(arg) && k < arg->type->len; k++)
            *next++ = (struct tfh_field){arg->type->names[k],
                                         tfh_call_unknown(call, arg->type->members[k], 0)};
    }
    return tfh_from_fields(call->arena, map_type, fields, len);
}

static const struct tfh_value *merge(struct tfh_function_call *call)
{
    unsigned marks = 0;
    bool is_untyped = false, is_unknown = false, has_unknown_keys = false;
    size_t misfit = TFH_NOT_FOUND;
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *arg = call->args[i];
        is_untyped |= arg->kind == TFH_DYNAMIC;
        is_unknown |= tfh_is_unknown(arg);
        has_unknown_keys |= tfh_is_unknown(arg) && arg->kind == TFH_MAP;
        marks |= tfh_is_null(arg) ? 0 : arg->marks & TFH_SECRET;
        if (tfh_kind_is_keyed(arg->kind))
            continue;
        /* Terraform checks no types after an untyped argument, and then takes [] for {}. */
        if (!is_untyped)
            return tfh_call_mistyped(call, i, "a map or an object");
        if (tfh_is_present(arg) && (arg->len > 0 || !tfh_kind_is_sequence(arg->kind)))
            misfit = i;
    }
    const struct tfh_type *map_type = shared_map_type(call);
    if (is_unknown && (is_untyped || has_unknown_keys))
        return tfh_call_unknown(call, map_type != NULL ? map_type : &tfh_dynamic_type, marks);
    if (misfit != TFH_NOT_FOUND)
        return tfh_call_mistyped(call, misfit, "a map or an object");
    const struct tfh_value *merged = merge_fields(call, map_type);
    if (merged != NULL && is_unknown)
        return tfh_call_unknown(call, tfh_type_of(call->arena, merged), marks);
    return merged != NULL ? tfh_marked(call->arena, merged, marks) : NULL;
}

static const struct tfh_value *keys(struct tfh_function_call *call)
{
    const struct tfh_value *map = call->args[0];
    unsigned marks = map->marks & TFH_SECRET;
    if (!tfh_kind_is_keyed(map->kind))
        return tfh_call_mistyped(call, 0, "a map or an object");
    if (tfh_is_unknown(map) && map->kind == TFH_MAP)
        return tfh_call_unknown(call, &tfh_string_list_type, marks);
    size_t len = tfh_length_range(map).min;
    const struct tfh_str *names = tfh_is_unknown(map) ? map->type->names : map->keys;
    const struct tfh_value **items = tfh_call_items(call, len);
    for (size_t i = 0; i < len; i++)
        items[i] = tfh_string(call->arena, names[i]);
    return tfh_marked(call->arena,
                      map->kind == TFH_MAP
                          ? tfh_container(call->arena, &tfh_string_list_type, NULL, items, len)
                          : tfh_tuple(call->arena, items, len),
                      marks);
}

static const struct tfh_value *values(struct tfh_function_call *call)
{
    const struct tfh_value *map = call->args[0];
    unsigned marks = map->marks & TFH_SECRET;
    if (!tfh_kind_is_keyed(map->kind))
        return tfh_call_mistyped(call, 0, "a map or an object");
    if (map->kind == TFH_OBJECT && tfh_is_present(map))
        return tfh_marked(call->arena, tfh_tuple(call->arena, map->items, map->len), map->marks);
    const struct tfh_type *type =
        map->kind == TFH_MAP ? tfh_type_collection(call->arena, TFH_LIST, map->type->element)
                             : tfh_type_tuple(call->arena, map->type->members, map->type->len);
    if (tfh_is_unknown(map))
        return tfh_call_unknown(call, type, marks);
    return tfh_marked(call->arena, tfh_container(call->arena, type, NULL, map->items, map->len),
                      map->marks);
}

static const struct tfh_value *zipmap(struct tfh_function_call *call)
{
    const struct tfh_value *names = call->args[0], *items = call->args[1];
    unsigned marks = (names->deep | items->marks) & TFH_SECRET;
    if (items->kind != TFH_LIST && items->kind != TFH_TUPLE)
        return tfh_call_mistyped(call, 1, "a list or a tuple");
    const struct tfh_type *map_type =
        items->kind == TFH_LIST ? tfh_type_collection(call->arena, TFH_MAP, items->type->element)
                                : NULL;
    if (tfh_holds_unknown(names) || (map_type != NULL && tfh_is_unknown(items)))
        return tfh_call_unknown(call, map_type != NULL ? map_type : &tfh_dynamic_type, marks);
    if (names->len != tfh_length_range(items).min)
        return tfh_call_fail(call, TFH_WHOLE_CALL, "The keys and the values differ in number.");
    struct tfh_field *fields = TFH_ARRAY(call->arena, struct tfh_field, names->len);
    for (size_t i = 0; i < names->len; i++) {
        if (tfh_is_null(names->items[i]))
            return tfh_call_fail(call, 0, "A key must not be null.");
        fields[i].key = tfh_text(names->items[i]);
        fields[i].value = tfh_is_unknown(items) ? tfh_call_unknown(call, items->type->members[i], 0)
                                                : items->items[i];
    }
    const struct tfh_value *zipped = tfh_from_fields(call->arena, map_type, fields, names->len);
    if (tfh_is_unknown(items))
        return tfh_call_unknown(call, tfh_type_of(call->arena, zipped), marks);
    return tfh_marked(call->arena, zipped, marks);
}

struct owners {
    struct tfh_str item;
    struct tfh_values keys;
};

static const struct tfh_value *transpose(struct tfh_function_call *call)
{
    const struct tfh_value *map = call->args[0];
    struct tfh_table seen = {0};
    struct TFH_VEC(struct owners *) all = {0};
    for (size_t i = 0; i < map->len; i++) {
        const struct tfh_value *list = map->items[i], *key = tfh_string(call->arena, map->keys[i]);
        if (tfh_is_null(list))
            return tfh_call_fail(call, 0, "No list in the map may be null.");
        if (!tfh_call_afford(call, list->len, sizeof(struct owners)))
            return NULL;
        for (size_t k = 0; k < list->len; k++) {
            if (tfh_is_null(list->items[k]))
                return tfh_call_fail(call, 0, "No list in the map may hold a null.");
            void **slot = tfh_table_slot(call->arena, &seen, tfh_text(list->items[k]));
            struct owners *owners = *slot;
            if (owners == NULL) {
                *slot = owners = TFH_NEW(call->arena, struct owners);
                owners->item = tfh_text(list->items[k]);
                TFH_PUSH(call->arena, &all, owners);
            }
            TFH_PUSH(call->arena, &owners->keys, key);
        }
    }
    struct tfh_field *fields = TFH_ARRAY(call->arena, struct tfh_field, all.len);
    for (size_t i = 0; i < all.len; i++) {
        const struct owners *owners = all.items[i];
        fields[i].key = owners->item;
        fields[i].value = tfh_container(call->arena, &tfh_string_list_type, NULL,
                                        owners->keys.items, owners->keys.len);
    }
    return tfh_from_fields(call->arena, tfh_call_result_type(call), fields, all.len);
}

#define SEEN (OR_UNKNOWN | MARKED)
#define TYPED (SEEN | FOR_TYPE)

const struct tfh_function tfh_map_functions[] = {
    {TFH_STR_INIT("lookup"),
     lookup,
     ANY | OR_NULL,
     2,
     MANY,
     {ANY | SEEN, STRING | SEEN, ANY | AS_GIVEN}},
    {TFH_STR_INIT("merge"), merge, ANY, 0, MANY, {ANY | AS_GIVEN | FOR_TYPE}},
    {TFH_STR_INIT("keys"), keys, ANY, 1, 1, {ANY | SEEN}},
    {TFH_STR_INIT("zipmap"), zipmap, ANY, 2, 2, {STRING_LIST | TYPED, ANY | TYPED}},
    {TFH_STR_INIT("values"), values, ANY, 1, 1, {ANY | TYPED}},
    {TFH_STR_INIT("transpose"), transpose, STRING_LIST_MAP, 1, 1, {STRING_LIST_MAP | WHOLLY_KNOWN}},
    {.run = NULL},
};
