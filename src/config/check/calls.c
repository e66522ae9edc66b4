/* calls.c - validate a module block against the module that it calls. */
#include "config/check/blocks.h"
#include "config/check/providers.h"
#include "config/early.h"
#include "config/meta.h"
#include "config/reference.h"

static void report_unknown_input(struct tfh_checker *checker, const struct tfh_module_call *call,
                                 const struct tfh_module *callee, const struct tfh_attribute *input)
{
    struct tfh_suggestion near = {.given = input->name};
    for (size_t i = 0; i < callee->variables.len && i < TFH_MAX_CANDIDATES; i++)
        tfh_suggest(&near, callee->variables.items[i]->decl.name);
    tfh_error(checker->eval.diags, input->source, input->name_span, "Unsupported argument",
              "The module that %.*s calls has no variable \"%.*s\".%s", TFH_ARG(call->decl.address),
              TFH_ARG(input->name), tfh_suggestion_text(checker->eval.arena, &near));
}

/* The called module with one call's inputs.  In a validation, other variables stay unknown. */
struct inside {
    struct tfh_checker checker;
    struct tfh_diags failures;
    const struct tfh_attribute **inputs; /* by decl index */
};

/* Runs the variable's validations on an input that is known, and reports failures at the input. */
static void try_validations(struct tfh_checker *checker, const struct tfh_module_call *call,
                            struct inside *inside, const struct tfh_variable *variable)
{
    const struct tfh_value *value = inside->checker.values[variable->decl.index];
    if (variable->validations.len == 0 || value == NULL || tfh_is_unknown(value))
        return;
    const struct tfh_attribute *input = inside->inputs[variable->decl.index];
    inside->failures.len = 0;
    inside->checker.only_known = &variable->decl;
    tfh_conditions_check(&inside->checker.eval, &variable->validations, TFH_ERROR,
                         "Invalid value for a variable");
    TFH_EACH (failure, inside->failures)
        tfh_error(checker->eval.diags, input != NULL ? input->source : call->decl.source,
                  input != NULL ? input->expr->span : call->decl.span,
                  "Invalid value for a variable", "The validation of %.*s refuses %s: %.*s",
                  TFH_ARG(variable->decl.address), input != NULL ? "it" : "its own default",
                  TFH_ARG(failure->detail));
}

static void check_inputs(struct tfh_checker *checker, const struct tfh_module_call *call,
                         const struct tfh_unit *unit, const struct tfh_field *given)
{
    struct tfh_eval *eval = &checker->eval;
    const struct tfh_module *callee = unit->module;
    struct inside inside = {
        .failures.arena = eval->arena,
        .inputs = TFH_ZEROS(eval->arena, const struct tfh_attribute *, callee->decls.len)};
    tfh_checker_start(&inside.checker, eval->arena, &inside.failures, unit, eval->cache);
    inside.checker.scope.root = checker->scope.root; /* file names in the values are the caller's */
    inside.checker.eval.root_folder = eval->root_folder;

    struct tfh_early early = {eval->arena, eval->diags, checker->unit->module, eval->is_opentofu};
    for (size_t i = 0; i < call->inputs.len; i++) {
        const struct tfh_attribute *input = &call->inputs.items[i];
        const struct tfh_decl *decl = tfh_module_find(callee, TFH_STR("var"), input->name);
        if (decl == NULL || decl->kind != TFH_DECL_VARIABLE) {
            if (eval->is_opentofu || !tfh_str_is(input->name, TFH_IGNORE_DEPRECATIONS))
                report_unknown_input(checker, call, callee, input);
            else
                tfh_checker_expect(checker, input, &tfh_bool_type);
            continue;
        }
        if (((const struct tfh_variable *)decl)->is_const)
            tfh_early_evaluate(&early, input, TFH_CONST_INPUT);
        inside.inputs[decl->index] = input;
        inside.checker.values[decl->index] =
            tfh_variable_accept(eval, (const struct tfh_variable *)decl, given[i].value,
                                input->source, input->expr->span);
    }
    TFH_EACH (entry, callee->variables) {
        const struct tfh_variable *variable = *entry;
        const struct tfh_value **value = &inside.checker.values[variable->decl.index];
        if (*value == NULL && variable->default_attribute == NULL)
            tfh_error(eval->diags, call->decl.source, call->decl.span, "Missing required argument",
                      "\"%.*s\" must be set in %.*s: the variable has no default.",
                      TFH_ARG(variable->decl.name), TFH_ARG(call->decl.address));
        else if (*value == NULL)
            *value = tfh_marked(eval->arena, variable->default_value, variable->marks);
        try_validations(checker, call, &inside, variable);
    }
}

const struct tfh_value *tfh_check_call(struct tfh_checker *checker,
                                       const struct tfh_module_call *call)
{
    struct tfh_eval *eval = &checker->eval;
    tfh_checker_repeat(checker, &call->repetition);
    struct tfh_field *given = TFH_ARRAY(eval->arena, struct tfh_field, call->inputs.len);
    for (size_t i = 0; i < call->inputs.len; i++)
        given[i] = (struct tfh_field){call->inputs.items[i].name,
                                      tfh_evaluate_attribute(eval, &call->inputs.items[i])};

    const struct tfh_unit *callee = checker->unit->callees[call->index];
    if (callee != NULL && callee->module->is_broken)
        callee = NULL;
    if (callee != NULL)
        check_inputs(checker, call, callee, given);
    tfh_check_passed_providers(checker, call, callee);
    return tfh_from_fields(eval->arena, NULL, given, call->inputs.len);
}
