/* in_configuration.c - find the secrets that a configuration spells out, so that no quoted line
 * shows them.
 */
#include "secrets/quotes/in_configuration.h"

#include "config/blocks.h"
#include "rules/filter.h"

struct search {
    struct tfh_arena *arena;
    const struct tfh_rules *rules; /* may be NULL */
    const struct tfh_unit *unit;
    struct tfh_table quoted;
    bool *is_secret_local; /* by decl index */
    struct TFH_VEC(const struct tfh_local *) locals_to_hide;
    struct tfh_source *source; /* of the expression in hand, if it is quoted */
};

static struct tfh_source *quoted_source(const struct search *search,
                                        const struct tfh_source *source)
{
    return tfh_table_get(&search->quoted, (struct tfh_str){(const char *)&source, sizeof source});
}

/* A local that a secret is made from is a secret as well. */
static void follow_local(struct search *search, const struct tfh_expr *traversal)
{
    if (traversal->traversal.len == 0 || traversal->traversal.items->kind != TFH_ACCESS_NAME ||
        !tfh_str_is(traversal->traversal.root, "local"))
        return;
    const struct tfh_decl *decl =
        tfh_module_find(search->unit->module, TFH_STR("local"), traversal->traversal.items->name);
    if (decl == NULL || decl->kind != TFH_DECL_LOCAL || search->is_secret_local[decl->index])
        return;
    search->is_secret_local[decl->index] = true;
    TFH_PUSH(search->arena, &search->locals_to_hide, (const struct tfh_local *)decl);
}

static void hide_literals(void *context, const struct tfh_expr *expr)
{
    struct search *search = context;
    bool is_literal = expr->kind == TFH_EXPR_STRING || expr->kind == TFH_EXPR_NUMBER ||
                      expr->kind == TFH_EXPR_JSON_STRING || expr->kind == TFH_EXPR_TEMPLATE;
    if (is_literal && search->source != NULL)
        TFH_PUSH(search->arena, &search->source->secrets, expr->span);
    if (expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base == NULL)
        follow_local(search, expr);
    else
        tfh_expr_children(expr, hide_literals, search);
}

static void hide(struct search *search, const struct tfh_attribute *attribute)
{
    if (attribute == NULL)
        return;
    search->source = quoted_source(search, attribute->source);
    hide_literals(search, attribute->expr);
}

static bool is_secret(uint8_t flags)
{
    return (flags & (TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY)) != 0;
}

/* Where there is no schema to say, or the name is misspelt, the name has to. */
static bool sounds_secret(struct tfh_str name)
{
    static const char *const words[] = {"password", "passwd",      "secret",
                                        "token",    "private_key", "api_key"};
    for (size_t i = 0; i < TFH_COUNT(words); i++)
        if (tfh_str_find(name, tfh_str_of(words[i])) != TFH_NOT_FOUND)
            return true;
    return false;
}

static void hide_in_body(struct search *search, const struct tfh_shape *shape,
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
        if (member != NULL
                ? is_secret(member->flags | (member->shape != NULL ? member->shape->deep_flags : 0))
                : near.best.len > 0 || sounds_secret(attribute->name))
            hide(search, attribute);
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
static void hide_named(struct search *search, const struct tfh_body *body, struct tfh_str name)
{
    TFH_EACH (attribute, body->attributes)
        if (name.len == 0 || tfh_str_eq(attribute->name, name))
            hide(search, attribute);
    TFH_EACH (block, body->blocks)
        if (name.len == 0 || tfh_str_eq(tfh_block_made_type(block), name))
            hide_named(search, &block->body, TFH_STR(""));
}

/* With no values at hand, a rule counts for the whole argument, and at any address. */
static void hide_by_rule(struct search *search, const struct tfh_rule *rule,
                         const struct tfh_resource *resource)
{
    if (rule->type.len > 0 && !tfh_pattern_matches(rule->type, resource->type))
        return;
    TFH_EACH (path, rule->paths)
        if (path->effect == TFH_EFFECT_HIDE || path->effect == TFH_EFFECT_WRITE_ONLY)
            hide_named(search, &resource->body,
                       path->path.len > 0 ? path->path.items[0].text : TFH_STR(""));
}

static void hide_in_call(struct search *search, const struct tfh_module_call *call)
{
    const struct tfh_unit *callee = search->unit->callees[call->index];
    TFH_EACH (input, call->inputs) {
        const struct tfh_decl *decl =
            callee != NULL ? tfh_module_find(callee->module, TFH_STR("var"), input->name) : NULL;
        if (decl != NULL && decl->kind == TFH_DECL_VARIABLE
                ? ((const struct tfh_variable *)decl)->marks != 0
                : sounds_secret(input->name))
            hide(search, input);
    }
}

static void hide_in_unit(struct search *search)
{
    const struct tfh_module *module = search->unit->module;
    const struct tfh_resource_schema *const *schemas = search->unit->schemas;
    search->is_secret_local = TFH_ZEROS(search->arena, bool, module->decls.len);
    TFH_EACH (variable, module->variables)
        if ((*variable)->marks != 0)
            hide(search, (*variable)->default_attribute);
    TFH_EACH (output, module->outputs)
        if ((*output)->marks != 0)
            hide(search, (*output)->value);
    TFH_EACH (call, module->calls)
        hide_in_call(search, *call);
    TFH_EACH (resource, module->resources) {
        const struct tfh_resource_schema *schema = schemas[(*resource)->decl.index];
        hide_in_body(search, schema != NULL ? schema->shape : NULL, &(*resource)->body);
        if (search->rules != NULL)
            TFH_EACH (rule, search->rules->rules)
                hide_by_rule(search, rule, *resource);
        TFH_EACH (provisioner, (*resource)->provisioners)
            hide_in_body(search, NULL, &(struct tfh_body){provisioner->arguments});
    }
    /* Providers seldom flag their own credentials. */
    TFH_EACH (provider, module->providers) {
        const struct tfh_resource_schema *schema = schemas[(*provider)->decl.index];
        hide_in_body(search, schema != NULL ? schema->shape : NULL, &(*provider)->body);
        hide_in_body(search, NULL, &(*provider)->body);
    }
    while (search->locals_to_hide.len > 0)
        hide(search, search->locals_to_hide.items[--search->locals_to_hide.len]->value);
}

void tfh_configuration_find_secrets(struct tfh_arena *arena, struct tfh_configuration configuration,
                                    const struct tfh_table *quoted)
{
    struct search search = {arena, configuration.rules, .quoted = *quoted};
    if (quoted->len == 0)
        return;
    TFH_EACH (unit, configuration.project->units) {
        bool is_quoted = false;
        TFH_EACH (file, (*unit)->module->files)
            is_quoted |= quoted_source(&search, file->source) != NULL;
        search.unit = *unit;
        if (is_quoted)
            hide_in_unit(&search);
    }
}
