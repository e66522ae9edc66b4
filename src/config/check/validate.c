/* validate.c - check each declaration of each unit. */
#include "config/validate.h"

#include "base/suggest.h"
#include "config/attribute_use.h"
#include "config/check/blocks.h"
#include "config/check/providers.h"
#include "config/forewarning.h"
#include "config/meta.h"

/* A condition that is known while the variable is not fails for every value, or for none. */
static void check_validations(struct tfh_checker *checker, const struct tfh_variable *variable)
{
    struct tfh_eval *eval = &checker->eval;
    TFH_EACH (validation, variable->validations) {
        tfh_evaluate_attribute(eval, validation->error_message);
        if (!tfh_is_unknown(tfh_evaluate_attribute(eval, validation->condition)))
            tfh_conditions_check(eval, &(struct tfh_conditions){validation, 1}, TFH_ERROR,
                                 "Validation refuses every value");
    }
}

static void check_import(struct tfh_checker *checker, const struct tfh_import *import)
{
    struct tfh_eval *eval = &checker->eval;
    if (eval->is_opentofu && checker->unit->root != checker->unit)
        tfh_error(eval->diags, import->decl.source, import->decl.span,
                  "Import block in a called module",
                  "OpenTofu takes import blocks only in the root module.");
    if (import->for_each != NULL) {
        const struct tfh_value *each = tfh_evaluate_attribute(eval, import->for_each);
        if (tfh_is_present(each) && tfh_kind_is_primitive(each->kind))
            tfh_error(eval->diags, import->for_each->source, import->for_each->expr->span,
                      "Invalid for_each", "\"for_each\" must be a map, a set or a list.");
        checker->scope.each_key = checker->scope.each_value = &tfh_unknown_value;
    }
    const struct tfh_value *id =
        import->id != NULL ? tfh_checker_expect(checker, import->id, &tfh_string_type) : NULL;
    if (id != NULL && !tfh_is_unknown(id) && (tfh_is_null(id) || id->len == 0))
        tfh_error(eval->diags, import->id->source, import->id->expr->span, "Invalid import block",
                  "\"id\" must be neither null nor empty.");
    if (import->identity != NULL)
        tfh_evaluate_attribute(eval, import->identity);
}

static void check_attribute_uses(struct tfh_checker *checker, const struct tfh_decl *decl)
{
    TFH_EACH (reference, decl->references) {
        if (reference->target->kind != TFH_DECL_RESOURCE || reference->orders_only)
            continue;
        const struct tfh_resource *resource = (const struct tfh_resource *)reference->target;
        size_t used = resource->mode == TFH_MODE_MANAGED &&
                              tfh_str_eq(reference->expr->traversal.root, resource->type)
                          ? 1
                          : 2;
        size_t first = checker->eval.diags->len;
        tfh_attribute_use_check(checker->eval.arena, checker->eval.diags, checker->unit, resource,
                                reference->within->source, reference->expr, used);
        if (reference->is_dormant)
            tfh_forewarn(checker->eval.diags, first, TFH_WHEN_DORMANT);
    }
}

/* Returns its value for tfh_validated.  Variables and locals have theirs already. */
static const struct tfh_value *check_decl(struct tfh_checker *checker, const struct tfh_decl *decl)
{
    const struct tfh_output *output = (const struct tfh_output *)decl;
    switch (decl->kind) {
    case TFH_DECL_VARIABLE:
        check_validations(checker, (const struct tfh_variable *)decl);
        return checker->values[decl->index];
    case TFH_DECL_LOCAL:
        return checker->values[decl->index];
    case TFH_DECL_OUTPUT:
        tfh_conditions_check(&checker->eval, &output->preconditions, TFH_ERROR,
                             "Precondition failed");
        return tfh_output_evaluate(&checker->eval, output, checker->unit->root == checker->unit);
    case TFH_DECL_RESOURCE:
        return tfh_check_resource(checker, (const struct tfh_resource *)decl);
    case TFH_DECL_CALL:
        return tfh_check_call(checker, (const struct tfh_module_call *)decl);
    case TFH_DECL_PROVIDER:
        tfh_check_provider(checker, (const struct tfh_provider_block *)decl);
        break;
    case TFH_DECL_ACTION:
        tfh_check_action(checker, (const struct tfh_action_block *)decl);
        break;
    case TFH_DECL_IMPORT:
        check_import(checker, (const struct tfh_import *)decl);
        break;
    case TFH_DECL_CHECK:
        tfh_checker_try_conditions(checker, &((const struct tfh_check *)decl)->assertions);
        break;
    }
    return NULL;
}

static void check_dialect(struct tfh_checker *checker)
{
    bool is_opentofu = checker->unit->is_opentofu;
    const char *ours = is_opentofu ? "OpenTofu" : "Terraform",
               *other = is_opentofu ? "Terraform" : "OpenTofu";
    TFH_EACH (extension, checker->unit->module->extensions)
        if (extension->is_terraform_only == is_opentofu)
            tfh_error(checker->eval.diags, extension->source, extension->span,
                      is_opentofu ? "Only Terraform has this" : "Only OpenTofu has this",
                      "%s is not part of %s. If this module is for %s, pass --dialect %s.",
                      extension->what, ours, other, is_opentofu ? "terraform" : "opentofu");
}

/* That of a called module, or one that an override replaces, is never looked at. */
static void check_backend(struct tfh_checker *checker, const struct tfh_block *block)
{
    static const char *const types[] = {"azurerm", "consul",     "cos",   "gcs", "http",
                                        "inmem",   "kubernetes", "local", "oci", "oss",
                                        "pg",      "remote",     "s3",    NULL};
    struct tfh_diags *diags = checker->eval.diags;
    if (block == NULL || !tfh_str_is(block->type, "backend") ||
        tfh_str_among(block->labels[0].text, types))
        return;
    tfh_error(diags, block->source, block->labels[0].span, "Unknown backend",
              "There is no backend of this type.%s",
              tfh_suggest_word(checker->eval.arena, block->labels[0].text, types));
    if (checker->unit->is_opentofu)
        tfh_forewarn(diags, diags->len - 1, "as soon as init sets the backend up");
}

static void check_unit(struct tfh_checker *checker, bool keeps_values)
{
    struct tfh_eval *eval = &checker->eval;
    const struct tfh_module *module = checker->unit->module;
    check_dialect(checker);
    if (checker->unit->root == checker->unit)
        check_backend(checker, module->backend);
    TFH_EACH (variable, module->variables)
        checker->values[(*variable)->decl.index] =
            checker->scope.value_of(&checker->scope, eval, &(*variable)->decl, TFH_STR(""));
    const uint32_t *order = tfh_check_cycles(checker);
    for (size_t i = 0; i < module->decls.len; i++) {
        const struct tfh_decl *decl = module->decls.items[order[i]];
        if (decl->kind != TFH_DECL_LOCAL)
            continue;
        size_t n_errors = eval->n_errors;
        const struct tfh_value *value =
            tfh_evaluate_attribute(eval, ((const struct tfh_local *)decl)->value);
        checker->values[decl->index] = eval->n_errors == n_errors ? value : &tfh_unknown_value;
    }
    TFH_EACH (decl, module->decls) {
        struct tfh_arena_mark mark = tfh_arena_mark(eval->arena);
        check_attribute_uses(checker, *decl);
        const struct tfh_value *value = check_decl(checker, *decl);
        if (keeps_values)
            checker->values[(*decl)->index] = value;
        else
            tfh_arena_rewind(eval->arena, mark);
        checker->scope.count_index = checker->scope.each_key = checker->scope.each_value = NULL;
    }
}

const struct tfh_value *const *tfh_evaluate_unit(struct tfh_arena *arena,
                                                 const struct tfh_unit *unit,
                                                 const struct tfh_assumptions *assumptions)
{
    struct tfh_diags dropped = {.arena = arena};
    struct tfh_checker checker;
    tfh_checker_start(&checker, arena, &dropped, unit, NULL);
    checker.assumptions = assumptions;
    if (assumptions->variables != NULL)
        TFH_EACH (variable, unit->module->variables)
            checker.values[(*variable)->decl.index] =
                assumptions->variables[(*variable)->decl.index];
    check_unit(&checker, true);
    return checker.values;
}

/* What one worker keeps from unit to unit. */
struct workbench {
    struct tfh_diags diags;
    struct tfh_eval_cache *cache;
};

struct validation {
    const struct tfh_project *project;
    struct tfh_observer observer;
    struct workbench *benches; /* by worker */
};

static void unit_job(void *context, size_t index, struct tfh_worker *worker)
{
    const struct validation *validation = context;
    /* Callers first: they tend to be the largest, and should not be left for last. */
    const struct tfh_unit *unit =
        validation->project->units.items[validation->project->units.len - 1 - index];
    struct workbench *bench = &validation->benches[worker->index];
    if (bench->cache == NULL)
        *bench = (struct workbench){{.arena = worker->arena}, tfh_eval_cache_new()};
    bench->cache->large_bytes = 0;

    struct tfh_checker checker;
    tfh_checker_start(&checker, worker->scratch, &bench->diags, unit, bench->cache);
    check_unit(&checker, validation->observer.observe != NULL);
    if (validation->observer.observe != NULL)
        validation->observer.observe(
            validation->observer.context,
            &(struct tfh_validated){unit, &checker.eval, checker.values, &bench->diags});
}

void tfh_validate(const struct tfh_project *project, struct tfh_diags *diags,
                  struct tfh_observer observer)
{
    size_t n_workers = tfh_pool_size(project->pool);
    struct validation validation = {project, observer,
                                    TFH_ZEROS(diags->arena, struct workbench, n_workers)};
    tfh_pool_run(project->pool, "Checking modules", project->units.len - project->n_earlier_units,
                 unit_job, &validation);
    for (size_t i = 0; i < n_workers; i++) {
        tfh_diags_append(diags, &validation.benches[i].diags);
        if (validation.benches[i].cache != NULL)
            tfh_eval_cache_free(validation.benches[i].cache);
    }
    tfh_forewarnings_settle(diags);
}
