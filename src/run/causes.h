/* causes.h - tie what lint knows of perpetual diffs to the changes of a plan. */
#ifndef TFH_RUN_CAUSES_H
#define TFH_RUN_CAUSES_H

#include "changes/change_set.h"
#include "run/run.h"

struct tfh_known_cause {
    struct tfh_str argument; /* at the top level; empty for any */
    const char *rule;
    struct tfh_str place; /* such as "main.tf:12" */
    struct tfh_str text;  /* sentences, which name blocks and never values */
    struct tfh_str data;  /* the data source that depends_on puts off, or empty */
    bool is_cured_by_entry;
    const struct tfh_known_cause *next;
};

/* By address without keys.  Unless `wants_all`, it is empty where no read is put off.  `root` is
 * one of the run's project, or NULL for its only one. */
struct tfh_table tfh_run_causes(const struct tfh_run *run, const struct tfh_unit *root,
                                const struct tfh_change_set *changes, bool wants_all);
/* Those of the change's block; NULL for none. */
const struct tfh_known_cause *tfh_causes_of(struct tfh_arena *arena, const struct tfh_table *causes,
                                            const struct tfh_change *change);
/* Words for the depends_on that forces the replacement, or empty. */
struct tfh_str tfh_replacement_cause(struct tfh_arena *arena, const struct tfh_known_cause *causes,
                                     const struct tfh_change *change);

#endif
