/* memo.c - keep the results of costly expressions, by the values that they mention. */
#include "eval/memo.h"

#include "eval/forms.h"

/* Work is counted in bytes of values handled.  Less is done faster than it is looked up. */
#define COSTLY 4096
/* A longer string is known by its address alone. */
#define LONGEST_COMPARED 256

struct memo_entry {
    const void *key;
    uint64_t last_inputs;           /* their hash */
    const struct tfh_value *result; /* NULL until some inputs have come twice running */
    const struct tfh_value *const *inputs;
};

struct mention_search {
    struct tfh_eval *eval;
    const struct tfh_binding *own; /* names that the expression binds itself */
};

/* var.settings.names is followed to the names, which may be shared where the settings are not. */
static const struct tfh_value *mentioned_value(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    size_t used = 0;
    const struct tfh_value *value = tfh_look_up(eval, expr, &used);
    for (; used < expr->traversal.len && value->marks == 0; used++) {
        const struct tfh_access *step = &expr->traversal.items[used];
        const struct tfh_value *part =
            step->kind == TFH_ACCESS_NAME ? tfh_value_get(value, step->name) : NULL;
        if (part == NULL)
            break;
        value = part;
    }
    return value;
}

static void add_mentions(void *context, const struct tfh_expr *expr)
{
    const struct mention_search *search = context;
    if (expr->kind == TFH_EXPR_FOR || expr->kind == TFH_EXPR_TEMPLATE_FOR) {
        const struct tfh_loop *loop = expr->loop;
        const struct tfh_expr *body[] = {loop->key, loop->value, loop->condition};
        struct tfh_binding key = {loop->key_name, NULL, search->own};
        struct tfh_binding value = {loop->value_name, NULL, &key};
        add_mentions(context, loop->collection);
        for (size_t i = 0; i < TFH_COUNT(body); i++)
            if (body[i] != NULL)
                add_mentions(&(struct mention_search){search->eval, &value}, body[i]);
        return;
    }
    if (expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base == NULL &&
        !tfh_binding_find(search->own, expr->traversal.root)) {
        const struct tfh_value *input = mentioned_value(search->eval, expr);
        TFH_PUSH(search->eval->cache->arena, &search->eval->cache->inputs, input);
    }
    tfh_expr_children(expr, add_mentions, context);
}

/* Good until the next call.  A faulty mention is for the real evaluation to report. */
static struct tfh_values find_inputs(struct tfh_eval *eval, const struct tfh_memo *memo)
{
    struct tfh_eval_cache *cache = eval->cache;
    cache->inputs.len = 0;
    if (memo->expr == NULL) {
        TFH_PUSH(cache->arena, &cache->inputs, memo->input);
        if (memo->second != NULL)
            TFH_PUSH(cache->arena, &cache->inputs, memo->second);
        return cache->inputs;
    }
    struct tfh_diags dropped = {.arena = eval->arena}, *diags = eval->diags;
    size_t n_errors = eval->n_errors;
    eval->diags = &dropped;
    add_mentions(&(struct mention_search){eval}, memo->expr);
    eval->diags = diags;
    eval->n_errors = n_errors;
    return cache->inputs;
}

/* Such values are made anew at each mention, as path.module is, or a loop's key. */
static bool is_compared_by_content(const struct tfh_value *value)
{
    return tfh_is_present(value) && tfh_kind_is_primitive(value->kind) &&
           value->len <= LONGEST_COMPARED;
}

static bool is_same_input(const struct tfh_value *a, const struct tfh_value *b)
{
    return a == b || (is_compared_by_content(a) && a->kind == b->kind && a->marks == b->marks &&
                      a->precision == b->precision && tfh_value_same(a, b));
}

static uint64_t hash_inputs(struct tfh_values inputs)
{
    uint64_t hash = 1;
    TFH_EACH (input, inputs)
        hash = tfh_hash_mix(hash, is_compared_by_content(*input) ? tfh_value_hash(*input)
                                                                 : (uintptr_t)*input);
    return hash;
}

const struct tfh_value *tfh_memo_recall(struct tfh_eval *eval, struct tfh_memo *memo)
{
    memo->work = eval->work;
    memo->n_errors = eval->n_errors;
    memo->n_risks = eval->n_risks;
    memo->n_diags = eval->diags->len;
    if (eval->cache == NULL || eval->cache->results.len == 0)
        return NULL;
    const struct memo_entry *entry = tfh_table_get(&eval->cache->results, TFH_KEY(memo->key));
    if (entry == NULL)
        return NULL;
    struct tfh_values inputs = find_inputs(eval, memo);
    for (size_t i = 0; i < inputs.len; i++)
        if (!is_same_input(inputs.items[i], entry->inputs[i]))
            return NULL;
    return entry->result;
}

static struct memo_entry *entry_for(struct tfh_eval_cache *cache, const void *key)
{
    struct memo_entry *entry = tfh_table_get(&cache->costly, TFH_KEY(key));
    if (entry == NULL) {
        entry = TFH_NEW(cache->arena, struct memo_entry);
        entry->key = key;
        tfh_table_add(cache->arena, &cache->costly, TFH_KEY(entry->key), entry);
    }
    return entry;
}

const struct tfh_value *tfh_memo_note(struct tfh_eval *eval, const struct tfh_memo *memo,
                                      const struct tfh_value *result)
{
    struct tfh_eval_cache *cache = eval->cache;
    size_t work = memo->expr != NULL ? eval->work - memo->work
                                     : (size_t)memo->input->weight +
                                           (memo->second != NULL ? memo->second->weight : 0);
    if (work < COSTLY || cache == NULL || !cache->keeps_results)
        return result;
    /* What a symbol is called depends on the loops and calls around it. */
    if (eval->n_errors != memo->n_errors || eval->diags->len != memo->n_diags ||
        eval->is_exhausted ||
        (eval->is_symbolic && (tfh_holds_unknown(result) || eval->n_risks != memo->n_risks)))
        return result;

    struct memo_entry *entry = entry_for(cache, memo->key);
    struct tfh_values inputs = find_inputs(eval, memo);
    uint64_t hash = hash_inputs(inputs);
    if (hash == entry->last_inputs) {
        entry->result = result;
        entry->inputs = tfh_copy(eval->arena, inputs.items, inputs.len * sizeof(void *));
        tfh_table_add(cache->arena, &cache->results, TFH_KEY(entry->key), entry);
        eval->n_kept++; /* so that no loop gives this memory back */
    }
    entry->last_inputs = hash;
    return result;
}
