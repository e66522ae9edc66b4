/* blocks.c - what an edit changes outside resources: repetitions, modules that are not installed,
 * providers and outputs. */
#include "changes/difference.h"
#include "plan/edit/comparison.h"

#define MOST_NAMES 8

static void add_block(struct tfh_comparison *comparison, struct tfh_unsure_block block)
{
    TFH_PUSH(comparison->arena, &comparison->changes->unsure_blocks, block);
}

/* "a changes", or "a, b and c change". */
static const char *saying_they_change(struct tfh_arena *arena, struct tfh_strs names)
{
    struct tfh_buf text = {.arena = arena};
    for (size_t i = 0; i < names.len && i < MOST_NAMES; i++) {
        tfh_buf_text(&text, i == 0 ? "" : i + 1 == names.len ? " and " : ", ");
        tfh_buf_add(&text, names.items[i]);
    }
    if (names.len > MOST_NAMES)
        tfh_buf_format(&text, " and %zu more", names.len - MOST_NAMES);
    tfh_buf_text(&text, names.len == 1 ? " changes" : " change");
    return tfh_buf_str(&text).ptr;
}

static const struct tfh_module_call *call_of(const struct tfh_uninstalled *module)
{
    return (const struct tfh_module_call *)module->group->task->decl;
}

static struct tfh_str source_of(const struct tfh_uninstalled *module)
{
    return module->group->task->site->unit->sources[call_of(module)->index].text;
}

static const struct tfh_value *key_of(const struct tfh_comparison *comparison,
                                      const struct tfh_uninstalled *module)
{
    return tfh_expansion_key(comparison->arena, &module->group->expansion,
                             (size_t)(module - module->group->uninstalled));
}

static struct tfh_body arguments_of(struct tfh_arena *arena, const struct tfh_module_call *call)
{
    struct tfh_body body = {0};
    TFH_EACH (input, call->inputs)
        TFH_PUSH(arena, &body.attributes, *input);
    if (call->source_attribute != NULL)
        TFH_PUSH(arena, &body.attributes, *call->source_attribute);
    if (call->version != NULL)
        TFH_PUSH(arena, &body.attributes, *call->version);
    return body;
}

static void list_edited_module(struct tfh_comparison *comparison,
                               const struct tfh_uninstalled *module)
{
    struct tfh_arena *arena = comparison->arena;
    struct tfh_strs edited = {0};
    struct tfh_str doubt = {0};
    TFH_EACH (name, module->edited) {
        const struct tfh_value *input = tfh_value_get(module->inputs, *name);
        const struct tfh_symbol *symbol =
            input != NULL && tfh_value_get(module->base->inputs, *name) != NULL
                ? tfh_symbol_within(input, TFH_SYMBOL_DOUBTED)
                : NULL;
        if (symbol == NULL)
            TFH_PUSH(arena, &edited, *name);
        else if (doubt.len == 0)
            doubt = symbol->cause;
    }
    struct tfh_body body = arguments_of(arena, call_of(module));
    struct tfh_body base_body = arguments_of(arena, call_of(module->base));
    struct tfh_written_pair pair = {module->group->module,
                                    module->base->group->module,
                                    tfh_repeats(&call_of(module)->repetition),
                                    tfh_repeats(&call_of(module->base)->repetition),
                                    &body,
                                    &base_body};
    struct tfh_step first = tfh_name_step((edited.len > 0 ? edited : module->edited).items[0]);
    struct tfh_edit_place place = tfh_edit_trace(comparison, pair, (struct tfh_path){&first, 1, 1},
                                                 key_of(comparison, module))
                                      .place;
    add_block(comparison,
              (struct tfh_unsure_block){
                  module->address,
                  edited.len > 0
                      ? tfh_format(arena, "Its %s, and the module is not installed.",
                                   saying_they_change(arena, edited))
                      : tfh_format(arena, "It depends on %.*s, which may change.", TFH_ARG(doubt)),
                  place.source != NULL ? place : tfh_place_of_decl(&call_of(module)->decl, false)});
}

static struct tfh_address instance_address(const struct tfh_comparison *comparison,
                                           const struct tfh_uninstalled *module)
{
    return tfh_address_with_key(comparison->arena, module->group->address,
                                key_of(comparison, module));
}

static bool is_removed_without_destroying(const struct tfh_comparison *comparison,
                                          struct tfh_address address)
{
    for (size_t len = 1; len <= address.len; len++)
        if (tfh_table_get(&comparison->walk->forgotten,
                          tfh_address_format(comparison->arena, tfh_address_slice(address, 0, len),
                                             TFH_WITHOUT_KEYS)))
            return true;
    return false;
}

/* `fresh` has the new modules by their inputs, and then by their source alone. */
static void list_gone_module(struct tfh_comparison *comparison, const struct tfh_uninstalled *gone,
                             struct tfh_address now_at, struct tfh_table *fresh)
{
    struct tfh_unsure_block block = {
        gone->address, TFH_STR("The module is not installed, so its objects cannot be listed."),
        tfh_place_of_existence(comparison, gone->group, key_of(comparison, gone), true)};
    const struct tfh_instance_group *last = NULL;
    tfh_walk_find(comparison->walk->root, now_at, false, &last);
    if (last != NULL && last->unsure.len > 0)
        return; /* that block is listed */
    if (is_removed_without_destroying(comparison, now_at))
        block.why = TFH_STR("All that it manages is dropped from state, and not destroyed.");
    else
        block.is_destroyed = true;
    uint64_t hash = tfh_value_hash(gone->inputs);
    const struct tfh_uninstalled *twin = tfh_table_get(fresh, TFH_KEY(hash));
    if (twin == NULL)
        twin = tfh_table_get(fresh, source_of(gone));
    if (twin != NULL && twin->group != NULL && block.is_destroyed)
        block.move = tfh_move_between(comparison, instance_address(comparison, gone),
                                      instance_address(comparison, twin));
    add_block(comparison, block);
}

static void note_fresh(struct tfh_arena *arena, struct tfh_table *fresh,
                       const struct tfh_uninstalled *module)
{
    static const struct tfh_uninstalled several;
    uint64_t hash = tfh_value_hash(module->inputs);
    struct tfh_str keys[] = {{tfh_copy(arena, &hash, sizeof hash), sizeof hash}, source_of(module)};
    for (size_t i = 0; i < TFH_COUNT(keys); i++) {
        void **slot = tfh_table_slot(arena, fresh, keys[i]);
        *slot = (void *)(*slot == NULL ? module : &several);
    }
}

static void list_modules(struct tfh_comparison *comparison)
{
    struct tfh_table fresh = {0};
    TFH_EACH (each, comparison->walk->groups) {
        const struct tfh_instance_group *group = *each;
        for (size_t i = 0; group->uninstalled != NULL && i < group->expansion.len; i++) {
            const struct tfh_uninstalled *module = &group->uninstalled[i];
            if (module->edited.len > 0)
                list_edited_module(comparison, module);
            if (module->base != NULL || tfh_why_maybe_old(group).len > 0)
                continue;
            note_fresh(comparison->arena, &fresh, module);
            add_block(
                comparison,
                (struct tfh_unsure_block){
                    module->address,
                    TFH_STR("It is new, and the module is not installed, so what it creates "
                            "cannot be listed."),
                    tfh_place_of_existence(comparison, group, key_of(comparison, module), false)});
        }
    }
    TFH_EACH (state, comparison->walk->call_placement.resource_states)
        if (!(*state)->is_claimed)
            list_gone_module(comparison, (*state)->objects.items[0].object->uninstalled,
                             tfh_address_slice((*state)->address, 0, (*state)->address.len - 1),
                             &fresh);
}

/* The planner follows the settings that add to each object, and no others. */
static bool is_planned_setting(struct tfh_str name)
{
    return tfh_str_starts(name, TFH_STR("default_")) || tfh_str_is(name, "ignore_tags");
}

static void list_providers(struct tfh_comparison *comparison)
{
    struct tfh_arena *arena = comparison->arena;
    const struct tfh_module_instance *root = comparison->walk->root, *base = comparison->base->root;
    TFH_EACH (each, root->site->unit->module->providers) {
        const struct tfh_provider_block *block = *each;
        const struct tfh_provider_block *old =
            tfh_table_get(&base->site->unit->module->by_address, block->decl.address);
        struct tfh_strs edited = {0};
        if (old == NULL)
            continue;
        for (struct tfh_zip zip = {base->slots[old->decl.index].value,
                                   root->slots[block->decl.index].value};
             tfh_zip_next(&zip);)
            if (!tfh_sides_same(zip.before, zip.after) && !is_planned_setting(tfh_zip_key(&zip)) &&
                (zip.after == NULL || !tfh_symbol_within(zip.after, TFH_SYMBOL_DOUBTED)))
                TFH_PUSH(arena, &edited, tfh_zip_key(&zip));
        if (edited.len == 0)
            continue;
        struct tfh_step first = tfh_name_step(edited.items[0]);
        struct tfh_written_pair pair = {root, base, .body = &block->body, .base_body = &old->body};
        struct tfh_edit_place place =
            tfh_edit_trace(comparison, pair, (struct tfh_path){&first, 1, 1}, NULL).place;
        add_block(comparison,
                  (struct tfh_unsure_block){
                      block->decl.address,
                      tfh_format(arena,
                                 "Its %s. If that leads to another account or region, its "
                                 "objects are not found there.",
                                 saying_they_change(arena, edited)),
                      place.source != NULL ? place : tfh_place_of_decl(&block->decl, false)});
    }
}

void tfh_list_unsure_blocks(struct tfh_comparison *comparison)
{
    TFH_EACH (group, comparison->walk->groups)
        if ((*group)->doubt.len > 0)
            add_block(comparison, (struct tfh_unsure_block){
                                      (*group)->text, (*group)->doubt,
                                      tfh_place_of_existence(comparison, *group, NULL, false)});
    list_modules(comparison);
    if (comparison->base != NULL)
        list_providers(comparison);
}

static const struct tfh_value *output_of(const struct tfh_walk *walk, struct tfh_str name)
{
    const struct tfh_decl *decl =
        walk != NULL ? tfh_module_find(walk->root->site->unit->module, TFH_STR("output"), name)
                     : NULL;
    const struct tfh_value *value = decl != NULL ? walk->root->slots[decl->index].value : NULL;
    return value != NULL ? value : &tfh_null_value;
}

static void list_output(struct tfh_comparison *comparison, struct tfh_str name)
{
    struct tfh_arena *arena = comparison->arena;
    const struct tfh_value *before = output_of(comparison->base, name);
    const struct tfh_value *after = output_of(comparison->walk, name);

    /* One that only may change is left out: its cause is listed already. */
    bool is_remarked = ((before->marks ^ after->marks) & TFH_SENSITIVE) != 0;
    if ((tfh_value_same(before, after) && !is_remarked) ||
        (!tfh_is_null(before) && tfh_symbol_within(after, TFH_SYMBOL_DOUBTED) != NULL))
        return;
    struct tfh_stand_ins stand_ins = {&comparison->eval};
    struct tfh_output_change change = {
        name, TFH_ACTION_UPDATE, tfh_stand_in(&stand_ins, before, NULL),
        tfh_stand_ins_as_text(&stand_ins, tfh_stand_in(&stand_ins, after, NULL))};
    if (tfh_is_null(before) || tfh_is_null(after))
        change.action = tfh_is_null(before) ? TFH_ACTION_CREATE : TFH_ACTION_DELETE;
    if (is_remarked ? !tfh_is_null(before) || !tfh_is_null(after)
                    : !tfh_value_same(change.before, change.after))
        TFH_PUSH(arena, &comparison->changes->outputs, change);
}

void tfh_list_edited_outputs(struct tfh_comparison *comparison)
{
    const struct tfh_module *module = comparison->walk->root->site->unit->module;
    TFH_EACH (output, module->outputs)
        list_output(comparison, (*output)->decl.name);
    if (comparison->base != NULL)
        TFH_EACH (output, comparison->base->root->site->unit->module->outputs)
            if (tfh_module_find(module, TFH_STR("output"), (*output)->decl.name) == NULL)
                list_output(comparison, (*output)->decl.name);
    TFH_SORT(comparison->changes->outputs, tfh_str_compare);
}
