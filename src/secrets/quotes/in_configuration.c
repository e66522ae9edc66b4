/* in_configuration.c - find the secrets that a configuration spells out, so that no quoted line
 * shows them.
 */
#include "secrets/quotes/in_configuration.h"

#include "config/blocks.h"
#include "rules/filter.h"
#include "secrets/quotes/in_broken.h"
#include "secrets/signs.h"

struct finder {
    struct tfh_arena *arena;
    struct tfh_configuration configuration;
    const struct tfh_table *quoted;
    bool **feeds_secret; /* by unit, then by decl index; NULL until it is searched */
    struct tfh_table rules_files, rules; /* by folder, and by file */
};

/* In one unit. */
struct unit_scan {
    struct finder *finder;
    const struct tfh_unit *unit;
    bool *feeds_secret;
    struct TFH_VEC(const struct tfh_attribute *) to_hide;
    struct tfh_source *source; /* of the expression in hand, if it is quoted */
    const struct tfh_source *original;
};

static struct tfh_source *quoted_source(const struct finder *finder,
                                        const struct tfh_source *source)
{
    return tfh_table_get(finder->quoted, TFH_KEY(source));
}

/* A local or a variable that a secret is made from is a secret as well. */
static void follow(struct unit_scan *search, const struct tfh_decl *decl)
{
    if (decl == NULL || search->feeds_secret[decl->index])
        return;
    search->feeds_secret[decl->index] = true;
    if (decl->kind == TFH_DECL_LOCAL)
        TFH_PUSH(search->finder->arena, &search->to_hide, ((const struct tfh_local *)decl)->value);
    else if (decl->kind == TFH_DECL_VARIABLE)
        TFH_PUSH(search->finder->arena, &search->to_hide,
                 ((const struct tfh_variable *)decl)->default_attribute);
}

/* A name that leads nowhere may be a password without its quotes, or the end of one after "${". */
static bool is_stray_name(const struct tfh_expr *expr)
{
    static const char *const roots[] = {"var",       "local",     "module", "data",
                                        "ephemeral", "each",      "count",  "path",
                                        "self",      "terraform", NULL};
    return expr->traversal.named == NULL && !tfh_str_among(expr->traversal.root, roots) &&
           (expr->traversal.len < 2 ||
            tfh_str_find(expr->traversal.root, TFH_STR("_")) == TFH_NOT_FOUND);
}

static bool could_name_function(struct tfh_str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] >= 'A' && name.ptr[i] <= 'Z')
            return false;
    return true;
}

static void hide_literals(void *context, const struct tfh_expr *expr)
{
    struct unit_scan *search = context;
    bool is_reference = expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base == NULL;
    bool is_literal = expr->kind == TFH_EXPR_STRING || expr->kind == TFH_EXPR_NUMBER ||
                      expr->kind == TFH_EXPR_JSON_STRING || (is_reference && is_stray_name(expr)) ||
                      (expr->kind == TFH_EXPR_CALL && !could_name_function(expr->call.name));
    if (is_literal && search->source != NULL)
        TFH_PUSH(search->finder->arena, &search->source->secrets, expr->span);
    if (!is_reference)
        tfh_expr_children(expr, hide_literals, search);
    else if (expr->traversal.named != NULL)
        follow(search, expr->traversal.named);
    else if (expr->traversal.len > 0 && expr->traversal.items->kind == TFH_ACCESS_NAME)
        follow(search, tfh_module_find(search->unit->module, expr->traversal.root,
                                       expr->traversal.items->name));
}

/* In a value that is not secret as a whole: `{ password = ... }`, and text that holds one. */
static void hide_credentials(void *context, const struct tfh_expr *expr)
{
    struct unit_scan *search = context;
    if (expr->kind == TFH_EXPR_OBJECT)
        TFH_EACH (item, expr->object)
            if ((item->key->kind == TFH_EXPR_STRING || item->key->kind == TFH_EXPR_JSON_STRING) &&
                tfh_sounds_secret(item->key->text))
                hide_literals(search, item->value);
    bool is_text = expr->kind == TFH_EXPR_STRING || expr->kind == TFH_EXPR_TEMPLATE ||
                   expr->kind == TFH_EXPR_JSON_STRING;
    if (!is_text)
        tfh_expr_children(expr, hide_credentials, search);
    else if (search->source != NULL &&
             tfh_credentials_in(search->finder->arena,
                                expr->kind == TFH_EXPR_TEMPLATE
                                    ? tfh_source_text(search->source, expr->span)
                                    : expr->text)
                     .len > 0)
        hide_literals(search, expr);
}

static void hide_if(struct unit_scan *search, bool is_secret, const struct tfh_attribute *attribute)
{
    if (attribute == NULL)
        return;
    if (attribute->source != search->original)
        search->source = quoted_source(search->finder, search->original = attribute->source);
    (is_secret ? hide_literals : hide_credentials)(search, attribute->expr);
}

static bool is_secret(uint8_t flags)
{
    return (flags & (TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY)) != 0;
}

static void hide_in_body(struct unit_scan *search, const struct tfh_shape *shape,
                         const struct tfh_body *body)
{
    TFH_EACH (attribute, body->attributes) {
        const struct tfh_member *member =
            shape != NULL ? tfh_shape_member(shape, attribute->name) : NULL;
        struct tfh_suggestion near = {.given = attribute->name};
        if (member == NULL && shape != NULL)
            TFH_EACH (candidate, *shape)
                if (is_secret(candidate->flags))
                    tfh_suggest(&near, candidate->name);
        hide_if(search,
                member != NULL ? is_secret(member->flags |
                                           (member->shape != NULL ? member->shape->deep_flags : 0))
                               : near.best.len > 0 || tfh_sounds_secret(attribute->name),
                attribute);
    }
    TFH_EACH (block, body->blocks) {
        const struct tfh_member *member =
            shape != NULL ? tfh_shape_member(shape, tfh_block_made_type(block)) : NULL;
        bool is_content = member == NULL && tfh_str_is(block->type, "content");
        hide_in_body(search,
                     is_content       ? shape
                     : member != NULL ? member->shape
                                      : NULL,
                     &block->body);
    }
}

/* An empty `name` stands for all. */
static void hide_named(struct unit_scan *search, const struct tfh_body *body, struct tfh_str name)
{
    TFH_EACH (attribute, body->attributes)
        if (name.len == 0 || tfh_str_eq(attribute->name, name))
            hide_if(search, true, attribute);
    TFH_EACH (block, body->blocks)
        if (name.len == 0 || tfh_str_eq(tfh_block_made_type(block), name))
            hide_named(search, &block->body, TFH_STR(""));
}

/* With no values at hand, a rule counts for the whole argument, and at any address. */
static void hide_by_rule(struct unit_scan *search, const struct tfh_rule *rule,
                         const struct tfh_resource *resource)
{
    if (rule->type.len > 0 && !tfh_pattern_matches(rule->type, resource->type))
        return;
    TFH_EACH (path, rule->paths)
        if (path->effect == TFH_EFFECT_HIDE || path->effect == TFH_EFFECT_WRITE_ONLY)
            hide_named(search, &resource->body,
                       path->path.len > 0 ? path->path.items[0].text : TFH_STR(""));
}

/* With no schema, any argument may be a secret. */
static void hide_by_schema(struct unit_scan *search, const struct tfh_decl *decl,
                           const struct tfh_body *body)
{
    const struct tfh_resource_schema *schema = search->unit->schemas[decl->index];
    if (schema != NULL)
        hide_in_body(search, schema->shape, body);
    else
        hide_named(search, body, TFH_STR(""));
}

static const bool *search_unit(struct finder *finder, const struct tfh_unit *unit);

static void hide_in_call(struct unit_scan *search, const struct tfh_module_call *call)
{
    const struct tfh_unit *callee = search->unit->callees[call->index];
    const bool *feeds_secret = callee != NULL ? search_unit(search->finder, callee) : NULL;
    TFH_EACH (input, call->inputs) {
        const struct tfh_decl *decl =
            callee != NULL ? tfh_module_find(callee->module, TFH_STR("var"), input->name) : NULL;
        hide_if(search,
                decl != NULL ? feeds_secret[decl->index]
                             : callee == NULL || tfh_sounds_secret(input->name),
                input);
    }
    hide_if(search, false, call->source_attribute);
}

static void hide_in_import(struct unit_scan *search, const struct tfh_import *import)
{
    const struct tfh_unit *unit = search->unit;
    const struct tfh_resource *target = NULL;
    TFH_EACH (step, import->to) {
        if (unit != NULL && !step->is_module)
            target = tfh_module_resource(unit->module, step->mode, step->type, step->name);
        const struct tfh_decl *call =
            unit != NULL && step->is_module
                ? tfh_module_find(unit->module, TFH_STR("module"), step->name)
                : NULL;
        if (step->is_module)
            unit =
                call != NULL ? unit->callees[((const struct tfh_module_call *)call)->index] : NULL;
    }
    bool is_secret = target == NULL || unit == NULL ||
                     tfh_import_id_may_be_secret(unit->schemas[target->decl.index]);
    hide_if(search, is_secret, import->id);
    hide_if(search, is_secret, import->identity);
    hide_if(search, is_secret, import->for_each);
}

static void hide_in_resource(struct unit_scan *search, const struct tfh_rules *rules,
                             const struct tfh_resource *resource)
{
    hide_by_schema(search, &resource->decl, &resource->body);
    TFH_EACH (rule, rules->rules)
        hide_by_rule(search, rule, resource);
    TFH_EACH (block, resource->block->body.blocks)
        if (tfh_str_is(block->type, "connection"))
            hide_in_body(search, NULL, &block->body);
    TFH_EACH (provisioner, resource->provisioners)
        hide_in_body(search, NULL, &(struct tfh_body){provisioner->arguments});
}

static void hide_in_decl(struct unit_scan *search, const struct tfh_rules *rules,
                         const struct tfh_decl *decl)
{
    const struct tfh_variable *variable = (const struct tfh_variable *)decl;
    const struct tfh_output *output = (const struct tfh_output *)decl;
    const struct tfh_provider_block *provider = (const struct tfh_provider_block *)decl;
    switch (decl->kind) {
    case TFH_DECL_VARIABLE:
        if (variable->marks != 0 || tfh_sounds_secret(decl->name))
            follow(search, decl);
        hide_if(search, false, variable->default_attribute);
        break;
    case TFH_DECL_LOCAL:
        hide_if(search, tfh_sounds_secret(decl->name), ((const struct tfh_local *)decl)->value);
        break;
    case TFH_DECL_OUTPUT:
        hide_if(search, output->marks != 0, output->value);
        break;
    case TFH_DECL_RESOURCE:
        hide_in_resource(search, rules, (const struct tfh_resource *)decl);
        break;
    case TFH_DECL_CALL:
        hide_in_call(search, (const struct tfh_module_call *)decl);
        break;
    case TFH_DECL_PROVIDER:
        hide_by_schema(search, decl, &provider->body);
        hide_in_body(search, NULL, &provider->body); /* they seldom flag their own credentials */
        break;
    case TFH_DECL_IMPORT:
        hide_in_import(search, (const struct tfh_import *)decl);
        break;
    case TFH_DECL_ACTION:
        hide_named(search, &((const struct tfh_action_block *)decl)->config, TFH_STR(""));
        break;
    case TFH_DECL_CHECK:
        break;
    }
}

/* A broken rules file is reported by the commands that apply it. */
static const struct tfh_rules *rules_of(struct finder *finder, const struct tfh_module *module)
{
    if (finder->configuration.rules != NULL)
        return finder->configuration.rules;
    const struct tfh_table *by_folder = finder->configuration.rules_by_folder;
    const struct tfh_rules *known =
        by_folder != NULL ? tfh_table_get(by_folder, module->folder) : NULL;
    if (known != NULL)
        return known;
    struct tfh_str path =
        tfh_rules_find(module->fs, finder->arena, &finder->rules_files, module->folder);
    return tfh_rules_read_quietly(module->fs, finder->arena, &finder->rules, path);
}

/* Returns, by decl index, which of its variables feed a secret. */
static const bool *search_unit(struct finder *finder, const struct tfh_unit *unit)
{
    const struct tfh_module *module = unit->module;
    if (finder->feeds_secret[unit->index] != NULL)
        return finder->feeds_secret[unit->index];
    struct unit_scan search = {finder, unit, TFH_ZEROS(finder->arena, bool, module->decls.len + 1)};
    finder->feeds_secret[unit->index] = search.feeds_secret;
    const struct tfh_rules *rules = rules_of(finder, module);
    TFH_EACH (decl, module->decls)
        hide_in_decl(&search, rules, *decl);
    if (module->backend != NULL)
        hide_in_body(&search, NULL, &module->backend->body);
    while (search.to_hide.len > 0)
        hide_if(&search, true, search.to_hide.items[--search.to_hide.len]);
    TFH_EACH (file, module->files)
        if ((file->is_broken || (module->is_broken && module->decls.len == 0)) &&
            quoted_source(finder, file->source) != NULL)
            tfh_broken_find_secrets(finder->arena, unit->catalog, rules,
                                    quoted_source(finder, file->source));
    return search.feeds_secret;
}

void tfh_configuration_find_secrets(struct tfh_arena *arena, struct tfh_configuration configuration,
                                    const struct tfh_table *quoted)
{
    const struct tfh_project *project = configuration.project;
    struct finder finder = {arena, configuration, quoted,
                            configuration.searched != NULL
                                ? configuration.searched
                                : TFH_ZEROS(arena, bool *, project->units.len)};
    if (quoted->len > 0 && configuration.rules == NULL)
        TFH_EACH (folder, project->searched)
            tfh_rules_note_listing(project->fs, arena, &finder.rules_files, folder->path,
                                   folder->listing);
    TFH_EACH (unit, project->units)
        for (size_t i = 0; quoted->len > 0 && finder.feeds_secret[(*unit)->index] == NULL &&
                           i < (*unit)->module->files.len;
             i++)
            if (quoted_source(&finder, (*unit)->module->files.items[i].source) != NULL)
                search_unit(&finder, *unit);
}
