/* change.h - read one resource change or output change of a plan's JSON. */
#ifndef TFH_PLAN_JSON_CHANGE_H
#define TFH_PLAN_JSON_CHANGE_H

#include "changes/json/plan_json.h"
#include "syntax/json.h"

/* Takes an element of "resource_changes" or "resource_drift", and leaves its values stored.  NULL
 * after an error, and for an ephemeral resource, which OpenTofu lists and we leave out.  It shares
 * the names that it has in common with `previous`, which may be NULL. */
struct tfh_change *tfh_plan_json_resource(struct tfh_json *json, const struct tfh_change *previous);
/* A copy of `stored`, whose spans are set, with what follows from them. */
struct tfh_stored_change *tfh_stored_change_keep(struct tfh_arena *arena,
                                                 const struct tfh_stored_change *stored);
/* Whether a mask, such as "after_unknown", may speak of any part. */
bool tfh_mask_says_true(const struct tfh_source *source, struct tfh_span mask);
struct tfh_output_change tfh_plan_json_output(struct tfh_json *json, struct tfh_str name);

#endif
