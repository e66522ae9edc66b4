/* json_reading.c - read values and types from JSON. */
#include "syntax/text.h"
#include "value/convert.h"
#include "value/number.h"
#include "value/value_json.h"

#define FEW_FIELDS 16 /* so many are gathered on the stack */

/* `element` NULL reads the parts without a type, here and in read_fields. */
static inline const struct tfh_value *read_part(struct tfh_json *json,
                                                const struct tfh_type *element, bool *misfit)
{
    if (element == NULL)
        return tfh_value_read(json);
    /* Most parts are one of these. */
    if (*json->cursor == '"' && element->kind == TFH_STRING)
        return tfh_string(json->arena, tfh_json_normal_string(json));
    if (*json->cursor == 'n' && tfh_json_take_null(json))
        return tfh_null(json->arena, element);
    return tfh_value_read_typed(json, element, misfit);
}

static struct tfh_values read_items(struct tfh_json *json, const struct tfh_type *element,
                                    bool *misfit)
{
    struct tfh_values items = {0};
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        const struct tfh_value *item = read_part(json, element, misfit);
        TFH_PUSH(json->arena, &items, item);
    }
    return items;
}

/* Terraform lets the later of two values for one key win only if their types are equal. */
static bool repeats_with_another_type(struct tfh_arena *arena, const struct tfh_field *sorted,
                                      size_t len)
{
    for (size_t i = 1; i < len; i++)
        if (tfh_str_eq(sorted[i - 1].key, sorted[i].key) &&
            !tfh_type_equal(tfh_type_of(arena, sorted[i - 1].value),
                            tfh_type_of(arena, sorted[i].value)))
            return true;
    return false;
}

static const struct tfh_value *read_fields(struct tfh_json *json, const struct tfh_type *map_type,
                                           bool *misfit)
{
    struct tfh_field few[FEW_FIELDS], field;
    struct tfh_field_list fields = {few, 0, FEW_FIELDS};
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &field.key);) {
        field.key = tfh_text_normalize(json->arena, field.key);
        field.value = read_part(json, map_type != NULL ? map_type->element : NULL, misfit);
        TFH_PUSH(json->arena, &fields, field);
    }
    const struct tfh_value *value =
        tfh_from_fields(json->arena, map_type, fields.items, fields.len);
    if (value->len < fields.len && repeats_with_another_type(json->arena, fields.items, fields.len))
        tfh_json_fail(json, "Repeated key",
                      "An object has one key twice, with values of different types.");
    return value;
}

static const struct tfh_value *read_number(struct tfh_json *json)
{
    const struct tfh_value *number = tfh_number_parse(json->arena, tfh_json_number(json));
    if (number != NULL)
        return number;
    tfh_json_fail(json, "Number out of range", "The limit for an exponent is %d.",
                  TFH_MAX_EXPONENT);
    return &tfh_null_value;
}

const struct tfh_value *tfh_value_read(struct tfh_json *json)
{
    switch (tfh_json_peek(json)) {
    case TFH_JSON_STRING:
        return tfh_string(json->arena, tfh_json_normal_string(json));
    case TFH_JSON_NUMBER:
        return read_number(json);
    case TFH_JSON_BOOL:
        return tfh_bool(tfh_json_bool(json));
    case TFH_JSON_OBJECT:
        return read_fields(json, NULL, NULL);
    case TFH_JSON_ARRAY: {
        struct tfh_values items = read_items(json, NULL, NULL);
        return tfh_tuple(json->arena, items.items, items.len);
    }
    default:
        tfh_json_skip(json);
        return &tfh_null_value;
    }
}

static const struct tfh_value *read_object(struct tfh_json *json, const struct tfh_type *type,
                                           bool *misfit)
{
    const struct tfh_value **items = TFH_ZEROS(json->arena, const struct tfh_value *, type->len);
    size_t next = 0;
    struct tfh_str key;
    struct tfh_span last = {0, 0};
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        size_t index = next < type->len && tfh_str_eq(key, type->names[next])
                           ? next
                           : tfh_str_search(type->names, type->len, key);
        if (index == TFH_NOT_FOUND) {
            *misfit = true;
            tfh_json_skip(json);
            continue;
        }
        const struct tfh_type *member = type->members[index];
        if (member->kind != TFH_MAP) {
            items[index] = read_part(json, member, misfit);
            last.end = last.start;
        } else if (next > 0 && type->members[next - 1] == member &&
                   tfh_json_take_repeat(json, last)) {
            items[index] = items[next - 1]; /* as tags_all mostly repeats tags */
        } else {
            last.start = tfh_json_offset(json);
            items[index] = read_part(json, member, misfit);
            last.end = tfh_json_offset(json);
        }
        next = index + 1;
    }
    for (size_t i = 0; i < type->len; i++)
        if (items[i] == NULL)
            items[i] = tfh_null(json->arena, type->members[i]);
    return tfh_container(json->arena, type, type->names, items, type->len);
}

static const struct tfh_value *read_tuple(struct tfh_json *json, const struct tfh_type *type,
                                          bool *misfit)
{
    struct tfh_values items = {0};
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        const struct tfh_value *item =
            read_part(json, items.len < type->len ? type->members[items.len] : NULL, misfit);
        TFH_PUSH(json->arena, &items, item);
    }
    *misfit |= items.len != type->len;
    return tfh_container(json->arena, type, NULL, items.items, items.len);
}

/* Reads {"value": ..., "type": ...}, or returns NULL and takes nothing. */
static const struct tfh_value *read_with_own_type(struct tfh_json *json, bool *misfit)
{
    struct tfh_json ahead = *json;
    struct tfh_json at_value = {0};
    const struct tfh_type *type = NULL;
    struct tfh_str key;
    ahead.diags = NULL;
    for (tfh_json_enter(&ahead, TFH_JSON_OBJECT); tfh_json_next_key(&ahead, &key);) {
        if (tfh_str_is(key, "type")) {
            type = tfh_type_read(&ahead);
        } else if (tfh_str_is(key, "value")) {
            at_value = ahead;
            tfh_json_skip(&ahead);
        } else {
            return NULL;
        }
    }
    if (ahead.failed || type == NULL || at_value.source == NULL)
        return NULL;
    at_value.diags = ahead.diags = json->diags;
    const struct tfh_value *value = tfh_value_read_typed(&at_value, type, misfit);
    *json = at_value.failed ? at_value : ahead;
    return value;
}

const struct tfh_value *tfh_value_read_typed(struct tfh_json *json, const struct tfh_type *type,
                                             bool *misfit)
{
    if (tfh_json_take_null(json))
        return tfh_null(json->arena, type);
    if (tfh_kind_is_primitive(type->kind)) {
        const struct tfh_value *value = tfh_value_read(json);
        const struct tfh_value *converted =
            value->kind == type->kind ? value : tfh_convert(json->arena, value, type, NULL);
        *misfit |= converted == NULL;
        return converted != NULL ? converted : value;
    }
    enum tfh_json_kind found = tfh_json_peek(json);
    if (found == TFH_JSON_ARRAY && type->kind == TFH_TUPLE)
        return read_tuple(json, type, misfit);
    if (found == TFH_JSON_ARRAY && tfh_kind_is_sequence(type->kind)) {
        struct tfh_values items = read_items(json, type->element, misfit);
        return tfh_container(json->arena, type, NULL, items.items, items.len);
    }
    if (found == TFH_JSON_OBJECT && tfh_kind_is_keyed(type->kind))
        return type->kind == TFH_MAP ? read_fields(json, type, misfit)
                                     : read_object(json, type, misfit);
    const struct tfh_value *value =
        type->kind == TFH_DYNAMIC ? read_with_own_type(json, misfit) : NULL;
    if (value != NULL)
        return value;
    *misfit = true;
    return tfh_value_read(json);
}

const struct tfh_value *tfh_value_from_json_text(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_json json = tfh_json_open(arena, NULL, tfh_source_new(arena, TFH_STR(""), text));
    const struct tfh_value *value = tfh_value_read(&json);
    return tfh_json_close(&json) ? value : NULL;
}

static const struct tfh_type *refuse_type(struct tfh_json *json)
{
    tfh_json_fail(json, "Invalid type",
                  "A type is written as \"string\", or as a pair such as [\"list\", \"string\"].");
    return &tfh_dynamic_type;
}

/* Each attribute travels as a null of its type, so that objects are sorted in one place. */
static const struct tfh_type *read_object_type(struct tfh_json *json)
{
    struct TFH_VEC(struct tfh_field) fields = {0};
    struct tfh_field field;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &field.key);) {
        field.value = tfh_null(json->arena, tfh_type_read(json));
        TFH_PUSH(json->arena, &fields, field);
    }
    return tfh_type_of(json->arena, tfh_from_fields(json->arena, NULL, fields.items, fields.len));
}

static const struct tfh_type *read_tuple_type(struct tfh_json *json)
{
    struct TFH_VEC(const struct tfh_type *) members = {0};
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        const struct tfh_type *member = tfh_type_read(json);
        TFH_PUSH(json->arena, &members, member);
    }
    return tfh_type_tuple(json->arena, members.items, members.len);
}

const struct tfh_type *tfh_type_read(struct tfh_json *json)
{
    enum tfh_kind kind;
    if (tfh_json_peek(json) == TFH_JSON_STRING) {
        if (!tfh_kind_named(tfh_json_string(json), &kind) || kind >= TFH_LIST)
            return refuse_type(json);
        return tfh_type_simple(kind);
    }
    tfh_json_enter(json, TFH_JSON_ARRAY);
    if (!tfh_json_next(json) || !tfh_kind_named(tfh_json_string(json), &kind) || kind < TFH_LIST ||
        !tfh_json_next(json))
        return refuse_type(json);
    const struct tfh_type *type;
    if (tfh_kind_is_collection(kind))
        type = tfh_type_collection(json->arena, kind, tfh_type_read(json));
    else
        type = kind == TFH_TUPLE ? read_tuple_type(json) : read_object_type(json);
    /* An object may go on to list its optional attributes, which no value's type has. */
    if (kind == TFH_OBJECT) {
        if (!tfh_json_next(json))
            return type;
        tfh_json_skip(json);
    }
    return tfh_json_next(json) ? refuse_type(json) : type;
}
