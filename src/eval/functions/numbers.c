/* numbers.c - arithmetic functions. */
#include <math.h>

#include "eval/functions/function.h"
#include "value/number.h"

enum extreme {
    LEAST,
    GREATEST
};

static const struct tfh_value *extreme(struct tfh_function_call *call)
{
    if (call->n_args == 0)
        return tfh_call_fail(call, TFH_WHOLE_CALL, "There must be at least one number.");
    const struct tfh_value *best = call->args[0];
    for (size_t i = 1; i < call->n_args; i++) {
        int order = tfh_number_compare(call->args[i], best);
        if (call->function->variant == LEAST ? order < 0 : order > 0)
            best = call->args[i];
    }
    return best;
}

static const struct tfh_value *sum(struct tfh_function_call *call)
{
    const struct tfh_value *list = call->args[0], *total = NULL;
    if (!tfh_kind_is_sequence(list->kind))
        return tfh_call_mistyped(call, 0, "a list, a set or a tuple");
    if (list->len == 0)
        return tfh_call_fail(call, 0, "An empty list has no sum.");
    if (tfh_holds_unknown(list))
        return tfh_unknown(call->arena, &tfh_number_type);
    for (size_t i = 0; i < list->len; i++) {
        if (tfh_is_null(list->items[i]))
            return tfh_call_fail(call, 0, "A null cannot be added.");
        const struct tfh_value *term = tfh_call_convert(call, 0, list->items[i], &tfh_number_type);
        if (term == NULL)
            return NULL;
        total = i == 0 ? term : tfh_number_operate(call->arena, TFH_OP_ADD, total, term);
        if (total == NULL)
            return tfh_call_fail(call, 0, "Opposite infinities cannot be added.");
    }
    return total;
}

static const struct tfh_value *absolute(struct tfh_function_call *call)
{
    const struct tfh_value *number = call->args[0];
    int sign = tfh_number_sign(number);
    if (sign > 0)
        return number;
    return tfh_marked(call->arena,
                      sign < 0 ? tfh_number_negate(call->arena, number)
                               : tfh_integer(call->arena, 0),
                      number->marks);
}

static const struct tfh_value *round_up(struct tfh_function_call *call)
{
    return tfh_number_round(call->arena, call->args[0], true);
}

static const struct tfh_value *round_down(struct tfh_function_call *call)
{
    return tfh_number_round(call->arena, call->args[0], false);
}

static const struct tfh_value *signum(struct tfh_function_call *call)
{
    int64_t number;
    if (!tfh_call_integer(call, 0, &number))
        return NULL;
    return tfh_integer(call->arena, (number > 0) - (number < 0));
}

/* libm's log is better rounded than Terraform's, and ceil(log(243, 3)) shows the difference.  With
 * x = 2^k (1 + f) and s = f / (2 + f), ln x is k ln 2 + 2 atanh s.  These sums round as its do. */
static double natural_log(double x)
{
    if (!isnormal(x) || x < 0)
        return log(x);
    const double ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;
    int k;
    double fraction = frexp(x, &k);
    if (fraction < M_SQRT1_2) {
        fraction *= 2;
        k--;
    }
    double f = fraction - 1, s = f / (2 + f), half_square = f * f / 2;
    double series = 0; /* 2 atanh(s) / s, less its first term */
    for (int divisor = 25; divisor > 1; divisor -= 2)
        series = (series + 2.0 / divisor) * (s * s);
    double small_terms = s * (half_square + series) + k * ln2_low;
    return k * ln2_high - (half_square - small_terms - f);
}

/* Terraform takes a whole exponent by repeated squaring, which rounds otherwise than pow. */
static double power(double base, double exponent)
{
    double exact = pow(base, exponent), whole, fraction = modf(fabs(exponent), &whole);
    if (!isnormal(exact) || whole > 1e18 || (whole == 0 && fraction == 0.5))
        return exact;
    if (fraction > 0.5) {
        fraction--;
        whole++;
    }
    double result = fraction != 0 ? exp(fraction * natural_log(base)) : 1;
    for (uint64_t bits = (uint64_t)whole; bits > 0; bits >>= 1) {
        result *= bits & 1 ? base : 1;
        base *= base;
    }
    if (!isnormal(result))
        return exact;
    return exponent < 0 ? 1 / result : result;
}

enum in_doubles {
    POWER,
    LOGARITHM
};

static const struct tfh_value *in_doubles(struct tfh_function_call *call)
{
    double operands[2];
    for (size_t i = 0; i < 2; i++) {
        operands[i] = tfh_number_to_double(call->args[i]);
        if (isinf(operands[i]) && !tfh_number_is_infinite(call->args[i]))
            return tfh_call_fail(call, i, "The number is too big for a 64-bit float.");
    }
    double result = call->function->variant == POWER
                        ? power(operands[0], operands[1])
                        : natural_log(operands[0]) / natural_log(operands[1]);
    const struct tfh_value *number = tfh_number_from_double(call->arena, result);
    return number ? number : tfh_call_fail(call, TFH_WHOLE_CALL, "The result is no real number.");
}

static const struct tfh_value *parseint(struct tfh_function_call *call)
{
    if (call->args[0]->kind != TFH_STRING)
        return tfh_call_mistyped(call, 0, "a string");
    if (tfh_is_unknown(call->args[0]) || tfh_is_unknown(call->args[1]))
        return tfh_unknown(call->arena, &tfh_number_type);
    int64_t base;
    if (!tfh_number_to_int64(call->args[1], &base) || base < 2 || base > 62)
        return tfh_call_fail(call, 1, "The base must be a whole number from 2 to 62.");
    struct tfh_str digits = tfh_call_text(call, 0);
    const struct tfh_value *number = tfh_number_parse_integer(call->arena, digits, (int)base);
    if (number == NULL)
        return tfh_call_fail(call, 0, "%s is no integer in this base.",
                             tfh_call_quote(call, digits));
    return number;
}

const struct tfh_function tfh_number_functions[] = {
    {TFH_STR_INIT("min"), extreme, NUMBER, 0, MANY, {NUMBER}, LEAST},
    {TFH_STR_INIT("max"), extreme, NUMBER, 0, MANY, {NUMBER}, GREATEST},
    {TFH_STR_INIT("sum"), sum, NUMBER, 1, 1, {ANY}},
    {TFH_STR_INIT("pow"), in_doubles, NUMBER, 2, 2, {NUMBER}, POWER},
    {TFH_STR_INIT("log"), in_doubles, NUMBER, 2, 2, {NUMBER}, LOGARITHM},
    {TFH_STR_INIT("abs"), absolute, NUMBER, 1, 1, {NUMBER | MARKED}},
    {TFH_STR_INIT("ceil"), round_up, NUMBER, 1, 1, {NUMBER}},
    {TFH_STR_INIT("floor"), round_down, NUMBER, 1, 1, {NUMBER}},
    {TFH_STR_INIT("signum"), signum, NUMBER, 1, 1, {NUMBER}},
    {TFH_STR_INIT("parseint"), parseint, NUMBER, 2, 2, {ANY | OR_UNKNOWN, NUMBER | OR_UNKNOWN}},
    {.run = NULL},
};
