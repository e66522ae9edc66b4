/* graph.c - Tarjan's strongly connected components, without recursion. */
#include "base/graph.h"

struct visit {
    uint32_t number; /* in order of discovery, from 1 */
    uint32_t lowest; /* Tarjan's low link */
    uint32_t next_edge;
    bool placed, needs_itself;
};

struct sorter {
    struct tfh_arena *arena;
    struct visit *visits;
    uint32_t *trail, *waiting;
    size_t n_trail, n_waiting, n_seen, n_placed;
    struct tfh_graph_order order;
};

static void discover(struct sorter *search, uint32_t node)
{
    search->visits[node].number = search->visits[node].lowest = (uint32_t)++search->n_seen;
    search->trail[search->n_trail++] = node;
    search->waiting[search->n_waiting++] = node;
}

int tfh_index_compare(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static void place_component(struct sorter *search, uint32_t head)
{
    struct tfh_indices members = {search->order.nodes + search->n_placed, 0, 0};
    uint32_t node;
    do {
        node = search->waiting[--search->n_waiting];
        search->visits[node].placed = true;
        members.items[members.len++] = node;
    } while (node != head);
    search->n_placed += members.len;
    if (members.len > 1 || search->visits[head].needs_itself) {
        TFH_SORT(members, tfh_index_compare);
        TFH_PUSH(search->arena, &search->order.cycles, members);
    }
}

static void advance(struct sorter *search, const struct tfh_indices *needs)
{
    uint32_t node = search->trail[search->n_trail - 1];
    struct visit *visit = &search->visits[node];
    for (; visit->next_edge < needs[node].len; visit->next_edge++) {
        uint32_t needed = needs[node].items[visit->next_edge];
        const struct visit *other = &search->visits[needed];
        if (other->number == 0) {
            discover(search, needed); /* this edge is taken up again on the way back */
            return;
        }
        visit->needs_itself |= needed == node;
        if (!other->placed && other->lowest < visit->lowest)
            visit->lowest = other->lowest;
    }
    search->n_trail--;
    if (visit->lowest == visit->number)
        place_component(search, node);
}

struct tfh_graph_order tfh_graph_sort(struct tfh_arena *arena, const struct tfh_indices *needs,
                                      size_t n_nodes)
{
    struct sorter search = {
        .arena = arena,
        .visits = TFH_ZEROS(arena, struct visit, n_nodes),
        .trail = TFH_ARRAY(arena, uint32_t, n_nodes),
        .waiting = TFH_ARRAY(arena, uint32_t, n_nodes),
        .order.nodes = TFH_ARRAY(arena, uint32_t, n_nodes),
    };
    for (uint32_t node = 0; node < n_nodes; node++) {
        if (search.visits[node].number == 0)
            discover(&search, node);
        while (search.n_trail > 0)
            advance(&search, needs);
    }
    return search.order;
}
