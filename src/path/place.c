/* place.c - step through a schema and a configured value side by side. */
#include "path/place.h"

struct tfh_place tfh_place_root(const struct tfh_shape *shape, const struct tfh_value *configured)
{
    if (shape == NULL)
        return (struct tfh_place){0};
    return (struct tfh_place){.kind = TFH_OBJECT,
                              .type = shape->type,
                              .shape = shape,
                              .value = configured,
                              .is_block = true,
                              .is_checked = true};
}

struct tfh_strs tfh_place_names(const struct tfh_place *place)
{
    const struct tfh_type *type = place->shape != NULL ? place->shape->type : place->type;
    if (place->kind != TFH_OBJECT || (type == NULL && place->value == NULL))
        return (struct tfh_strs){0};
    if (type != NULL)
        return (struct tfh_strs){(struct tfh_str *)type->names, type->len, type->len};
    size_t len = place->value->len;
    return (struct tfh_strs){(struct tfh_str *)place->value->keys, len, len};
}

static size_t find_name(const struct tfh_place *place, struct tfh_str name)
{
    if (place->kind == TFH_OBJECT && place->shape != NULL) {
        const struct tfh_member *member = tfh_shape_member(place->shape, name);
        return member != NULL ? (size_t)(member - place->shape->items) : TFH_NOT_FOUND;
    }
    struct tfh_strs names = tfh_place_names(place);
    return tfh_str_search(names.items, names.len, name);
}

bool tfh_place_has(const struct tfh_place *place, struct tfh_str name)
{
    return find_name(place, name) != TFH_NOT_FOUND;
}

static enum tfh_kind member_kind(const struct tfh_member *member)
{
    switch (member->nesting) {
    case TFH_NESTING_NONE:
        return member->type->kind;
    case TFH_NESTING_LIST:
        return TFH_LIST;
    case TFH_NESTING_SET:
        return TFH_SET;
    case TFH_NESTING_MAP:
        return TFH_MAP;
    default:
        return TFH_OBJECT;
    }
}

static void take_attribute(struct tfh_place *next, const struct tfh_place *place, size_t at)
{
    if (place->shape != NULL) {
        next->member = &place->shape->items[at];
        next->is_member = true;
        next->kind = member_kind(next->member);
        next->type = next->member->type;
        next->shape = next->member->shape;
        next->is_block = next->member->form == TFH_FORM_BLOCK;
    } else if (place->type != NULL) {
        next->type = place->type->members[at];
        next->kind = next->type->kind;
    }
}

static void take_element(struct tfh_place *next, const struct tfh_place *place,
                         const struct tfh_step *step)
{
    const struct tfh_type *type = place->type;
    if (place->shape != NULL) {
        next->shape = place->shape;
        next->is_block = place->is_block;
        next->type = place->shape->type;
    } else if (type != NULL && place->kind != TFH_TUPLE) {
        next->type = type->element;
    } else if (type != NULL && step->kind == TFH_STEP_INDEX && step->index < type->len) {
        next->type = type->members[step->index];
    }
    next->kind = next->type != NULL ? next->type->kind : TFH_DYNAMIC;
}

/* `at` is the position of an attribute among the place's names, or TFH_NOT_FOUND to look it up. */
static struct tfh_place descend(const struct tfh_place *place, const struct tfh_step *step,
                                const struct tfh_value *value, size_t at)
{
    struct tfh_place next = {.member = place->member,
                             .value = value,
                             .is_outline = place->is_outline,
                             .is_checked = place->is_checked,
                             .is_secret = place->is_secret};
    if (place->kind == TFH_OBJECT) {
        if (at == TFH_NOT_FOUND && tfh_step_has_text(step))
            at = find_name(place, step->text);
        if (at != TFH_NOT_FOUND)
            take_attribute(&next, place, at);
    } else if (place->kind != TFH_DYNAMIC && !tfh_kind_is_primitive(place->kind)) {
        take_element(&next, place, step);
    }

    /* Where the schema allows any type, the configured value decides. */
    if (next.kind == TFH_DYNAMIC) {
        next.is_checked = false;
        next.kind = value != NULL ? value->kind : TFH_DYNAMIC;
        next.type = value != NULL ? value->type : NULL;
    }
    next.is_secret |= value != NULL && (value->marks & TFH_SECRET) != 0;
    return next;
}

struct tfh_place tfh_place_enter(const struct tfh_place *place, const struct tfh_step *step)
{
    size_t at = place->value != NULL ? tfh_step_find(step, place->value) : TFH_NOT_FOUND;
    return descend(place, step, at != TFH_NOT_FOUND ? place->value->items[at] : NULL,
                   TFH_NOT_FOUND);
}

struct tfh_place tfh_place_within(const struct tfh_place *place, struct tfh_step step)
{
    bool is_keyed = place->value != NULL && tfh_is_present(place->value) &&
                    tfh_kind_is_keyed(place->value->kind) && tfh_step_has_text(&step);
    struct tfh_place next = descend(
        place, &step, is_keyed ? tfh_value_get(place->value, step.text) : NULL, TFH_NOT_FOUND);
    next.is_unset = is_keyed && (next.value == NULL || tfh_is_null(next.value));
    return next;
}

struct tfh_place tfh_place_item(const struct tfh_place *place, size_t position,
                                struct tfh_step *step)
{
    const struct tfh_value *value = place->value;
    if (value->kind == TFH_OBJECT)
        *step = tfh_name_step(value->keys[position]);
    else if (value->kind == TFH_MAP)
        *step = tfh_key_step(value->keys[position]);
    else if (value->kind == TFH_SET)
        *step = (struct tfh_step){.kind = TFH_STEP_EVERY};
    else
        *step = tfh_index_step(position);
    bool has_same_names = value->kind == TFH_OBJECT && place->shape != NULL &&
                          value->keys == place->shape->type->names;
    return descend(place, step, value->items[position], has_same_names ? position : TFH_NOT_FOUND);
}

bool tfh_place_is_written(const struct tfh_place *place)
{
    const struct tfh_value *value = place->value;
    if (value == NULL || tfh_is_null(value))
        return false;
    return !place->is_block || tfh_is_unknown(value) || value->len > 0;
}

size_t tfh_place_capacity(const struct tfh_place *place)
{
    bool is_bounded = place->is_block && place->kind != TFH_OBJECT && place->member->max_items > 0;
    return is_bounded ? place->member->max_items : SIZE_MAX;
}

const char *tfh_place_describe(struct tfh_arena *arena, const struct tfh_place *place)
{
    if (place->kind == TFH_DYNAMIC)
        return "a value whose type is not known";
    if (place->kind == TFH_OBJECT)
        return place->is_block ? "one block" : "an object";
    if (place->kind == TFH_TUPLE)
        return "a list";
    if (place->shape == NULL)
        return tfh_format(arena, "a %s", tfh_type_name(arena, place->type)).ptr;

    const char *holder = place->kind == TFH_LIST ? "list" : place->kind == TFH_SET ? "set" : "map";
    size_t capacity = tfh_place_capacity(place);
    if (capacity == SIZE_MAX)
        return tfh_format(arena, "a %s of %s", holder, place->is_block ? "blocks" : "objects").ptr;
    return tfh_format(arena, "a %s of at most %zu block%s", holder, capacity, tfh_plural(capacity))
        .ptr;
}
