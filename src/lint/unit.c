/* unit.c - resolve each resource's entries once, and hand them and its arguments to the rules. */
#include "lint/unit.h"

#include "base/limits.h"
#include "config/entries/ignore_check.h"
#include "config/entries/loose.h"

static void add_meant(struct tfh_lint *lint, struct tfh_path path)
{
    if (path.len > TFH_MAX_NESTING) /* no value is that deep */
        return;
    tfh_table_add(lint->arena, &lint->meant, tfh_path_format(lint->arena, path), lint);
    for (size_t len = 1; len < path.len; len++)
        tfh_table_add(lint->arena, &lint->above,
                      tfh_path_format(lint->arena, tfh_path_prefix(path, len)), lint);
}

/* Whether the fault rests on our schema, and the user may have a release that accepts the path. */
static bool is_doubtful(const struct tfh_lint *lint, const struct tfh_resolution *resolution)
{
    bool is_of_schema =
        resolution->fault == TFH_FAULT_COMPUTED ||
        (tfh_fault_is_misfit(resolution->fault) && resolution->places[resolution->at].is_checked);
    return is_of_schema && tfh_release_that_suits(lint->arena, lint->unit, lint->resource,
                                                  resolution->path) != NULL;
}

static void take_entry(struct tfh_lint *lint, const struct tfh_ignore_entry *written)
{
    struct tfh_lint_entry entry = {written, tfh_path_format(lint->arena, written->path),
                                   tfh_path_resolve(&lint->resolver, written->path)};
    struct tfh_resolution *resolution = &entry.resolution;
    bool is_rejected = resolution->verdict == TFH_PATH_REJECTED;
    if (!is_rejected && is_doubtful(lint, resolution)) {
        resolution->verdict = TFH_PATH_OPEN;
        resolution->fault = TFH_FAULT_NONE;
    }
    if (resolution->fault != TFH_FAULT_NONE)
        entry.advice = tfh_path_advise(&lint->resolver, resolution);

    if (resolution->verdict == TFH_PATH_TOO_BROAD)
        add_meant(lint, tfh_path_prefix(written->path, resolution->at));
    else if (entry.advice.spelling.certainty == TFH_SPELLING_CLEAR)
        add_meant(lint, entry.advice.spelling.path);
    else
        add_meant(lint, written->path);
    if (!is_rejected)
        TFH_PUSH(lint->arena, &lint->entries, entry);
}

void tfh_lint_take(struct tfh_lint *lint, const struct tfh_resource *resource)
{
    const struct tfh_ignore_changes *ignored = &resource->lifecycle.ignore_changes;
    lint->resource = resource;
    lint->resolver = tfh_resource_resolver(lint->arena, lint->unit, resource,
                                           lint->values[resource->decl.index]);
    lint->list = (struct tfh_ignore_list){ignored->items, ignored->len, ignored->attribute};
    lint->entries.items = NULL;
    lint->entries.len = lint->entries.cap = 0;
    lint->by_text = lint->meant = lint->above = lint->blocks = (struct tfh_table){0};

    TFH_EACH (written, lint->list) {
        if (written->is_valid) {
            take_entry(lint, written);
            continue;
        }
        struct tfh_spelling repair = tfh_path_respell(
            &lint->resolver, tfh_path_from_expr(lint->arena, written->source, written->expr),
            TFH_PATH_TERRAFORM);
        if (repair.certainty == TFH_SPELLING_CLEAR)
            add_meant(lint, repair.path);
    }
    TFH_EACH (entry, lint->entries)
        tfh_table_add(lint->arena, &lint->by_text, entry->text, entry);
}

struct visitor {
    struct tfh_lint *lint;
    struct tfh_lint_rules rules;
    struct tfh_path path;
};

static void visit_argument(struct visitor *walk, struct tfh_place place,
                           const struct tfh_shape *siblings)
{
    struct tfh_argument argument = {tfh_path_prefix(walk->path, walk->path.len), place, siblings};
    TFH_EACH (rule, walk->rules) {
        walk->lint->rule = *rule;
        (*rule)->on_argument(walk->lint, &argument);
    }
}

static void visit_blocks(struct visitor *walk, const struct tfh_place *place)
{
    const struct tfh_value *value = place->value;
    for (size_t i = 0; i < value->len; i++) {
        if (tfh_is_null(value->items[i]))
            continue;
        struct tfh_step step;
        struct tfh_place item = tfh_place_item(place, i, &step);
        if (place->shape == NULL)
            item = (struct tfh_place){.value = value->items[i]};
        TFH_PUSH(walk->lint->arena, &walk->path, step);
        if (item.is_block && tfh_is_present(item.value))
            visit_blocks(walk, &item);
        else
            visit_argument(walk, item, place->shape);
        walk->path.len--;
    }
}

static void check_lifecycle(struct tfh_lint *lint, struct tfh_lint_rules rules)
{
    TFH_EACH (rule, rules) {
        lint->rule = *rule;
        if ((*rule)->on_lifecycle != NULL)
            (*rule)->on_lifecycle(lint);
        for (size_t i = 0; (*rule)->on_entry != NULL && i < lint->entries.len; i++)
            (*rule)->on_entry(lint, &lint->entries.items[i]);
    }
}

static void check_resource(struct visitor *walk, struct tfh_lint_rules rules)
{
    struct tfh_lint *lint = walk->lint;
    if (lint->resource->lifecycle.block != NULL)
        check_lifecycle(lint, rules);
    struct tfh_place root = lint->resolver.root;
    root.value = lint->values[lint->resource->decl.index];
    if (root.value != NULL)
        visit_blocks(walk, &root);
}

static size_t n_remembered(const struct tfh_lint *lint)
{
    return lint->expansions.len + lint->watched.len + lint->providers.len + lint->traced.len;
}

void tfh_lint_unit(struct tfh_lint *lint, struct tfh_lint_rules rules)
{
    const struct tfh_lint_rule **on_argument =
        TFH_ARRAY(lint->arena, const struct tfh_lint_rule *, rules.len);
    struct visitor walk = {lint, {on_argument, 0}};
    TFH_EACH (rule, rules) {
        lint->rule = *rule;
        if ((*rule)->on_unit != NULL)
            (*rule)->on_unit(lint);
        if ((*rule)->on_argument != NULL)
            on_argument[walk.rules.len++] = *rule;
    }
    TFH_EACH (resource, lint->unit->module->resources) {
        if ((*resource)->mode != TFH_MODE_MANAGED)
            continue;
        struct tfh_arena_mark mark = tfh_arena_mark(lint->arena);
        size_t n_before = n_remembered(lint);
        walk.path = (struct tfh_path){0};
        tfh_lint_take(lint, *resource);
        check_resource(&walk, rules);
        if (n_remembered(lint) == n_before && lint->diags->arena != lint->arena)
            tfh_arena_rewind(lint->arena, mark);
    }
}
