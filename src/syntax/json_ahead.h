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

/* One kind of element. */
struct tfh_element_reader {
    size_t item_size; /* 0 if they are only counted */
    /* False if the element is of another kind, or not sound.  `previous` is the item before it in
     * its run, or NULL. */
    bool (*read)(struct tfh_json *json, void *item, const void *previous);
};

struct tfh_element_kinds {
    struct tfh_str landmark; /* an element starts at the last "{" up to this text's first byte */
    const struct tfh_element_reader *readers[3]; /* tried in turn; the rest are NULL */
    /* Whether the object only starts like an element, and holds some.  May be NULL. */
    bool (*is_holder)(struct tfh_json json);
};

/* Elements of one array and one kind that follow each other, and are known to be sound. */
struct tfh_run_ahead {
    struct tfh_span span;
    const struct tfh_element_reader *reader; /* NULL for an element that none took */
    void *items;
    size_t len;
};
struct tfh_runs_ahead TFH_VEC(struct tfh_run_ahead);

/* The zero value has read nothing. */
struct tfh_ahead {
    struct tfh_runs_ahead runs; /* by their start */
    size_t next;
};

/* The other threads start to read, and the caller may do something else until it finishes. */
struct tfh_reading_ahead {
    const struct tfh_source *source;
    const struct tfh_element_kinds *kinds;
    struct tfh_jobs *jobs;       /* NULL if it is not worth it */
    struct tfh_runs_ahead *runs; /* by share */
};
/* `pool` may be NULL. */
struct tfh_reading_ahead *tfh_ahead_start(struct tfh_arena *arena, const struct tfh_source *source,
                                          struct tfh_pool *pool,
                                          const struct tfh_element_kinds *kinds);
struct tfh_ahead tfh_ahead_finish(struct tfh_arena *arena, struct tfh_reading_ahead *reading);

/* After tfh_json_next: takes the run that starts there, if it is `reader`'s.  Else `len` is 0. */
struct tfh_run_ahead tfh_ahead_take(struct tfh_ahead *ahead, struct tfh_json *json,
                                    const struct tfh_element_reader *reader);
/* Takes any one value, as tfh_json_skip does. */
void tfh_ahead_skip(struct tfh_ahead *ahead, struct tfh_json *json);

#endif
