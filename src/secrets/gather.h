/* gather.h - the first of two passes over a change set: find what masking will look for. */
#ifndef TFH_GATHER_H
#define TFH_GATHER_H

#include "base/pool.h"
#include "secrets/mask.h"

/* Fills in `known` and `kept`.  `lists_no_ops` is whether the values of no-ops will be printed. */
void tfh_mask_gather(struct tfh_arena *arena, struct tfh_pool *pool,
                     const struct tfh_change_set *changes, bool lists_no_ops,
                     struct tfh_mask *mask);

#endif
