/* diagnostics.h - print diagnostics for people and for programs. */
#ifndef TFH_REPORT_DIAGNOSTICS_H
#define TFH_REPORT_DIAGNOSTICS_H

#include "secrets/diagnostics.h"
#include "syntax/json_writer.h"

struct tfh_text_style {
    bool colour;
    size_t width; /* at which sentences wrap; 0 for never */
    bool sums_notices;
};

/* Each with its place, its line and a caret, and its fix.  Secrets in the line are masked. */
void tfh_report_diagnostics(struct tfh_buf *out, struct tfh_masked_diags diags,
                            struct tfh_text_style style);

/* Sentences of our own, on as many lines as `width` calls for. */
void tfh_report_wrapped(struct tfh_buf *out, struct tfh_str text, size_t width);

/* The "diagnostics" member of the object being written. */
void tfh_report_diagnostics_json(struct tfh_json_writer *json, struct tfh_masked_diags diags);

/* The whole document of validate and lint, and of any command that failed: format_version, valid,
 * error_count, warning_count, notice_count and diagnostics. */
void tfh_report_verdict_json(struct tfh_buf *out, struct tfh_masked_diags diags);
/* Those members alone, for a document that has more. */
void tfh_report_verdict_members(struct tfh_json_writer *json, struct tfh_masked_diags diags);

/* Such as "2 errors, 1 warning", leaving out what there is none of. */
void tfh_report_counts(struct tfh_buf *out, struct tfh_masked_diags diags);

/* "notice", "warning" or "error". */
const char *tfh_severity_name(enum tfh_severity severity);

#endif
