/* dependencies.c - what follows from the graph of tasks: their waves, create_before_destroy, and
 * which data sources must wait for apply. */
#include "plan/walk/walk.h"

static struct tfh_str provider_name(struct tfh_arena *arena, const struct tfh_unit *unit,
                                    const struct tfh_resource *resource)
{
    struct tfh_str source = unit->module->requirements.items[resource->requirement].provider_source;
    struct tfh_str rest = source;
    tfh_str_cut(&rest, '/');
    if (tfh_str_find(rest, TFH_STR("/")) != TFH_NOT_FOUND)
        return source;
    struct tfh_buf name = {.arena = arena};
    tfh_buf_text(&name, unit->is_opentofu ? "registry.opentofu.org/" : "registry.terraform.io/");
    tfh_buf_add(&name, source);
    return tfh_buf_str(&name);
}

/* `last` is the resource that was prepared before, which mostly has the same provider. */
static void prepare_resource(struct tfh_walk *walk, struct tfh_task_notes *task,
                             const struct tfh_task_notes *last)
{
    const struct tfh_resource *resource = tfh_as_resource(task->decl);
    const struct tfh_unit *unit = task->site->unit;
    struct tfh_resource_notes *notes = task->resource =
        TFH_NEW(walk->arena, struct tfh_resource_notes);
    notes->provider_name = last != NULL && last->site->unit == unit &&
                                   tfh_as_resource(last->decl)->requirement == resource->requirement
                               ? last->resource->provider_name
                               : provider_name(walk->arena, unit, resource);
    TFH_EACH (needed, walk->order->needs[task - walk->tasks])
        if (walk->tasks[*needed].decl != NULL &&
            walk->tasks[*needed].decl->kind == TFH_DECL_PROVIDER)
            notes->provider_block = &walk->tasks[*needed];
    notes->has_provider = !tfh_str_is(notes->provider_name, TFH_BUILTIN_PROVIDER);
    task->creates_first = resource->lifecycle.create_before_destroy;
    task->follows_provider = notes->has_provider;
    task->follows_untyped = unit->schemas[resource->decl.index] == NULL;
}

static void prepare_inputs(struct tfh_walk *walk, const struct tfh_site *site)
{
    TFH_EACH (input, site->call->inputs) {
        const struct tfh_decl *variable =
            tfh_module_find(site->unit->module, TFH_STR("var"), input->name);
        if (variable != NULL)
            tfh_walk_task(walk, site, variable)->input = input;
    }
}

void tfh_walk_prepare(struct tfh_walk *walk)
{
    const struct tfh_order *order = walk->order;
    walk->tasks = TFH_ZEROS(walk->arena, struct tfh_task_notes, order->tasks.len);
    walk->sites = TFH_ZEROS(walk->arena, struct tfh_site_notes, order->sites.len);
    const struct tfh_task_notes *last_resource = NULL;
    for (size_t i = 0; i < order->tasks.len; i++) {
        uint32_t index = order->sequence[i];
        struct tfh_task_notes *task = &walk->tasks[index];
        task->site = order->tasks.items[index].site;
        task->decl = order->tasks.items[index].decl;
        TFH_EACH (needed, order->needs[index])
            if (task->wave <= walk->tasks[*needed].wave)
                task->wave = walk->tasks[*needed].wave + 1;
        if (task->decl == NULL) {
            walk->sites[task->site->index].gathering_task = index;
        } else if (task->decl->kind == TFH_DECL_RESOURCE) {
            prepare_resource(walk, task, last_resource);
            last_resource = task;
        }
    }
    if (walk->request->targets.len > 0)
        tfh_walk_narrow(walk);
    for (size_t i = order->tasks.len; i-- > 0;) {
        uint32_t index = order->sequence[i];
        if (walk->tasks[index].is_left_out)
            continue;
        TFH_EACH (needed, order->needs[index])
            walk->tasks[*needed].creates_first |= walk->tasks[index].creates_first;
    }
    TFH_EACH (site, order->sites)
        if ((*site)->call != NULL)
            prepare_inputs(walk, *site);
    TFH_EACH (state, walk->placement.resource_states)
        if ((*state)->task != TFH_NOT_FOUND)
            TFH_PUSH(walk->arena, &walk->tasks[(*state)->task].resource->states, *state);
}

void tfh_walk_note_needed(struct tfh_walk *walk)
{
    for (size_t i = 0; i < walk->order->tasks.len; i++) {
        const struct tfh_task_notes *task = &walk->tasks[i];
        if (task->decl == NULL || task->has_failed)
            continue;
        TFH_EACH (needed, walk->order->needs[i])
            walk->tasks[*needed].is_needed = true;
        if (task->decl->kind == TFH_DECL_VARIABLE) /* its validations, which the order leaves out */
            TFH_EACH (reference, task->decl->references)
                tfh_walk_task(walk, task->site, reference->target)->is_needed = true;
    }
}

/* A change in the data source's own module counts only within one instance of that module. */
static void wait_for(struct tfh_walk *walk, struct tfh_task_notes *data,
                     const struct tfh_task_notes *other)
{
    if (other->changes != TFH_NO && other->site == data->site)
        TFH_PUSH(walk->arena, &data->resource->waits_beside, other->decl);
    else
        data->resource->waits = tfh_either(data->resource->waits, other->changes);
}

/* Waits for every task that `start` needs, directly or not. */
static void wait_for_all_before(struct tfh_walk *walk, struct tfh_task_notes *data, size_t start)
{
    if (walk->tasks[start].follows_change == TFH_NO)
        return;
    if (walk->sites[data->site->index].instances.len == 1) {
        data->resource->waits =
            tfh_either(data->resource->waits, walk->tasks[start].follows_change);
        return;
    }
    uint32_t visitor = (uint32_t)(data - walk->tasks) + 1;
    struct tfh_indices open = {0};
    TFH_PUSH(walk->arena, &open, (uint32_t)start);
    while (open.len > 0 && data->resource->waits != TFH_YES) {
        struct tfh_indices needs = walk->order->needs[open.items[--open.len]];
        TFH_EACH (needed, needs) {
            struct tfh_task_notes *other = &walk->tasks[*needed];
            if (other->visited_by == visitor)
                continue;
            other->visited_by = visitor;
            wait_for(walk, data, other);
            if (other->follows_change != TFH_NO)
                TFH_PUSH(walk->arena, &open, *needed);
        }
    }
}

/* Depending on a resource waits for that resource alone.  Depending on a module or a value waits
 * for every resource behind it. */
static void wait_for_target(struct tfh_walk *walk, struct tfh_task_notes *data,
                            const struct tfh_site *site, const struct tfh_decl *target)
{
    size_t index = site->first_task + target->index;
    wait_for(walk, data, &walk->tasks[index]);
    if (target->kind == TFH_DECL_RESOURCE)
        return;
    const struct tfh_site *child =
        target->kind == TFH_DECL_CALL
            ? site->children[((const struct tfh_module_call *)target)->index]
            : NULL;
    wait_for_all_before(walk, data,
                        child != NULL ? walk->sites[child->index].gathering_task : index);
}

/* Terraform puts a read off for a change in what depends_on names, here or on a call above, and in
 * a resource that the block itself mentions.  With a condition, every dependency counts. */
static void decide_waiting(struct tfh_walk *walk, struct tfh_task_notes *task,
                           const struct tfh_resource *data)
{
    if (data->lifecycle.preconditions.len + data->lifecycle.postconditions.len > 0) {
        wait_for_all_before(walk, task, (size_t)(task - walk->tasks));
        return;
    }
    TFH_EACH (reference, data->decl.references)
        if (reference->orders_only || reference->target->kind == TFH_DECL_RESOURCE)
            wait_for_target(walk, task, task->site, reference->target);
    for (const struct tfh_site *site = task->site; site->call != NULL; site = site->parent)
        TFH_EACH (reference, site->call->decl.references)
            if (reference->orders_only)
                wait_for_target(walk, task, site->parent, reference->target);
}

void tfh_task_catch_up(struct tfh_walk *walk, struct tfh_task_notes *task)
{
    TFH_EACH (needed, walk->order->needs[task - walk->tasks]) {
        const struct tfh_task_notes *other = &walk->tasks[*needed];
        if (other->has_failed)
            task->has_failed = true;
        task->follows_change =
            tfh_either(task->follows_change, tfh_either(other->changes, other->follows_change));
        task->follows_untyped |= other->follows_untyped;
        task->follows_provider |= other->follows_provider;
    }
    if (task->follows_change == TFH_NO)
        return;
    tfh_task_trace_early_values(walk, task);
    if (tfh_decl_has_mode(task->decl, TFH_MODE_DATA))
        decide_waiting(walk, task, tfh_as_resource(task->decl));
}
