/* spelling.h - write a symbol as the expression that it stands for. */
#ifndef TFH_SYMBOL_SPELLING_H
#define TFH_SYMBOL_SPELLING_H

#include "value/symbol.h"

/* In the form of changes/symbol_text.h.  Secret operands are left out, and so is the end of what
 * is very long; no literal is ever cut, since masking would not know half a secret. */
struct tfh_str tfh_symbol_spell(struct tfh_arena *arena, const struct tfh_symbol *symbol);

#endif
