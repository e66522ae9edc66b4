/* link.h - what the blocks of a configuration say about the changes of a plan. */
#ifndef TFH_LINK_H
#define TFH_LINK_H

#include "plan/plan.h"

/* Gives each change the ignore_changes and exposure of the block with its address, if any.
 * `origins` save looking it up, and may be NULL. */
void tfh_changes_link_blocks(struct tfh_arena *arena, struct tfh_pool *pool,
                             const struct tfh_order *order, const struct tfh_change_origin *origins,
                             struct tfh_change_set *changes);

#endif
