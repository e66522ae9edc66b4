/* uninstalled.c - a module that is not installed, as a symbol of its source, version and inputs. */
#include "changes/difference.h"
#include "plan/symbolic/symbolic_walk.h"

struct tfh_address tfh_uninstalled_address(struct tfh_arena *arena,
                                           const struct tfh_instance_group *group, size_t index)
{
    static const struct tfh_address_part whole = {.type = TFH_STR_INIT("*"),
                                                  .name = TFH_STR_INIT("*")};
    const struct tfh_value *key = tfh_expansion_key(arena, &group->expansion, index);
    return tfh_address_join(arena, tfh_address_with_key(arena, group->address, key),
                            (struct tfh_address){&whole, 1});
}

static struct tfh_str address_of(struct tfh_arena *arena, const struct tfh_instance_group *group,
                                 size_t index)
{
    return tfh_address_keyed(arena, group->text,
                             tfh_expansion_key(arena, &group->expansion, index));
}

const struct tfh_value *tfh_uninstalled_outputs(struct tfh_arena *arena,
                                                const struct tfh_instance_group *group,
                                                size_t index)
{
    return group->uninstalled != NULL ? group->uninstalled[index].outputs
                                      : tfh_name_symbol(arena, address_of(arena, group, index), 0);
}

static const struct tfh_value *inputs_of(const struct tfh_eval *base,
                                         const struct tfh_instance_group *group, size_t index)
{
    struct tfh_arena *arena = base->arena;
    const struct tfh_module_call *call = (const struct tfh_module_call *)group->task->decl;
    struct TFH_VEC(struct tfh_field) fields = {0};
    struct tfh_frame frame;
    tfh_frame_open(&frame, base, group->module);
    tfh_frame_repeat(&frame, &group->expansion, index);
    TFH_EACH (input, call->inputs)
        TFH_PUSH(arena, &fields,
                 (struct tfh_field){input->name, tfh_evaluate_attribute(&frame.eval, input)});
    const struct tfh_attribute *origins[] = {call->source_attribute, call->version};
    for (size_t i = 0; i < TFH_COUNT(origins); i++)
        if (origins[i] != NULL)
            TFH_PUSH(arena, &fields,
                     (struct tfh_field){origins[i]->name,
                                        tfh_evaluate_attribute(&frame.eval, origins[i])});
    return tfh_from_fields(arena, NULL, fields.items, fields.len);
}

static void compare(const struct tfh_walk *walk, struct tfh_arena *arena,
                    struct tfh_uninstalled *module, size_t index)
{
    struct tfh_address address = tfh_uninstalled_address(arena, module->group, index);
    struct tfh_resource_state *state = tfh_table_get(
        &walk->call_placement.by_address, tfh_address_format(arena, address, TFH_WITH_KEYS));
    if (state == NULL) {
        /* It must not pass for one of the base that had this address and has moved. */
        module->outputs = tfh_symbolic(
            arena, &tfh_unknown_value,
            (struct tfh_symbol){TFH_SYMBOL_NAME, module->address, TFH_OPERANDS(&tfh_true),
                                .flags = module->group->unsure.len > 0 ? TFH_SYMBOL_DOUBTED : 0});
        return;
    }
    state->is_claimed = true;
    module->base = state->objects.items[0].object->uninstalled;
    for (struct tfh_zip zip = {module->base->inputs, module->inputs}; tfh_zip_next(&zip);)
        if (!tfh_sides_same(zip.before, zip.after))
            TFH_PUSH(arena, &module->edited, tfh_zip_key(&zip));
    module->outputs = module->edited.len > 0
                          ? tfh_name_symbol(arena, module->address, TFH_SYMBOL_DOUBTED)
                          : module->base->outputs;
}

void tfh_uninstalled_evaluate(const struct tfh_walk *walk, const struct tfh_eval *base,
                              struct tfh_instance_group *group)
{
    struct tfh_arena *arena = base->arena;
    struct tfh_uninstalled *modules =
        TFH_ZEROS(arena, struct tfh_uninstalled, group->expansion.len);
    for (size_t i = 0; i < group->expansion.len; i++) {
        struct tfh_str address = address_of(arena, group, i);
        modules[i] = (struct tfh_uninstalled){group, address, inputs_of(base, group, i),
                                              tfh_name_symbol(arena, address, 0)};
        if (walk->request->baseline != NULL)
            compare(walk, arena, &modules[i], i);
    }
    group->uninstalled = modules;
}

void tfh_walk_finish_uninstalled(struct tfh_walk *walk)
{
    struct tfh_eval base = {
        .arena = walk->arena, .diags = walk->diags, .plan_time = walk->request->time};
    TFH_EACH (group, walk->groups)
        if (tfh_address_last((*group)->address)->is_module && (*group)->children == NULL &&
            (*group)->uninstalled == NULL)
            tfh_uninstalled_evaluate(walk, &base, *group);
}
