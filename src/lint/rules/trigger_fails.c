/* trigger_fails.c - a replace_triggered_by entry that passes validation and fails in a plan. */
#include "config/entries/ignore_check.h"
#include "config/entries/ignore_edit.h"
#include "config/meta.h"
#include "config/order.h"
#include "config/reference.h"
#include "lint/rule.h"
#include "lint/trigger.h"
#include "value/number.h"

/* Bounds the work of "did you mean" in one unit, to keep it linear. */
#define MAX_COMPARISONS 20000

#define SUMMARY "Trigger fails in a plan"

static void report_undeclared(struct tfh_lint *lint, const struct tfh_trigger *trigger)
{
    const struct tfh_module *module = lint->unit->module;
    struct tfh_suggestion near = {.given = trigger->address};
    size_t n_near = 0;
    for (size_t i = 0; i < module->resources.len && lint->n_compared++ < MAX_COMPARISONS; i++) {
        struct tfh_suggestion alone = {.given = trigger->address};
        tfh_suggest(&alone, module->resources.items[i]->decl.address);
        if (alone.best.len > 0 && module->resources.items[i] != lint->resource) {
            tfh_suggest(&near, alone.best);
            n_near++;
        }
    }
    struct tfh_diag *diag =
        tfh_lint_report(lint, trigger->location, SUMMARY, TFH_NO_SUCH_TRIGGER "%.*s.%s",
                        TFH_ARG(trigger->address), tfh_suggestion_text(lint->arena, &near));
    const struct tfh_expr *expr = trigger->location.attribute->expr;
    /* A similar name may be another resource, whose changes would then replace this one. */
    if (n_near == 1 && !tfh_source_is_json(diag->source))
        tfh_fix_rewrite(lint->diags, diag, TFH_FIX_UNSAFE,
                        (struct tfh_span){expr->span.start, expr->traversal.items->span.end},
                        near.best);
}

static void report_computed(struct tfh_lint *lint, const struct tfh_attribute *entry)
{
    struct tfh_diag *diag = tfh_computed_trigger_report(lint->diags, entry);
    const struct tfh_expr *inner = tfh_expr_unwrapped(entry->expr);
    diag->rule = lint->rule->id;
    if (inner != entry->expr && tfh_expr_is_reference(inner) && !tfh_source_is_json(entry->source))
        tfh_fix_rewrite(lint->diags, diag, TFH_FIX_SAFE, entry->expr->span,
                        tfh_source_text(entry->source, inner->span));
}

/* Why the trigger's key picks no instance; else NULL. */
static const char *key_fault(struct tfh_lint *lint, const struct tfh_trigger *trigger)
{
    const struct tfh_repetition *watched = &trigger->watched->repetition;
    if (trigger->key == NULL)
        return trigger->path.len > 0 && tfh_repeats(watched) != NULL
                   ? "has several instances, so a key in brackets must come before an attribute"
                   : NULL;
    if (tfh_repeats(watched) == NULL)
        return "has neither count nor for_each, so it takes no key in brackets";

    const struct tfh_expr *key = trigger->key;
    bool is_reference = tfh_expr_is_reference(key);
    bool is_count = is_reference && tfh_str_is(key->traversal.root, "count");
    bool is_each = is_reference && tfh_str_is(key->traversal.root, "each");
    if (is_count && lint->resource->repetition.count == NULL)
        return "is picked by count.index, and this resource has no count";
    if (is_each && lint->resource->repetition.for_each == NULL)
        return "is picked by each.key, and this resource has no for_each";
    if (watched->count != NULL && (is_each || key->kind == TFH_EXPR_STRING))
        return "has count, so its keys are numbers, and a string is not converted";
    if (watched->for_each != NULL && (is_count || key->kind == TFH_EXPR_NUMBER))
        return "has for_each, so its keys are strings, and a number is not converted";
    return NULL;
}

static bool lacks_instance(struct tfh_lint *lint, const struct tfh_trigger *trigger)
{
    const struct tfh_expr *key = trigger->key;
    if (key == NULL || (key->kind != TFH_EXPR_STRING && key->kind != TFH_EXPR_NUMBER))
        return false;
    struct tfh_str address = trigger->watched->decl.address;
    struct tfh_expansion *instances = tfh_table_get(&lint->expansions, address);
    if (instances == NULL) {
        instances = TFH_NEW(lint->arena, struct tfh_expansion);
        struct tfh_diags unheard = {.arena = lint->arena};
        struct tfh_eval eval = *lint->eval;
        eval.diags = &unheard;
        *instances = tfh_repetition_evaluate(&eval, &trigger->watched->repetition);
        if (unheard.len > 0)
            instances->unknown = &tfh_unknown_value;
        tfh_table_add(lint->arena, &lint->expansions, address, instances);
    }
    /* If it has no instances, the same condition likely switches the watcher off too. */
    if (instances->unknown != NULL || instances->len == 0)
        return false;
    if (key->kind == TFH_EXPR_STRING)
        return tfh_str_search(instances->keys, instances->len, key->text) == TFH_NOT_FOUND;
    const struct tfh_value *number = tfh_number_parse(lint->arena, key->text);
    return number != NULL && tfh_number_to_double(number) >= (double)instances->len;
}

static void check_path(struct tfh_lint *lint, struct tfh_trigger *trigger)
{
    struct tfh_resolution resolution = tfh_path_resolve(&trigger->resolver, trigger->path);
    if (resolution.verdict != TFH_PATH_REJECTED ||
        tfh_release_that_suits(lint->arena, lint->unit, trigger->watched, trigger->path) != NULL)
        return;
    struct tfh_advice advice = tfh_path_advise(&trigger->resolver, &resolution);
    struct tfh_judgement judgement = tfh_rejection_judge(lint->arena, lint->unit, trigger->watched,
                                                         &resolution, advice.spelling.is_near_miss);
    struct tfh_diag *diag =
        lint->unit->is_opentofu
            ? tfh_lint_report(lint, trigger->location, "Trigger never fires",
                              "%s%s OpenTofu does not check it.", advice.cause, judgement.caveat)
            : tfh_lint_report(lint, trigger->location, SUMMARY,
                              "%s%s Terraform notices only once the watched resource changes.",
                              advice.cause, judgement.caveat);
    diag->severity = judgement.severity;
    if (lint->unit->is_opentofu && diag->severity == TFH_ERROR)
        diag->severity = TFH_WARNING;
    if (judgement.severity == TFH_ERROR)
        tfh_trigger_respell(lint, diag, trigger, advice.spelling);
}

static void check_trigger(struct tfh_lint *lint, struct tfh_trigger *trigger)
{
    if (trigger->mode != TFH_MODE_MANAGED) {
        tfh_lint_report(
            lint, trigger->location, SUMMARY,
            "Only a managed resource has a planned change to watch. Store this value as the "
            "input of a terraform_data, and watch that.");
    } else if (trigger->watched == NULL) {
        report_undeclared(lint, trigger);
    } else if (trigger->watched == lint->resource) {
        tfh_lint_report(
            lint, trigger->location, SUMMARY,
            "A resource cannot watch itself. Store the value as the input of a terraform_data, "
            "and watch that.");
    } else if (key_fault(lint, trigger) != NULL) {
        tfh_lint_report(lint, trigger->location, SUMMARY, "%.*s %s.", TFH_ARG(trigger->address),
                        key_fault(lint, trigger));
    } else if (lacks_instance(lint, trigger)) {
        tfh_lint_report(lint, trigger->location, SUMMARY, "%.*s has no instance with this key.",
                        TFH_ARG(trigger->address));
    } else {
        check_path(lint, trigger);
    }
}

static void check_resource(struct tfh_lint *lint)
{
    TFH_EACH (entry, lint->resource->lifecycle.computed_triggers)
        report_computed(lint, entry);
    struct tfh_trigger trigger;
    TFH_EACH (written, lint->resource->lifecycle.triggers)
        if (tfh_trigger_read(lint, written, &trigger))
            check_trigger(lint, &trigger);
}

const struct tfh_lint_rule tfh_lint_trigger_fails = {
    .id = "trigger-fails",
    .severity = TFH_ERROR,
    .title = "A trigger passes validation, and fails in a plan.",
    .why = "Validation asks only that an entry mentions one resource. A plan fails on anything but "
           "a plain reference, on a resource that is not declared, a data source, the resource "
           "itself, and a missing or wrong instance key. A name that the schema lacks fails only "
           "once the watched resource changes.",
    .example = "resource \"terraform_data\" \"source\" {\n"
               "  input = tomap({ release = \"v2\" })\n"
               "}\n"
               "\n"
               "resource \"terraform_data\" \"example\" {\n"
               "  lifecycle {\n"
               "    replace_triggered_by = [terraform_data.source.inptu]\n"
               "  }\n"
               "}\n",
    .remedy = "Name a managed resource of the same module. To watch any other value, store it as "
              "the input of a terraform_data. The fix corrects a near miss.",
    .on_lifecycle = check_resource,
};
