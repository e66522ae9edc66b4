/* declarations.c - evaluate a variable, local, output, check or provider in one module instance. */
#include "plan/walk/walk.h"

#include "config/body.h"
#include "config/provider_use.h"
#include "eval/memo.h"
#include "value/convert.h"

bool tfh_is_validated_late(const struct tfh_decl *decl)
{
    if (decl == NULL || decl->kind != TFH_DECL_VARIABLE)
        return false;
    TFH_EACH (reference, decl->references)
        if (reference->target != decl)
            return true;
    return false;
}

void tfh_variable_validate(const struct tfh_eval *base, const struct tfh_module_instance *module,
                           const struct tfh_decl *decl)
{
    struct tfh_frame frame;
    tfh_frame_open(&frame, base, module);
    tfh_conditions_check(&frame.eval, &((const struct tfh_variable *)decl)->validations, TFH_ERROR,
                         "Invalid value for a variable");
}

static const struct tfh_value *passed_value(const struct tfh_eval *base,
                                            const struct tfh_module_instance *module,
                                            const struct tfh_task_notes *task)
{
    const struct tfh_variable *variable = (const struct tfh_variable *)task->decl;
    const struct tfh_attribute *input = task->input;
    const struct tfh_decl *call = &module->site->call->decl;
    struct tfh_frame frame;
    tfh_frame_open_caller(&frame, base, module);
    if (input == NULL)
        return tfh_variable_accept(&frame.eval, variable, NULL, call->source, call->span);
    /* Each instance of a module is often given one large value, which is converted once. */
    struct tfh_memo memo = {task, .input = tfh_evaluate_attribute(&frame.eval, input)};
    const struct tfh_value *kept = tfh_memo_recall(&frame.eval, &memo);
    if (kept != NULL)
        return kept;
    return tfh_memo_note(
        &frame.eval, &memo,
        tfh_variable_accept(&frame.eval, variable, memo.input, input->source, input->expr->span));
}

static void evaluate_variable(const struct tfh_walk *walk, const struct tfh_eval *base,
                              const struct tfh_module_instance *module,
                              const struct tfh_task_notes *task)
{
    size_t index = task->decl->index;
    module->slots[index].value =
        module->call == NULL ? walk->request->variables[index] : passed_value(base, module, task);
    if (!tfh_is_validated_late(task->decl))
        tfh_variable_validate(base, module, task->decl);
}

static const struct tfh_value *evaluate_output(struct tfh_eval *eval,
                                               const struct tfh_output *output, bool in_root)
{
    if (!tfh_conditions_check(eval, &output->preconditions, TFH_ERROR, "Precondition failed"))
        return &tfh_unknown_value;
    return tfh_output_evaluate(eval, output, in_root);
}

/* The block's object.  With OpenTofu's for_each, an object that has one for each key. */
static const struct tfh_value *evaluate_provider(struct tfh_frame *frame,
                                                 const struct tfh_provider_block *block)
{
    struct tfh_eval *eval = &frame->eval;
    if (!tfh_provider_is_used(eval->arena, frame->scope.unit, block))
        return &tfh_unknown_value;
    if (block->for_each == NULL)
        return tfh_body_evaluate(eval, frame->scope.unit, &block->decl, NULL);
    struct tfh_expansion each =
        tfh_repetition_evaluate(eval, &(struct tfh_repetition){.for_each = block->for_each});
    if (each.unknown != NULL)
        return &tfh_unknown_value;
    const struct tfh_value **items = TFH_ARRAY(eval->arena, const struct tfh_value *, each.len);
    for (size_t i = 0; i < each.len; i++) {
        tfh_frame_repeat(frame, &each, i);
        items[i] = tfh_body_evaluate(eval, frame->scope.unit, &block->decl, NULL);
    }
    return tfh_object(eval->arena, each.keys, items, each.len);
}

static void fill_slot(const struct tfh_walk *walk, struct tfh_frame *frame,
                      struct tfh_module_instance *module, struct tfh_task_notes *task)
{
    const struct tfh_decl *decl = task->decl;
    struct tfh_slot *slot = &module->slots[decl->index];
    struct tfh_eval *eval = &frame->eval;
    switch (decl->kind) {
    case TFH_DECL_VARIABLE:
        evaluate_variable(walk, eval, module, task);
        break;
    case TFH_DECL_LOCAL:
        slot->value = tfh_evaluate_attribute(eval, ((const struct tfh_local *)decl)->value);
        break;
    case TFH_DECL_OUTPUT:
        slot->value = evaluate_output(eval, (const struct tfh_output *)decl, module->call == NULL);
        break;
    case TFH_DECL_RESOURCE:
    case TFH_DECL_CALL:
        slot->group = tfh_group_evaluate(walk, eval, module, task);
        break;
    case TFH_DECL_PROVIDER:
        slot->value = evaluate_provider(frame, (const struct tfh_provider_block *)decl);
        break;
    case TFH_DECL_ACTION:
        break;
    case TFH_DECL_IMPORT:
        slot->import_targets = tfh_import_evaluate(frame, module, (const struct tfh_import *)decl);
        break;
    case TFH_DECL_CHECK:
        tfh_conditions_check(eval, &((const struct tfh_check *)decl)->assertions, TFH_WARNING,
                             "Check failed");
        break;
    }
}

void tfh_declaration_evaluate(const struct tfh_walk *walk, const struct tfh_eval *base,
                              struct tfh_module_instance *module, struct tfh_task_notes *task)
{
    size_t first = base->diags->len;
    struct tfh_frame frame;
    tfh_frame_open(&frame, base, module);
    fill_slot(walk, &frame, module, task);
    if (!task->repeats_by_early_value || !tfh_diags_failed(base->diags, first))
        return;

    /* Any other fault is found again. */
    base->diags->len = first;
    tfh_frame_open(&frame, base, module);
    frame.scope.value_of = tfh_walk_doubted_value_of;
    fill_slot(walk, &frame, module, task);
    if (task->decl->kind != TFH_DECL_RESOURCE && task->decl->kind != TFH_DECL_CALL)
        return;
    struct tfh_instance_group *group = module->slots[task->decl->index].group;
    if (group->expansion.unknown != NULL)
        group->unsure =
            tfh_format(base->arena,
                       "The instances of %s depend on a computed value. Terraform refuses "
                       "that, unless the provider works the value out while it plans.",
                       group->text.ptr);
}

/* With for_each on a provider, the key stands in the resource or in a module call above it. */
static const struct tfh_value *pick_provider(struct tfh_frame *frame,
                                             const struct tfh_instance_group *group,
                                             const struct tfh_value *instances)
{
    struct tfh_provider_ref ref = group->resource->provider;
    struct tfh_frame caller;
    struct tfh_eval *eval = &frame->eval;
    for (const struct tfh_module_instance *module = group->module;
         ref.key == NULL && module->call != NULL; module = module->call->module) {
        const struct tfh_passed_provider *passed = tfh_call_passes(module->site->call, ref);
        ref = passed != NULL ? passed->outer : ref;
        tfh_frame_open_caller(&caller, &frame->eval, module);
        eval = &caller.eval;
        frame->eval.n_kept++; /* the caller's scope may keep what it builds */
    }
    const struct tfh_value *key = ref.key != NULL ? tfh_evaluate_attribute(eval, ref.key) : NULL;
    if (key == NULL || tfh_is_unknown(key) || tfh_is_unknown(instances))
        return tfh_marked(eval->arena, &tfh_unknown_value, TFH_UNSURE_DATA);
    key = tfh_convert(eval->arena, key, &tfh_string_type, NULL);
    const struct tfh_value *picked =
        key != NULL && tfh_is_present(key) ? tfh_value_get(instances, tfh_text(key)) : NULL;
    if (picked == NULL)
        tfh_error(eval->diags, ref.key->source, ref.key->expr->span, "No such provider instance",
                  "The for_each of the provider block does not have this key.");
    return picked;
}

const struct tfh_value *tfh_walk_provider(struct tfh_frame *frame,
                                          const struct tfh_instance_group *group)
{
    const struct tfh_task_notes *task = group->task->resource->provider_block;
    if (task == NULL)
        return NULL;
    const struct tfh_module_instance *module = tfh_module_around(group->module, task->site);
    const struct tfh_value *value = module->slots[task->decl->index].value;
    bool repeats = ((const struct tfh_provider_block *)task->decl)->for_each != NULL;
    return repeats ? pick_provider(frame, group, value) : value;
}
