/* replan.h - evaluate the configuration of a plan that Terraform made, with that plan's values. */
#ifndef TFH_RUN_REPLAN_H
#define TFH_RUN_REPLAN_H

#include "run/run.h"

/* Our own plan of the blocks that `wanted` picks, by task, from the variables and the refreshed
 * objects in `changes`.  `order` is that of `run->project`.  An empty `workspace` is not known. */
struct tfh_plan *tfh_run_replan(const struct tfh_run *run, struct tfh_diags *faults,
                                const struct tfh_change_set *changes, const struct tfh_order *order,
                                const bool *wanted, struct tfh_str workspace);

/* Adds to `changes` what ignore_changes hid, and marks what is made from a secret that has no mark.
 * With `hides_no_ops`, a no-op that suppresses nothing may get the wider marks of its whole block.
 */
void tfh_run_complete_plan(const struct tfh_run *run, const struct tfh_order *order,
                           struct tfh_str workspace, bool hides_no_ops,
                           struct tfh_change_set *changes);

/* Decides the conditions of `run->rules` by the plan's variables.  `run->project` may be NULL. */
void tfh_run_decide_rules(struct tfh_run *run, struct tfh_diags *diags,
                          const struct tfh_change_set *changes, struct tfh_str workspace);

#endif
