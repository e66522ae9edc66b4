/* review.h - report a plan that Terraform made. */
#ifndef TFH_RUN_REVIEW_H
#define TFH_RUN_REVIEW_H

#include "run/report.h"

/* Reads the rules, and the plan's JSON, and links its changes to the configuration beside it or in
 * the working folder.  They are not masked: give them to tfh_run_report or tfh_run_mask. */
struct tfh_change_set *tfh_run_read_plan(struct tfh_run *run, struct tfh_source *json);

const struct tfh_report *tfh_run_review(struct tfh_run *run, struct tfh_source *json,
                                        struct tfh_report_request request);

#endif
