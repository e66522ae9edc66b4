/* early.c - follow variables up through the callers, and locals, with nothing else known. */
#include "config/early.h"

#include "config/meta.h"
#include "config/module_source.h"
#include "config/reference.h"
#include "config/scope.h"
#include "value/convert.h"

struct early_scope {
    struct tfh_scope scope;
    struct tfh_early *early;
    const char *what;
};

static struct tfh_early *root_of(struct tfh_early *early)
{
    while (early->caller != NULL)
        early = early->caller;
    return early;
}

static struct tfh_root_inputs root_inputs(struct tfh_early *early)
{
    struct tfh_early *root = root_of(early);
    const struct tfh_project_request *request = root->request;
    if (root->inputs.workspace.ptr == NULL && request != NULL && request->root_inputs != NULL)
        root->inputs = request->root_inputs(request->context, root->arena, root->module);
    return root->inputs;
}

static const struct tfh_value *variable_value(const struct early_scope *scope,
                                              struct tfh_eval *eval,
                                              const struct tfh_variable *variable)
{
    struct tfh_early *early = scope->early;
    if (early->caller == NULL) {
        const struct tfh_value *const *given = root_inputs(early).variables;
        return given != NULL ? given[variable->decl.index]
                             : tfh_variable_unknown(eval->arena, variable);
    }
    const struct tfh_attribute *input = tfh_body_attribute(
        &(struct tfh_body){.attributes = early->call->inputs}, variable->decl.name);
    if (input == NULL)
        return tfh_marked(eval->arena,
                          variable->default_value != NULL ? variable->default_value
                                                          : &tfh_unknown_value,
                          variable->marks);
    struct early_scope outer = {scope->scope, early->caller,
                                variable->is_const ? TFH_CONST_INPUT : scope->what};
    eval->scope = &outer.scope;
    const struct tfh_value *value = tfh_evaluate_attribute(eval, input);
    eval->scope = &scope->scope;
    return tfh_variable_accept(eval, variable, value, input->source, input->expr->span);
}

static const struct tfh_value *declared_value(const struct early_scope *scope,
                                              struct tfh_eval *eval, const struct tfh_decl *decl)
{
    struct tfh_early *early = scope->early;
    if (early->values == NULL)
        early->values = TFH_ZEROS(early->arena, const struct tfh_value *, early->module->decls.len);
    const struct tfh_value **value = &early->values[decl->index];
    if (*value != NULL)
        return *value;
    const struct tfh_binding *bindings = eval->bindings;
    eval->bindings = NULL;
    *value = &tfh_unknown_value; /* ends a cycle, which validation reports */
    *value = decl->kind == TFH_DECL_LOCAL
                 ? tfh_evaluate_attribute(eval, ((const struct tfh_local *)decl)->value)
                 : variable_value(scope, eval, (const struct tfh_variable *)decl);
    eval->bindings = bindings;
    eval->n_kept++;
    return *value;
}

/* These are errors even within try(), which would hide a tfh_eval_error. */
static const struct tfh_value *resolve(const struct tfh_scope *base, struct tfh_eval *eval,
                                       const struct tfh_expr *traversal, size_t *used)
{
    const struct early_scope *scope = (const struct early_scope *)base;
    struct tfh_early *early = scope->early;
    struct tfh_meaning meaning = tfh_reference_meaning(early->module, traversal);
    bool is_workspace =
        meaning.subject == TFH_SUBJECT_TERRAFORM && tfh_str_is(meaning.name, "workspace");
    bool is_variable = meaning.subject == TFH_SUBJECT_VARIABLE;
    *used = traversal->traversal.len;
    if (!meaning.is_valid) {
        tfh_reference_report(eval->diags, early->module, eval->source, traversal, &meaning);
        return &tfh_unknown_value;
    }
    if (!is_workspace && !is_variable && meaning.subject != TFH_SUBJECT_LOCAL &&
        meaning.subject != TFH_SUBJECT_PATH) {
        tfh_error(eval->diags, eval->source, traversal->span, "Value is not constant",
                  "%s is needed before anything is planned, so it can come only from variables, "
                  "locals and path.",
                  scope->what);
        return &tfh_unknown_value;
    }
    if (!early->is_opentofu &&
        (is_workspace || (is_variable && !((const struct tfh_variable *)meaning.decl)->is_const)))
        tfh_error(eval->diags, eval->source, traversal->span, "Value is not constant",
                  "%s is needed before anything is planned, so Terraform lets it use %s. If this "
                  "module is for OpenTofu, pass --dialect opentofu.",
                  scope->what, is_workspace ? "no workspace" : "only variables with const = true");
    *used = meaning.used;
    if (meaning.decl != NULL)
        return declared_value(scope, eval, meaning.decl);
    if (is_workspace)
        return root_inputs(early).workspace.len > 0
                   ? tfh_string(eval->arena, root_inputs(early).workspace)
                   : &tfh_unknown_value;
    return early->request != NULL
               ? tfh_path_value(eval->arena, root_of(early)->module, early->module, meaning.name)
               : &tfh_unknown_value;
}

const struct tfh_value *tfh_early_evaluate(struct tfh_early *early,
                                           const struct tfh_attribute *attribute, const char *what)
{
    struct early_scope scope = {{resolve}, early, what};
    struct tfh_eval eval = {.arena = early->arena,
                            .diags = early->diags,
                            .scope = &scope.scope,
                            .phase = TFH_PHASE_VALIDATE,
                            .fs = early->module->fs,
                            .root_folder = root_of(early)->module->folder,
                            .is_opentofu = early->is_opentofu};
    return tfh_evaluate_attribute(&eval, attribute);
}

/* `ptr` is NULL if it is not set, not known, or faulty. */
static struct tfh_str text_of(struct tfh_early *early, const struct tfh_attribute *argument,
                              bool may_be_null)
{
    if (argument == NULL || argument->expr->kind == TFH_EXPR_STRING)
        return argument != NULL ? tfh_str_copy(early->arena, argument->expr->text)
                                : (struct tfh_str){0};
    const struct tfh_value *value = tfh_convert(
        early->arena, tfh_early_evaluate(early, argument, "A module's source or version"),
        &tfh_string_type, NULL);
    if (value == NULL || (tfh_is_null(value) && !may_be_null))
        tfh_error(early->diags, argument->source, argument->expr->span, "Value of the wrong type",
                  "\"%.*s\" takes a string.", TFH_ARG(argument->name));
    else if (value->marks & TFH_SECRET)
        tfh_error(
            early->diags, argument->source, argument->expr->span, "Secret in a module's source",
            "\"%.*s\" is printed and recorded by init, so it cannot be sensitive or ephemeral.",
            TFH_ARG(argument->name));
    else if (tfh_is_present(value))
        return tfh_str_copy(early->arena, tfh_text(value));
    return (struct tfh_str){0};
}

struct tfh_call_source tfh_early_source(struct tfh_early *early, const struct tfh_module_call *call)
{
    const struct tfh_attribute *source = call->source_attribute, *version = call->version;
    struct tfh_str text = text_of(early, source, false),
                   constraints = text_of(early, version, true);
    if (constraints.len > 0 && !tfh_constraints_check(early->diags, version, constraints))
        constraints = TFH_STR("");
    if (text.ptr == NULL)
        return (struct tfh_call_source){.constraints = constraints};
    struct tfh_module_source parsed = tfh_module_source_parse(early->arena, text);
    if (parsed.kind == TFH_SOURCE_INVALID) {
        tfh_error(early->diags, source->source, source->expr->span, "Invalid module source", "%s",
                  parsed.fault);
        return (struct tfh_call_source){0};
    }
    if (parsed.kind != TFH_SOURCE_REGISTRY && constraints.len > 0)
        tfh_error(early->diags, version->source, version->name_span,
                  parsed.kind == TFH_SOURCE_LOCAL ? "Version on a local module"
                                                  : "Version on a module from a URL",
                  "Only a module from a registry has versions.");
    return (struct tfh_call_source){text, constraints, parsed.kind == TFH_SOURCE_LOCAL};
}
