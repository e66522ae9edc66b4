/* suspected.c - put on an object the marks that only masking acts on. */
#include "changes/suspected.h"

#include "changes/ignored.h"
#include "changes/parts.h"

static size_t index_of(const struct tfh_value *value, const struct tfh_step *step)
{
    if (tfh_has_keys(value) && tfh_step_has_text(step))
        return tfh_str_search(value->keys, value->len, step->text);
    return step->kind == TFH_STEP_INDEX ? step->index : TFH_NOT_FOUND;
}

/* The paths go together, so that a container is copied once however many lead into it. */
const struct tfh_value *tfh_value_marked_at(struct tfh_arena *arena, const struct tfh_value *value,
                                            struct tfh_paths paths, unsigned marks)
{
    if (paths.len == 0)
        return value;
    if (!tfh_is_container(value) || value->kind == TFH_SET)
        return tfh_marked(arena, value, marks);
    struct tfh_paths *by_item = TFH_ZEROS(arena, struct tfh_paths, value->len);
    bool ends_here = false;
    TFH_EACH (path, paths) {
        size_t index = path->len > 0 ? index_of(value, path->items) : TFH_NOT_FOUND;
        ends_here |= path->len == 0;
        if (index < value->len)
            TFH_PUSH(arena, &by_item[index], (struct tfh_path){path->items + 1, path->len - 1});
    }
    struct tfh_edited edited = {value};
    for (size_t i = 0; i < value->len; i++)
        tfh_edit_item(arena, &edited, i,
                      tfh_value_marked_at(arena, value->items[i], by_item[i], marks));
    return tfh_marked(arena, tfh_edited_value(arena, edited), ends_here ? marks : 0);
}

bool tfh_may_be_echo(const struct tfh_member *member, const struct tfh_value *value)
{
    return member != NULL && member->flags & TFH_MEMBER_COMPUTED && tfh_is_present(value) &&
           !tfh_str_is(member->name, "id") && (value->len > 0 || member->type->kind == TFH_DYNAMIC);
}

/* Where `source` is sensitive, `value` becomes suspected, if `counts_sensitive`. */
static const struct tfh_value *suspected_like(struct tfh_arena *arena,
                                              const struct tfh_value *value,
                                              const struct tfh_value *source, bool counts_sensitive)
{
    unsigned counted = TFH_SUSPECTED_SECRET | (counts_sensitive ? TFH_SENSITIVE : 0);
    if (source == NULL || !(source->deep & counted) || tfh_is_null(value))
        return value;
    bool are_alike = (tfh_has_keys(value) && tfh_has_keys(source)) ||
                     (tfh_has_elements(value) && tfh_has_elements(source) &&
                      value->kind != TFH_SET && value->len == source->len);
    struct tfh_edited edited = {value};
    for (struct tfh_zip zip = {value, source}; are_alike && tfh_zip_next(&zip);)
        if (zip.before != NULL)
            tfh_edit_item(arena, &edited, zip.next_left - 1,
                          suspected_like(arena, zip.before, zip.after, counts_sensitive));
    unsigned marks = (are_alike ? source->marks : source->deep) & counted;
    return tfh_marked(arena, tfh_edited_value(arena, edited),
                      marks & TFH_SENSITIVE ? TFH_MAY_BE_SECRET : marks);
}

/* The argument that attribute `index` repeats, as tags_all does tags; else NULL. */
static const struct tfh_value *source_of(const struct tfh_shape *shape,
                                         const struct tfh_value *object, size_t index)
{
    const struct tfh_value *value = object->items[index];
    if (!tfh_may_be_echo(tfh_shape_member(shape, object->keys[index]), value))
        return NULL;
    struct tfh_str mirrored = tfh_shape_mirrored(shape, object->keys[index]);
    if (mirrored.len > 0)
        return tfh_value_get(object, mirrored);
    for (size_t i = 0; i < object->len; i++)
        if (i != index && object->items[i]->deep & TFH_SECRET &&
            tfh_value_same(object->items[i], value))
            return object->items[i];
    return NULL;
}

static const struct tfh_value *mark_echoes(struct tfh_arena *arena,
                                           const struct tfh_resource_schema *schema,
                                           const struct tfh_value *object, bool counts_sensitive)
{
    struct tfh_edited edited = {object};
    if (schema == NULL || !tfh_has_keys(object) ||
        !(object->deep & (counts_sensitive ? TFH_SECRET : TFH_SUSPECTED_SECRET)))
        return object;
    for (size_t i = 0; i < object->len; i++)
        if (!(object->items[i]->marks & TFH_SECRET) && tfh_is_present(object->items[i]))
            tfh_edit_item(arena, &edited, i,
                          suspected_like(arena, object->items[i],
                                         source_of(schema->shape, object, i), counts_sensitive));
    return tfh_edited_value(arena, edited);
}

/* A computed copy that will be recomputed.  What reads it still has the old value. */
static const struct tfh_value *mark_unknown_echoes(struct tfh_arena *arena,
                                                   const struct tfh_change *change,
                                                   const struct tfh_value *object)
{
    const struct tfh_value *before = change->before;
    if (change->schema == NULL || !tfh_has_keys(before) || !tfh_has_keys(object) ||
        !((before->deep | object->deep) & TFH_SECRET))
        return object;
    const struct tfh_shape *shape = change->schema->shape;
    struct tfh_edited edited = {object};
    for (size_t i = 0; i < object->len; i++) {
        const struct tfh_value *old = tfh_value_get(before, object->keys[i]);
        if (!tfh_is_unknown(object->items[i]) || old == NULL ||
            !tfh_may_be_echo(tfh_shape_member(shape, object->keys[i]), old))
            continue;
        struct tfh_str mirrored = tfh_shape_mirrored(shape, object->keys[i]);
        unsigned marks = 0;
        for (struct tfh_zip zip = {before, object}; tfh_zip_next(&zip);)
            if (zip.before != NULL && zip.after != NULL && zip.next_right - 1 != i &&
                (zip.before->deep | zip.after->deep) & TFH_SECRET &&
                (tfh_str_eq(tfh_zip_key(&zip), mirrored) || tfh_value_same(zip.before, old)))
                marks |= zip.before->deep | zip.after->deep;
        tfh_edit_item(arena, &edited, i,
                      tfh_marked(arena, object->items[i],
                                 (marks & TFH_SUSPECTED_SECRET) |
                                     (marks & TFH_SENSITIVE ? TFH_MAY_BE_SECRET : 0)));
    }
    return tfh_edited_value(arena, edited);
}

const struct tfh_value *tfh_object_suspected_like(struct tfh_arena *arena,
                                                  const struct tfh_resource_schema *schema,
                                                  const struct tfh_value *object,
                                                  const struct tfh_value *configured)
{
    return mark_echoes(arena, schema, suspected_like(arena, object, configured, false), false);
}

const struct tfh_value *tfh_object_for_references(struct tfh_arena *arena,
                                                  const struct tfh_change *change,
                                                  const struct tfh_value *object,
                                                  const struct tfh_value *configured)
{
    object = suspected_like(arena, object, configured, false);
    struct tfh_paths kept = tfh_reset_paths(arena, change, configured);
    TFH_EACH (entry, change->suppressed)
        if (entry->by == TFH_BY_IGNORE_CHANGES)
            TFH_PUSH(arena, &kept, entry->path);
    object = tfh_value_marked_at(arena, object, kept, TFH_KEPT);
    if (tfh_change_is_vetted(change))
        return mark_unknown_echoes(arena, change, mark_echoes(arena, change->schema, object, true));
    /* An unknown is no secret, but the old value of whatever reads it may be one. */
    if (!tfh_has_keys(object))
        return tfh_marked(arena, object, TFH_MAY_BE_SECRET);
    struct tfh_edited edited = {object};
    for (size_t i = 0; i < object->len; i++)
        if (!tfh_str_is(object->keys[i], "id"))
            tfh_edit_item(arena, &edited, i,
                          tfh_marked(arena, object->items[i], TFH_MAY_BE_SECRET));
    return tfh_edited_value(arena, edited);
}
