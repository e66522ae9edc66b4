/* formats.h - the ways to print the report of `tfhush diff`. */
#ifndef TFH_EDIT_FORMATS_H
#define TFH_EDIT_FORMATS_H

#include "lint/rule.h"
#include "report/edit/findings.h"

/* By enum tfh_finding_kind: the id and severity of each, and its texts for SARIF. */
extern const struct tfh_lint_rule tfh_finding_rules[TFH_N_FINDING_KINDS];

void tfh_edit_as_text(struct tfh_buf *out, const struct tfh_edit_report *report, bool colour);
/* One comment for all roots. */
void tfh_edit_as_markdown(struct tfh_buf *out, const struct tfh_edit_report *report,
                          struct tfh_masked_diags diags, size_t max_length);
void tfh_edit_as_json(struct tfh_buf *out, const struct tfh_edit_report *report,
                      struct tfh_masked_diags diags);
/* Adds each finding as a diagnostic on the edited line.  Those on one line become one. */
void tfh_edit_as_diagnostics(struct tfh_diags *diags, const struct tfh_edit_report *report);

#endif
