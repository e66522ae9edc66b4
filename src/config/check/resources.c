/* resources.c - validate resource and action blocks. */
#include "config/attribute_use.h"
#include "config/blocks.h"
#include "config/body.h"
#include "config/check/blocks.h"
#include "config/check/providers.h"
#include "config/entries/ignore_check.h"
#include "config/order.h"
#include "config/reference.h"

static void report_unknown_type(struct tfh_checker *checker, const struct tfh_resource *resource,
                                const struct tfh_provider_choice *choice)
{
    static const char *const kinds[] = {"resource type", "data source", "ephemeral resource"};
    struct tfh_arena *arena = checker->eval.arena;
    struct tfh_suggestion near = {.given = resource->type};
    tfh_provider_suggest(choice->provider, resource->mode, &near);
    const char *advice = tfh_suggestion_text(arena, &near);
    for (enum tfh_mode mode = TFH_MODE_MANAGED; mode < TFH_MODE_PROVIDER && near.best.len == 0;
         mode++)
        if (tfh_provider_schema(choice->provider, mode, resource->type) != NULL)
            advice = tfh_format(arena, " It has a%s %s of that name.",
                                mode == TFH_MODE_EPHEMERAL ? "n" : "", kinds[mode])
                         .ptr;

    struct tfh_doubt doubt = {choice, TFH_LACKS_TYPE, resource->mode, resource->type,
                              .is_near_miss = near.best.len > 0};
    struct tfh_judgement judgement = tfh_doubt_judge(checker->unit->catalog, arena, &doubt);
    tfh_diag(checker->eval.diags, judgement.severity, resource->decl.source,
             resource->block->labels[0].span, "Unknown resource type",
             "%.*s has no %s \"%.*s\".%s%s", TFH_ARG(choice->provider->source),
             kinds[resource->mode], TFH_ARG(resource->type), advice, judgement.caveat);
}

struct self_check {
    struct tfh_checker *checker;
    const struct tfh_resource *resource;
    const struct tfh_source *source;
};

static void check_self(void *context, const struct tfh_expr *expr)
{
    const struct self_check *check = context;
    struct tfh_eval *eval = &check->checker->eval;
    if (tfh_expr_is_reference(expr) && tfh_str_is(expr->traversal.root, "self"))
        tfh_attribute_use_check(eval->arena, eval->diags, check->checker->unit, check->resource,
                                check->source, expr, 0);
    tfh_expr_children(expr, check_self, context);
}

static void evaluate_with_self(struct tfh_checker *checker, const struct tfh_resource *resource,
                               const struct tfh_attribute *attribute, const struct tfh_type *type)
{
    check_self(&(struct self_check){checker, resource, attribute->source}, attribute->expr);
    checker->scope.self = &tfh_unknown_value;
    tfh_checker_expect(checker, attribute, type);
    checker->scope.self = NULL;
}

static const struct tfh_type *provisioner_type(struct tfh_arena *arena, struct tfh_str name)
{
    static const char *const lists[] = {"inline", "interpreter", "scripts", NULL};
    if (tfh_str_among(name, lists))
        return tfh_type_collection(arena, TFH_LIST, &tfh_string_type);
    return tfh_str_is(name, "environment") ? tfh_type_collection(arena, TFH_MAP, &tfh_string_type)
                                           : &tfh_string_type;
}

const struct tfh_value *tfh_check_resource(struct tfh_checker *checker,
                                           const struct tfh_resource *resource)
{
    const struct tfh_unit *unit = checker->unit;
    struct tfh_eval *eval = &checker->eval;
    const struct tfh_provider_choice *choice = &unit->providers[resource->requirement];
    if (choice->provider != NULL && unit->schemas[resource->decl.index] == NULL)
        report_unknown_type(checker, resource, choice);
    tfh_self_references_report(eval->diags, TFH_WARNING, resource);

    tfh_checker_repeat(checker, &resource->repetition);
    tfh_check_provider_ref(checker, resource->provider, &resource->decl);
    const struct tfh_value *configured = tfh_body_evaluate(eval, unit, &resource->decl, NULL);
    if (resource->lifecycle.block != NULL && resource->mode == TFH_MODE_MANAGED)
        tfh_ignore_changes_check(eval->arena, eval->diags, unit, resource, configured);
    if (resource->lifecycle.protection != NULL)
        tfh_checker_expect(checker, resource->lifecycle.protection, &tfh_bool_type);
    tfh_checker_try_conditions(checker, &resource->lifecycle.preconditions);
    TFH_EACH (condition, resource->lifecycle.postconditions) {
        evaluate_with_self(checker, resource, condition->condition, &tfh_dynamic_type);
        evaluate_with_self(checker, resource, condition->error_message, &tfh_dynamic_type);
    }
    TFH_EACH (provisioner, resource->provisioners)
        TFH_EACH (argument, provisioner->arguments)
            evaluate_with_self(checker, resource, argument,
                               provisioner_type(eval->arena, argument->name));
    return configured;
}

static void evaluate_config(struct tfh_checker *checker, const struct tfh_body *body)
{
    TFH_EACH (attribute, body->attributes)
        if (!tfh_json_holds_dynamic(attribute->expr) && !tfh_str_is(attribute->name, "dynamic"))
            tfh_evaluate_attribute(&checker->eval, attribute);
    TFH_EACH (block, body->blocks)
        if (!tfh_str_is(block->type, "dynamic"))
            evaluate_config(checker, &block->body);
}

void tfh_check_action(struct tfh_checker *checker, const struct tfh_action_block *action)
{
    tfh_checker_repeat(checker, &action->repetition);
    tfh_check_provider_ref(checker, action->provider, &action->decl);
    evaluate_config(checker, &action->config);
}
