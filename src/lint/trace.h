/* trace.h - trace a volatile value back through the expressions that made it.
 *
 * With variables unknown, merge(var.tags, { At = timestamp() }) is one unknown, and all that is
 * taken out of it has the volatile mark.  The expressions tell which part really differs.
 */
#ifndef TFH_LINT_TRACE_H
#define TFH_LINT_TRACE_H

#include "lint/rule.h"

enum tfh_volatility {
    TFH_VOLATILE_UNPROVEN,
    TFH_VOLATILE_SOMETIMES, /* in one branch, or as a fallback */
    TFH_VOLATILE_ALWAYS,
};

enum tfh_volatility tfh_trace_expr(struct tfh_lint *lint, const struct tfh_expr *expr);
/* The highest volatility of any argument in `body` or its blocks. */
enum tfh_volatility tfh_trace_body(struct tfh_lint *lint, const struct tfh_body *body);

/* The volatile keys of the map that `expr` makes; none unless all of them are written out. */
struct tfh_strs tfh_trace_keys(struct tfh_lint *lint, const struct tfh_expr *expr);

#endif
