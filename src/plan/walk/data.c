/* data.c - data sources and ephemeral resources, which only a provider could really read.
 *
 * A read that Terraform would put off to apply is planned as it does.  Any other is worked out if
 * it needs no cloud, or taken from state if that has a result for the same arguments, or is unsure.
 */
#include "plan/walk/walk.h"

#include "changes/parts.h"
#include "plan/offline/offline.h"
#include "plan/symbolic/symbolic_walk.h"

static const struct tfh_value *open_object(struct tfh_arena *arena, const struct tfh_shape *shape,
                                           const struct tfh_value *object, unsigned marks);

static const struct tfh_value *open_member(struct tfh_arena *arena, const struct tfh_member *member,
                                           const struct tfh_value *value, unsigned marks)
{
    /* A real read may also fill in defaults, and blocks that are not written. */
    bool is_unset = tfh_is_null(value) ||
                    (member->form == TFH_FORM_BLOCK && tfh_is_present(value) && value->len == 0);
    if (is_unset && (member->flags & TFH_MEMBER_COMPUTED || marks & TFH_UNSURE))
        return tfh_marked(arena, tfh_unknown(arena, member->type), marks);
    if (member->shape == NULL || member->form == TFH_FORM_ATTRIBUTE || !tfh_is_present(value))
        return value;
    if (member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP)
        return open_object(arena, member->shape, value, marks);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
    for (size_t i = 0; i < value->len; i++)
        items[i] = open_object(arena, member->shape, value->items[i], marks);
    return tfh_with_items(arena, value, items);
}

static const struct tfh_value *open_object(struct tfh_arena *arena, const struct tfh_shape *shape,
                                           const struct tfh_value *object, unsigned marks)
{
    if (!tfh_is_present(object) || object->len != shape->len)
        return object;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, shape->len);
    for (size_t i = 0; i < shape->len; i++)
        items[i] = open_member(arena, &shape->items[i], object->items[i], marks);
    return tfh_with_items(arena, object, items);
}

const struct tfh_value *tfh_unread_object(struct tfh_arena *arena,
                                          const struct tfh_resource_schema *schema,
                                          const struct tfh_value *configured, unsigned marks)
{
    if (schema == NULL)
        return tfh_marked(arena, &tfh_unknown_value, marks | TFH_UNSURE_DATA);
    return tfh_shape_mark_sensitive(arena, schema->shape,
                                    open_object(arena, schema->shape, configured, marks));
}

/* Whether a part of `value` is unknown to Terraform too. */
static bool waits_for_apply(const struct tfh_value *value)
{
    if (!tfh_holds_unknown(value) || value->marks & TFH_UNSURE)
        return false;
    for (size_t i = 0; i < value->len; i++)
        if (waits_for_apply(value->items[i]))
            return true;
    return tfh_is_unknown(value);
}

static enum tfh_answer waits_for_change(const struct tfh_instance_group *group)
{
    enum tfh_answer waits = group->task->resource->waits;
    TFH_EACH (decl, group->task->resource->waits_beside)
        waits = tfh_either(waits, group->module->slots[(*decl)->index].group->changes);
    return waits;
}

static const struct tfh_value *with_marks(struct tfh_arena *arena,
                                          const struct tfh_resource_schema *schema,
                                          const struct tfh_value *configured,
                                          const struct tfh_value *recorded)
{
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, recorded->len);
    for (size_t i = 0; i < recorded->len; i++) {
        const struct tfh_value *written = tfh_value_get(configured, recorded->keys[i]);
        items[i] = recorded->items[i];
        if (written == NULL || !(written->deep & TFH_SENSITIVE))
            continue;
        items[i] = tfh_value_same(written, items[i]) ? written
                                                     : tfh_marked(arena, items[i], TFH_SENSITIVE);
    }
    recorded = tfh_with_items(arena, recorded, items);
    return schema != NULL ? tfh_shape_mark_sensitive(arena, schema->shape, recorded) : recorded;
}

/* The state's result for the same arguments.  NULL if it has none, and then `*doubt` says why. */
static const struct tfh_value *recall(const struct tfh_walk *walk, struct tfh_eval *eval,
                                      struct tfh_instance *instance,
                                      const struct tfh_value *configured, struct tfh_str *doubt)
{
    const struct tfh_resource_schema *schema = instance->group->schema;
    *doubt = TFH_STR("The state has no result for it, and only its provider can read one.");
    if (instance->prior == NULL || instance->prior->object->attributes.end == 0)
        return NULL;
    *doubt = TFH_STR("A newer release of its provider wrote its result to the state.");
    if (schema != NULL && instance->prior->object->schema_version > schema->version)
        return NULL;
    *doubt = TFH_STR("Its arguments differ from those in the state, so the recorded result is "
                     "stale. Terraform reads it again.");
    bool misfits;
    const struct tfh_value *recorded = tfh_state_decode(
        eval->arena, eval->diags, walk->request->state, instance->prior->object, schema, &misfits);
    instance->recorded = recorded;
    return recorded != NULL && tfh_result_answers(eval->arena, schema, configured, recorded)
               ? recorded
               : NULL;
}

/* The result of a data source that needs no cloud, or NULL.  The one in the state, `recorded`, is
 * taken if it agrees with ours, since it also has what only the provider knows. */
static const struct tfh_value *work_out(struct tfh_frame *frame,
                                        const struct tfh_instance_group *group,
                                        const struct tfh_value *configured,
                                        const struct tfh_value *recorded)
{
    if (!tfh_offline_knows(group->schema))
        return NULL;
    struct tfh_offline_request request = {
        &frame->scope.unit->providers[group->resource->requirement], group->schema, configured,
        tfh_walk_provider(frame, group)};
    const struct tfh_value *result = tfh_offline_read(&frame->eval, &request);
    if (result == NULL || recorded == NULL)
        return result;
    /* With the same arguments, trust the state: the user's own release wrote it. */
    bool only_arguments =
        tfh_offline_is_pure(group->schema) && request.choice->fit != TFH_FIT_EXACT;
    return tfh_results_agree(frame->eval.arena, group->schema->shape, result, recorded,
                             only_arguments)
               ? recorded
               : result;
}

/* Sets the instance's value to what Terraform would read now, or returns why that is not known. */
static struct tfh_str read_now(const struct tfh_walk *walk, struct tfh_frame *frame,
                               struct tfh_instance *instance, const struct tfh_value *configured)
{
    struct tfh_arena *arena = frame->eval.arena;
    const struct tfh_instance_group *group = instance->group;
    if (tfh_holds_unknown(configured))
        return tfh_format(arena, "Its arguments depend on %s.", tfh_unsure_cause(configured->deep));
    if (waits_for_change(group) == TFH_MAYBE)
        return TFH_STR("It is read at apply if what it depends on changes, which is unsure.");
    if (instance->strays.len > 0)
        return TFH_STR("Our schema has no place for one of its arguments, so a change to that "
                       "cannot be seen. See \"tfhush schema import\".");
    struct tfh_str doubt;
    const struct tfh_value *recorded = recall(walk, &frame->eval, instance, configured, &doubt);
    const struct tfh_value *result = work_out(frame, group, configured, recorded);
    if (result == NULL && recorded == NULL)
        return doubt;
    instance->is_from_state = result == NULL;
    instance->value =
        result != NULL ? tfh_shape_mark_sensitive(arena, group->schema->shape,
                                                  tfh_value_marked_like(arena, result, configured))
                       : with_marks(arena, group->schema, configured, recorded);
    return (struct tfh_str){0};
}

static void put_off(struct tfh_arena *arena, struct tfh_instance *instance,
                    const struct tfh_value *configured, const char *reason)
{
    const struct tfh_resource_schema *schema = instance->group->schema;
    const struct tfh_value *unread = tfh_unread_object(arena, schema, configured, 0);
    instance->change.action = TFH_ACTION_READ;
    instance->change.reason = tfh_str_of(reason);
    instance->change.after = schema != NULL ? unread : configured;
    instance->is_listed = true;
    if (instance->value == NULL)
        instance->value = schema != NULL ? unread : &tfh_unknown_value;
}

void tfh_data_plan(const struct tfh_walk *walk, struct tfh_frame *frame,
                   struct tfh_instance *instance, const struct tfh_value *configured)
{
    struct tfh_arena *arena = frame->eval.arena;
    const struct tfh_instance_group *group = instance->group;
    if (instance->symbolic != NULL) {
        tfh_reading_plan(walk, frame, instance, waits_for_change(group));
    } else if (group->resource->mode == TFH_MODE_EPHEMERAL) {
        instance->value =
            tfh_marked(arena, tfh_unread_object(arena, group->schema, configured, TFH_UNSURE_DATA),
                       TFH_EPHEMERAL);
    } else if (waits_for_apply(configured)) {
        put_off(arena, instance, configured, "read_because_config_unknown");
    } else if (waits_for_change(group) == TFH_YES) {
        put_off(arena, instance, configured, "read_because_dependency_pending");
    } else {
        struct tfh_str doubt = read_now(walk, frame, instance, configured);
        if (doubt.len > 0)
            instance->value = tfh_unread_object(arena, group->schema, configured, TFH_UNSURE_DATA);
        if (group->resource->check != NULL) {
            put_off(arena, instance, configured, "read_because_check_nested");
        } else if (doubt.len > 0) {
            tfh_change_add_unsure(arena, &instance->change, doubt);
            instance->is_listed = true;
        }
    }
}
