/* unseen.h - find the changes of Terraform's plan whose blocks are not at hand.
 *
 * A plan's JSON does not list ignore_changes.  So without its block, any value of a resource may be
 * a secret that was set outside, and so may whatever other blocks take from it.
 */
#ifndef TFH_SECRETS_UNSEEN_H
#define TFH_SECRETS_UNSEEN_H

#include "changes/change_set.h"
#include "config/order.h"

/* Sets `unseen`, `is_unseen` and `has_unseen`.  `order` is NULL when there is no configuration, and
 * `faults` are those of loading it.  Returns whether each module that is there is sound. */
bool tfh_changes_find_unseen(struct tfh_arena *arena, struct tfh_pool *pool,
                             const struct tfh_order *order, const struct tfh_diags *faults,
                             struct tfh_change_set *changes);

#endif
