/* compact.h - findings as a compiler prints them, for editors: one line each. */
#ifndef TFH_REPORT_COMPACT_H
#define TFH_REPORT_COMPACT_H

#include "secrets/diagnostics.h"

void tfh_report_compact(struct tfh_buf *out, struct tfh_masked_diags diags);

/* A finding's summary, detail, second place and fix, with no line break.  It is not escaped. */
struct tfh_str tfh_finding_message(struct tfh_lines *lines, const struct tfh_diag *diag);

#endif
