/* number.h - exact numbers: 64-bit integers while they fit, else 512-bit floats as in Terraform.
 *
 * Operands are known numbers, and results carry no marks.
 */
#ifndef TFH_NUMBER_H
#define TFH_NUMBER_H

#include "syntax/tree.h"
#include "value/value.h"

/* A number lies between ten to the minus and ten to the plus this power, or is zero or infinite. */
#define TFH_MAX_EXPONENT 100000

/* What Terraform converts from a string.  NULL when `text` is no number, or is out of range. */
const struct tfh_value *tfh_number_parse(struct tfh_arena *arena, struct tfh_str text);
/* `digits` may have a sign; `base` is from 2 to 62.  NULL when it is no integer. */
const struct tfh_value *tfh_number_parse_integer(struct tfh_arena *arena, struct tfh_str digits,
                                                 int base);
/* NULL for NaN. */
const struct tfh_value *tfh_number_from_double(struct tfh_arena *arena, double number);

/* The shortest decimal that reads back the same, with no exponent. */
void tfh_number_print(struct tfh_buf *out, const struct tfh_value *number);
/* As printf would with `conversion`, one of "eEfgG"; a negative precision is the shortest. */
void tfh_number_print_float(struct tfh_buf *out, const struct tfh_value *number, char conversion,
                            int precision);
/* A whole number, in lower-case digits of `base`. */
void tfh_number_print_integer(struct tfh_buf *out, const struct tfh_value *number, int base);

/* False when it is not whole or does not fit. */
bool tfh_number_to_int64(const struct tfh_value *number, int64_t *result);
double tfh_number_to_double(const struct tfh_value *number);
bool tfh_number_is_whole(const struct tfh_value *number);
bool tfh_number_is_infinite(const struct tfh_value *number);
int tfh_number_sign(const struct tfh_value *number);
int tfh_number_compare(const struct tfh_value *a, const struct tfh_value *b);
/* As `==`: fractions of different precision are equal when they print the same. */
bool tfh_number_equal(const struct tfh_value *a, const struct tfh_value *b);

/* `op` is from TFH_OP_ADD to TFH_OP_MODULO.  NULL for no result, as for 0 / 0, or one out of
 * range. */
const struct tfh_value *tfh_number_operate(struct tfh_arena *arena, enum tfh_operator op,
                                           const struct tfh_value *a, const struct tfh_value *b);
const struct tfh_value *tfh_number_negate(struct tfh_arena *arena, const struct tfh_value *number);
const struct tfh_value *tfh_number_round(struct tfh_arena *arena, const struct tfh_value *number,
                                         bool upwards);

#endif
