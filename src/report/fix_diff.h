/* fix_diff.h - what the fixes change in a file, as a unified diff. */
#ifndef TFH_REPORT_FIX_DIFF_H
#define TFH_REPORT_FIX_DIFF_H

#include "base/buf.h"
#include "lint/fix.h"

/* It has no lines of context, and leaves out the text of changed lines that hold a secret. */
void tfh_report_fix_diff(struct tfh_buf *out, struct tfh_arena *arena,
                         const struct tfh_fixed_file *file, bool colour);

#endif
