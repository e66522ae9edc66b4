/* parts.c - walk, reach and exchange the parts of a value. */
#include "changes/parts.h"

#include "value/value_json.h"

struct tfh_str tfh_zip_key(const struct tfh_zip *zip)
{
    return zip->after != NULL ? zip->right->keys[zip->next_right - 1]
                              : zip->left->keys[zip->next_left - 1];
}

struct tfh_step tfh_zip_step(const struct tfh_zip *zip)
{
    return zip->after != NULL ? tfh_step_to(zip->right, zip->next_right - 1)
                              : tfh_step_to(zip->left, zip->next_left - 1);
}

struct tfh_step tfh_step_to(const struct tfh_value *container, size_t index)
{
    if (container->kind == TFH_SET)
        return (struct tfh_step){.kind = TFH_STEP_EVERY};
    if (!tfh_kind_is_keyed(container->kind))
        return (struct tfh_step){.kind = TFH_STEP_INDEX, .index = index};
    struct tfh_str key = container->keys[index];
    bool is_name = container->kind == TFH_OBJECT && tfh_is_identifier(key);
    return (struct tfh_step){.kind = is_name ? TFH_STEP_NAME : TFH_STEP_KEY, .text = key};
}

static size_t position_of(const struct tfh_value *container, const struct tfh_step *step)
{
    if (tfh_step_has_text(step) && tfh_has_keys(container))
        return tfh_str_search(container->keys, container->len, step->text);
    if (step->kind == TFH_STEP_INDEX && tfh_has_elements(container) && container->kind != TFH_SET &&
        step->index < container->len)
        return step->index;
    return TFH_NOT_FOUND;
}

const struct tfh_value *tfh_value_step(const struct tfh_value *container,
                                       const struct tfh_step *step)
{
    size_t at = position_of(container, step);
    return at != TFH_NOT_FOUND ? container->items[at] : NULL;
}

const struct tfh_value *tfh_value_at(struct tfh_arena *arena, const struct tfh_value *value,
                                     struct tfh_path path)
{
    unsigned marks = 0;
    for (size_t i = 0; i < path.len && value != NULL; i++) {
        marks |= value->marks;
        value = tfh_value_step(value, &path.items[i]);
    }
    return value != NULL ? tfh_marked(arena, value, marks) : NULL;
}

const struct tfh_value *tfh_value_refill(struct tfh_arena *arena, const struct tfh_value *like,
                                         const struct tfh_str *keys,
                                         const struct tfh_value *const *items, size_t len)
{
    const struct tfh_value *plain = tfh_kind_is_keyed(like->kind)
                                        ? tfh_object(arena, keys, items, len)
                                        : tfh_tuple(arena, items, len);
    /* Only an empty one is shared. */
    struct tfh_value *value =
        len > 0 ? (struct tfh_value *)plain : tfh_copy(arena, plain, sizeof *plain);
    if (like->kind != plain->kind) {
        value->kind = like->kind;
        value->type = like->type;
    }
    value->marks = like->marks;
    value->deep |= like->marks;
    return value;
}

const struct tfh_value *tfh_edited_value(struct tfh_arena *arena, struct tfh_edited edited)
{
    const struct tfh_value *container = edited.container;
    if (edited.items == NULL)
        return container;
    return tfh_value_refill(arena, container, container->keys, edited.items, container->len);
}

const struct tfh_value *tfh_value_marked_like(struct tfh_arena *arena,
                                              const struct tfh_value *value,
                                              const struct tfh_value *other)
{
    if (value == NULL || other == NULL || value == other || !(other->deep & TFH_SECRET))
        return value;
    bool is_keyed = tfh_has_keys(value) && tfh_has_keys(other);
    bool is_sequence = tfh_has_elements(value) && tfh_has_elements(other);
    if (!is_keyed && !is_sequence)
        return tfh_marked(arena, value,
                          (tfh_is_present(value) ? other->deep : other->marks) & TFH_SECRET);

    struct tfh_edited edited = {value};
    for (struct tfh_zip zip = {value, other}; tfh_zip_next(&zip);)
        if (zip.before != NULL)
            tfh_edit_item(arena, &edited, zip.next_left - 1,
                          tfh_value_marked_like(arena, zip.before, zip.after));
    return tfh_marked(arena, tfh_edited_value(arena, edited), other->marks & TFH_SECRET);
}

const struct tfh_value *tfh_value_open_text(struct tfh_arena *arena, const struct tfh_value *value)
{
    if (value == NULL || !tfh_is_present(value) || value->kind != TFH_STRING)
        return NULL;
    struct tfh_str text = tfh_str_trim(tfh_text(value));
    if (text.len < 2 || (text.ptr[0] != '{' && text.ptr[0] != '['))
        return NULL;
    return tfh_value_from_json_text(arena, text);
}
