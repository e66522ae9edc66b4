/* reads.h - which declaration takes values from which, through locals and modules. */
#ifndef TFH_READS_H
#define TFH_READS_H

#include "base/table.h"
#include "config/order.h"

struct tfh_read {
    uint32_t task;   /* the one that is read */
    uint32_t writer; /* the task that the reference is written in */
    /* NULL where a declaration in a module reads the count or for_each of the call. */
    const struct tfh_reference *reference;
};
struct tfh_reads TFH_VEC(struct tfh_read);

/* What each task reads, for the order to keep.  Unlike the order's needs, it leaves out depends_on
 * and triggers. */
const struct tfh_reads *tfh_order_reads(struct tfh_arena *arena, const struct tfh_order *order);

/* Where the values to follow come from. */
struct tfh_sources {
    bool has_entries;                  /* the arguments that ignore_changes names */
    bool has_nonsensitive;             /* the calls of that function */
    const bool *tasks;                 /* all the values of these; may be NULL */
    const struct tfh_strs *attributes; /* by task: just these of a resource; may be NULL */
};

/* Of a managed resource.  "*" stands for all. */
struct tfh_holding {
    struct tfh_table arguments; /* those that may hold such a value */
    struct tfh_table takers;    /* of those, the ones that take it from another block */
};

/* By task.  `holdings` is NULL when there is no source. */
struct tfh_readers {
    const bool *is_reader;               /* it takes such a value, however indirectly */
    struct tfh_holding *const *holdings; /* NULL where no argument may hold one */
};

bool tfh_readers_reach(const struct tfh_readers *readers, size_t task, struct tfh_str argument);

struct tfh_readers tfh_readers_find(struct tfh_arena *arena, const struct tfh_order *order,
                                    struct tfh_sources sources);

/* The ignore_changes of a managed resource that has any; else NULL. */
const struct tfh_ignore_changes *tfh_entries_of(const struct tfh_decl *decl);

#endif
