/* manual.h - a lint rule's entry in the manual: Markdown that also reads well in a terminal. */
#ifndef TFH_REPORT_MANUAL_H
#define TFH_REPORT_MANUAL_H

#include "lint/rule.h"

void tfh_report_manual(struct tfh_buf *out, const struct tfh_lint_rule *rule);
/* A table of all the rules, then the entry of each. */
void tfh_report_whole_manual(struct tfh_buf *out);

#endif
