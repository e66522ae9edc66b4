/* ahead.h - read a big plan's resources on every core, ahead of the reader proper.
 *
 * Nearly all of a plan is arrays of objects that start with {"address":".  Each thread looks for
 * such a start in its share of the text, and reads on from there.  The reader proper leaps over a
 * run only when it arrives exactly at its start, so a wrong guess costs time and changes nothing.
 */
#ifndef TFH_PLAN_JSON_AHEAD_H
#define TFH_PLAN_JSON_AHEAD_H

#include "changes/json/plan_json.h"
#include "syntax/json.h"

/* Elements of one array that follow each other, and are known to be sound. */
struct tfh_run_ahead {
    struct tfh_span span;
    struct tfh_changes changes; /* none unless they are resource changes */
};

struct tfh_ahead {
    struct TFH_VEC(struct tfh_run_ahead) runs; /* by their start */
    size_t next;
    size_t n_changes;
};

struct tfh_ahead tfh_read_ahead(struct tfh_arena *arena, const struct tfh_source *source,
                                struct tfh_pool *pool);

/* Each takes one value: an array of resource changes; or any, such as "prior_state". */
void tfh_ahead_take_changes(struct tfh_ahead *ahead, struct tfh_json *json,
                            struct tfh_changes *changes);
void tfh_ahead_skip(struct tfh_ahead *ahead, struct tfh_json *json);

#endif
