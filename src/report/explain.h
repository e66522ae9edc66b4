/* explain.h - one path, step by step, with its verdict and its right spelling. */
#ifndef TFH_REPORT_EXPLAIN_H
#define TFH_REPORT_EXPLAIN_H

#include "config/entries/explanation.h"
#include "secrets/diagnostics.h"

void tfh_report_explanation(struct tfh_buf *out, struct tfh_arena *arena,
                            const struct tfh_explanation *explanation, bool colour);
void tfh_report_explanation_json(struct tfh_buf *out, struct tfh_masked_diags diags,
                                 const struct tfh_explanation *explanation);

#endif
