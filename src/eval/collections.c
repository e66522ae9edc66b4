/* collections.c - build tuples and objects, written out or with `for`. */
#include "eval/forms.h"
#include "eval/symbolic/symbolic.h"

const struct tfh_value *tfh_evaluate_tuple(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    size_t len = expr->list.len;
    const struct tfh_value **items = TFH_ARRAY(eval->arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        items[i] = tfh_evaluate(eval, expr->list.items[i]);
    return tfh_tuple(eval->arena, items, len);
}

/* A name with steps that are all constant, which could be meant as text. */
static bool is_ambiguous(const struct tfh_expr *key)
{
    if (key->kind != TFH_EXPR_TRAVERSAL || key->traversal.base != NULL)
        return false;
    TFH_EACH (step, key->traversal)
        if (tfh_access_is_splat(step) ||
            (step->kind == TFH_ACCESS_INDEX && step->key->kind > TFH_EXPR_STRING))
            return false;
    return key->traversal.len > 0;
}

/* A string, or an unknown. */
static const struct tfh_value *evaluate_key(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    if (is_ambiguous(expr))
        return tfh_eval_error(
            eval, expr->span, "Ambiguous key",
            "Put it in parentheses if it is a reference, or in quotes if it is text.");
    const struct tfh_value *key = tfh_eval_require(eval, expr->span, tfh_evaluate(eval, expr),
                                                   &tfh_string_type, "Invalid key", "A key");
    return key != NULL ? key : &tfh_unknown_value;
}

static struct tfh_str repeated_key(const struct tfh_field *sorted, size_t len)
{
    for (size_t i = 1; i < len; i++)
        if (tfh_str_eq(sorted[i - 1].key, sorted[i].key))
            return sorted[i].key;
    return (struct tfh_str){0};
}

const struct tfh_value *tfh_evaluate_object(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    size_t len = expr->object.len;
    struct tfh_field *fields = TFH_ARRAY(eval->arena, struct tfh_field, len);
    unsigned marks = 0;
    unsigned why = 0;
    bool is_known = true;
    const struct tfh_value **pairs =
        eval->is_symbolic ? TFH_ARRAY(eval->arena, const struct tfh_value *, 2 * len) : NULL;
    for (size_t i = 0; i < len; i++) {
        const struct tfh_item *item = &expr->object.items[i];
        const struct tfh_value *key = NULL;
        if (item->key->kind == TFH_EXPR_STRING) {
            fields[i].key = item->key->text;
        } else {
            key = evaluate_key(eval, item->key);
            marks |= key->marks;
            is_known &= tfh_is_present(key);
            fields[i].key = tfh_text(key);
        }
        fields[i].value = tfh_evaluate(eval, item->value);
        why |= tfh_why_unknown(fields[i].value);
        if (pairs != NULL) {
            pairs[2 * i] = key != NULL ? key : tfh_string(eval->arena, fields[i].key);
            pairs[2 * i + 1] = fields[i].value;
        }
    }
    if (!is_known) {
        const struct tfh_value *result =
            tfh_marked(eval->arena, &tfh_unknown_value, tfh_less_secrecy(eval, marks | why));
        return pairs != NULL
                   ? tfh_symbolic_object(eval, result, (struct tfh_values){pairs, 2 * len})
                   : result;
    }
    const struct tfh_value *object = tfh_from_fields(eval->arena, NULL, fields, len);
    if (object->len < len && expr->object.items[0].key->kind == TFH_EXPR_JSON_STRING)
        return tfh_eval_error(eval, expr->span, "Repeated key",
                              "This JSON object has the key %s more than once.",
                              tfh_eval_quote(eval, repeated_key(fields, len),
                                             eval->source->is_secret ? TFH_SECRET : marks));
    return tfh_marked(eval->arena, object, marks);
}

struct harvest {
    struct TFH_VEC(struct tfh_field) fields; /* for an object */
    struct tfh_values items;                 /* for a tuple */
    unsigned marks;
    bool is_unknown;
};

static bool passes(struct tfh_eval *eval, const struct tfh_loop *loop, struct harvest *harvest)
{
    struct tfh_checkpoint start = tfh_budget_checkpoint(eval);
    const struct tfh_value *condition = tfh_evaluate(eval, loop->condition);
    harvest->marks |= condition->marks;
    if (!tfh_is_unknown(condition) || loop->key != NULL)
        condition = tfh_eval_require(eval, loop->condition->span, condition, &tfh_bool_type,
                                     "Invalid condition", "The condition");
    harvest->is_unknown |= condition == NULL || tfh_is_unknown(condition);
    bool holds = condition != NULL && tfh_is_present(condition) && condition->boolean;
    tfh_budget_give_back(eval, start);
    return holds;
}

static void reap(struct tfh_eval *eval, const struct tfh_loop *loop, struct harvest *harvest)
{
    if (loop->condition != NULL && !passes(eval, loop, harvest))
        return;
    if (loop->key == NULL) {
        const struct tfh_value *item = tfh_evaluate(eval, loop->value);
        TFH_PUSH(eval->arena, &harvest->items, item);
        return;
    }
    const struct tfh_value *key = tfh_evaluate(eval, loop->key);
    harvest->marks |= key->marks;
    if (!tfh_is_unknown(key))
        key =
            tfh_eval_require(eval, loop->key->span, key, &tfh_string_type, "Invalid key", "A key");
    if (key == NULL || tfh_is_unknown(key)) {
        harvest->is_unknown = true;
        return;
    }
    struct tfh_field field = {tfh_text(key), tfh_evaluate(eval, loop->value)};
    TFH_PUSH(eval->arena, &harvest->fields, field);
}

/* Leaves one field for each key of `sorted`, with a tuple of its values; returns their number. */
static size_t group(struct tfh_arena *arena, struct tfh_field *sorted, size_t len)
{
    const struct tfh_value **values = TFH_ARRAY(arena, const struct tfh_value *, len);
    size_t n_groups = 0;
    for (size_t start = 0, end = 0; start < len; start = end) {
        for (; end < len && tfh_str_eq(sorted[start].key, sorted[end].key); end++)
            values[end] = sorted[end].value;
        sorted[n_groups++] =
            (struct tfh_field){sorted[start].key, tfh_tuple(arena, values + start, end - start)};
    }
    return n_groups;
}

static const struct tfh_value *gather(struct tfh_eval *eval, const struct tfh_loop *loop,
                                      const struct harvest *harvest)
{
    if (loop->key == NULL)
        return tfh_tuple(eval->arena, harvest->items.items, harvest->items.len);
    struct tfh_field *fields = harvest->fields.items;
    size_t len = harvest->fields.len;
    if (loop->groups) {
        tfh_fields_sort(eval->arena, fields, len);
        len = group(eval->arena, fields, len);
    }
    const struct tfh_value *object = tfh_from_fields(eval->arena, NULL, fields, len);
    if (object->len == len)
        return object;
    return tfh_eval_error(
        eval, loop->key->span, "Repeated key",
        "Two elements give the key %s. To collect their values, write ... after the value.",
        tfh_eval_quote(eval, repeated_key(fields, len), harvest->marks));
}

/* `key` and `value` are bound already, to unknowns. */
static const struct tfh_value *run_loop(struct tfh_eval *eval, const struct tfh_expr *expr,
                                        const struct tfh_value *collection, struct tfh_binding *key,
                                        struct tfh_binding *value)
{
    const struct tfh_loop *loop = expr->loop;
    struct harvest harvest = {.marks = collection->marks};
    size_t errors_before = eval->n_errors;
    /* A condition that is wrong for any element is an error even when there is none. */
    if (loop->condition != NULL) {
        size_t n_risks = eval->n_risks;
        const struct tfh_value *condition = tfh_evaluate(eval, loop->condition);
        eval->n_risks = n_risks;
        tfh_eval_require(eval, loop->condition->span, condition, &tfh_bool_type,
                         "Invalid condition", "The condition");
        if (tfh_is_unknown(collection))
            harvest.marks |= condition->marks;
    }
    if (tfh_is_unknown(collection) || eval->n_errors != errors_before)
        return tfh_marked(eval->arena, &tfh_unknown_value, harvest.marks);

    unsigned is_secret = (collection->marks & TFH_SECRET) != 0;
    eval->in_secret += is_secret;
    for (size_t i = 0; i < collection->len && !tfh_has_failed(eval, errors_before); i++) {
        if (key->name.len > 0)
            key->value = tfh_value_key_at(eval->arena, collection, i);
        value->value = collection->items[i];
        eval->effort++;
        if (tfh_eval_afford(eval, expr->span, 0))
            reap(eval, loop, &harvest);
    }
    eval->in_secret -= is_secret;
    if (tfh_has_failed(eval, errors_before))
        return tfh_marked(eval->arena, &tfh_unknown_value, harvest.marks);
    const struct tfh_value *result = gather(eval, loop, &harvest);
    if (harvest.is_unknown)
        return tfh_marked(eval->arena, &tfh_unknown_value, harvest.marks | tfh_why_unknown(result));
    return tfh_marked(eval->arena, result, harvest.marks & TFH_SECRET);
}

const struct tfh_value *tfh_evaluate_for(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    const struct tfh_loop *loop = expr->loop;
    const struct tfh_value *collection = tfh_evaluate(eval, loop->collection);
    if (tfh_is_null(collection) || tfh_kind_is_primitive(collection->kind))
        return tfh_eval_error(eval, loop->collection->span, "Nothing to loop over",
                              "`for` needs a list, set, map, tuple or object, and this is %s%s.",
                              tfh_is_null(collection) ? "" : "a ",
                              tfh_is_null(collection) ? "null" : tfh_kind_name(collection->kind));
    if (collection->kind == TFH_DYNAMIC || (eval->is_symbolic && tfh_is_unknown(collection))) {
        const struct tfh_value *result =
            tfh_marked(eval->arena, &tfh_unknown_value, tfh_less_secrecy(eval, collection->marks));
        return eval->is_symbolic ? tfh_symbolic_for(eval, result, loop, collection) : result;
    }
    struct tfh_binding key = {loop->key_name, &tfh_unknown_value, eval->bindings};
    struct tfh_binding value = {loop->value_name, &tfh_unknown_value, &key};
    eval->bindings = &value;
    const struct tfh_value *result = run_loop(eval, expr, collection, &key, &value);
    eval->bindings = key.outer;
    return eval->is_symbolic && tfh_is_unknown(result)
               ? tfh_symbolic_for(eval, result, loop, collection)
               : result;
}
