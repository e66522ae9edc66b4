/* premise.c - take conditions apart into the tests that are not known. */
#include "lint/causes/premise.h"

#include "lint/causes/identity.h"
#include "lint/causes/trail.h"

#define MAX_PREMISES 64

static const struct tfh_premise *find(const struct tfh_premise *premises, struct tfh_str test)
{
    while (premises != NULL && !tfh_str_eq(premises->test, test))
        premises = premises->next;
    return premises;
}

static bool add(struct tfh_arena *arena, const struct tfh_premise **premises, struct tfh_str test,
                bool outcome)
{
    const struct tfh_premise *known = find(*premises, test);
    if (known != NULL)
        return known->outcome == outcome;
    size_t len = 0;
    for (known = *premises; known != NULL; known = known->next)
        len++;
    *premises = tfh_copy(arena, &(struct tfh_premise){test, outcome, *premises}, sizeof **premises);
    return len < MAX_PREMISES;
}

static struct tfh_str name_of(struct tfh_sketch_expr at)
{
    struct tfh_sketch *sketch = at.in->module->sketch;
    struct tfh_identity identity;
    if (tfh_identify(at, &identity))
        return identity.text;
    return tfh_is_null(tfh_sketch_value(at)) ? TFH_STR("null")
                                             : tfh_format(sketch->arena, "?%zu", sketch->effort++);
}

/* The test that `at` has the `property`. */
static bool add_test(const struct tfh_premise **premises, struct tfh_sketch_expr at,
                     struct tfh_str property, bool outcome)
{
    struct tfh_arena *arena = at.in->module->sketch->arena;
    struct tfh_str name = name_of(at);
    return add(arena, premises, tfh_format(arena, "%.*s is %.*s", TFH_ARG(name), TFH_ARG(property)),
               outcome);
}

static bool is_none(const struct tfh_value *value, enum tfh_presence_test test)
{
    if (!tfh_is_present(value) || test == TFH_NOT_NULL)
        return tfh_is_null(value);
    if (value->kind == TFH_NUMBER)
        return value->big == NULL && value->small == 0;
    return value->kind == TFH_STRING ? tfh_str_is(tfh_text(value), "0")
                                     : value->kind != TFH_BOOL && value->len == 0;
}

/* The argument of a function whose result is empty or zero just when that is; else `at`. */
static struct tfh_sketch_expr measured(struct tfh_sketch_expr at)
{
    static const char *const functions[] = {"length", "toset",  "tolist", "tomap",
                                            "keys",   "values", "range",  NULL};
    for (size_t i = 0; i < 8; i++) {
        struct tfh_trail trail = tfh_trail_follow(at);
        const struct tfh_expr *expr = trail.at.expr;
        if (!tfh_trail_is_whole(&trail) || expr->kind != TFH_EXPR_CALL || expr->call.len != 1 ||
            !tfh_str_among(expr->call.name, functions))
            break;
        at = tfh_sketch_beside(trail.at, expr->call.items[0]);
    }
    return at;
}

bool tfh_assume_some(const struct tfh_premise **premises, struct tfh_sketch_expr *at,
                     enum tfh_presence_test test)
{
    for (;;) {
        at->value = tfh_sketch_value(*at);
        if (!tfh_is_unknown(at->value))
            return !is_none(at->value, test);
        struct tfh_trail trail = tfh_trail_follow(*at);
        if (!tfh_trail_is_whole(&trail) || trail.at.expr->kind != TFH_EXPR_CONDITIONAL)
            break;
        struct tfh_sketch_expr yes =
            tfh_sketch_beside(trail.at, trail.at.expr->conditional.if_true);
        struct tfh_sketch_expr no =
            tfh_sketch_beside(trail.at, trail.at.expr->conditional.if_false);
        bool outcome = is_none(tfh_sketch_value(no), test);
        if (!outcome && !is_none(tfh_sketch_value(yes), test))
            break;
        if (!tfh_assume(premises, tfh_sketch_beside(trail.at, trail.at.expr->conditional.condition),
                        outcome))
            return false;
        *at = outcome ? yes : no;
    }
    if (test == TFH_NOT_EMPTY)
        return add_test(premises, measured(*at), TFH_STR("empty"), false);
    return tfh_value_range(at->value).not_null || add_test(premises, *at, TFH_STR("null"), false);
}

static bool assume_operation(const struct tfh_premise **premises, struct tfh_sketch_expr at,
                             bool outcome)
{
    const struct tfh_expr *first = at.expr->operation.first;
    enum tfh_operator op = at.expr->operation.op;
    struct tfh_sketch_expr left = tfh_sketch_beside(at, first->operation.left);
    if (op == (outcome ? TFH_OP_AND : TFH_OP_OR)) {
        bool is_possible = tfh_assume(premises, left, outcome);
        for (const struct tfh_expr *link = first; is_possible && link != NULL;
             link = link->operation.next)
            is_possible =
                tfh_assume(premises, tfh_sketch_beside(at, link->operation.right), outcome);
        return is_possible;
    }
    struct tfh_sketch_expr right = tfh_sketch_beside(at, at.expr->operation.right);
    bool is_equality = op == TFH_OP_EQUAL || op == TFH_OP_NOT_EQUAL;
    if (first != at.expr || !(is_equality || op == TFH_OP_GREATER))
        return add_test(premises, at, TFH_STR("true"), outcome);

    bool is_equal = outcome == (op == TFH_OP_EQUAL);
    right.value = tfh_sketch_value(right);
    if (right.value->kind == TFH_NUMBER && is_none(right.value, TFH_NOT_EMPTY))
        return add_test(premises, measured(left), TFH_STR("empty"), is_equal);
    return is_equality ? add_test(premises, left, name_of(right), is_equal)
                       : add_test(premises, at, TFH_STR("true"), outcome);
}

bool tfh_assume(const struct tfh_premise **premises, struct tfh_sketch_expr condition, bool outcome)
{
    const struct tfh_value *truth = tfh_sketch_truth(condition);
    if (truth != NULL)
        return truth->boolean == outcome;
    struct tfh_trail trail = tfh_trail_follow(condition);
    const struct tfh_expr *expr = trail.at.expr;
    if (!tfh_trail_is_whole(&trail) ||
        (expr->kind != TFH_EXPR_UNARY && expr->kind != TFH_EXPR_BINARY))
        return add_test(premises, condition, TFH_STR("true"), outcome);

    struct tfh_sketch *sketch = condition.in->module->sketch;
    sketch->depth += 4;
    bool is_possible =
        expr->kind == TFH_EXPR_UNARY
            ? tfh_assume(premises, tfh_sketch_beside(trail.at, expr->operation.right), !outcome)
            : assume_operation(premises, trail.at, outcome);
    sketch->depth -= 4;
    return is_possible;
}

bool tfh_assume_all(struct tfh_arena *arena, const struct tfh_premise **premises,
                    const struct tfh_premise *more)
{
    for (; more != NULL; more = more->next)
        if (!add(arena, premises, more->test, more->outcome))
            return false;
    return true;
}

static bool implies(const struct tfh_premise *given, const struct tfh_premise *wanted)
{
    for (; wanted != NULL; wanted = wanted->next) {
        const struct tfh_premise *same = find(given, wanted->test);
        if (same == NULL || same->outcome != wanted->outcome)
            return false;
    }
    return true;
}

bool tfh_premises_meet(const struct tfh_sketch *sketch, const struct tfh_premise *a,
                       const struct tfh_premise *b)
{
    return sketch->variables != NULL && !sketch->has_gaps ? implies(a, b) || implies(b, a)
                                                          : implies(a, b) && implies(b, a);
}
