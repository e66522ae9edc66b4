/* trail.h - follow a reference through locals, variables and outputs, to where its value is made.
 */
#ifndef TFH_TRAIL_H
#define TFH_TRAIL_H

#include "lint/causes/sketch.h"

/* A name, key or index. */
struct tfh_trail_step {
    struct tfh_str text; /* of one that is not known: its identity */
    bool is_known;
    const struct tfh_trail_step *next;
};

struct tfh_trail {
    /* It ends at a resource; or else at a declaration that cannot be entered, such as a root
     * variable; or else at an expression. */
    const struct tfh_sketch_instance *resource;
    const struct tfh_decl *decl;
    struct tfh_sketch_expr at;
    const struct tfh_trail_step *steps; /* still to be taken from there */
    struct tfh_str keys;                /* that picked among instances which cannot be listed */
    bool is_lost;
};

/* A conditional is followed into the arm that is known to be taken. */
struct tfh_trail tfh_trail_follow(struct tfh_sketch_expr from);

/* Whether `trail.at` is the whole of what was followed. */
static inline bool tfh_trail_is_whole(const struct tfh_trail *trail)
{
    return !trail->is_lost && trail->resource == NULL && trail->decl == NULL &&
           trail->steps == NULL && trail->keys.len == 0 && trail->at.expr != NULL;
}

/* The truth of a value as a condition; NULL when it is not known. */
const struct tfh_value *tfh_sketch_truth(struct tfh_sketch_expr at);

#endif
