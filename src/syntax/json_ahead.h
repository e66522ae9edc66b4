/* json_ahead.h - read the elements of a big document on every core, ahead of the reader proper.
 *
 * Nearly all of a plan or a state is arrays of objects that start alike.  Each thread looks for
 * such a start in its share of the text, and reads on from there.  The reader proper leaps over a
 * run only when it arrives exactly at its start, so a wrong guess costs time and changes nothing.
 */
#ifndef TFH_JSON_AHEAD_H
#define TFH_JSON_AHEAD_H

#include "base/pool.h"
#include "syntax/json.h"

struct tfh_element_reader {
    struct tfh_str landmark; /* an element starts at the last "{" up to this text's first byte */
    size_t item_size;
    /* False if the element gives no item.  `previous` is the item before it in its run, or NULL. */
    bool (*read)(struct tfh_json *json, void *item, const void *previous);
};

/* Elements of one array that follow each other, and are known to be sound. */
struct tfh_run_ahead {
    struct tfh_span span;
    void *items; /* none if the first element gave none */
    size_t len;
};
struct tfh_runs_ahead TFH_VEC(struct tfh_run_ahead);

/* The zero value has read nothing. */
struct tfh_ahead {
    struct tfh_runs_ahead runs; /* by their start */
    size_t next;
};

struct tfh_ahead tfh_read_ahead(struct tfh_arena *arena, const struct tfh_source *source,
                                struct tfh_pool *pool, struct tfh_element_reader reader);

/* After tfh_json_next: takes the run that starts there, if it has items.  Else its `len` is 0. */
struct tfh_run_ahead tfh_ahead_take(struct tfh_ahead *ahead, struct tfh_json *json);
/* Takes any one value, as tfh_json_skip does. */
void tfh_ahead_skip(struct tfh_ahead *ahead, struct tfh_json *json);

#endif
