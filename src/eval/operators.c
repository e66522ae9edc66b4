/* operators.c - arithmetic, comparison and logic. */
#include "eval/forms.h"
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"
#include "value/number.h"

static const struct tfh_value *operand(struct tfh_eval *eval, const struct tfh_expr *expr,
                                       const struct tfh_value *value, const struct tfh_type *type)
{
    return tfh_eval_require(eval, expr->span, value, type, "Invalid operand", "This operand");
}

static const struct tfh_value *outcome(struct tfh_eval *eval, const struct tfh_expr *expr,
                                       const struct tfh_value *result, const struct tfh_value *a,
                                       const struct tfh_value *b)
{
    return eval->is_symbolic && tfh_is_unknown(result)
               ? tfh_symbolic_operation(eval, result, expr->operation.op, a, b)
               : result;
}

const struct tfh_value *tfh_evaluate_unary(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    const struct tfh_expr *inner = expr->operation.right;
    bool is_not = expr->operation.op == TFH_OP_NOT;
    const struct tfh_type *type = is_not ? &tfh_bool_type : &tfh_number_type;
    size_t errors_before = eval->n_errors;
    const struct tfh_value *value = operand(eval, inner, tfh_evaluate(eval, inner), type);
    if (eval->n_errors != errors_before)
        return tfh_unknown(eval->arena, type);
    if (tfh_is_unknown(value))
        return outcome(eval, expr,
                       tfh_marked(eval->arena, tfh_unknown_not_null(eval->arena, type),
                                  tfh_less_secrecy(eval, value->marks)),
                       NULL, value);
    const struct tfh_value *result =
        is_not ? tfh_bool(!value->boolean) : tfh_number_negate(eval->arena, value);
    return tfh_marked(eval->arena, result, value->marks);
}

/* Whether a < b, as far as their bounds tell. */
static const struct tfh_value *is_less(struct tfh_arena *arena, const struct tfh_value *a,
                                       const struct tfh_value *b)
{
    if (tfh_is_present(a) && tfh_is_present(b))
        return tfh_bool(tfh_number_compare(a, b) < 0);
    struct tfh_refinement x = tfh_value_range(a);
    struct tfh_refinement y = tfh_value_range(b);
    if (x.highest != NULL && y.lowest != NULL && tfh_number_compare(x.highest, y.lowest) < 0)
        return &tfh_true;
    if (x.lowest != NULL && y.highest != NULL && tfh_number_compare(x.lowest, y.highest) > 0)
        return &tfh_false;
    return tfh_unknown_not_null(arena, &tfh_bool_type);
}

static const struct tfh_value *compare(struct tfh_arena *arena, enum tfh_operator op,
                                       const struct tfh_value *a, const struct tfh_value *b)
{
    bool is_rising = op == TFH_OP_LESS || op == TFH_OP_LESS_EQUAL;
    const struct tfh_value *strict = is_rising ? is_less(arena, a, b) : is_less(arena, b, a);
    if (op == TFH_OP_LESS || op == TFH_OP_GREATER || strict != &tfh_false)
        return strict;
    return tfh_value_equals(arena, a, b);
}

static const struct tfh_value *calculate(struct tfh_eval *eval, const struct tfh_expr *expr,
                                         const struct tfh_value *a, const struct tfh_value *b)
{
    if (tfh_is_unknown(a) || tfh_is_unknown(b))
        return tfh_unknown_not_null(eval->arena, &tfh_number_type);
    const struct tfh_value *result = tfh_number_operate(eval->arena, expr->operation.op, a, b);
    if (result != NULL)
        return result;
    if (tfh_number_sign(b) == 0 || tfh_number_is_infinite(a) || tfh_number_is_infinite(b))
        tfh_eval_error(eval, expr->span, "Operation has no result",
                       "0 / 0 has no value, and neither have some operations on infinity.");
    else
        tfh_eval_out_of_range(eval, expr->span);
    return tfh_unknown(eval->arena, &tfh_number_type);
}

/* How many errors and diagnostics there were when a chain of operators began. */
struct chain_start {
    size_t n_errors, n_diags;
};

static bool is(const struct tfh_value *value, bool truth)
{
    return !tfh_is_unknown(value) && (tfh_is_present(value) && value->boolean) == truth;
}

/* Null passes here, since it can stand for false. */
static const struct tfh_value *as_bool(struct tfh_eval *eval, const struct tfh_value *value)
{
    return value->kind == TFH_BOOL ? value : tfh_convert(eval->arena, value, &tfh_bool_type, NULL);
}

/* The side that settles the result hides the errors of the other, and so does an unknown that may
 * yet settle it.  An operand of the wrong type is an error regardless. */
static const struct tfh_value *apply_logic(struct tfh_eval *eval, const struct tfh_expr *expr,
                                           const struct tfh_value *left, struct chain_start start)
{
    bool settles = expr->operation.op == TFH_OP_OR;
    const struct tfh_value *a = as_bool(eval, left);
    bool left_failed = eval->n_errors != start.n_errors;
    bool hides_right = a != NULL && !left_failed && !is(a, !settles);
    const struct tfh_value *right =
        (hides_right ? tfh_evaluate_quietly : tfh_evaluate)(eval, expr->operation.right);
    const struct tfh_value *b = as_bool(eval, right);

    const struct tfh_value *result = NULL;
    if (a == NULL || b == NULL || eval->is_exhausted) {
        result = NULL;
    } else if (is(a, settles) || is(b, settles)) {
        if (left_failed && !is(a, settles)) {
            eval->n_errors = start.n_errors;
            eval->diags->len = start.n_diags;
        }
        result = tfh_bool(settles);
    } else if (tfh_is_unknown(a) || tfh_is_unknown(b)) {
        result = tfh_unknown_not_null(eval->arena, &tfh_bool_type);
    } else if (!tfh_is_null(a) && !tfh_is_null(b)) {
        result = tfh_bool(!settles);
    }
    if (result != NULL)
        return outcome(eval, expr, tfh_marked(eval->arena, result, a->marks | b->marks), a, b);
    if (operand(eval, expr->operation.left, left, &tfh_bool_type) != NULL)
        operand(eval, expr->operation.right, right, &tfh_bool_type);
    return tfh_unknown(eval->arena, &tfh_bool_type);
}

static const struct tfh_value *equate(struct tfh_eval *eval, enum tfh_operator op,
                                      const struct tfh_value *a, const struct tfh_value *b)
{
    const size_t bytes_per_step = 256;
    eval->effort += (a->weight < b->weight ? a->weight : b->weight) / bytes_per_step;
    const struct tfh_value *result = tfh_value_equals(eval->arena, a, b);
    return op == TFH_OP_NOT_EQUAL && tfh_is_present(result) ? tfh_bool(!result->boolean) : result;
}

/* `a` is the value of the left operand. */
static const struct tfh_value *apply(struct tfh_eval *eval, const struct tfh_expr *expr,
                                     const struct tfh_value *a, struct chain_start start)
{
    enum tfh_operator op = expr->operation.op;
    if (op == TFH_OP_OR || op == TFH_OP_AND)
        return apply_logic(eval, expr, a, start);

    const struct tfh_value *b = tfh_evaluate(eval, expr->operation.right);
    if (op >= TFH_OP_LESS) {
        a = operand(eval, expr->operation.left, a, &tfh_number_type);
        b = operand(eval, expr->operation.right, b, &tfh_number_type);
    }
    if (eval->n_errors != start.n_errors) {
        const struct tfh_type *type = op >= TFH_OP_ADD ? &tfh_number_type : &tfh_bool_type;
        return tfh_marked(eval->arena, tfh_unknown(eval->arena, type),
                          a != NULL && b != NULL ? a->marks | b->marks : 0);
    }
    const struct tfh_value *result;
    if (op >= TFH_OP_ADD)
        result = calculate(eval, expr, a, b);
    else
        result = op >= TFH_OP_LESS ? compare(eval->arena, op, a, b) : equate(eval, op, a, b);
    return outcome(eval, expr, tfh_marked(eval->arena, result, a->deep | b->deep), a, b);
}

const struct tfh_value *tfh_evaluate_binary(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    struct chain_start start = {eval->n_errors, eval->diags->len};
    const struct tfh_expr *link = expr->operation.first;
    const struct tfh_value *value = tfh_evaluate(eval, link->operation.left);
    for (; link != NULL && !eval->is_exhausted; link = link->operation.next) {
        eval->effort++;
        value = apply(eval, link, value, start);
    }
    return value;
}
