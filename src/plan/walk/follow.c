/* follow.c - walk a configuration beside a plan that Terraform made of it.
 *
 * That plan has every value but one kind: what a block would have set, had it not ignored it.
 */
#include "plan/walk/walk.h"

#include "changes/json/plan_json.h"
#include "changes/parts.h"
#include "config/body.h"
#include "value/convert.h"

static void index_changes(struct tfh_walk *walk, struct tfh_changes changes)
{
    TFH_EACH_CHANGE (change, changes)
        if (change->deposed.len == 0)
            tfh_table_add(walk->arena, &walk->followed, change->address, change);
}

void tfh_walk_prepare_following(struct tfh_walk *walk)
{
    const struct tfh_order *order = walk->order;
    bool needs_data = false;
    for (size_t i = 0; i < order->tasks.len; i++)
        walk->tasks[i].has_failed = !walk->request->wanted[i];
    for (size_t i = order->tasks.len; i-- > 0;) {
        const struct tfh_task_notes *task = &walk->tasks[order->sequence[i]];
        const struct tfh_resource *resource = tfh_as_resource(task->decl);
        if (task->has_failed)
            continue;
        needs_data |= resource != NULL && resource->mode == TFH_MODE_DATA;
        TFH_EACH (needed, order->needs[order->sequence[i]])
            walk->tasks[*needed].has_failed = false;
    }
    index_changes(walk, walk->request->followed->resources);
    if (needs_data)
        index_changes(walk, tfh_plan_json_data(walk->arena, walk->request->followed));
}

/* The plan may come from another release of the provider than our schema. */
static const struct tfh_value *fitted(struct tfh_arena *arena, const struct tfh_value *value,
                                      const struct tfh_type *type)
{
    if (value == NULL)
        return tfh_null(arena, type);
    if (type->kind == TFH_DYNAMIC)
        return value;
    bool is_keyed = tfh_kind_is_keyed(type->kind);
    if (type->kind == TFH_TUPLE ||
        !(is_keyed ? tfh_has_keys(value)
                   : tfh_kind_is_sequence(type->kind) && tfh_has_elements(value))) {
        value = tfh_convert(arena, value, type, NULL);
        return value != NULL ? value : tfh_null(arena, type);
    }
    bool is_object = type->kind == TFH_OBJECT;
    size_t len = is_object ? type->len : value->len;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        items[i] = is_object ? fitted(arena, tfh_value_get(value, type->names[i]), type->members[i])
                             : fitted(arena, value->items[i], type->element);
    return tfh_marked(arena,
                      tfh_container(arena, type,
                                    is_object  ? type->names
                                    : is_keyed ? value->keys
                                               : NULL,
                                    items, len),
                      value->marks);
}

/* JSON does not tell a map from an object, so an attribute of any type takes the configured one's.
 */
static const struct tfh_value *typed_like(struct tfh_arena *arena, const struct tfh_shape *shape,
                                          const struct tfh_value *object,
                                          const struct tfh_value *configured)
{
    struct tfh_edited edited = {object};
    for (size_t i = 0; tfh_has_keys(configured) && i < shape->len; i++) {
        const struct tfh_value *item = object->items[i];
        if (shape->items[i].type->kind != TFH_DYNAMIC || !tfh_is_container(item))
            continue;
        const struct tfh_value *typed =
            tfh_convert(arena, item, tfh_type_of(arena, configured->items[i]), NULL);
        if (typed != NULL && tfh_value_same(typed, item))
            tfh_edit_item(arena, &edited, i, typed);
    }
    return tfh_edited_value(arena, edited);
}

void tfh_instance_follow(const struct tfh_walk *walk, struct tfh_frame *frame,
                         struct tfh_instance *instance)
{
    struct tfh_arena *arena = frame->eval.arena;
    const struct tfh_instance_group *group = instance->group;
    const struct tfh_resource_schema *schema = group->schema;
    struct tfh_change *change = &instance->change;
    const struct tfh_change *stored = tfh_table_get(&walk->followed, change->address);
    if (stored == NULL) {
        instance->value = tfh_marked(arena, &tfh_unknown_value, TFH_UNSURE_DATA);
        return;
    }
    struct tfh_change real = *stored;
    tfh_change_decode(arena, &real);
    change->action = real.action;
    change->marking = real.marking;
    change->before = real.before;
    change->after = instance->value = real.after;

    const struct tfh_value *configured = NULL;
    if (walk->request->wanted[group->task - walk->tasks]) {
        size_t first = frame->eval.diags->len;
        configured = tfh_body_evaluate(&frame->eval, frame->scope.unit, &group->resource->decl,
                                       &instance->strays);
        if (tfh_diags_failed(frame->eval.diags, first))
            return;
        change->configured = configured;
        instance->is_listed = true;
    }
    if (configured != NULL && real.mode == TFH_MODE_MANAGED && tfh_action_keeps(real.action) &&
        tfh_has_keys(real.before)) {
        struct tfh_object_request request = {group->resource, schema, configured,
                                             tfh_walk_provider(walk, frame, group), real.before};
        if (schema != NULL)
            request.prior = typed_like(arena, schema->shape,
                                       fitted(arena, real.before, schema->shape->type), configured);
        tfh_plan_object(arena, &request, change);
    }
    tfh_instance_mark(walk, arena, instance, configured);
}
