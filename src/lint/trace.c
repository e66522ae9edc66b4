/* trace.c - walk expressions, and the locals that they mention, back to a volatile function. */
#include "lint/trace.h"

#include "base/limits.h"
#include "config/reference.h"
#include "lint/volatile.h"

/* How many locals are opened to find the keys of one map. */
#define MAX_LOCALS 64

static const char *const sources[] = {"timestamp", "plantimestamp", "uuid", "bcrypt", NULL};
static const char *const choosers[] = {"try", "coalesce", "coalescelist", NULL};
/* These take out a part of their first argument, or only look at its shape. */
static const char *const pickers[] = {"lookup",   "element", "keys", "length",
                                      "contains", "can",     NULL};

struct trace {
    struct tfh_lint *lint;
    size_t depth;
    enum tfh_volatility found;
};

/* What `expr` starts with, if that is declared in the module; else NULL. */
static const struct tfh_decl *decl_of(const struct tfh_lint *lint, const struct tfh_expr *expr)
{
    if (!tfh_expr_is_reference(expr) || expr->traversal.len == 0 ||
        expr->traversal.items[0].kind != TFH_ACCESS_NAME)
        return NULL;
    return tfh_module_find(lint->unit->module, expr->traversal.root, expr->traversal.items[0].name);
}

/* The part of a local or variable that `expr` names; NULL if the way there is not known. */
static const struct tfh_value *part_named(const struct tfh_lint *lint, const struct tfh_expr *expr)
{
    const struct tfh_decl *decl = decl_of(lint, expr);
    const struct tfh_value *value = NULL;
    if (decl != NULL && decl->kind == TFH_DECL_LOCAL)
        value = lint->values[decl->index];
    else if (decl != NULL && decl->kind == TFH_DECL_VARIABLE && lint->variables != NULL)
        value = lint->variables[decl->index];
    for (size_t i = 1; value != NULL && i < expr->traversal.len; i++) {
        const struct tfh_access *step = &expr->traversal.items[i];
        if (step->kind == TFH_ACCESS_NAME)
            value = tfh_value_get(value, step->name);
        else if (step->kind == TFH_ACCESS_INDEX && step->key->kind == TFH_EXPR_STRING)
            value = tfh_value_get(value, step->key->text);
        else /* a known list has its marks on the right elements already */
            return tfh_is_present(value) && tfh_kind_is_sequence(value->kind) ? value : NULL;
    }
    return value;
}

static enum tfh_volatility trace_at(struct tfh_lint *lint, const struct tfh_expr *expr,
                                    size_t depth);

static enum tfh_volatility trace_local(struct tfh_lint *lint, const struct tfh_local *local,
                                       size_t depth)
{
    enum tfh_volatility *known = tfh_table_get(&lint->traced, local->decl.address);
    if (known == NULL) {
        known = TFH_NEW(lint->arena, enum tfh_volatility);
        tfh_table_add(lint->arena, &lint->traced, local->decl.address, known);
        *known = trace_at(lint, local->value->expr, depth + 1);
    }
    return *known;
}

static enum tfh_volatility trace_reference(struct tfh_lint *lint, const struct tfh_expr *expr,
                                           size_t depth)
{
    const struct tfh_decl *decl = decl_of(lint, expr);
    if (decl != NULL &&
        decl->kind == TFH_DECL_CALL) /* outputs are known only in volatile.c's pass */
        return lint->variables != NULL && expr->traversal.len <= 3 ? TFH_VOLATILE_ALWAYS
                                                                   : TFH_VOLATILE_UNPROVEN;
    if (decl == NULL || !tfh_is_volatile(part_named(lint, expr)))
        return TFH_VOLATILE_UNPROVEN;
    return decl->kind == TFH_DECL_LOCAL ? trace_local(lint, (const struct tfh_local *)decl, depth)
                                        : TFH_VOLATILE_ALWAYS;
}

static void trace_child(void *context, const struct tfh_expr *child)
{
    struct trace *trace = context;
    enum tfh_volatility found = trace_at(trace->lint, child, trace->depth + 1);
    trace->found = found > trace->found ? found : trace->found;
}

static enum tfh_volatility trace_at(struct tfh_lint *lint, const struct tfh_expr *expr,
                                    size_t depth)
{
    struct trace trace = {lint, depth};
    bool is_call = expr->kind == TFH_EXPR_CALL;
    bool chooses = expr->kind == TFH_EXPR_CONDITIONAL || expr->kind == TFH_EXPR_TEMPLATE_IF ||
                   (is_call && tfh_str_among(expr->call.name, choosers));
    if (depth > TFH_MAX_NESTING || (is_call && tfh_str_among(expr->call.name, sources)))
        return TFH_VOLATILE_ALWAYS;
    if (tfh_expr_is_reference(expr))
        return trace_reference(lint, expr, depth);
    if (expr->kind == TFH_EXPR_TRAVERSAL) { /* split("-", uuid())[0] varies; f(...).key may not */
        const struct tfh_access *step = expr->traversal.items;
        bool by_position = step->kind == TFH_ACCESS_INDEX && step->key->kind == TFH_EXPR_NUMBER;
        return by_position ? trace_at(lint, expr->traversal.base, depth + 1)
                           : TFH_VOLATILE_UNPROVEN;
    }

    if (is_call && tfh_str_among(expr->call.name, pickers)) {
        chooses = true;
        for (size_t i = 1; i < expr->call.len; i++)
            trace_child(&trace, expr->call.items[i]);
    } else {
        tfh_expr_children(expr, trace_child, &trace);
    }
    return chooses && trace.found == TFH_VOLATILE_ALWAYS ? TFH_VOLATILE_SOMETIMES : trace.found;
}

enum tfh_volatility tfh_trace_expr(struct tfh_lint *lint, const struct tfh_expr *expr)
{
    /* Remembered, since a large value asks once for each of its volatile parts. */
    struct tfh_str key = tfh_format(lint->arena, "%p", (const void *)expr);
    enum tfh_volatility *known = tfh_table_get(&lint->traced, key);
    if (known == NULL) {
        known = TFH_NEW(lint->arena, enum tfh_volatility);
        *known = trace_at(lint, expr, 0);
        tfh_table_add(lint->arena, &lint->traced, key, known);
    }
    return *known;
}

enum tfh_volatility tfh_trace_body(struct tfh_lint *lint, const struct tfh_body *body)
{
    struct trace trace = {lint};
    TFH_EACH (attribute, body->attributes)
        trace_child(&trace, attribute->expr);
    for (size_t i = 0; i < body->blocks.len && trace.found != TFH_VOLATILE_ALWAYS; i++) {
        enum tfh_volatility found = tfh_trace_body(lint, &body->blocks.items[i].body);
        trace.found = found > trace.found ? found : trace.found;
    }
    return trace.found;
}

struct key_search {
    struct tfh_lint *lint;
    struct tfh_strs keys;
    size_t n_locals;
};

/* False when something volatile in `expr` has no key that is written out. */
static bool find_keys(struct key_search *search, const struct tfh_expr *expr)
{
    struct tfh_lint *lint = search->lint;
    const struct tfh_value *value = part_named(lint, expr);
    if (expr->kind == TFH_EXPR_CALL && tfh_str_is(expr->call.name, "merge")) {
        TFH_EACH (argument, expr->call)
            if (!find_keys(search, *argument))
                return false;
    } else if (expr->kind == TFH_EXPR_OBJECT) {
        TFH_EACH (item, expr->object) {
            if (trace_at(lint, item->value, 0) == TFH_VOLATILE_UNPROVEN)
                continue;
            if (item->key->kind != TFH_EXPR_STRING)
                return false;
            TFH_PUSH(lint->arena, &search->keys, item->key->text);
        }
    } else if (!tfh_is_volatile(value)) {
        return trace_at(lint, expr, 0) == TFH_VOLATILE_UNPROVEN;
    } else if (tfh_is_present(value) && tfh_kind_is_keyed(value->kind) &&
               (value->deep & TFH_SECRET) == 0 && expr->traversal.len == 1) {
        for (size_t i = 0; i < value->len; i++)
            if (tfh_is_volatile(value->items[i]))
                TFH_PUSH(lint->arena, &search->keys, value->keys[i]);
    } else {
        const struct tfh_decl *decl = decl_of(lint, expr);
        return decl->kind == TFH_DECL_LOCAL && expr->traversal.len == 1 &&
               search->n_locals++ < MAX_LOCALS &&
               find_keys(search, ((const struct tfh_local *)decl)->value->expr);
    }
    return true;
}

struct tfh_strs tfh_trace_keys(struct tfh_lint *lint, const struct tfh_expr *expr)
{
    struct key_search search = {lint};
    return find_keys(&search, expr) ? search.keys : (struct tfh_strs){0};
}
