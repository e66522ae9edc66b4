/* formats.h - the ways to print the report of a plan or a review. */
#ifndef TFH_REPORT_FORMATS_H
#define TFH_REPORT_FORMATS_H

#include "run/report.h"

extern const struct tfh_report_format tfh_changes_as_text, tfh_changes_as_markdown,
    tfh_changes_as_json;

#endif
