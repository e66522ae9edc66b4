/* doubt.c - what references see of an object whose own plan is unsure.
 *
 * The object is planned again as if every doubt came true.  What is the same in both plans stays
 * known, and the rest is unsure.
 */
#include "plan/walk/walk.h"

#include "changes/parts.h"

static bool has_same_parts(const struct tfh_value *value, const struct tfh_value *other,
                           bool is_typed)
{
    if (tfh_has_elements(value) && tfh_has_elements(other))
        return value->kind != TFH_SET && value->len == other->len;
    if (!tfh_has_keys(value) || !tfh_has_keys(other))
        return false;
    for (size_t i = 0; i < other->len; i++)
        if (tfh_value_get(value, other->keys[i]) == NULL && !tfh_is_null(other->items[i]))
            return false;
    return !is_typed || value->len == other->len;
}

const struct tfh_value *tfh_common_ground(struct tfh_arena *arena, const struct tfh_value *value,
                                          const struct tfh_value *other, bool is_typed)
{
    if (value == other || tfh_is_unknown(value) || (other != NULL && tfh_value_same(value, other)))
        return value;
    if (other == NULL || !has_same_parts(value, other, is_typed))
        return tfh_marked(
            arena, is_typed ? tfh_unknown(arena, tfh_type_of(arena, value)) : &tfh_unknown_value,
            TFH_UNSURE_RESOURCE | (value->deep & TFH_SECRET));
    struct tfh_edited common = {value};
    for (size_t i = 0; i < value->len; i++) {
        const struct tfh_value *twin =
            tfh_has_keys(value) ? tfh_value_get(other, value->keys[i]) : other->items[i];
        tfh_edit_item(arena, &common, i, tfh_common_ground(arena, value->items[i], twin, is_typed));
    }
    return tfh_edited_value(arena, common);
}

/* `value`, unknown at the end of `path`, or from where the path cannot be followed. */
static const struct tfh_value *unknown_at(struct tfh_arena *arena, const struct tfh_value *value,
                                          struct tfh_path path, size_t step)
{
    size_t index = step < path.len ? tfh_step_find(&path.items[step], value) : TFH_NOT_FOUND;
    if (index == TFH_NOT_FOUND)
        return tfh_unknown(arena, tfh_type_of(arena, value));
    struct tfh_edited edited = {value};
    tfh_edit_item(arena, &edited, index, unknown_at(arena, value->items[index], path, step + 1));
    return tfh_edited_value(arena, edited);
}

/* The configuration with every doubted argument edited.  NULL if a doubt names no argument. */
static const struct tfh_value *with_doubts_edited(struct tfh_arena *arena,
                                                  const struct tfh_object_request *request,
                                                  struct tfh_unsures doubts)
{
    const struct tfh_value *config = request->configured;
    if (request->schema == NULL)
        return NULL;
    TFH_EACH (doubt, doubts) {
        const struct tfh_member *member =
            doubt->path.len > 0
                ? tfh_shape_member(request->schema->shape, doubt->path.items[0].text)
                : NULL;
        if (member == NULL)
            return NULL;
        if (tfh_member_is_settable(member))
            config = unknown_at(arena, config, doubt->path, 0);
    }
    return tfh_unmarked_deep(arena, config, TFH_UNSURE);
}

void tfh_instance_extend_doubt(struct tfh_arena *arena, struct tfh_instance *instance,
                               const struct tfh_object_request *request)
{
    const struct tfh_change *change = &instance->change;
    if (change->unsure.len == 0 && !change->may_replace)
        return;
    struct tfh_object_request worst = *request;
    worst.configured =
        change->may_replace ? NULL : with_doubts_edited(arena, request, change->unsure);
    struct tfh_change outcome = {0};
    if (worst.configured != NULL)
        tfh_plan_object(arena, &worst, &outcome);
    if (worst.configured == NULL || outcome.may_replace) {
        worst.configured = worst.configured != NULL ? worst.configured : request->configured;
        worst.must_replace = true;
        tfh_plan_object(arena, &worst, &outcome);
    }
    instance->value =
        tfh_common_ground(arena, instance->value, outcome.after, request->schema != NULL);
}
