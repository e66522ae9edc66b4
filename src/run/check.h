/* check.h - the runs of `lint` and `validate`. */
#ifndef TFH_RUN_CHECK_H
#define TFH_RUN_CHECK_H

#include "lint/baseline.h"
#include "lint/fix.h"
#include "run/run.h"

/* The zero value lints the working folder. */
struct tfh_check_run {
    struct tfh_strs paths;
    bool recursive, only_validates;
    struct tfh_strs excluded; /* patterns, beside those of the rules file */
    /* If set, the texts are fixed in memory, and the diagnostics are those that are left. */
    struct tfh_fixer *fixer;
    struct tfh_old_findings baseline;
    /* Secrets are looked for only in what will be shown. */
    bool is_never_shown, sums_notices;

    size_t n_old; /* the findings that were dropped for being in the baseline */
    struct tfh_digest digest;
};

/* Every diagnostic then has a rule.  False only when the check cannot run.  A recursive one leaves
 * no project in the run. */
bool tfh_run_check(struct tfh_run *run, struct tfh_check_run *check);
/* Sets the baseline to what the same check finds in `before`.  It keeps nothing else. */
void tfh_run_record_baseline(const struct tfh_run *run, const struct tfh_fs *before,
                             struct tfh_check_run *check);

#endif
