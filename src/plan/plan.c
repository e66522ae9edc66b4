/* plan.c - set a walk up, run it, and gather its change set. */
#include "plan/plan.h"

#include "base/limits.h"
#include "plan/link.h"
#include "plan/offline/offline.h"
#include "plan/symbolic/symbolic_walk.h"

static void note_replacements(struct tfh_walk *walk)
{
    TFH_EACH (text, walk->request->replace) {
        struct tfh_address address;
        if (!tfh_address_parse(walk->arena, *text, &address) ||
            tfh_address_last(address)->is_module ||
            tfh_address_last(address)->mode != TFH_MODE_MANAGED) {
            tfh_fail(walk->diags, "Invalid option",
                     "--replace takes the address of a managed resource instance, such as "
                     "'aws_instance.web[\"a\"]'. \"%.*s\" is none.",
                     TFH_ARG(*text));
            continue;
        }
        tfh_table_add(walk->arena, &walk->replaced,
                      tfh_address_format(walk->arena, address, TFH_WITH_KEYS), text);
    }
}

static void check_replacements(struct tfh_walk *walk)
{
    TFH_EACH (text, walk->request->replace) {
        struct tfh_address address;
        const struct tfh_instance_group *last = NULL;
        if (tfh_address_parse(walk->arena, *text, &address) &&
            tfh_walk_find(walk->root, address, false, &last) == TFH_IS_ABSENT)
            tfh_diag(walk->diags, TFH_WARNING, NULL, (struct tfh_span){0, 0}, "Nothing to replace",
                     "--replace names %.*s, but the configuration has no such instance.%s",
                     TFH_ARG(*text),
                     tfh_walk_find(walk->root, address, true, &last) == TFH_IS_DECLARED
                         ? " Name one of the resource's instances, by its key."
                         : "");
    }
}

/* Many module instances may be given one big value, which is then listed once. */
static void list_secret(const struct tfh_walk *walk, struct tfh_table *listed,
                        const struct tfh_value *value, struct tfh_change_set *changes)
{
    if (value == NULL || !(value->deep & TFH_SECRET) || !tfh_is_present(value))
        return;
    if (tfh_kind_is_primitive(value->kind) ||
        tfh_table_add(walk->arena, listed, TFH_KEY(value->items), value) == NULL)
        TFH_PUSH(walk->arena, &changes->secrets, value);
}

/* A result that is made from a secret has no mark, as in Terraform, but may hold it encoded. */
static void list_data_secrets(const struct tfh_walk *walk, struct tfh_table *listed,
                              const struct tfh_resource_schema *schema,
                              const struct tfh_value *object, struct tfh_change_set *changes)
{
    list_secret(walk, listed, object, changes);
    if (object == NULL || !(object->deep & TFH_SECRET) || !tfh_offline_knows(schema))
        return;
    for (size_t i = 0; i < object->len; i++) {
        const struct tfh_member *member = tfh_shape_member(schema->shape, object->keys[i]);
        if (member != NULL && !tfh_member_is_settable(member) && tfh_is_present(object->items[i]))
            TFH_PUSH(walk->arena, &changes->secrets,
                     tfh_marked(walk->arena, object->items[i], TFH_SENSITIVE));
    }
}

/* Lists the secrets of variables and data sources.  A managed object's are found in its change. */
static void list_secrets(const struct tfh_walk *walk, struct tfh_change_set *changes)
{
    struct tfh_table listed = {0};
    TFH_EACH (site, walk->order->sites)
        TFH_EACH (variable, (*site)->unit->module->variables)
            if ((*variable)->marks & TFH_SECRET)
                TFH_EACH (module, walk->sites[(*site)->index].instances)
                    list_secret(walk, &listed, (*module)->slots[(*variable)->decl.index].value,
                                changes);
    TFH_EACH (group, walk->groups)
        for (size_t i = 0; walk->targets.len > 0 && i < (*group)->n_instances; i++)
            if ((*group)->schema != NULL &&
                !(*group)->instances[i].is_listed) /* a listed one's stand in its change */
                list_secret(walk, &listed, (*group)->instances[i].value, changes);
    TFH_EACH (group, walk->groups)
        if (tfh_address_last((*group)->address)->mode == TFH_MODE_DATA)
            for (size_t i = 0; i < (*group)->n_instances; i++) {
                const struct tfh_instance *instance = &(*group)->instances[i];
                list_data_secrets(walk, &listed, (*group)->schema, instance->value, changes);
                list_data_secrets(walk, &listed, (*group)->schema, instance->recorded, changes);
            }
}

static int compare_groups(const void *a, const void *b)
{
    return tfh_address_compare((*(const struct tfh_instance_group *const *)a)->address,
                               (*(const struct tfh_instance_group *const *)b)->address);
}

static int compare_changes(const void *a, const void *b)
{
    const struct tfh_change *left = *(struct tfh_change *const *)a;
    const struct tfh_change *right = *(struct tfh_change *const *)b;
    int order = tfh_key_compare(left->index, right->index);
    return order != 0 ? order : tfh_str_cmp(left->deposed, right->deposed);
}

static void list_changes(struct tfh_walk *walk, struct tfh_plan *plan)
{
    size_t room = 0;
    TFH_EACH (group, walk->groups)
        room += (*group)->n_instances;
    struct tfh_changes *list = &plan->changes.resources;
    *list = (struct tfh_changes){TFH_ARRAY(walk->arena, struct tfh_change *, room), 0, room};
    struct tfh_change_origin *origins = TFH_ZEROS(walk->arena, struct tfh_change_origin, room);
    plan->origins = origins;

    TFH_SORT(walk->groups, compare_groups);
    TFH_EACH (entry, walk->groups) {
        const struct tfh_instance_group *group = *entry;
        if (group->unsure.len > 0 && group->module != NULL)
            TFH_PUSH(walk->arena, &plan->changes.unsure_blocks,
                     (struct tfh_unsure_block){group->text, group->unsure});
        size_t first = list->len;
        for (size_t i = 0; i < group->n_instances; i++) {
            if (!group->instances[i].is_listed)
                continue;
            if (group->task != NULL)
                origins[list->len] = (struct tfh_change_origin){group->task->site, group->resource,
                                                                group->instances[i].followed};
            list->items[list->len++] = &group->instances[i].change;
        }
        if (group->n_instances > group->expansion.len) /* the declared ones are in order */
            tfh_sort(list->items + first, list->len - first, sizeof(struct tfh_change *),
                     compare_changes);
    }
}

static void check_addresses(struct tfh_walk *walk)
{
    tfh_walk_check_removals(walk);
    if (walk->targets.len > 0) /* the rest asks for instances, which may not have been listed */
        return;
    tfh_walk_check_moves(walk);
    check_replacements(walk);
    TFH_EACH (task, walk->order->tasks) {
        if (task->decl == NULL || task->decl->kind != TFH_DECL_IMPORT)
            continue;
        TFH_EACH (module, walk->sites[task->site->index].instances)
            tfh_walk_check_import_targets(walk, (*module)->slots[task->decl->index].import_targets);
    }
}

struct tfh_plan *tfh_plan(struct tfh_arena *arena, struct tfh_diags *diags,
                          const struct tfh_plan_request *request)
{
    size_t first = diags->len;
    struct tfh_plan *plan = TFH_NEW(arena, struct tfh_plan);
    struct tfh_walk *walk = TFH_NEW(arena, struct tfh_walk);
    *walk = (struct tfh_walk){arena, diags, request,
                              request->is_symbolic ? tfh_order_with_inputs(arena, request->root)
                                                   : request->order};
    walk->has_all_inputs = request->is_symbolic && walk->order != NULL;
    if (walk->order == NULL)
        walk->order = tfh_order_build(arena, diags, request->root);
    if (walk->order == NULL)
        return plan;
    note_replacements(walk);
    walk->placement = tfh_place_objects(arena, diags, walk->order, request->state);
    if (request->baseline != NULL)
        walk->call_placement =
            tfh_place_objects(arena, diags, walk->order, &request->baseline->calls);
    if (tfh_diags_failed(diags, first))
        return plan;

    tfh_walk_prepare(walk);
    if (tfh_diags_failed(diags, first))
        return plan;
    tfh_walk_prepare_orphans(walk);
    if (request->followed != NULL)
        tfh_walk_prepare_following(walk);
    tfh_walk_note_needed(walk);
    tfh_walk_open_root(walk);
    tfh_walk_run(walk);
    if (request->is_symbolic && walk->n_instances <= TFH_MAX_INSTANCES) {
        tfh_walk_finish_uninstalled(walk);
        tfh_walk_check_moves(walk);
        tfh_walk_check_removals(walk);
        plan->walk = walk;
    } else if (!tfh_diags_failed(diags, first) && request->followed == NULL) {
        check_addresses(walk);
    }
    list_changes(walk, plan);
    plan->order = walk->order;
    plan->scope = &walk->root->scope;
    if (!tfh_diags_failed(diags, first) && !request->is_symbolic && request->followed == NULL) {
        tfh_list_output_changes(walk, &plan->changes);
        tfh_list_data_from_state(walk, &plan->changes);
    }
    if (request->use < TFH_USES_MARKS)
        tfh_changes_link_blocks(arena, request->project->pool, walk->order, plan->origins,
                                &plan->changes);
    plan->followed = &walk->followed;
    plan->changes.is_offline = true;
    plan->changes.is_partial = walk->targets.len > 0;
    list_secrets(walk, &plan->changes);
    return plan;
}
