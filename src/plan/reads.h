/* reads.h - which declaration takes values from which, through locals and modules. */
#ifndef TFH_READS_H
#define TFH_READS_H

#include "changes/change_set.h"
#include "config/order.h"

struct tfh_read {
    uint32_t task; /* the one that is read */
    /* The reference, and the task that it is written in.  It is NULL where a declaration in a
     * module reads the count or for_each of the call. */
    const struct tfh_reference *reference;
    const struct tfh_task *writer;
};
struct tfh_reads TFH_VEC(struct tfh_read);

/* What each task reads.  Unlike the order's needs, it leaves out depends_on and triggers. */
const struct tfh_reads *tfh_order_reads(struct tfh_arena *arena, const struct tfh_order *order);

/* Where the values to follow come from. */
struct tfh_sources {
    bool has_entries;                  /* the arguments that ignore_changes names */
    bool has_nonsensitive;             /* the calls of that function */
    const bool *tasks;                 /* all the values of these; may be NULL */
    const struct tfh_strs *attributes; /* by task: just these of a resource; may be NULL */
};

/* By task.  `arguments` is NULL when there is no source. */
struct tfh_readers {
    const bool *is_reader;             /* it takes such a value, however indirectly */
    const struct tfh_table *arguments; /* a managed resource's that may hold one; "*" is all */
    const struct tfh_table *takers;    /* of those, the ones that take it from another block */
};

bool tfh_readers_reach(const struct tfh_readers *readers, size_t task, struct tfh_str argument);

struct tfh_readers tfh_readers_find(struct tfh_arena *arena, const struct tfh_order *order,
                                    struct tfh_sources sources);

/* Gives each change the ignore_changes and exposure of the block with its address, if any. */
void tfh_changes_link_blocks(struct tfh_arena *arena, const struct tfh_order *order,
                             struct tfh_change_set *changes);

#endif
