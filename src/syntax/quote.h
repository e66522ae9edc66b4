/* quote.h - write text as an HCL string that reads back the same. */
#ifndef TFH_QUOTE_H
#define TFH_QUOTE_H

#include "base/buf.h"

/* With its quotes.  Escapes `${`, `%{`, and all that a terminal would not show as text. */
void tfh_hcl_quote(struct tfh_buf *out, struct tfh_str text);
/* The same as a new text, which ends in a NUL. */
struct tfh_str tfh_hcl_quoted(struct tfh_arena *arena, struct tfh_str text);
/* What stands between those quotes. */
void tfh_hcl_escape(struct tfh_buf *out, struct tfh_str text);
/* An object's key: bare if HCL reads it back as that key, else quoted. */
void tfh_hcl_key(struct tfh_buf *out, struct tfh_str key);

#endif
