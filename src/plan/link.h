/* link.h - what the blocks of a configuration say about the changes of a plan. */
#ifndef TFH_LINK_H
#define TFH_LINK_H

#include "changes/change_set.h"
#include "config/order.h"

/* Gives each change the ignore_changes and exposure of the block with its address, if any. */
void tfh_changes_link_blocks(struct tfh_arena *arena, const struct tfh_order *order,
                             struct tfh_change_set *changes);

#endif
