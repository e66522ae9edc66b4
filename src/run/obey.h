/* obey.h - the run of `tfhush terraform plan`.  The caller runs Terraform, and brings its output.
 *
 * Start, then take each plan until none calls for another.  Then report, or if Terraform failed,
 * find the secrets that its errors may quote.
 */
#ifndef TFH_RUN_OBEY_H
#define TFH_RUN_OBEY_H

#include "plan/inputs/variables.h"
#include "rules/obey/obey.h"
#include "run/report.h"

/* The caller fills in the first group, and the rest starts as zero. */
struct tfh_obeying_run {
    struct tfh_run *run;
    struct tfh_str folder;
    struct tfh_variable_options variables;

    struct tfh_obeyer obeyer;
    struct tfh_override_files files; /* for the next plan */
    const struct tfh_order *order;   /* NULL if the configuration has faults */
    struct tfh_diags faults;         /* held back, since Terraform will report the real ones */
    struct tfh_diags remarks;        /* about the last plan */
    struct tfh_change_set *changes;
    bool has_schemas;
};

enum tfh_obey_step {
    TFH_OBEY_FAILED,
    TFH_OBEY_DONE,
    TFH_OBEY_PLAN_AGAIN,   /* with `files` */
    TFH_OBEY_NEEDS_SCHEMAS /* add them, and bring the same plan again */
};

/* Reads the rules and the configuration. */
bool tfh_run_obey_start(struct tfh_obeying_run *obeying);
/* `json` is from `show -json`.  A plan that `is_errored` may still call for another: an entry can
 * do away with a replacement that Terraform's own prevent_destroy refused. */
enum tfh_obey_step tfh_run_obey_take(struct tfh_obeying_run *obeying, struct tfh_source *json,
                                     bool is_errored);
/* `json` is from `providers schema -json`, or empty if that failed. */
void tfh_run_obey_add_schemas(struct tfh_obeying_run *obeying, struct tfh_str json);

/* Of the last plan.  NULL if it may not be applied. */
const struct tfh_report *tfh_run_obey_report(struct tfh_obeying_run *obeying,
                                             struct tfh_report_request request);
/* Makes the run know the secrets in the variables, the configuration and any local state. */
void tfh_run_obey_find_secrets(struct tfh_obeying_run *obeying);

#endif
