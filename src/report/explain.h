/* explain.h - one path, step by step, with its verdict and its right spelling. */
#ifndef TFH_REPORT_EXPLAIN_H
#define TFH_REPORT_EXPLAIN_H

#include "config/entries/advice.h"
#include "schema/catalog.h"
#include "secrets/diagnostics.h"

struct tfh_explanation {
    struct tfh_str subject; /* the type or address */
    const struct tfh_provider *provider;
    struct tfh_str given;
    struct tfh_resolution resolution; /* with no `places` if what was given is no path */
    const char *rule;                 /* NULL without a fault */
    struct tfh_str cause;
    struct tfh_spelling spelling;
};

void tfh_report_explanation(struct tfh_buf *out, struct tfh_arena *arena,
                            const struct tfh_explanation *explanation, bool colour);
void tfh_report_explanation_json(struct tfh_buf *out, struct tfh_masked_diags diags,
                                 const struct tfh_explanation *explanation);

#endif
