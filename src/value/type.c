/* type.c - make, compare and name types. */
#include "value/type.h"

#include "value/shared.h"

const struct tfh_type tfh_dynamic_type = {.kind = TFH_DYNAMIC};
const struct tfh_type tfh_bool_type = {.kind = TFH_BOOL};
const struct tfh_type tfh_number_type = {.kind = TFH_NUMBER};
const struct tfh_type tfh_string_type = {.kind = TFH_STRING};

#define COLLECTIONS(kind)                                   \
    {                                                       \
        TFH_COLLECTION_INIT(kind, &tfh_dynamic_type, 1),    \
            TFH_COLLECTION_INIT(kind, &tfh_bool_type, 1),   \
            TFH_COLLECTION_INIT(kind, &tfh_number_type, 1), \
            TFH_COLLECTION_INIT(kind, &tfh_string_type, 1)  \
    }

const struct tfh_type tfh_simple_collections[3][4] = {COLLECTIONS(TFH_LIST), COLLECTIONS(TFH_SET),
                                                      COLLECTIONS(TFH_MAP)};

const struct tfh_type *tfh_type_collection(struct tfh_arena *arena, enum tfh_kind kind,
                                           const struct tfh_type *element)
{
    if (element->kind <= TFH_STRING)
        return &tfh_simple_collections[kind - TFH_LIST][element->kind];
    struct tfh_type *type = TFH_ARRAY(arena, struct tfh_type, 1);
    *type = (struct tfh_type){
        .kind = kind,
        .element = element,
        .weight = tfh_capped_weight((uint64_t)element->weight + TFH_ITEM_WEIGHT),
        .depth = element->depth + 1,
    };
    if (element->plain != NULL)
        type->plain = tfh_type_collection(arena, kind, element->plain);
    return type;
}

static const struct tfh_type *structural(struct tfh_arena *arena, enum tfh_kind kind,
                                         const struct tfh_str *names,
                                         const struct tfh_type *const *members,
                                         const struct tfh_optional *optional, size_t len)
{
    uint64_t weight = TFH_CONTAINER_WEIGHT + len * TFH_ITEM_WEIGHT;
    uint32_t depth = 0;
    bool is_plain = optional == NULL, has_dynamic_member = false;
    for (size_t i = 0; i < len; i++) {
        weight += members[i]->weight;
        depth = members[i]->depth > depth ? members[i]->depth : depth;
        is_plain &= members[i]->plain == NULL;
        has_dynamic_member |= tfh_type_has_dynamic(members[i]);
    }
    struct tfh_type *type = TFH_ARRAY(arena, struct tfh_type, 1);
    *type = (struct tfh_type){
        .kind = kind,
        .len = (uint32_t)len,
        .members = members,
        .names = names,
        .optional = optional,
        .weight = tfh_capped_weight(weight),
        .depth = depth + 1,
        .has_dynamic_member = has_dynamic_member,
    };
    if (!is_plain) {
        const struct tfh_type **plain = TFH_ARRAY(arena, const struct tfh_type *, len);
        for (size_t i = 0; i < len; i++)
            plain[i] = tfh_plain(members[i]);
        type->plain = structural(arena, kind, names, plain, NULL, len);
    }
    return type;
}

const struct tfh_type *tfh_type_tuple(struct tfh_arena *arena,
                                      const struct tfh_type *const *members, size_t len)
{
    return structural(arena, TFH_TUPLE, NULL, members, NULL, len);
}

const struct tfh_type *tfh_type_object(struct tfh_arena *arena, const struct tfh_str *names,
                                       const struct tfh_type *const *members,
                                       const struct tfh_optional *optional, size_t len)
{
    return structural(arena, TFH_OBJECT, names, members, optional, len);
}

const struct tfh_type *tfh_type_attribute(const struct tfh_type *object, struct tfh_str name)
{
    size_t index = tfh_str_search(object->names, object->len, name);
    return index != TFH_NOT_FOUND ? object->members[index] : NULL;
}

bool tfh_same_names(const struct tfh_str *a, const struct tfh_str *b, size_t len)
{
    for (size_t i = 0; a != b && i < len; i++)
        if (!tfh_str_eq(a[i], b[i]))
            return false;
    return true;
}

bool tfh_same_layout(const struct tfh_type *a, const struct tfh_type *b)
{
    return a->kind == b->kind && a->len == b->len &&
           (a->kind != TFH_OBJECT || tfh_same_names(a->names, b->names, a->len));
}

static bool agree(const struct tfh_type *a, const struct tfh_type *b, bool b_is_pattern)
{
    if (a == b || (b_is_pattern && b->kind == TFH_DYNAMIC))
        return true;
    if (!tfh_same_layout(a, b))
        return false;
    if (tfh_kind_is_collection(a->kind))
        return agree(a->element, b->element, b_is_pattern);
    for (size_t i = 0; i < a->len; i++)
        if (!agree(a->members[i], b->members[i], b_is_pattern))
            return false;
    return true;
}

bool tfh_type_equal(const struct tfh_type *a, const struct tfh_type *b)
{
    return agree(a, b, false);
}

bool tfh_type_matches(const struct tfh_type *type, const struct tfh_type *pattern)
{
    return agree(type, pattern, true);
}

bool tfh_type_has_dynamic(const struct tfh_type *type)
{
    while (tfh_kind_is_collection(type->kind))
        type = type->element;
    return type->kind == TFH_DYNAMIC || type->has_dynamic_member;
}

const char *tfh_kind_name(enum tfh_kind kind)
{
    static const char *const names[] = {"dynamic", "bool", "number", "string", "list",
                                        "set",     "map",  "tuple",  "object"};
    return names[kind];
}

const char *tfh_type_name(struct tfh_arena *arena, const struct tfh_type *type)
{
    if (!tfh_kind_is_collection(type->kind))
        return tfh_kind_name(type->kind);
    struct tfh_buf name = {.arena = arena};
    for (; tfh_kind_is_collection(type->kind); type = type->element) {
        tfh_buf_text(&name, tfh_kind_name(type->kind));
        tfh_buf_text(&name, " of ");
    }
    tfh_buf_text(&name, type->kind == TFH_DYNAMIC ? "any" : tfh_kind_name(type->kind));
    return tfh_buf_str(&name).ptr;
}

bool tfh_kind_named(struct tfh_str name, enum tfh_kind *kind)
{
    for (int each = TFH_DYNAMIC; each <= TFH_OBJECT; each++) {
        *kind = (enum tfh_kind)each;
        if (tfh_str_is(name, tfh_kind_name(*kind)))
            return true;
    }
    return false;
}

const struct tfh_type *tfh_type_simple(enum tfh_kind kind)
{
    return tfh_simple_collections[0][kind].element;
}
