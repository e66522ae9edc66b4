/* instances.c - the tree of module and resource instances that count and for_each give. */
#include "plan/walk/walk.h"

#include "base/limits.h"
#include "plan/symbolic/symbolic_walk.h"

void tfh_frame_open(struct tfh_frame *frame, const struct tfh_eval *base,
                    const struct tfh_module_instance *module)
{
    frame->scope = module->scope;
    frame->eval = (struct tfh_eval){.arena = base->arena,
                                    .diags = base->diags,
                                    .scope = &frame->scope.scope,
                                    .phase = TFH_PHASE_PLAN,
                                    .fs = module->scope.root->module->fs,
                                    .root_folder = module->scope.root_folder,
                                    .cache = base->cache,
                                    .is_opentofu = module->site->unit->is_opentofu,
                                    .is_symbolic = module->is_symbolic,
                                    .n_symbolic_callers = module->n_symbolic_callers,
                                    .plan_time = base->plan_time};
}

const struct tfh_value *tfh_expansion_key(struct tfh_arena *arena,
                                          const struct tfh_expansion *expansion, size_t index)
{
    if (expansion->layout != NULL && expansion->kind != TFH_EXPAND_SINGLE)
        return tfh_unknown(arena, expansion->any_key->type);
    if (expansion->kind == TFH_EXPAND_EACH)
        return tfh_string(arena, expansion->keys[index]);
    return expansion->kind == TFH_EXPAND_COUNT ? tfh_integer(arena, (int64_t)index) : NULL;
}

const struct tfh_value *tfh_frame_repeat(struct tfh_frame *frame,
                                         const struct tfh_expansion *expansion, size_t index)
{
    const struct tfh_value *key = tfh_expansion_key(frame->eval.arena, expansion, index);
    const struct tfh_value *seen =
        key != NULL && expansion->layout != NULL ? expansion->any_key : key;
    if (expansion->kind == TFH_EXPAND_EACH) {
        frame->scope.each_key = seen;
        frame->scope.each_value = expansion->values[index];
    } else {
        frame->scope.count_index = seen;
    }
    return key;
}

void tfh_frame_open_caller(struct tfh_frame *frame, const struct tfh_eval *base,
                           const struct tfh_module_instance *module)
{
    const struct tfh_instance_group *call = module->call;
    tfh_frame_open(frame, base, call->module);
    tfh_frame_repeat(frame, &call->expansion, (size_t)(module - call->children));
}

size_t tfh_expansion_find(const struct tfh_expansion *expansion, const struct tfh_value *key)
{
    if (expansion->len == 0)
        return TFH_NOT_FOUND;
    if (key == NULL)
        return expansion->kind == TFH_EXPAND_SINGLE ? 0 : TFH_NOT_FOUND;
    if (key->kind == TFH_STRING)
        return expansion->kind == TFH_EXPAND_EACH
                   ? tfh_str_search(expansion->keys, expansion->len, tfh_text(key))
                   : TFH_NOT_FOUND;
    bool is_counted = expansion->kind == TFH_EXPAND_COUNT && (size_t)key->small < expansion->len;
    return is_counted ? (size_t)key->small : TFH_NOT_FOUND;
}

static void open_module(struct tfh_walk *walk, struct tfh_module_instance *module)
{
    const struct tfh_unit *unit = module->site->unit;
    struct tfh_site_notes *notes = &walk->sites[module->site->index];
    if (notes->instances.len == 0) {
        notes->scope = tfh_module_scope(unit, walk->request->root);
        notes->scope.value_of = tfh_walk_value_of;
        notes->scope.workspace = walk->request->workspace;
    }
    module->scope = notes->scope;
    module->scope.context = module;
    module->is_symbolic = walk->request->is_symbolic;
    module->slots = TFH_ZEROS(walk->arena, struct tfh_slot, unit->module->decls.len);
    TFH_PUSH(walk->arena, &notes->instances, module);
}

const struct tfh_module_instance *tfh_module_around(const struct tfh_module_instance *module,
                                                    const struct tfh_site *site)
{
    while (module->site != site)
        module = module->call->module;
    return module;
}

void tfh_walk_open_root(struct tfh_walk *walk)
{
    walk->root = TFH_NEW(walk->arena, struct tfh_module_instance);
    walk->root->site = walk->order->sites.items[0];
    open_module(walk, walk->root);
}

static void expand(struct tfh_eval *eval, struct tfh_instance_group *group,
                   const struct tfh_repetition *repetition)
{
    size_t first = eval->diags->len;
    group->expansion = tfh_repetition_evaluate(eval, repetition);
    const char *argument = repetition->for_each != NULL ? "for_each"
                           : repetition->count != NULL  ? "count"
                                                        : "enabled";
    const char *cause = NULL;
    if (group->expansion.unknown != NULL)
        cause = tfh_unsure_cause(group->expansion.unknown->deep);
    if (eval->is_symbolic)
        return;
    /* Without a schema, a set in the state reads as a list, so the error may be false. */
    if (tfh_diags_failed(eval->diags, first) && group->task->follows_untyped) {
        eval->diags->len = first;
        group->expansion.unknown = tfh_marked(eval->arena, &tfh_unknown_value, TFH_UNSURE_RESOURCE);
        cause = "a resource whose provider has no schema here";
    }
    if (cause == NULL)
        return;
    group->expansion.len = 0;
    group->unsure =
        tfh_format(eval->arena, "The %s of %s depends on %s.", argument, group->text.ptr, cause);
}

struct tfh_instance_group *tfh_group_evaluate(const struct tfh_walk *walk, struct tfh_eval *eval,
                                              struct tfh_module_instance *module,
                                              struct tfh_task_notes *task)
{
    const struct tfh_resource *resource = tfh_as_resource(task->decl);
    struct tfh_address_part part = {.is_module = true, .name = task->decl->name};
    if (resource != NULL)
        part = (struct tfh_address_part){false, resource->mode, resource->type, part.name};
    struct tfh_instance_group *group = TFH_NEW(eval->arena, struct tfh_instance_group);
    group->module = module;
    group->task = task;
    group->address = tfh_address_join(eval->arena, module->address, (struct tfh_address){&part, 1});
    group->text = tfh_address_format(eval->arena, group->address, TFH_WITH_KEYS);

    if (resource == NULL) {
        const struct tfh_module_call *call = (const struct tfh_module_call *)task->decl;
        expand(eval, group, &call->repetition);
        bool is_off = group->expansion.len == 0 && group->expansion.unknown == NULL;
        bool is_missing = module->site->children[call->index] == NULL && !is_off;
        if (eval->is_symbolic)
            tfh_group_compare(walk, eval, group);
        if (is_missing && walk->has_all_inputs)
            tfh_uninstalled_evaluate(walk, eval, group);
        else if (is_missing && !eval->is_symbolic)
            group->unsure = tfh_format(
                eval->arena,
                call->is_computed ? "%s is not installed, or its source is not known. Run "
                                    "\"terraform get\", or give its variables and --workspace."
                                  : "%s is not installed. Run \"terraform get\".",
                group->text.ptr);
        return group;
    }
    expand(eval, group, &resource->repetition);
    group->resource = resource;
    group->schema = module->site->unit->schemas[task->decl->index];
    group->provider_name = task->resource->provider_name;
    struct tfh_resource_state *resource_state =
        tfh_table_get(&walk->placement.by_address, group->text);
    if (resource_state != NULL)
        resource_state->is_claimed = true;
    group->resource_state = resource_state;
    if (eval->is_symbolic && resource->mode == TFH_MODE_MANAGED)
        tfh_group_compare(walk, eval, group);
    return group;
}

static void open_call(struct tfh_walk *walk, struct tfh_instance_group *group)
{
    const struct tfh_module_call *call = (const struct tfh_module_call *)group->task->decl;
    const struct tfh_site *site = group->task->site->children[call->index];
    if (site == NULL || group->expansion.len == 0)
        return;
    group->by_output = TFH_ZEROS(walk->arena, tfh_lazy_value, site->unit->module->decls.len);
    group->children = TFH_ZEROS(walk->arena, struct tfh_module_instance, group->expansion.len);
    for (size_t i = 0; i < group->expansion.len; i++) {
        const struct tfh_value *key = tfh_expansion_key(walk->arena, &group->expansion, i);
        struct tfh_module_instance *child = &group->children[i];
        child->site = site;
        child->call = group;
        child->n_symbolic_callers =
            group->module->n_symbolic_callers + (group->expansion.layout != NULL);
        child->address = tfh_address_with_key(walk->arena, group->address, key);
        child->text = tfh_address_keyed(walk->arena, group->text, key);
        open_module(walk, child);
    }
}

/* The objects mostly come in the order of the instances, so `guess` is tried first. */
static size_t taker_of(const struct tfh_expansion *expansion, const struct tfh_placed *placed,
                       size_t guess)
{
    if (placed->object->deposed.len > 0)
        return TFH_NOT_FOUND;
    bool is_guessed = expansion->kind == TFH_EXPAND_EACH && expansion->layout == NULL &&
                      guess < expansion->len && placed->key != NULL &&
                      placed->key->kind == TFH_STRING &&
                      tfh_str_eq(expansion->keys[guess], tfh_text(placed->key));
    return is_guessed ? guess : tfh_expansion_find(expansion, placed->key);
}

void tfh_group_fill(struct tfh_arena *arena, struct tfh_instance_group *group)
{
    static const struct tfh_resource_state nothing;
    const struct tfh_resource_state *resource_state =
        group->resource_state != NULL ? group->resource_state : &nothing;
    size_t *takers = TFH_ARRAY(arena, size_t, resource_state->objects.len), guess = 0;
    group->n_instances = group->expansion.len;
    for (size_t i = 0; i < resource_state->objects.len; i++) {
        takers[i] = taker_of(&group->expansion, &resource_state->objects.items[i], guess);
        if (takers[i] == TFH_NOT_FOUND)
            takers[i] = group->n_instances++;
        else
            guess = takers[i] + 1;
    }
    group->instances = TFH_ARRAY(arena, struct tfh_instance, group->n_instances);
    for (size_t i = 0; i < group->n_instances; i++)
        group->instances[i] = (struct tfh_instance){group};
    for (size_t i = 0; i < resource_state->objects.len; i++)
        group->instances[takers[i]].prior = &resource_state->objects.items[i];
}

bool tfh_group_admit(struct tfh_walk *walk, const struct tfh_instance_group *group)
{
    const struct tfh_decl *decl = group->task->decl;
    walk->n_instances += group->expansion.len;
    if (walk->n_instances <= TFH_MAX_INSTANCES)
        return true;
    tfh_error(walk->diags, decl->source, decl->span, "Too many instances",
              "With those of %s, the plan has more than %d resource and module instances, "
              "which is the limit.",
              group->text.ptr, TFH_MAX_INSTANCES);
    return false;
}

void tfh_group_open(struct tfh_walk *walk, struct tfh_instance_group *group)
{
    TFH_PUSH(walk->arena, &walk->groups, group);
    if (tfh_address_last(group->address)->is_module)
        open_call(walk, group);
}

enum tfh_finding tfh_walk_find(const struct tfh_module_instance *module, struct tfh_address address,
                               bool any_key, const struct tfh_instance_group **last)
{
    for (size_t i = 0;; i++) {
        const struct tfh_address_part *part = &address.items[i];
        const struct tfh_decl *decl = tfh_address_declaration(module->site->unit->module, part);
        if (decl == NULL)
            return TFH_IS_ABSENT;
        const struct tfh_instance_group *group = *last = module->slots[decl->index].group;
        bool is_last = i + 1 == address.len;
        if (is_last && any_key)
            return TFH_IS_DECLARED;
        if (group->expansion.unknown != NULL)
            return TFH_IS_UNSURE;
        size_t at = tfh_expansion_find(&group->expansion, part->key);
        if (at == TFH_NOT_FOUND)
            return TFH_IS_ABSENT;
        if (is_last)
            return TFH_IS_DECLARED;
        if (group->children == NULL)
            return TFH_IS_UNSURE;
        module = &group->children[at];
    }
}
