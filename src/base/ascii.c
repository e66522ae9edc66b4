/* ascii.c - reading digits. */
#include "base/ascii.h"

int tfh_hex_digit(int32_t code)
{
    if (tfh_is_digit(code))
        return code - '0';
    return (code | 0x20) >= 'a' && (code | 0x20) <= 'f' ? (code | 0x20) - 'a' + 10 : -1;
}

size_t tfh_take_digits(struct tfh_str *rest, int64_t *number)
{
    size_t len = 0;
    for (*number = 0; len < rest->len && tfh_is_digit(rest->ptr[len]); len++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, rest->ptr[len] - '0', number))
            *number = INT64_MAX;
    *rest = tfh_str_slice(*rest, len, rest->len);
    return len;
}

bool tfh_take_hex(struct tfh_str *rest, size_t count, uint32_t *number)
{
    *number = 0;
    for (size_t i = 0; i < count; i++) {
        int digit = i < rest->len ? tfh_hex_digit(rest->ptr[i]) : -1;
        if (digit < 0)
            return false;
        *number = *number << 4 | (uint32_t)digit;
    }
    *rest = tfh_str_slice(*rest, count, rest->len);
    return true;
}
