/* change.h - read one resource change or output change of a plan's JSON. */
#ifndef TFH_PLAN_JSON_CHANGE_H
#define TFH_PLAN_JSON_CHANGE_H

#include "changes/json/plan_json.h"
#include "syntax/json.h"

/* Takes an element of "resource_changes" or "resource_drift", and leaves its values stored.  False
 * after an error, and for an ephemeral resource, which OpenTofu lists and we leave out. */
bool tfh_plan_json_resource(struct tfh_json *json, struct tfh_change *change);
struct tfh_output_change tfh_plan_json_output(struct tfh_json *json, struct tfh_str name);

#endif
