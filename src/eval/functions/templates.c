/* templates.c - templatefile and templatestring. */
#include "eval/functions/templates.h"

#include "eval/functions/files.h"
#include "syntax/parse.h"

struct parsed_template {
    const struct tfh_source *source;
    const struct tfh_expr *expr;
    struct tfh_diags diags; /* its syntax errors */
    struct tfh_strs needs;  /* the variables that it refers to, each once */
};

struct variables {
    struct tfh_scope scope;
    const struct tfh_value *map;
    bool are_for_file;
};

static const struct tfh_value *resolve(const struct tfh_scope *scope, struct tfh_eval *eval,
                                       const struct tfh_expr *traversal, size_t *used)
{
    const struct tfh_value *map = ((const struct variables *)scope)->map;
    *used = 0;
    return tfh_marked(eval->arena, tfh_value_get(map, traversal->traversal.root), map->marks);
}

const char *tfh_template_forbids(const struct tfh_eval *eval, struct tfh_str name)
{
    if (eval->scope == NULL || eval->scope->resolve != resolve || eval->is_opentofu)
        return NULL;
    if (tfh_str_starts(name, TFH_STR("template")))
        return "Terraform lets no template render another.";
    if (tfh_str_starts(name, TFH_STR("file")) &&
        !((const struct variables *)eval->scope)->are_for_file)
        return "The template of templatestring cannot read files. Pass the result as a variable.";
    return NULL;
}

struct free_names {
    struct tfh_arena *arena;
    struct tfh_strs *needs;
    struct tfh_table seen;
    const struct tfh_binding *bindings;
};

static void find_needs(void *context, const struct tfh_expr *expr)
{
    struct free_names *search = context;
    if (expr == NULL)
        return;
    if (expr->kind == TFH_EXPR_FOR || expr->kind == TFH_EXPR_TEMPLATE_FOR) {
        struct tfh_binding key = {expr->loop->key_name, .outer = search->bindings};
        struct tfh_binding value = {expr->loop->value_name, .outer = &key};
        find_needs(search, expr->loop->collection);
        search->bindings = &value;
        find_needs(search, expr->loop->key);
        find_needs(search, expr->loop->value);
        find_needs(search, expr->loop->condition);
        search->bindings = key.outer;
        return;
    }
    if (expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base == NULL) {
        if (tfh_binding_find(search->bindings, expr->traversal.root) == NULL &&
            !tfh_table_add(search->arena, &search->seen, expr->traversal.root, expr))
            TFH_PUSH(search->arena, search->needs, expr->traversal.root);
    }
    tfh_expr_children(expr, find_needs, search);
}

static struct parsed_template *parse(struct tfh_arena *arena, struct tfh_str text)
{
    struct parsed_template *parsed = TFH_NEW(arena, struct parsed_template);
    parsed->source = tfh_source_new(arena, TFH_STR("template"), text);
    parsed->diags.arena = arena;
    parsed->expr = tfh_parse_template(arena, &parsed->diags, parsed->source);
    find_needs(&(struct free_names){arena, &parsed->needs}, parsed->expr);
    return parsed;
}

static bool check_variables(struct tfh_function_call *call, const struct parsed_template *parsed)
{
    const struct tfh_value *map = call->args[1];
    if (!tfh_kind_is_keyed(map->kind)) {
        tfh_call_mistyped(call, 1, "a map or an object");
        return false;
    }
    for (size_t i = 0; i < map->len; i++) {
        if (!tfh_is_identifier(map->keys[i])) {
            tfh_call_fail(call, 1, "%s cannot be the name of a template's variable.",
                          tfh_call_quote(call, map->keys[i]));
            return false;
        }
    }
    TFH_EACH (name, parsed->needs) {
        if (tfh_value_get(map, *name) == NULL) {
            tfh_call_fail(call, 1, "The template uses %s, which is not among these variables.",
                          tfh_call_quote(call, *name));
            return false;
        }
    }
    return true;
}

/* A template's errors are reported at the call, since its own text may be a secret. */
static const struct tfh_value *render(struct tfh_function_call *call,
                                      const struct parsed_template *parsed, bool is_file)
{
    struct tfh_eval *eval = call->eval;
    if (tfh_diags_failed(&parsed->diags, 0))
        return tfh_call_fail_within(call, 0, "The template", &parsed->diags);
    if (!check_variables(call, parsed))
        return NULL;

    const struct tfh_eval outer = *eval;
    struct tfh_diags diags = {.arena = call->arena};
    struct variables variables = {{resolve}, call->args[1], is_file};
    eval->diags = &diags;
    eval->source = parsed->source;
    eval->scope = &variables.scope;
    eval->bindings = NULL;
    const struct tfh_value *result = tfh_evaluate(eval, parsed->expr);
    eval->diags = outer.diags;
    eval->source = outer.source;
    eval->scope = outer.scope;
    eval->bindings = outer.bindings;

    if (eval->is_exhausted && diags.len > 0) {
        const struct tfh_diag *limit = &diags.items[diags.len - 1];
        tfh_error(eval->diags, eval->source, call->expr->span,
                  tfh_cstr(call->arena, limit->summary), "%.*s", TFH_ARG(limit->detail));
    }
    if (eval->is_exhausted)
        return NULL;
    if (eval->n_errors != outer.n_errors)
        return tfh_call_fail_within(call, 0, "The template", &diags);
    if (tfh_is_null(result) && !eval->is_opentofu)
        return tfh_call_fail(call, 0, "The template's result is null.");
    return result;
}

/* A string may borrow a literal from its template, and must outlive the cache. */
static const struct tfh_value *detached(struct tfh_arena *arena, const struct tfh_value *string)
{
    struct tfh_refinement facts = tfh_value_range(string);
    if (facts.prefix.len == 0)
        return string;
    facts.prefix = tfh_str_copy(arena, facts.prefix);
    return tfh_marked(arena,
                      tfh_is_present(string) ? tfh_string(arena, facts.prefix)
                                             : tfh_unknown_refined(arena, string->type, facts),
                      string->marks);
}

static const struct tfh_value *templatefile(struct tfh_function_call *call)
{
    /* A symbol borrows the template's literals, and outlives the cache. */
    struct tfh_eval_cache *cache = call->eval->is_symbolic ? NULL : call->eval->cache;
    struct tfh_str name, text;
    if (!tfh_call_file_name(call, &name))
        return NULL;
    struct tfh_str key = tfh_format(call->arena, "T%s", name.ptr);
    const struct parsed_template *parsed = cache != NULL ? tfh_table_get(&cache->table, key) : NULL;
    if (parsed == NULL) {
        if (!tfh_call_file_text(call, &text))
            return NULL;
        parsed = parse(cache != NULL ? cache->arena : call->arena, text);
        if (cache != NULL)
            tfh_table_add(cache->arena, &cache->table, tfh_str_copy(cache->arena, key), parsed);
    }
    /* A lone interpolation can give any value, which is not so easily copied. */
    if (parsed->expr->kind == TFH_EXPR_WRAP)
        return render(call, parse(call->arena, parsed->source->text), true);
    const struct tfh_value *result = render(call, parsed, true);
    return result != NULL && cache != NULL ? detached(call->arena, result) : result;
}

static const struct tfh_value *render_string(struct tfh_function_call *call)
{
    return render(call, parse(call->arena, tfh_call_text(call, 0)), false);
}

static bool is_reference(const struct tfh_expr *expr)
{
    while (expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base != NULL)
        expr = expr->traversal.base;
    return expr->kind == TFH_EXPR_TRAVERSAL;
}

static const struct tfh_value *templatestring(struct tfh_function_call *call)
{
    if (!is_reference(call->expr->call.items[0]))
        return tfh_call_fail(call, 0,
                             "The template must be a reference to a string that stands elsewhere, "
                             "such as local.text.");
    if (tfh_is_unknown(call->args[0]))
        return tfh_unknown(call->arena, &tfh_string_type);
    if (call->args[0]->kind != TFH_STRING)
        return tfh_call_mistyped(call, 0, "a string");
    const struct tfh_value *result = render_string(call);
    return result != NULL ? tfh_call_convert(call, 0, result, &tfh_string_type) : NULL;
}

const struct tfh_function tfh_template_functions[] = {
    {TFH_STR_INIT("templatestring"),
     templatestring,
     STRING,
     2,
     2,
     {ANY | OR_UNKNOWN | OR_UNTYPED, ANY},
     0,
     TERRAFORM_ONLY},
    {TFH_STR_INIT("templatestring"),
     render_string,
     ANY | OR_NULL,
     2,
     2,
     {STRING, ANY | MARKED},
     0,
     OPENTOFU_ONLY},
    {TFH_STR_INIT("templatefile"), templatefile, ANY | OR_NULL, 2, 2, {STRING, ANY}},
    {.run = NULL},
};
