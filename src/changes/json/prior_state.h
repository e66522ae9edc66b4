/* prior_state.h - what we need from the "prior_state" and "planned_values" of a plan's JSON. */
#ifndef TFH_PLAN_JSON_PRIOR_STATE_H
#define TFH_PLAN_JSON_PRIOR_STATE_H

#include "changes/json/plan_json.h"

size_t tfh_prior_state_count_managed(struct tfh_arena *arena, const struct tfh_stored_plan *plan);
/* Adds to `flags` the `sensitive` member of each output that `span` lists, as a tfh_value.  Once
 * true, it stays so. */
void tfh_output_flags_read(struct tfh_arena *arena, const struct tfh_source *source,
                           struct tfh_span span, struct tfh_table *flags);

/* Counts the managed objects of a state, as Terraform writes them. */
extern const struct tfh_element_reader tfh_managed_object_reader;
/* Whether the object is a module that has child modules, and no resources of its own. */
bool tfh_is_bare_module(struct tfh_json json);

#endif
