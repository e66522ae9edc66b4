/* scope.c - resolve references inside a module. */
#include "config/scope.h"

#include "base/file.h"
#include "config/attribute_use.h"
#include "config/reference.h"
#include "value/symbol.h"

const struct tfh_value *tfh_path_value(struct tfh_arena *arena, const struct tfh_module *root,
                                       const struct tfh_module *module, struct tfh_str name)
{
    if (tfh_str_is(name, "cwd"))
        return tfh_string_normalised(arena, root->absolute_folder);
    if (tfh_str_is(name, "root"))
        return tfh_string(arena, TFH_STR("."));
    return tfh_string_normalised(
        arena, tfh_filename_relative(arena, root->absolute_folder, module->absolute_folder));
}

static const struct tfh_value *terraform_value(const struct tfh_module_scope *scope,
                                               struct tfh_eval *eval, struct tfh_str name)
{
    bool validating = eval->phase == TFH_PHASE_VALIDATE;
    if (tfh_str_is(name, "applying"))
        return tfh_marked(eval->arena,
                          validating ? tfh_unknown(eval->arena, &tfh_bool_type) : &tfh_false,
                          TFH_EPHEMERAL);
    if (eval->is_symbolic && scope->workspace.len == 0)
        return tfh_symbolic(eval->arena, tfh_unknown_not_null(eval->arena, &tfh_string_type),
                            (struct tfh_symbol){TFH_SYMBOL_NAME, TFH_STR("terraform.workspace")});
    if (!validating && scope->workspace.len > 0)
        return tfh_string(eval->arena, scope->workspace);
    return tfh_marked(eval->arena, tfh_unknown_not_null(eval->arena, &tfh_string_type),
                      validating ? 0 : TFH_UNSURE_WORKSPACE);
}

static bool holds_objects(const struct tfh_type *type)
{
    while (tfh_kind_is_collection(type->kind))
        type = type->element;
    return type->kind == TFH_OBJECT || type->kind == TFH_TUPLE;
}

/* The user's release of the provider may have attributes that ours lacks, or of other types.  An
 * error that rests on those alone could be false, so such a type is not passed on. */
static const struct tfh_type *trusted_type(const struct tfh_provider_choice *choice,
                                           const struct tfh_type *type)
{
    bool is_trusted =
        choice->fit == TFH_FIT_EXACT || (choice->alternatives.len == 0 && !holds_objects(type));
    return is_trusted ? type : &tfh_dynamic_type;
}

/* Loading reports faulty references, but not for an expression given to `eval`, and with only a
 * warning in a dynamic block's content.  Whichever report is needless is dropped later. */
static bool is_unchecked(const struct tfh_eval *eval)
{
    return eval->phase == TFH_PHASE_PLAN || eval->bindings != NULL;
}

static void report_refusal(const struct tfh_module_scope *scope, struct tfh_eval *eval,
                           const struct tfh_resource *resource, const struct tfh_expr *traversal,
                           size_t used)
{
    size_t first = eval->diags->len;
    tfh_attribute_use_check(eval->arena, eval->diags, scope->unit, resource, eval->source,
                            traversal, used);
    if (tfh_diags_failed(eval->diags, first))
        eval->n_errors++;
    else
        eval->diags->len = first;
}

static const struct tfh_value *resource_value(const struct tfh_module_scope *scope,
                                              struct tfh_eval *eval,
                                              const struct tfh_expr *traversal,
                                              const struct tfh_decl *decl, size_t *used)
{
    const struct tfh_resource *resource = (const struct tfh_resource *)decl;
    const struct tfh_resource_schema *schema = scope->unit->schemas[decl->index];
    struct tfh_attribute_use use;
    if (schema != NULL) {
        use = tfh_attribute_use(resource, schema, traversal, *used);
        if (use.is_refused) {
            if (is_unchecked(eval))
                report_refusal(scope, eval, resource, traversal, *used);
            if (eval->is_symbolic)
                return tfh_symbolic(eval->arena, &tfh_unknown_value,
                                    (struct tfh_symbol){TFH_SYMBOL_NAME, decl->address});
            *used = traversal->traversal.len;
            return tfh_marked(eval->arena, &tfh_unknown_value, TFH_UNSURE_RESOURCE);
        }
    }
    if (eval->phase == TFH_PHASE_PLAN)
        return scope->value_of(scope, eval, decl, TFH_STR(""));

    const struct tfh_value *value = &tfh_unknown_value;
    if (schema != NULL && use.used > 0 && use.type != NULL &&
        tfh_repeats(&resource->repetition) == NULL && resource->repetition.enabled == NULL) {
        *used = use.used;
        value = tfh_unknown(eval->arena,
                            trusted_type(&scope->unit->providers[resource->requirement], use.type));
    }
    return tfh_marked(eval->arena, value, resource->mode == TFH_MODE_EPHEMERAL ? TFH_EPHEMERAL : 0);
}

static const struct tfh_value *value_of_meaning(const struct tfh_module_scope *scope,
                                                struct tfh_eval *eval,
                                                const struct tfh_expr *traversal,
                                                const struct tfh_meaning *meaning, size_t *used)
{
    switch (meaning->subject) {
    case TFH_SUBJECT_RESOURCE:
        return resource_value(scope, eval, traversal, meaning->decl, used);
    case TFH_SUBJECT_COUNT:
        return scope->count_index;
    case TFH_SUBJECT_EACH:
        return tfh_str_is(meaning->name, "key") ? scope->each_key : scope->each_value;
    case TFH_SUBJECT_SELF:
        return scope->self;
    case TFH_SUBJECT_PATH:
        return tfh_path_value(eval->arena, scope->root->module, scope->unit->module, meaning->name);
    case TFH_SUBJECT_TERRAFORM:
        return terraform_value(scope, eval, meaning->name);
    default:
        return scope->value_of(scope, eval, meaning->decl, meaning->output);
    }
}

static const struct tfh_value *resolve(const struct tfh_scope *base, struct tfh_eval *eval,
                                       const struct tfh_expr *traversal, size_t *used)
{
    const struct tfh_module_scope *scope = (const struct tfh_module_scope *)base;
    struct tfh_meaning meaning = tfh_reference_meaning(scope->unit->module, traversal);
    *used = meaning.used;
    const struct tfh_value *value =
        meaning.is_valid ? value_of_meaning(scope, eval, traversal, &meaning, used) : NULL;
    if (value != NULL)
        return value;
    *used = traversal->traversal.len;
    if (is_unchecked(eval)) {
        tfh_reference_report(eval->diags, scope->unit->module, eval->source, traversal, &meaning);
        eval->n_errors++;
    }
    return &tfh_unknown_value;
}

struct tfh_module_scope tfh_module_scope(const struct tfh_unit *unit, const struct tfh_unit *root)
{
    return (struct tfh_module_scope){
        .scope = {resolve},
        .unit = unit,
        .root = root,
        .root_folder = root->module->folder,
        .workspace = TFH_STR("default"),
    };
}
