/* references.c - the value of a resource or module call, built once something refers to it. */
#include "plan/symbolic/symbolic_walk.h"

static const struct tfh_value *or_unknown(const struct tfh_value *value)
{
    return value != NULL ? value : &tfh_unknown_value;
}

/* One object for each instance, as count or for_each arranges them. */
static const struct tfh_value *arrange(struct tfh_arena *arena,
                                       const struct tfh_expansion *expansion,
                                       const struct tfh_value *const *items)
{
    if (expansion->kind == TFH_EXPAND_EACH)
        return tfh_object(arena, expansion->keys, items, expansion->len);
    if (expansion->kind == TFH_EXPAND_COUNT)
        return tfh_tuple(arena, items, expansion->len);
    return expansion->len > 0 ? items[0] : &tfh_null_value;
}

static const struct tfh_value *one_output(struct tfh_arena *arena,
                                          const struct tfh_module_instance *module,
                                          const struct tfh_decl *output)
{
    const struct tfh_value **item = TFH_ARRAY(arena, const struct tfh_value *, 1);
    *item = or_unknown(module->slots[output->index].value);
    return tfh_object(arena, &output->name, item, 1);
}

static const struct tfh_value *all_outputs(struct tfh_arena *arena,
                                           const struct tfh_module_instance *instance)
{
    const struct tfh_module *module = instance->site->unit->module;
    struct tfh_field *fields = TFH_ARRAY(arena, struct tfh_field, module->outputs.len);
    for (size_t i = 0; i < module->outputs.len; i++) {
        const struct tfh_decl *output = &module->outputs.items[i]->decl;
        fields[i] =
            (struct tfh_field){output->name, or_unknown(instance->slots[output->index].value)};
    }
    return tfh_from_fields(arena, NULL, fields, module->outputs.len);
}

static const struct tfh_value *instance_value(struct tfh_arena *arena,
                                              const struct tfh_instance_group *group, size_t index,
                                              const struct tfh_decl *output)
{
    if (group->resource != NULL)
        return group->instances != NULL ? or_unknown(group->instances[index].value)
                                        : &tfh_unknown_value;
    if (group->children == NULL && group->module->is_symbolic)
        return tfh_uninstalled_outputs(arena, group, index);
    if (group->children == NULL)
        return tfh_marked(arena, &tfh_unknown_value, TFH_UNSURE_MODULE);
    return output != NULL ? one_output(arena, &group->children[index], output)
                          : all_outputs(arena, &group->children[index]);
}

static const struct tfh_value *build(struct tfh_eval *eval, const struct tfh_instance_group *group,
                                     const struct tfh_decl *output)
{
    struct tfh_arena *arena = eval->arena;
    const struct tfh_expansion *expansion = &group->expansion;
    if (expansion->layout != NULL)
        return tfh_symbolic_instances(eval, group, instance_value(arena, group, 0, output));
    if (expansion->unknown != NULL)
        return tfh_marked(arena, &tfh_unknown_value, expansion->unknown->deep & TFH_UNSURE);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, expansion->len);
    for (size_t i = 0; i < expansion->len; i++)
        items[i] = instance_value(arena, group, i, output);
    return arrange(arena, expansion, items);
}

const struct tfh_value *tfh_walk_value_of(const struct tfh_module_scope *scope,
                                          struct tfh_eval *eval, const struct tfh_decl *decl,
                                          struct tfh_str output)
{
    const struct tfh_module_instance *module = scope->context;
    struct tfh_slot *slot = &module->slots[decl->index];
    if ((decl->kind != TFH_DECL_RESOURCE && decl->kind != TFH_DECL_CALL) || slot->group == NULL)
        return or_unknown(slot->value);

    const struct tfh_instance_group *group = slot->group;
    const struct tfh_decl *named =
        output.len > 0 && group->children != NULL
            ? tfh_module_find(group->children->site->unit->module, TFH_STR("output"), output)
            : NULL;
    tfh_lazy_value *kept = named != NULL ? &group->by_output[named->index] : &slot->value;
    const struct tfh_value *value = *kept;
    if (value == NULL) {
        value = build(eval, group, named);
        *kept = value;
    }
    return value;
}
