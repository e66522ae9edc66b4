/* planning.h - the start that `plan`, `expand`, `fingerprint` and `eval --dir` share: load and
 * validate a root module, find its state and variables, and plan. */
#ifndef TFH_PLANNING_H
#define TFH_PLANNING_H

#include "cli/cli.h"
#include "plan/plan.h"

/* --var, --var-file, --state and --workspace.  Such a command takes tfh_project_options too. */
extern const struct tfh_option tfh_planning_options[];

enum tfh_purpose {
    TFH_FOR_CHANGES,
    /* A variable with no value is unknown, state that lies in a backend is taken as empty, and
     * prevent_destroy stops nothing. */
    TFH_FOR_VALUES,
};

/* An empty `folder` is the working directory.  It sets `cli->rules`.  NULL after an error, for
 * tfh_cli_fail. */
struct tfh_plan *tfh_cli_plan(struct tfh_cli *cli, struct tfh_str folder, enum tfh_purpose purpose);

#endif
