/* number_text.c - write numbers with the digits that Terraform writes. */
#include "value/big_number.h"

/* Where the shortest %g turns to an exponent. */
#define SHORTEST_G_EXPONENT 6

static void trim_zeros(struct tfh_digits *digits)
{
    while (digits->len > 0 && digits->text[digits->len - 1] == '0')
        digits->len--;
}

static void take_digits(struct tfh_digits *digits, mpfr_srcptr magnitude, size_t count)
{
    mpfr_exp_t exponent;
    mpfr_get_str(digits->text, &exponent, 10, count, magnitude, MPFR_RNDZ);
    digits->exponent = exponent;
    digits->len = count;
    trim_zeros(digits);
}

static char digit_at(const struct tfh_digits *digits, long index)
{
    return index >= 0 && (size_t)index < digits->len ? digits->text[index] : '0';
}

static void cut(struct tfh_digits *digits, size_t len, bool rounds_up)
{
    digits->len = len;
    if (!rounds_up) {
        trim_zeros(digits);
        return;
    }
    while (digits->len > 0 && digits->text[digits->len - 1] == '9')
        digits->len--;
    if (digits->len > 0) {
        digits->text[digits->len - 1]++;
    } else {
        digits->text[digits->len++] = '1';
        digits->exponent++;
    }
}

/* Whether the digits from `len` on are more than half, or half after an odd digit. */
static bool is_nearer_above(const struct tfh_digits *digits, size_t len)
{
    if (digits->len == len + 1 && digits->text[len] == '5')
        return (digits->text[len - 1] - '0') % 2 == 1;
    return digit_at(digits, (long)len) >= '5';
}

/* All between the midpoints to its two neighbours reads back as `real`, so the digits can stop at
 * the first place where they part from a midpoint's. */
void tfh_shortest_digits(struct tfh_digits *digits, mpfr_srcptr real)
{
    digits->len = 0;
    digits->exponent = 1;
    if (mpfr_zero_p(real))
        return;
    mpfr_prec_t precision = mpfr_get_prec(real);
    size_t count = (size_t)precision / 3 + 20;
    struct tfh_big_number rooms[3];
    mpfr_ptr exact = tfh_big_init(&rooms[0], precision);
    mpfr_ptr half_step = tfh_big_init(&rooms[1], 2);
    mpfr_ptr midpoint = tfh_big_init(&rooms[2], precision + 2);
    struct tfh_digits below, above;
    mpfr_abs(exact, real, MPFR_RNDN);
    mpfr_set_ui_2exp(half_step, 1, mpfr_get_exp(exact) - precision - 1, MPFR_RNDN);
    take_digits(digits, exact, count);
    mpfr_sub(midpoint, exact, half_step, MPFR_RNDN);
    take_digits(&below, midpoint, count);
    mpfr_add(midpoint, exact, half_step, MPFR_RNDN);
    take_digits(&above, midpoint, count);

    bool wins_ties = mpfr_min_prec(exact) < precision;
    for (size_t len = 1; len <= digits->len; len++) {
        char digit = digits->text[len - 1];
        char ceiling = digit_at(&above, (long)len - 1);
        bool may_drop = digit_at(&below, (long)len - 1) != digit || (wins_ties && below.len == len);
        bool reaches_midpoint = digit + 1 >= ceiling && above.len <= len;
        bool may_raise = digit != ceiling && (wins_ties || !reaches_midpoint);
        if (may_drop || may_raise) {
            cut(digits, len, may_raise && (!may_drop || is_nearer_above(digits, len)));
            return;
        }
    }
}

static void write_positional(struct tfh_buf *out, const struct tfh_digits *digits)
{
    if (digits->exponent <= 0)
        tfh_buf_char(out, '0');
    for (long i = 0; i < digits->exponent; i++)
        tfh_buf_char(out, digit_at(digits, i));
    if ((long)digits->len > digits->exponent)
        tfh_buf_char(out, '.');
    for (long i = digits->exponent; i < (long)digits->len; i++)
        tfh_buf_char(out, digit_at(digits, i));
}

static void write_shortest(struct tfh_buf *out, mpfr_srcptr real, char conversion)
{
    struct tfh_digits digits;
    tfh_shortest_digits(&digits, real);
    if (mpfr_signbit(real))
        tfh_buf_char(out, '-');
    long exponent = digits.exponent - 1;
    bool is_general = conversion == 'g' || conversion == 'G';
    if (conversion == 'f' || (is_general && exponent >= -4 && exponent < SHORTEST_G_EXPONENT)) {
        write_positional(out, &digits);
        return;
    }
    digits.exponent = 1;
    write_positional(out, &digits);
    tfh_buf_format(out, "%c%+03ld", conversion >= 'a' ? 'e' : 'E', exponent);
}

static int print_rounded(char *text, size_t size, mpfr_srcptr real, char conversion, int precision)
{
    char format[] = "%.*RN?";
    format[sizeof format - 2] = conversion;
    return mpfr_snprintf(text, size, format, precision, real);
}

void tfh_number_print_float(struct tfh_buf *out, const struct tfh_value *number, char conversion,
                            int precision)
{
    struct tfh_big_number room;
    mpfr_srcptr real = tfh_big_view(number, &room);
    if (mpfr_inf_p(real)) {
        tfh_buf_text(out, mpfr_signbit(real) ? "-Inf" : "+Inf");
    } else if (precision < 0) {
        write_shortest(out, real, conversion);
    } else {
        int len = print_rounded(NULL, 0, real, conversion, precision);
        if (len < 0)
            tfh_out_of_memory();
        print_rounded(tfh_buf_reserve(out, (size_t)len), (size_t)len + 1, real, conversion,
                      precision);
        out->len += (size_t)len;
    }
}

void tfh_number_print(struct tfh_buf *out, const struct tfh_value *number)
{
    if (number->big == NULL)
        tfh_buf_integer(out, number->small);
    else
        tfh_number_print_float(out, number, 'f', -1);
}

void tfh_number_print_integer(struct tfh_buf *out, const struct tfh_value *number, int base)
{
    if (number->big == NULL && base == 10) {
        tfh_buf_integer(out, number->small);
        return;
    }
    struct tfh_big_number room;
    mpfr_srcptr real = tfh_big_view(number, &room);
    if (!mpfr_regular_p(real)) {
        tfh_buf_char(out, '0');
        return;
    }
    /* No base needs more digits than there are bits. */
    size_t count = (size_t)mpfr_get_exp(real) + 7;
    mpfr_exp_t n_digits;
    mpfr_get_str(tfh_buf_reserve(out, count + 2), &n_digits, base, count, real, MPFR_RNDZ);
    out->len += (size_t)n_digits + (mpfr_signbit(real) ? 1 : 0);
}
