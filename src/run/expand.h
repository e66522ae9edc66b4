/* expand.h - the override files that the rules come to.  Nothing here writes one. */
#ifndef TFH_RUN_EXPAND_H
#define TFH_RUN_EXPAND_H

#include "run/plan.h"
#include "run/review.h"

bool tfh_run_expand(struct tfh_run *run, struct tfh_plan_options options,
                    struct tfh_expand_options how, struct tfh_override_files *files);
/* From the variables and the refreshed state in Terraform's plan. */
bool tfh_run_expand_plan(struct tfh_run *run, struct tfh_source *json,
                         struct tfh_review_options options, struct tfh_expand_options how,
                         struct tfh_override_files *files);

#endif
