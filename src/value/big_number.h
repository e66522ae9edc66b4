/* big_number.h - the MPFR side of numbers, for this folder alone. */
#ifndef TFH_BIG_NUMBER_H
#define TFH_BIG_NUMBER_H

#include <stdint.h>

#include <mpfr.h>

#include "value/number.h"

/* In bits: of a count or an index, and of a number that was parsed. */
#define TFH_COUNT_PRECISION 64
#define TFH_FULL_PRECISION 512

/* It points into itself, so it is never copied.  It has room for two more bits than any value. */
struct tfh_big_number {
    mpfr_t real;
    mp_limb_t limbs[TFH_FULL_PRECISION / GMP_NUMB_BITS + 1];
};

/* Makes `big` zero, and returns its number. */
mpfr_ptr tfh_big_init(struct tfh_big_number *big, mpfr_prec_t precision);
/* `number` as MPFR reads it.  A small integer is converted into `room`. */
mpfr_srcptr tfh_big_view(const struct tfh_value *number, struct tfh_big_number *room);

/* The significant digits of a finite number, without zeros at the end: 0.DIGITS * 10^exponent. */
struct tfh_digits {
    char text[TFH_FULL_PRECISION / 2];
    size_t len;
    long exponent;
};

/* The fewest that read back as `real`. */
void tfh_shortest_digits(struct tfh_digits *digits, mpfr_srcptr real);

#endif
