/* schema.c - questions about one shape. */
#include "schema/schema.h"

const struct tfh_member *tfh_shape_member(const struct tfh_shape *shape, struct tfh_str name)
{
    uint8_t hash = (uint8_t)tfh_str_hash(name);
    for (size_t at = 0; at < shape->len; at++) {
        const uint8_t *found = memchr(shape->name_hashes + at, hash, shape->len - at);
        if (found == NULL)
            break;
        at = (size_t)(found - shape->name_hashes);
        if (tfh_str_eq(shape->items[at].name, name))
            return &shape->items[at];
    }
    return NULL;
}

struct tfh_str tfh_shape_mirrored(const struct tfh_shape *shape, struct tfh_str name)
{
    const struct tfh_member *member = shape != NULL ? tfh_shape_member(shape, name) : NULL;
    if (member != NULL && member->facts->mirrors != NULL)
        return tfh_text(member->facts->mirrors);
    /* This convention also holds in types that are not measured. */
    return tfh_str_is(name, TFH_USUAL_MIRROR) ? TFH_STR("tags") : TFH_STR("");
}

const char *tfh_nesting_name(enum tfh_nesting nesting)
{
    static const char *const names[] = {"", "single", "group", "list", "set", "map"};
    return names[nesting];
}

/* Copies the container's items when the first of them changes. */
static void replace_item(struct tfh_arena *arena, const struct tfh_value *container,
                         const struct tfh_value ***copy, size_t index, const struct tfh_value *item)
{
    if (item == container->items[index])
        return;
    if (*copy == NULL)
        *copy = tfh_copy(arena, container->items, container->len * sizeof(void *));
    (*copy)[index] = item;
}

static const struct tfh_value *mark_member(struct tfh_arena *arena, const struct tfh_member *member,
                                           const struct tfh_value *value)
{
    if (member->flags & TFH_MEMBER_SENSITIVE)
        return tfh_marked(arena, value, TFH_SENSITIVE);
    if (member->shape == NULL || !(member->shape->deep_flags & TFH_MEMBER_SENSITIVE) ||
        !tfh_is_present(value) || tfh_kind_is_primitive(value->kind))
        return value;
    /* A state of another schema version may hold one object for a list of them, or the reverse. */
    if (member->nesting != TFH_NESTING_MAP && tfh_kind_is_keyed(value->kind))
        return tfh_shape_mark_sensitive(arena, member->shape, value);
    const struct tfh_value **items = NULL;
    for (size_t i = 0; i < value->len; i++)
        replace_item(arena, value, &items, i,
                     tfh_shape_mark_sensitive(arena, member->shape, value->items[i]));
    return items == NULL ? value : tfh_with_items(arena, value, items);
}

const struct tfh_value *tfh_shape_mark_sensitive(struct tfh_arena *arena,
                                                 const struct tfh_shape *shape,
                                                 const struct tfh_value *object)
{
    if (!(shape->deep_flags & TFH_MEMBER_SENSITIVE) || !tfh_is_present(object) ||
        !tfh_kind_is_keyed(object->kind))
        return object;
    bool has_same_names = object->keys == shape->type->names && object->len == shape->len;
    const struct tfh_value **items = NULL;
    for (size_t i = 0; i < object->len; i++) {
        const struct tfh_member *member =
            has_same_names ? &shape->items[i] : tfh_shape_member(shape, object->keys[i]);
        if (member != NULL)
            replace_item(arena, object, &items, i, mark_member(arena, member, object->items[i]));
    }
    return items == NULL ? object : tfh_with_items(arena, object, items);
}
