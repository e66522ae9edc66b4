/* graph.h - put things after what they depend on, and find the cycles that prevent it. */
#ifndef TFH_GRAPH_H
#define TFH_GRAPH_H

#include "base/vec.h"

struct tfh_indices TFH_VEC(uint32_t);
int tfh_index_compare(const void *a, const void *b); /* for TFH_SORT */

struct tfh_graph_order {
    uint32_t *nodes; /* all of them; outside cycles, each comes after those that it needs */
    struct TFH_VEC(struct tfh_indices) cycles; /* the members of each, in rising order */
};

/* `needs[i]` lists the nodes that node i depends on.  Chains of any length use no stack. */
struct tfh_graph_order tfh_graph_sort(struct tfh_arena *arena, const struct tfh_indices *needs,
                                      size_t n_nodes);

#endif
