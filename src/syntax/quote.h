/* quote.h - write text as an HCL string that reads back the same. */
#ifndef TFH_QUOTE_H
#define TFH_QUOTE_H

#include "base/buf.h"

/* With its quotes.  Escapes `${`, `%{`, and all that a terminal would not show as text. */
void tfh_hcl_quote(struct tfh_buf *out, struct tfh_str text);

#endif
