/* symbol_text.h - symbols inside the strings of a change set.
 *
 * A change that `tfhush diff` makes holds "${var.env}-db" as a plain string, so that the planner,
 * the rules and masking treat it as any other.  Unicode's noncharacters set the symbol off: OPEN,
 * its hash in hexadecimal, its expression, and CLOSE.  The hash may come from a secret, and is
 * never printed.  Literals in the expression are not escaped, so that masking finds a secret among
 * them.
 */
#ifndef TFH_SYMBOL_TEXT_H
#define TFH_SYMBOL_TEXT_H

#include "base/buf.h"

#define TFH_SYMBOL_OPEN "\xEF\xB7\x90"
#define TFH_SYMBOL_CLOSE "\xEF\xB7\x91"
/* Within an expression, these stand for `"`, `${` and `}`. */
#define TFH_SYMBOL_QUOTE "\xEF\xB7\x92"
#define TFH_SYMBOL_INNER_OPEN "\xEF\xB7\x93"
#define TFH_SYMBOL_INNER_CLOSE "\xEF\xB7\x94"
#define TFH_SYMBOL_SIGN_SIZE 3
#define TFH_SYMBOL_HASH_DIGITS 16

/* The offset of the first of those signs, or TFH_NOT_FOUND. */
size_t tfh_symbol_sign_find(struct tfh_str text);
/* Whether all of `text` is one symbol. */
bool tfh_is_one_symbol(struct tfh_str text);
/* Writes `text` with each symbol as ${expression}.  `add` writes what lies between the signs. */
void tfh_symbol_text_print(struct tfh_buf *out, struct tfh_str text,
                           void (*add)(struct tfh_buf *out, struct tfh_str text));
/* The same as HCL: a string in quotes, or the expression alone if that is all there is. */
void tfh_symbol_text_quote(struct tfh_buf *out, struct tfh_str text);

#endif
