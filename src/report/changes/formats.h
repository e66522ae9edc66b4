/* formats.h - the ways to print the report of a plan or a review. */
#ifndef TFH_REPORT_FORMATS_H
#define TFH_REPORT_FORMATS_H

#include "run/report.h"
#include "syntax/json_writer.h"

extern const struct tfh_report_format tfh_changes_as_text, tfh_changes_as_markdown,
    tfh_changes_as_json;

/* All members of the JSON document but its diagnostics. */
void tfh_changes_write_members(struct tfh_json_writer *json, const struct tfh_report *report);

#endif
