/* review.h - report a plan that Terraform made. */
#ifndef TFH_RUN_REVIEW_H
#define TFH_RUN_REVIEW_H

#include "run/report.h"

struct tfh_review_options {
    struct tfh_str folder;    /* of the root module; when empty, the plan's or the working folder */
    struct tfh_str workspace; /* a plan does not record it; may be empty */
    bool hides_no_ops;        /* as for tfh_run_complete_plan; tfh_run_review sets it */
};

/* Reads the rules, and the plan's JSON, and links its changes to the configuration.  They are not
 * masked: give them to tfh_run_report or tfh_run_mask. */
struct tfh_change_set *tfh_run_read_plan(struct tfh_run *run, struct tfh_source *json,
                                         struct tfh_review_options options);

/* The second half of that, for a caller that has loaded `run->project`.  `order` may be NULL, and
 * `faults` are those of loading.  Warnings go to `diags`. */
void tfh_run_link_plan(struct tfh_run *run, struct tfh_diags *diags, const struct tfh_order *order,
                       const struct tfh_diags *faults, struct tfh_str workspace, bool hides_no_ops,
                       struct tfh_change_set *changes);
/* `wanted`, or else the one that is selected for `run->project`.  Empty if none is. */
struct tfh_str tfh_run_workspace(const struct tfh_run *run, struct tfh_str wanted);

const struct tfh_report *tfh_run_review(struct tfh_run *run, struct tfh_source *json,
                                        struct tfh_review_options options,
                                        struct tfh_report_request request);

#endif
