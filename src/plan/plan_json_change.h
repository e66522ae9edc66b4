/* plan_json_change.h - read one resource change or output change of a plan's JSON. */
#ifndef TFH_PLAN_JSON_CHANGE_H
#define TFH_PLAN_JSON_CHANGE_H

#include "plan/plan_json.h"
#include "syntax/json.h"

/* Takes an element of "resource_changes" or "resource_drift", and appends it with its values still
 * stored.  An ephemeral resource, which OpenTofu lists, is left out. */
void tfh_plan_json_resource(struct tfh_json *json, struct tfh_changes *changes);
struct tfh_output_change tfh_plan_json_output(struct tfh_json *json, struct tfh_str name);

#endif
