/* orphans.c - plan the objects of the state that have no instance in the configuration. */
#include "plan/symbolic/symbolic_walk.h"

static void note_removal(struct tfh_walk *walk, const struct tfh_site *site,
                         const struct tfh_removed *removed)
{
    struct tfh_eval eval = {.arena = walk->arena, .diags = walk->diags};
    struct tfh_address from;
    bool destroys = removed->says_destroy ? removed->destroy : !site->unit->is_opentofu;
    if (destroys || !tfh_address_evaluate(&eval, &removed->from, &from))
        return;
    tfh_table_add(walk->arena, &walk->forgotten, tfh_address_at_site(walk->arena, site, from),
                  removed);
}

void tfh_walk_prepare_orphans(struct tfh_walk *walk)
{
    TFH_EACH (site, walk->order->sites) {
        const struct tfh_unit *unit = (*site)->unit;
        TFH_EACH (removed, unit->module->removed)
            note_removal(walk, *site, removed);
        for (size_t i = 0; i < unit->module->requirements.len; i++)
            tfh_table_add(walk->arena, &walk->providers,
                          unit->module->requirements.items[i].provider_source, &unit->providers[i]);
    }
}

static const struct tfh_resource_schema *recorded_schema(struct tfh_walk *walk,
                                                         const struct tfh_state_resource *recorded)
{
    struct tfh_str source = tfh_provider_source(walk->arena, recorded->provider);
    if (source.len == 0)
        return NULL;
    const struct tfh_provider_choice *choice = tfh_table_get(&walk->providers, source);
    if (choice == NULL) {
        struct tfh_provider_choice chosen =
            tfh_catalog_choose(walk->request->root->catalog, walk->arena, walk->diags,
                               (struct tfh_provider_need){.source = source});
        choice = tfh_copy(walk->arena, &chosen, sizeof chosen);
        tfh_table_add(walk->arena, &walk->providers, source, choice);
    }
    const struct tfh_address_part *part = tfh_address_last(recorded->address);
    return choice->provider != NULL ? tfh_provider_schema(choice->provider, part->mode, part->type)
                                    : NULL;
}

/* Why the objects cannot be planned offline, or empty.  Those of a module that is not installed
 * never are, even if its instance is gone: it may have a moved block or prevent_destroy. */
static struct tfh_str why_out_of_sight(struct tfh_walk *walk,
                                       const struct tfh_resource_state *resource_state)
{
    const struct tfh_instance_group *last = NULL;
    struct tfh_address module =
        tfh_address_slice(resource_state->address, 0, resource_state->address.len - 1);
    if (module.len == 0)
        return (struct tfh_str){0};
    enum tfh_finding finding = tfh_walk_find(walk->root, module, false, &last);
    if (last == NULL)
        return (struct tfh_str){0};
    const struct tfh_module_call *call = (const struct tfh_module_call *)last->task->decl;
    if (finding == TFH_IS_ABSENT && last->task->site->children[call->index] == NULL)
        return tfh_format(walk->arena,
                          "%s no longer has this instance, so the object is likely to be "
                          "destroyed, but the module is not installed.",
                          last->text.ptr);
    return last->unsure;
}

struct tfh_instance_group *tfh_group_of_orphans(struct tfh_walk *walk,
                                                struct tfh_resource_state *resource_state,
                                                struct tfh_task_notes *task)
{
    const struct tfh_state_resource *recorded = resource_state->objects.items[0].recorded_in;
    struct tfh_instance_group *group = TFH_NEW(walk->arena, struct tfh_instance_group);
    resource_state->is_claimed = true;
    group->task = task;
    group->address = resource_state->address;
    group->text = tfh_address_format(walk->arena, resource_state->address, TFH_WITH_KEYS);
    if (tfh_walk_reaches(walk, resource_state))
        group->unsure = why_out_of_sight(walk, resource_state);
    group->resource_state = resource_state;
    group->provider_name = recorded->provider;
    if (task != NULL) {
        group->resource = tfh_as_resource(task->decl);
        group->schema = task->site->unit->schemas[task->decl->index];
    } else if (walk->request->baseline != NULL) {
        group->schema = resource_state->objects.items[0].object->planned->group->schema;
    } else if (group->unsure.len == 0) {
        group->schema = recorded_schema(walk, recorded);
    }
    return group;
}

static bool is_forgotten(const struct tfh_walk *walk, struct tfh_arena *arena,
                         const struct tfh_instance *instance)
{
    const struct tfh_instance_group *group = instance->group;
    if (group->resource != NULL)
        return group->resource->lifecycle.forgets;
    for (size_t len = 1; walk->forgotten.len > 0 && len <= group->address.len; len++) {
        struct tfh_address start = tfh_address_slice(group->address, 0, len);
        if (tfh_table_get(&walk->forgotten, tfh_address_format(arena, start, TFH_WITHOUT_KEYS)))
            return true;
    }
    return instance->prior->object->forgets;
}

static const char *deletion_reason(const struct tfh_instance *instance)
{
    const struct tfh_instance_group *group = instance->group;
    const struct tfh_value *key = instance->prior->key;
    enum tfh_expansion_kind kind = group->expansion.kind;
    if (instance->change.deposed.len > 0)
        return "";
    if (group->resource == NULL)
        return instance->prior->has_moved ? "delete_because_no_move_target"
                                          : "delete_because_no_resource_config";
    if (group->module == NULL)
        return "delete_because_no_module";
    if (key == NULL && kind == TFH_EXPAND_SINGLE)
        return "delete_because_enabled_false";
    if (key != NULL && key->kind == TFH_NUMBER && kind == TFH_EXPAND_COUNT)
        return "delete_because_count_index";
    if (key != NULL && key->kind == TFH_STRING && kind == TFH_EXPAND_EACH)
        return "delete_because_each_key";
    return "delete_because_wrong_repetition";
}

/* Only a schema says which attributes are secrets, so without one only the id may show. */
static const struct tfh_value *mark_all_but_id(struct tfh_arena *arena,
                                               const struct tfh_value *object)
{
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, object->len);
    for (size_t i = 0; i < object->len; i++) {
        bool may_show = tfh_str_is(object->keys[i], "id") || tfh_is_null(object->items[i]);
        items[i] = tfh_marked(arena, object->items[i], may_show ? 0 : TFH_SENSITIVE);
    }
    return tfh_with_items(arena, object, items);
}

const struct tfh_value *tfh_instance_recorded(const struct tfh_walk *walk,
                                              const struct tfh_eval *base,
                                              const struct tfh_instance *instance)
{
    const struct tfh_resource_schema *schema = instance->group->schema;
    const struct tfh_state_object *object = instance->prior->object;
    bool misfits;
    const struct tfh_value *value =
        object->attributes.end > 0
            ? tfh_state_decode(base->arena, base->diags, walk->request->state, object, schema,
                               &misfits)
            : NULL;
    if (object->planned != NULL)
        value = tfh_baseline_object(base, instance);
    if (value == NULL)
        return tfh_object(base->arena, NULL, NULL, 0);
    return schema != NULL ? tfh_shape_mark_sensitive(base->arena, schema->shape, value)
                          : mark_all_but_id(base->arena, value);
}

void tfh_orphan_plan(const struct tfh_walk *walk, const struct tfh_eval *base,
                     struct tfh_instance *instance)
{
    const struct tfh_instance_group *group = instance->group;
    struct tfh_change *change = &instance->change;
    if (change->mode != TFH_MODE_MANAGED)
        return;
    instance->is_listed = true;
    if (group->unsure.len > 0) {
        tfh_change_add_unsure(base->arena, change, group->unsure);
        return;
    }
    change->action =
        is_forgotten(walk, base->arena, instance) ? TFH_ACTION_FORGET : TFH_ACTION_DELETE;
    change->reason = tfh_str_of(deletion_reason(instance));
    change->before = tfh_instance_recorded(walk, base, instance);
    tfh_change_check_protection(walk, base->diags, instance);
}
