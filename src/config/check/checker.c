/* checker.c - what references stand for during validation. */
#include "config/check/checker.h"

#include "config/meta.h"
#include "value/convert.h"

static const struct tfh_value *assumed_outputs(struct tfh_checker *checker,
                                               const struct tfh_module_call *call,
                                               const struct tfh_module *callee)
{
    struct tfh_arena *arena = checker->eval.arena;
    struct tfh_field *outputs = TFH_ARRAY(arena, struct tfh_field, callee->outputs.len);
    for (size_t i = 0; i < callee->outputs.len; i++) {
        const struct tfh_output *output = callee->outputs.items[i];
        const struct tfh_value *value =
            checker->assumptions->output_of(checker->assumptions->context, call, output);
        outputs[i] =
            (struct tfh_field){output->decl.name, value != NULL ? value : &tfh_unknown_value};
    }
    return tfh_from_fields(arena, NULL, outputs, callee->outputs.len);
}

static const struct tfh_value *call_value(struct tfh_checker *checker,
                                          const struct tfh_module_call *call, struct tfh_str output)
{
    struct tfh_arena *arena = checker->eval.arena;
    const struct tfh_unit *callee = checker->unit->callees[call->index];
    if (callee == NULL || callee->module->is_broken)
        return &tfh_unknown_value;
    const struct tfh_type *type = callee->module->outputs_type;
    bool repeats = tfh_repeats(&call->repetition) != NULL;
    if (repeats)
        type =
            tfh_type_collection(arena, call->repetition.count != NULL ? TFH_LIST : TFH_MAP, type);
    if (checker->assumptions == NULL || checker->assumptions->output_of == NULL)
        return tfh_unknown(arena, type);

    const struct tfh_value **outputs = &checker->call_values[call->index];
    if (*outputs == NULL)
        *outputs = assumed_outputs(checker, call, callee->module);
    const struct tfh_value *named = tfh_value_get(*outputs, output);
    return repeats ? tfh_marked(arena, tfh_unknown(arena, type),
                                named != NULL ? tfh_why_unknown(named) : 0)
                   : *outputs;
}

static const struct tfh_value *value_of(const struct tfh_module_scope *scope, struct tfh_eval *eval,
                                        const struct tfh_decl *decl, struct tfh_str output)
{
    struct tfh_checker *checker = scope->context;
    if (decl->kind == TFH_DECL_CALL)
        return call_value(checker, (const struct tfh_module_call *)decl, output);
    bool is_hidden = checker->only_known != NULL && checker->only_known != decl;
    const struct tfh_value *value = is_hidden ? NULL : checker->values[decl->index];
    if (value == NULL && decl->kind == TFH_DECL_VARIABLE)
        return tfh_variable_unknown(eval->arena, (const struct tfh_variable *)decl);
    return value != NULL ? value : &tfh_unknown_value;
}

void tfh_checker_start(struct tfh_checker *checker, struct tfh_arena *arena,
                       struct tfh_diags *diags, const struct tfh_unit *unit,
                       struct tfh_eval_cache *cache)
{
    *checker = (struct tfh_checker){
        .scope = tfh_module_scope(unit, unit->root),
        .unit = unit,
        .values = TFH_ZEROS(arena, const struct tfh_value *, unit->module->decls.len),
        .call_values = TFH_ZEROS(arena, const struct tfh_value *, unit->module->calls.len),
    };
    checker->scope.value_of = value_of;
    checker->scope.context = checker;
    checker->eval = (struct tfh_eval){
        .arena = arena,
        .diags = diags,
        .scope = &checker->scope.scope,
        .phase = TFH_PHASE_VALIDATE,
        .fs = unit->module->fs,
        .root_folder = checker->scope.root_folder,
        .cache = cache,
        .is_opentofu = unit->is_opentofu,
    };
}

void tfh_checker_repeat(struct tfh_checker *checker, const struct tfh_repetition *repetition)
{
    struct tfh_arena *arena = checker->eval.arena;
    tfh_repetition_evaluate(&checker->eval, repetition);
    if (repetition->count != NULL)
        checker->scope.count_index = tfh_unknown(arena, &tfh_number_type);
    if (repetition->for_each != NULL) {
        checker->scope.each_key = tfh_unknown(arena, &tfh_string_type);
        checker->scope.each_value = &tfh_unknown_value;
    }
}

const struct tfh_value *tfh_checker_expect(struct tfh_checker *checker,
                                           const struct tfh_attribute *attribute,
                                           const struct tfh_type *type)
{
    struct tfh_eval *eval = &checker->eval;
    struct tfh_str why;
    const struct tfh_value *value =
        tfh_convert(eval->arena, tfh_evaluate_attribute(eval, attribute), type, &why);
    if (value == NULL)
        tfh_error(eval->diags, attribute->source, attribute->expr->span, "Value of the wrong type",
                  "This value does not suit \"%.*s\": %.*s.", TFH_ARG(attribute->name),
                  TFH_ARG(why));
    return value;
}

void tfh_checker_try_conditions(struct tfh_checker *checker,
                                const struct tfh_conditions *conditions)
{
    TFH_EACH (condition, *conditions) {
        tfh_evaluate_attribute(&checker->eval, condition->condition);
        tfh_evaluate_attribute(&checker->eval, condition->error_message);
    }
}
