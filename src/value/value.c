/* value.c - make values, and move their marks. */
#include "value/value.h"

#include "syntax/text.h"
#include "value/shared.h"

#define BOOL(truth)                                                  \
    {                                                                \
        .kind = TFH_BOOL, .type = &tfh_bool_type, .boolean = (truth) \
    }
#define NULL_OF(value_kind, value_type)                                   \
    {                                                                     \
        .kind = (value_kind), .presence = TFH_NULL, .type = &(value_type) \
    }
#define UNKNOWN_OF(value_kind, value_type)                                        \
    {                                                                             \
        .kind = (value_kind), .presence = TFH_UNKNOWN, .deep = TFH_HOLDS_UNKNOWN, \
        .type = &(value_type)                                                     \
    }
#define COMMON_TYPES(make)                                                        \
    {                                                                             \
        make(TFH_DYNAMIC, tfh_dynamic_type), make(TFH_BOOL, tfh_bool_type),       \
            make(TFH_NUMBER, tfh_number_type), make(TFH_STRING, tfh_string_type), \
            make(TFH_LIST, tfh_simple_collections[0][TFH_STRING]),                \
            make(TFH_SET, tfh_simple_collections[1][TFH_STRING]),                 \
            make(TFH_MAP, tfh_simple_collections[2][TFH_STRING])                  \
    }

const struct tfh_value tfh_true = BOOL(true);
const struct tfh_value tfh_false = BOOL(false);
const struct tfh_value tfh_null_value = NULL_OF(TFH_DYNAMIC, tfh_dynamic_type);
const struct tfh_value tfh_unknown_value = UNKNOWN_OF(TFH_DYNAMIC, tfh_dynamic_type);

static const struct tfh_value common_nulls[] = COMMON_TYPES(NULL_OF);
static const struct tfh_value common_unknowns[] = COMMON_TYPES(UNKNOWN_OF);
static const struct tfh_value empty_string = {
    .kind = TFH_STRING, .type = &tfh_string_type, .text = ""};

static struct tfh_value *copy_of(struct tfh_arena *arena, const struct tfh_value *value)
{
    return tfh_copy(arena, value, sizeof *value);
}

static uint16_t capped_depth(uint32_t depth)
{
    return depth < UINT16_MAX ? (uint16_t)depth : UINT16_MAX;
}

static const struct tfh_value *absent(struct tfh_arena *arena, const struct tfh_value *common,
                                      const struct tfh_type *type)
{
    if (type->kind <= TFH_STRING ||
        (tfh_kind_is_collection(type->kind) && type->element->kind == TFH_STRING))
        return &common[type->kind];
    struct tfh_value *value = copy_of(arena, common);
    value->kind = (uint8_t)type->kind;
    value->type = tfh_plain(type);
    value->weight = type->weight;
    value->depth = capped_depth(type->depth);
    return value;
}

const struct tfh_value *tfh_null(struct tfh_arena *arena, const struct tfh_type *type)
{
    return type->kind == TFH_DYNAMIC ? &tfh_null_value : absent(arena, common_nulls, type);
}

const struct tfh_value *tfh_unknown(struct tfh_arena *arena, const struct tfh_type *type)
{
    return type->kind == TFH_DYNAMIC ? &tfh_unknown_value : absent(arena, common_unknowns, type);
}

const struct tfh_value *tfh_string(struct tfh_arena *arena, struct tfh_str text)
{
    if (text.len == 0)
        return &empty_string;
    struct tfh_value *value = copy_of(arena, &empty_string);
    value->text = text.ptr;
    value->len = value->weight = (uint32_t)text.len;
    return value;
}

const struct tfh_value *tfh_string_normalised(struct tfh_arena *arena, struct tfh_str text)
{
    return tfh_string(arena, tfh_text_normalize(arena, text));
}

static const struct tfh_value *assemble(struct tfh_arena *arena, enum tfh_kind kind,
                                        const struct tfh_type *type, const struct tfh_str *keys,
                                        const struct tfh_value *const *items, size_t len)
{
    unsigned marks = 0;
    if (kind == TFH_SET)
        items = tfh_set_items(arena, items, &len, &marks);
    unsigned deep = marks;
    uint64_t weight = TFH_CONTAINER_WEIGHT + len * TFH_ITEM_WEIGHT;
    uint32_t depth = 0;
    for (size_t i = 0; i < len; i++) {
        deep |= items[i]->deep;
        weight += items[i]->weight + (keys != NULL ? keys[i].len : 0);
        depth = items[i]->depth > depth ? items[i]->depth : depth;
    }
    depth++;
    if (len == 0 && type != NULL) {
        weight += type->weight;
        depth = type->depth;
    }
    struct tfh_value *value = TFH_ARRAY(arena, struct tfh_value, 1);
    *value = (struct tfh_value){
        .kind = (uint8_t)kind,
        .marks = marks,
        .deep = deep,
        .len = (uint32_t)len,
        .type = type,
        .items = items,
        .keys = keys,
        .weight = tfh_capped_weight(weight),
        .depth = capped_depth(depth),
    };
    return value;
}

/* A member that is `any` in a schema has a type of its own in a value. */
static bool describes(const struct tfh_type *type, const struct tfh_value *const *items, size_t len)
{
    if (type->len != len)
        return false;
    for (size_t i = 0; i < len; i++) {
        const struct tfh_type *actual = items[i]->type;
        if (actual != type->members[i] &&
            (actual == NULL || !tfh_type_equal(actual, type->members[i])))
            return false;
    }
    return true;
}

const struct tfh_value *tfh_container(struct tfh_arena *arena, const struct tfh_type *type,
                                      const struct tfh_str *keys,
                                      const struct tfh_value *const *items, size_t len)
{
    type = tfh_plain(type);
    bool keeps_type = tfh_kind_is_collection(type->kind) || describes(type, items, len);
    return assemble(arena, type->kind, keeps_type ? type : NULL, keys, items, len);
}

const struct tfh_value *tfh_tuple(struct tfh_arena *arena, const struct tfh_value *const *items,
                                  size_t len)
{
    static const struct tfh_type type = {.kind = TFH_TUPLE, .depth = 1};
    static const struct tfh_value empty = {.kind = TFH_TUPLE, .type = &type, .depth = 1};
    return len > 0 ? assemble(arena, TFH_TUPLE, NULL, NULL, items, len) : &empty;
}

const struct tfh_value *tfh_object(struct tfh_arena *arena, const struct tfh_str *sorted_keys,
                                   const struct tfh_value *const *items, size_t len)
{
    static const struct tfh_type type = {.kind = TFH_OBJECT, .depth = 1};
    static const struct tfh_value empty = {.kind = TFH_OBJECT, .type = &type, .depth = 1};
    return len > 0 ? assemble(arena, TFH_OBJECT, NULL, sorted_keys, items, len) : &empty;
}

#define SHORT_RUN 12

/* A merge sort, because it is stable and costs one pass over sorted input. */
static void sort_run(struct tfh_field *fields, size_t len, struct tfh_field *spare)
{
    if (len <= SHORT_RUN) {
        for (size_t i = 1; i < len; i++) {
            struct tfh_field moved = fields[i];
            size_t at = i;
            for (; at > 0 && tfh_str_cmp(fields[at - 1].key, moved.key) > 0; at--)
                fields[at] = fields[at - 1];
            fields[at] = moved;
        }
        return;
    }
    size_t half = len / 2;
    sort_run(fields, half, spare);
    sort_run(fields + half, len - half, spare);
    if (tfh_str_cmp(fields[half - 1].key, fields[half].key) <= 0)
        return;
    memcpy(spare, fields, half * sizeof *fields);
    for (size_t left = 0, right = half, at = 0; left < half; at++) {
        bool takes_right = right < len && tfh_str_cmp(fields[right].key, spare[left].key) < 0;
        fields[at] = takes_right ? fields[right++] : spare[left++];
    }
}

void tfh_fields_sort(struct tfh_arena *arena, struct tfh_field *fields, size_t len)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    sort_run(fields, len, TFH_ARRAY(arena, struct tfh_field, len / 2));
    tfh_arena_rewind(arena, mark);
}

const struct tfh_value *tfh_from_fields(struct tfh_arena *arena, const struct tfh_type *map_type,
                                        struct tfh_field *fields, size_t len)
{
    size_t n_rising = 1;
    while (n_rising < len && tfh_str_cmp(fields[n_rising - 1].key, fields[n_rising].key) < 0)
        n_rising++;
    if (n_rising < len)
        tfh_fields_sort(arena, fields, len);
    struct tfh_str *keys = TFH_ARRAY(arena, struct tfh_str, len);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, len);
    size_t kept = 0;
    for (size_t i = 0; i < len; i++) {
        if (n_rising < len && i + 1 < len && tfh_str_eq(fields[i].key, fields[i + 1].key))
            continue;
        keys[kept] = fields[i].key;
        items[kept++] = fields[i].value;
    }
    return map_type != NULL ? tfh_container(arena, map_type, keys, items, kept)
                            : tfh_object(arena, keys, items, kept);
}

const struct tfh_value *tfh_object_filled(struct tfh_arena *arena, const struct tfh_value *blank,
                                          const struct tfh_value **items)
{
    struct tfh_value *object = copy_of(arena, blank);
    uint64_t weight = blank->weight;
    object->items = items;
    for (size_t i = 0; i < blank->len; i++) {
        const struct tfh_value *item = items[i], *absent = blank->items[i];
        if (item == NULL) {
            items[i] = absent;
            continue;
        }
        weight = weight + item->weight - absent->weight;
        object->deep |= item->deep;
        if (item->depth >= object->depth)
            object->depth = capped_depth(item->depth + 1U);
        if (item->type != absent->type &&
            (item->type == NULL || !tfh_type_equal(item->type, absent->type)))
            object->type = NULL;
    }
    object->weight = tfh_capped_weight(weight);
    return object;
}

static const struct tfh_value *refilled(struct tfh_arena *arena, const struct tfh_value *container,
                                        const struct tfh_value *const *items)
{
    if (container->type != NULL)
        return tfh_container(arena, container->type, container->keys, items, container->len);
    return assemble(arena, container->kind, NULL, container->keys, items, container->len);
}

const struct tfh_value *tfh_with_items(struct tfh_arena *arena, const struct tfh_value *container,
                                       const struct tfh_value *const *items)
{
    return tfh_marked(arena, refilled(arena, container, items), container->marks);
}

const struct tfh_type *tfh_type_of(struct tfh_arena *arena, const struct tfh_value *value)
{
    if (value->type != NULL)
        return value->type;
    const struct tfh_type **members = TFH_ARRAY(arena, const struct tfh_type *, value->len);
    for (size_t i = 0; i < value->len; i++) {
        bool repeats = i > 0 && value->items[i] == value->items[i - 1];
        members[i] = repeats ? members[i - 1] : tfh_type_of(arena, value->items[i]);
    }
    return value->kind == TFH_TUPLE
               ? tfh_type_tuple(arena, members, value->len)
               : tfh_type_object(arena, value->keys, members, NULL, value->len);
}

const struct tfh_value *tfh_value_get(const struct tfh_value *value, struct tfh_str key)
{
    if (!tfh_is_present(value) || !tfh_kind_is_keyed(value->kind))
        return NULL;
    size_t index = tfh_str_search(value->keys, value->len, key);
    return index != TFH_NOT_FOUND ? value->items[index] : NULL;
}

const struct tfh_value *tfh_attr(const struct tfh_value *object, const char *name)
{
    const struct tfh_value *value =
        tfh_is_unknown(object) ? object : tfh_value_get(object, tfh_str_of(name));
    return value != NULL ? value : &tfh_null_value;
}

struct tfh_str tfh_attr_text(const struct tfh_value *object, const char *name)
{
    return tfh_text_or_empty(tfh_attr(object, name));
}

const struct tfh_value *tfh_value_key_at(struct tfh_arena *arena,
                                         const struct tfh_value *collection, size_t index)
{
    if (tfh_kind_is_keyed(collection->kind))
        return tfh_string(arena, collection->keys[index]);
    return collection->kind == TFH_SET ? collection->items[index]
                                       : tfh_integer(arena, (int64_t)index);
}

static size_t count_items(const struct tfh_value *value)
{
    return value->kind >= TFH_LIST ? value->len : 0;
}

const struct tfh_value *tfh_marked(struct tfh_arena *arena, const struct tfh_value *value,
                                   unsigned marks)
{
    marks &= tfh_holds_unknown(value) ? TFH_SECRET | TFH_WHY_UNKNOWN : TFH_SECRET;
    if ((marks & ~(unsigned)value->marks) == 0)
        return value;
    struct tfh_value *copy = copy_of(arena, value);
    copy->marks |= marks;
    copy->deep |= marks;
    unsigned why = marks & ~(unsigned)value->marks & TFH_WHY_UNKNOWN;
    if (why != 0 && count_items(value) > 0) {
        const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
        for (size_t i = 0; i < value->len; i++)
            items[i] = tfh_marked(arena, value->items[i], why);
        copy->items = items;
    }
    return copy;
}

const struct tfh_value *tfh_unmarked(struct tfh_arena *arena, const struct tfh_value *value,
                                     unsigned marks)
{
    if ((value->marks & marks) == 0)
        return value;
    struct tfh_value *copy = copy_of(arena, value);
    copy->marks &= ~marks;
    copy->deep = copy->marks | (value->deep & TFH_HOLDS_UNKNOWN);
    for (size_t i = 0; i < count_items(value); i++)
        copy->deep |= value->items[i]->deep;
    return copy;
}

const struct tfh_value *tfh_unmarked_deep(struct tfh_arena *arena, const struct tfh_value *value,
                                          unsigned marks)
{
    marks &= ~(unsigned)TFH_HOLDS_UNKNOWN;
    if ((value->deep & marks) == 0)
        return value;
    struct tfh_value *copy = copy_of(arena, value);
    copy->marks &= ~marks;
    copy->deep &= ~marks;
    if (count_items(value) > 0) {
        const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
        for (size_t i = 0; i < value->len; i++)
            items[i] = tfh_unmarked_deep(arena, value->items[i], marks);
        copy->items = items;
    }
    return copy;
}
