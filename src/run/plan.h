/* plan.h - the runs that start by planning a root module: plan, expand, fingerprint and eval. */
#ifndef TFH_RUN_PLAN_H
#define TFH_RUN_PLAN_H

#include "plan/inputs/variables.h"
#include "rules/expand/expand.h"
#include "run/report.h"
#include "secrets/fingerprint/fingerprint.h"

struct tfh_plan_options {
    struct tfh_str folder;
    struct tfh_variable_options variables;
    struct tfh_str state, workspace, fingerprints; /* `ptr` is NULL for the default */
    struct tfh_str fingerprint_key;
    struct tfh_strs replace, targets;
    const char *command; /* for advice that names it */
    /* A variable with no value is unknown, state that lies in a backend is taken as empty, and
     * prevent_destroy stops nothing. */
    bool is_for_values;
    bool lifts_protection; /* only the last of those */
    enum tfh_plan_use use;
};

/* Reads the rules, loads and validates the module, finds its state and variables, and plans.  The
 * plan is not masked: give its changes to tfh_run_report or tfh_run_mask before printing. */
struct tfh_plan *tfh_run_make_plan(struct tfh_run *run, const struct tfh_plan_options *options);

const struct tfh_report *tfh_run_plan(struct tfh_run *run, const struct tfh_plan_options *options,
                                      struct tfh_report_request request);

/* What `file` should now record.  It is not written. */
bool tfh_run_fingerprint(struct tfh_run *run, const struct tfh_plan_options *options,
                         struct tfh_str *file, struct tfh_fingerprint_survey *survey);
/* Adds to the plan the rotations that the recorded fingerprints show. */
void tfh_run_check_fingerprints(struct tfh_run *run, const struct tfh_plan_options *options,
                                struct tfh_plan *plan);

/* Makes `eval` take references from the planned module, with a mark on all that a report masks. */
bool tfh_run_enter_module(struct tfh_run *run, const struct tfh_plan_options *options,
                          struct tfh_eval *eval);

#endif
