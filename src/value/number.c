/* number.c - make, compare and compute with numbers. */
#include "base/ascii.h"
#include "value/big_number.h"

#include <stdlib.h>

#define DOUBLE_PRECISION 53
#define MAX_BINARY_EXPONENT ((long)(TFH_MAX_EXPONENT * 3.3219281) + 1) /* log2(10) */
#define SAFE_DIGITS 18                                                 /* always fit in 64 bits */

#define SMALL(n, bits)                                                                  \
    {                                                                                   \
        .kind = TFH_NUMBER, .type = &tfh_number_type, .small = (n), .precision = (bits) \
    }
#define SMALL_4(n, bits) \
    SMALL(n, bits), SMALL((n) + 1, bits), SMALL((n) + 2, bits), SMALL((n) + 3, bits)
#define SMALL_16(n, bits) \
    SMALL_4(n, bits), SMALL_4((n) + 4, bits), SMALL_4((n) + 8, bits), SMALL_4((n) + 12, bits)

static const struct tfh_value common_counts[] = {SMALL_16(0, TFH_COUNT_PRECISION),
                                                 SMALL_16(16, TFH_COUNT_PRECISION)};
static const struct tfh_value common_numbers[] = {SMALL_16(0, TFH_FULL_PRECISION),
                                                  SMALL_16(16, TFH_FULL_PRECISION)};

static const struct tfh_value *small_number(struct tfh_arena *arena, int64_t number,
                                            unsigned precision)
{
    if ((uint64_t)number < TFH_COUNT(common_numbers) && precision == TFH_FULL_PRECISION)
        return &common_numbers[number];
    if ((uint64_t)number < TFH_COUNT(common_counts) && precision == TFH_COUNT_PRECISION)
        return &common_counts[number];
    struct tfh_value *value = TFH_ARRAY(arena, struct tfh_value, 1);
    *value = (struct tfh_value)SMALL(number, (uint16_t)precision);
    return value;
}

const struct tfh_value *tfh_integer(struct tfh_arena *arena, int64_t number)
{
    return small_number(arena, number, TFH_COUNT_PRECISION);
}

mpfr_ptr tfh_big_init(struct tfh_big_number *big, mpfr_prec_t precision)
{
    mpfr_custom_init(big->limbs, precision);
    (mpfr_custom_init_set)(big->real, MPFR_ZERO_KIND, 0, precision, big->limbs);
    return big->real;
}

mpfr_srcptr tfh_big_view(const struct tfh_value *number, struct tfh_big_number *room)
{
    if (number->big != NULL)
        return number->big->real;
    mpfr_set_sj(tfh_big_init(room, number->precision), number->small, MPFR_RNDN);
    return room->real;
}

/* Minus zero is not small, nor is a whole number whose last digits are beyond its precision. */
static bool is_small(mpfr_srcptr real)
{
    if (mpfr_zero_p(real))
        return !mpfr_signbit(real);
    return mpfr_integer_p(real) && mpfr_get_exp(real) <= mpfr_get_prec(real) &&
           mpfr_fits_intmax_p(real, MPFR_RNDN);
}

/* NULL for NaN, and out of range. */
static const struct tfh_value *value_of(struct tfh_arena *arena, mpfr_srcptr real)
{
    long scale = mpfr_regular_p(real) ? mpfr_get_exp(real) : 0;
    scale = scale < 0 ? -scale : scale;
    if (mpfr_nan_p(real) || scale > MAX_BINARY_EXPONENT)
        return NULL;
    mpfr_prec_t precision = mpfr_get_prec(real);
    if (is_small(real))
        return small_number(arena, mpfr_get_sj(real, MPFR_RNDN), (unsigned)precision);
    struct tfh_big_number *big = TFH_ARRAY(arena, struct tfh_big_number, 1);
    mpfr_set(tfh_big_init(big, precision), real, MPFR_RNDN);
    struct tfh_value *value = TFH_ARRAY(arena, struct tfh_value, 1);
    *value = (struct tfh_value)SMALL(0, (uint16_t)precision);
    value->big = big;
    value->weight = (uint32_t)((scale + precision) / 3);
    return value;
}

static size_t skip_digits(struct tfh_str text, size_t at)
{
    while (at < text.len && tfh_is_digit(text.ptr[at]))
        at++;
    return at;
}

static size_t skip_sign(struct tfh_str text, size_t at)
{
    return at < text.len && (text.ptr[at] == '+' || text.ptr[at] == '-') ? at + 1 : at;
}

/* The mantissa ends at `end`, and an exponent follows unless the text ends there too. */
static const struct tfh_value *parse_real(struct tfh_arena *arena, struct tfh_str text, size_t end)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    const char *digits = tfh_cstr(arena, text);
    struct tfh_big_number big;
    mpfr_ptr real = tfh_big_init(&big, TFH_FULL_PRECISION);
    bool is_inexact = mpfr_strtofr(real, digits, NULL, 10, MPFR_RNDN) != 0;
    if (digits[end] == 'p' || digits[end] == 'P')
        is_inexact |= mpfr_mul_2si(real, real, strtol(digits + end + 1, NULL, 10), MPFR_RNDN) != 0;
    tfh_arena_rewind(arena, mark);
    return is_inexact && !mpfr_regular_p(real) ? NULL : value_of(arena, real);
}

const struct tfh_value *tfh_number_parse(struct tfh_arena *arena, struct tfh_str text)
{
    size_t start = skip_sign(text, 0);
    size_t end = skip_digits(text, start);
    size_t n_digits = end - start;
    if (end == text.len && n_digits > 0 && n_digits <= SAFE_DIGITS) {
        int64_t number = 0;
        for (size_t i = start; i < end; i++)
            number = number * 10 + (text.ptr[i] - '0');
        if (text.ptr[0] != '-' || number != 0)
            return small_number(arena, text.ptr[0] == '-' ? -number : number, TFH_FULL_PRECISION);
    }
    struct tfh_str word = tfh_str_slice(text, start, text.len);
    if (tfh_str_is(word, "Inf") || tfh_str_is(word, "inf"))
        return parse_real(arena, text, text.len);
    if (end < text.len && text.ptr[end] == '.') {
        end = skip_digits(text, end + 1);
        n_digits = end - start - 1;
    }
    if (n_digits == 0)
        return NULL;
    if (end < text.len) {
        int letter = text.ptr[end] | ('a' ^ 'A');
        size_t exponent = skip_sign(text, end + 1);
        if ((letter != 'e' && letter != 'p') || exponent == text.len ||
            skip_digits(text, exponent) != text.len)
            return NULL;
    }
    return parse_real(arena, text, end);
}

static int digit_value(char digit, int base)
{
    if (tfh_is_digit(digit))
        return digit - '0';
    if (digit >= 'a' && digit <= 'z')
        return digit - 'a' + 10;
    if (digit >= 'A' && digit <= 'Z')
        return digit - 'A' + (base <= 36 ? 10 : 36);
    return base;
}

const struct tfh_value *tfh_number_parse_integer(struct tfh_arena *arena, struct tfh_str digits,
                                                 int base)
{
    size_t start = skip_sign(digits, 0);
    if (start == digits.len)
        return NULL;
    char *text = tfh_copy(arena, tfh_cstr(arena, digits), digits.len + 1);
    for (size_t i = start; i < digits.len; i++) {
        if (digit_value(text[i], base) >= base)
            return NULL;
        if (text[i] > '9')
            text[i] ^= 'a' ^ 'A'; /* MPFR puts capitals first */
    }
    struct tfh_big_number big;
    mpfr_ptr real = tfh_big_init(&big, TFH_FULL_PRECISION);
    mpfr_strtofr(real, text, NULL, base, MPFR_RNDN);
    if (mpfr_zero_p(real))
        return tfh_integer(arena, 0);
    if (mpfr_inf_p(real))
        return NULL;
    mpfr_exp_t bits = mpfr_get_exp(real);
    if (bits < TFH_FULL_PRECISION)
        mpfr_prec_round(real, bits > TFH_COUNT_PRECISION ? bits : TFH_COUNT_PRECISION, MPFR_RNDN);
    return value_of(arena, real);
}

const struct tfh_value *tfh_number_from_double(struct tfh_arena *arena, double number)
{
    struct tfh_big_number big;
    mpfr_set_d(tfh_big_init(&big, DOUBLE_PRECISION), number, MPFR_RNDN);
    return value_of(arena, big.real);
}

bool tfh_number_to_int64(const struct tfh_value *number, int64_t *result)
{
    if (number->big == NULL) {
        *result = number->small;
        return true;
    }
    if (!mpfr_integer_p(number->big->real) || !mpfr_fits_intmax_p(number->big->real, MPFR_RNDN))
        return false;
    *result = mpfr_get_sj(number->big->real, MPFR_RNDN);
    return true;
}

double tfh_number_to_double(const struct tfh_value *number)
{
    return number->big != NULL ? mpfr_get_d(number->big->real, MPFR_RNDN) : (double)number->small;
}

bool tfh_number_is_whole(const struct tfh_value *number)
{
    return number->big == NULL || mpfr_integer_p(number->big->real);
}

bool tfh_number_is_infinite(const struct tfh_value *number)
{
    return number->big != NULL && mpfr_inf_p(number->big->real);
}

int tfh_number_sign(const struct tfh_value *number)
{
    return tfh_number_compare(number, &common_numbers[0]);
}

int tfh_number_compare(const struct tfh_value *a, const struct tfh_value *b)
{
    if (a->big == NULL && b->big == NULL)
        return (a->small > b->small) - (a->small < b->small);
    struct tfh_big_number a_room, b_room;
    int order = mpfr_cmp(tfh_big_view(a, &a_room), tfh_big_view(b, &b_room));
    return (order > 0) - (order < 0);
}

bool tfh_number_equal(const struct tfh_value *a, const struct tfh_value *b)
{
    if (a->precision == b->precision || tfh_number_is_whole(a) || tfh_number_is_whole(b) ||
        tfh_number_is_infinite(a) || tfh_number_is_infinite(b))
        return tfh_number_compare(a, b) == 0;
    struct tfh_digits first, second;
    tfh_shortest_digits(&first, a->big->real);
    tfh_shortest_digits(&second, b->big->real);
    return tfh_number_sign(a) == tfh_number_sign(b) && first.exponent == second.exponent &&
           first.len == second.len && memcmp(first.text, second.text, first.len) == 0;
}

/* False when the result is no small integer; minus zero is none. */
static bool operate_small(enum tfh_operator op, int64_t a, int64_t b, int64_t *result)
{
    switch (op) {
    case TFH_OP_ADD:
        return !__builtin_add_overflow(a, b, result);
    case TFH_OP_SUBTRACT:
        return !__builtin_sub_overflow(a, b, result);
    case TFH_OP_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result) && (*result != 0 || (a >= 0 && b >= 0));
    case TFH_OP_DIVIDE:
        *result = b > 0 ? a / b : 0;
        return b > 0 && a % b == 0;
    default:
        *result = b > 0 ? a % b : 0;
        return b > 0;
    }
}

/* Terraform rounds at each step of a - b * trunc(a / b), and the digits show it. */
static void modulo(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b)
{
    mpfr_div(result, a, b, MPFR_RNDN);
    mpfr_trunc(result, result);
    if (mpfr_zero_p(result))
        mpfr_set_zero(result, 1);
    mpfr_prec_round(result, mpfr_get_prec(a), MPFR_RNDN);
    mpfr_mul(result, b, result, MPFR_RNDN);
    mpfr_sub(result, a, result, MPFR_RNDN);
}

const struct tfh_value *tfh_number_operate(struct tfh_arena *arena, enum tfh_operator op,
                                           const struct tfh_value *a, const struct tfh_value *b)
{
    mpfr_prec_t precision = a->precision > b->precision ? a->precision : b->precision;
    int64_t small;
    if (a->big == NULL && b->big == NULL && precision >= TFH_COUNT_PRECISION &&
        operate_small(op, a->small, b->small, &small))
        return small_number(arena, small,
                            op == TFH_OP_MODULO && a->precision >= TFH_COUNT_PRECISION
                                ? a->precision
                                : (unsigned)precision);

    struct tfh_big_number a_room, b_room, room;
    mpfr_srcptr left = tfh_big_view(a, &a_room);
    mpfr_srcptr right = tfh_big_view(b, &b_room);
    mpfr_ptr result = tfh_big_init(&room, op == TFH_OP_MULTIPLY ? TFH_FULL_PRECISION : precision);
    switch (op) {
    case TFH_OP_ADD:
        mpfr_add(result, left, right, MPFR_RNDN);
        break;
    case TFH_OP_SUBTRACT:
        mpfr_sub(result, left, right, MPFR_RNDN);
        break;
    case TFH_OP_MULTIPLY:
        /* A product gains the precision that it needs. */
        mpfr_mul(result, left, right, MPFR_RNDN);
        if (mpfr_min_prec(result) > precision)
            precision = mpfr_min_prec(result);
        mpfr_prec_round(result, precision, MPFR_RNDN);
        break;
    case TFH_OP_DIVIDE:
        mpfr_div(result, left, right, MPFR_RNDN);
        break;
    default:
        if (mpfr_zero_p(right))
            return value_of(arena, left);
        modulo(result, left, right);
    }
    return value_of(arena, result);
}

const struct tfh_value *tfh_number_negate(struct tfh_arena *arena, const struct tfh_value *number)
{
    if (number->big == NULL && number->small != 0 && number->small != INT64_MIN)
        return small_number(arena, -number->small, number->precision);
    struct tfh_big_number view, room;
    mpfr_neg(tfh_big_init(&room, number->precision), tfh_big_view(number, &view), MPFR_RNDN);
    return value_of(arena, room.real);
}

const struct tfh_value *tfh_number_round(struct tfh_arena *arena, const struct tfh_value *number,
                                         bool upwards)
{
    if (number->big == NULL)
        return small_number(arena, number->small, number->precision);
    struct tfh_big_number room;
    mpfr_ptr whole = tfh_big_init(&room, number->precision);
    mpfr_rint(whole, number->big->real, upwards ? MPFR_RNDU : MPFR_RNDD);
    if (mpfr_zero_p(whole))
        mpfr_set_zero(whole, 1);
    return value_of(arena, whole);
}
