/* follow.c - walk a configuration beside a plan that Terraform made of it.
 *
 * That plan has every value but one kind: what a block would have set, had it not ignored it.
 */
#include "plan/walk/walk.h"

#include "changes/json/plan_json.h"
#include "changes/parts.h"
#include "config/body.h"
#include "config/entries/ignore_changes.h"
#include "value/convert.h"

/* Only those of `types`, since each address has to be fetched from far apart in the plan. */
static void index_changes(struct tfh_walk *walk, const struct tfh_table *types,
                          struct tfh_changes changes)
{
    struct tfh_str type = {0};
    bool is_picked = true;
    tfh_table_reserve(walk->arena, &walk->followed, walk->followed.len + changes.len);
    TFH_EACH_CHANGE (change, changes) {
        if (!tfh_str_eq(change->type, type)) {
            type = change->type;
            is_picked = type.len == 0 || tfh_table_get(types, type) != NULL;
        }
        bool is_current = !change->is_drift && change->deposed.len == 0;
        if (is_picked)
            tfh_table_add(walk->arena, is_current ? &walk->followed : &walk->twinned,
                          change->address, change);
    }
}

void tfh_walk_prepare_following(struct tfh_walk *walk)
{
    const struct tfh_order *order = walk->order;
    struct tfh_table types = {0};
    bool needs_data = false;
    for (size_t i = 0; i < order->tasks.len; i++)
        walk->tasks[i].has_failed = !walk->request->wanted[i];
    for (size_t i = order->tasks.len; i-- > 0;) {
        const struct tfh_task_notes *task = &walk->tasks[order->sequence[i]];
        if (task->has_failed)
            continue;
        const struct tfh_resource *resource = tfh_as_resource(task->decl);
        if (resource != NULL) {
            needs_data |= resource->mode == TFH_MODE_DATA;
            tfh_table_add(walk->arena, &types, resource->type, resource);
        }
        TFH_EACH (needed, order->needs[order->sequence[i]])
            walk->tasks[*needed].has_failed = false;
    }
    index_changes(walk, &types, walk->request->followed->resources);
    index_changes(walk, &types, walk->request->followed->drift);
    if (needs_data)
        index_changes(walk, &types, tfh_plan_json_data(walk->arena, walk->request->followed));
}

/* The plan may come from another release of the provider than our schema. */
static const struct tfh_value *fitted(struct tfh_arena *arena, const struct tfh_value *value,
                                      const struct tfh_type *type)
{
    if (value == NULL)
        return tfh_null(arena, type);
    if (type->kind == TFH_DYNAMIC || (value->type == type && tfh_kind_is_primitive(type->kind)))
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
    for (size_t i = 0; i < len; i++) {
        bool is_in_place = !is_object || value->keys == type->names;
        items[i] =
            fitted(arena, is_in_place ? value->items[i] : tfh_value_get(value, type->names[i]),
                   is_object ? type->members[i] : type->element);
    }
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

static bool may_suppress(const struct tfh_change *real)
{
    return real->mode == TFH_MODE_MANAGED && tfh_action_keeps(real->action) &&
           tfh_has_keys(real->before);
}

static struct tfh_object_request request_for(struct tfh_arena *arena,
                                             const struct tfh_instance_group *group,
                                             const struct tfh_value *configured,
                                             const struct tfh_value *prior)
{
    if (group->schema != NULL)
        prior = typed_like(arena, group->schema->shape, prior, configured);
    return (struct tfh_object_request){group->resource, group->schema, configured, .prior = prior};
}

/* `configured`, but with the arguments that `entries` name as they are in `before`. */
static const struct tfh_value *with_ignored(struct tfh_arena *arena, const struct tfh_shape *shape,
                                            const struct tfh_ignore_changes *entries,
                                            const struct tfh_value *configured,
                                            const struct tfh_value *before)
{
    struct tfh_edited edited = {configured};
    TFH_EACH (entry, *entries) {
        const struct tfh_member *member = entry->is_valid && entry->path.len > 0
                                              ? tfh_shape_member(shape, entry->path.items[0].text)
                                              : NULL;
        size_t index = member != NULL ? (size_t)(member - shape->items) : 0;
        if (member != NULL &&
            (edited.items == NULL || edited.items[index] == configured->items[index]))
            tfh_edit_item(arena, &edited, index,
                          fitted(arena, tfh_value_get(before, member->name), member->type));
    }
    return tfh_edited_value(arena, edited);
}

/* Mostly it does not, and the arguments that it names are enough to tell. */
static bool may_ignore_anything(struct tfh_arena *arena, const struct tfh_instance_group *group,
                                const struct tfh_value *before, const struct tfh_value *configured)
{
    const struct tfh_resource_schema *schema = group->schema;
    if (before == NULL)
        return false;
    if (schema == NULL || !tfh_has_keys(configured) || configured->len != schema->shape->len)
        return true;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct tfh_object_request request =
        request_for(arena, group, configured,
                    with_ignored(arena, schema->shape, &group->resource->lifecycle.ignore_changes,
                                 configured, before));
    bool ignores = tfh_object_may_ignore(arena, &request);
    tfh_arena_rewind(arena, mark);
    return ignores;
}

/* At least the arguments of the object that ignore_changes names; NULL if it can keep none. */
static const struct tfh_value *ignored_part(struct tfh_arena *arena,
                                            const struct tfh_instance *instance)
{
    const struct tfh_ignore_changes *entries = tfh_entries_of(&instance->group->resource->decl);
    if (entries == NULL || !tfh_action_keeps(instance->followed->action))
        return NULL;
    if (instance->value != NULL)
        return instance->change.before;
    struct tfh_change real = *instance->followed;
    tfh_change_decode_ignored(arena, &real, entries);
    return real.before;
}

/* Whether it is a no-op whose arguments matter only if it suppresses something.  A fault in them
 * would stop no other task either. */
static bool is_unseen(const struct tfh_walk *walk, const struct tfh_instance *instance)
{
    const struct tfh_task_notes *task = instance->group->task;
    return walk->request->use == TFH_USES_SUPPRESSED && !task->is_needed &&
           walk->tasks[walk->sites[task->site->index].gathering_task].has_failed &&
           instance->change.mode == TFH_MODE_MANAGED && !tfh_change_acts(instance->followed) &&
           tfh_table_get(&walk->twinned, instance->change.address) == NULL;
}

static bool surely_suppresses_nothing(struct tfh_frame *frame,
                                      const struct tfh_instance_group *group,
                                      const struct tfh_value *before)
{
    struct tfh_eval *eval = &frame->eval;
    if (before == NULL || group->schema == NULL ||
        tfh_ignore_depth(group->resource, TFH_STR("")) == 0)
        return before == NULL;
    struct tfh_checkpoint start = tfh_budget_checkpoint(eval);
    const struct tfh_value *ignored =
        tfh_body_evaluate_ignored(eval, frame->scope.unit, group->resource);
    bool is_sure = eval->diags->len == start.n_diags &&
                   !may_ignore_anything(eval->arena, group, before, ignored);
    eval->diags->len = start.n_diags;
    tfh_budget_give_back(eval, start);
    return is_sure;
}

static void take_values(struct tfh_arena *arena, struct tfh_instance *instance)
{
    struct tfh_change real = *instance->followed, *change = &instance->change;
    tfh_change_decode(arena, &real);
    change->before = real.before;
    change->after = instance->value = real.after;
}

/* Whether its arguments can add no mark, to its own values or to what references see. */
static bool is_spent(const struct tfh_change *change)
{
    return change->mode == TFH_MODE_MANAGED && !tfh_action_replaces(change->action) &&
           !(change->configured->deep & (TFH_SUSPECTED_SECRET | TFH_UNSURE));
}

void tfh_instance_follow(const struct tfh_walk *walk, struct tfh_frame *frame,
                         struct tfh_instance *instance)
{
    struct tfh_eval *eval = &frame->eval;
    struct tfh_arena *arena = eval->arena;
    const struct tfh_instance_group *group = instance->group;
    struct tfh_change *change = &instance->change;
    instance->followed = tfh_table_get(&walk->followed, change->address);
    if (instance->followed == NULL) {
        instance->value = tfh_marked(arena, &tfh_unknown_value, TFH_UNSURE_DATA);
        return;
    }
    tfh_change_prefetch(instance->followed);
    change->action = instance->followed->action;
    change->marking = instance->followed->marking;
    bool wants_all = walk->request->use < TFH_USES_MARKS;
    if (wants_all || group->task->is_needed || change->mode != TFH_MODE_MANAGED)
        take_values(arena, instance);
    if (!walk->request->wanted[group->task - walk->tasks]) {
        tfh_instance_mark(walk, arena, instance, NULL);
        return;
    }

    const struct tfh_value *before = instance->followed->stored->ignored =
        ignored_part(arena, instance);
    if (is_unseen(walk, instance) && surely_suppresses_nothing(frame, group, before))
        return;
    struct tfh_checkpoint start = tfh_budget_checkpoint(eval);
    const struct tfh_value *configured =
        tfh_body_evaluate(eval, frame->scope.unit, &group->resource->decl, &instance->strays);
    if (tfh_diags_failed(eval->diags, start.n_diags))
        return;
    change->configured = configured;
    instance->is_listed = true;
    if (wants_all || may_ignore_anything(arena, group, before, configured)) {
        if (instance->value == NULL)
            take_values(arena, instance);
        if (may_suppress(change)) {
            struct tfh_object_request request = request_for(
                arena, group, configured,
                group->schema != NULL ? fitted(arena, change->before, group->schema->shape->type)
                                      : change->before);
            request.provider = tfh_walk_provider(frame, group);
            tfh_plan_object(arena, &request, change);
        }
    } else {
        if (is_spent(change) && tfh_budget_give_back(eval, start)) {
            instance->strays = (struct tfh_paths){0};
            configured = change->configured = &tfh_null_value;
        }
        if (group->schema != NULL && may_suppress(change)) /* as planning would */
            change->before = tfh_shape_mark_sensitive(arena, group->schema->shape, change->before);
    }
    tfh_instance_mark(walk, arena, instance, configured);
}
