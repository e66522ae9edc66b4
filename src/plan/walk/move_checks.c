/* move_checks.c - the faults of moved and removed blocks that only a plan finds. */
#include "plan/walk/walk.h"

/* A move's `from` and `to` as absolute addresses, in the first instance of its module. */
struct ends {
    const struct tfh_move *move;
    struct tfh_str from, to;
};

static void refuse(struct tfh_walk *walk, const struct tfh_move *move, const char *summary,
                   struct tfh_str detail)
{
    const struct tfh_written_address *from = &move->written->from;
    tfh_error(walk->diags, from->source, from->span, summary, "%s", detail.ptr);
}

static struct tfh_str text_in(struct tfh_walk *walk, const struct tfh_module_instance *module,
                              struct tfh_address address)
{
    return tfh_address_format(walk->arena, tfh_address_join(walk->arena, module->address, address),
                              TFH_WITH_KEYS);
}

static void check_source_is_gone(struct tfh_walk *walk, const struct tfh_move *move)
{
    TFH_EACH (module, walk->sites[move->site->index].instances) {
        const struct tfh_instance_group *last = NULL;
        if (tfh_walk_find(*module, move->from, move->is_whole, &last) != TFH_IS_DECLARED)
            continue;
        refuse(walk, move, "Moved object is still declared",
               tfh_format(walk->arena,
                          "This block moves %s away, but the configuration still declares it.",
                          text_in(walk, *module, move->from).ptr));
        return;
    }
}

/* A whole resource and its instance without a key are written alike, so each kind has a table. */
struct index {
    struct tfh_table by_from[2], by_to[2];
};

static void check_unambiguous(struct tfh_walk *walk, struct index *index, const struct ends *ends)
{
    const struct tfh_move *move = ends->move;
    const struct ends *other =
        tfh_table_add(walk->arena, &index->by_from[move->is_whole], ends->from, ends);
    if (other != NULL && !tfh_str_eq(other->to, ends->to))
        refuse(walk, move, "Ambiguous moves",
               tfh_format(walk->arena, "%s is moved both to %s and to %s.", ends->from.ptr,
                          other->to.ptr, ends->to.ptr));
    other = tfh_table_add(walk->arena, &index->by_to[move->is_whole], ends->to, ends);
    if (other != NULL && !tfh_str_eq(other->from, ends->from))
        refuse(walk, move, "Ambiguous moves",
               tfh_format(walk->arena, "Both %s and %s are moved to %s.", other->from.ptr,
                          ends->from.ptr, ends->to.ptr));
}

static void check_cycles(struct tfh_walk *walk, const struct index *index, const struct ends *all,
                         size_t len)
{
    struct tfh_indices *next = TFH_ZEROS(walk->arena, struct tfh_indices, len);
    for (size_t i = 0; i < len; i++) {
        const struct ends *then = tfh_table_get(&index->by_from[all[i].move->is_whole], all[i].to);
        if (then != NULL)
            TFH_PUSH(walk->arena, &next[i], (uint32_t)(then - all));
    }
    struct tfh_graph_order order = tfh_graph_sort(walk->arena, next, len);
    TFH_EACH (cycle, order.cycles) {
        const struct ends *first = &all[cycle->items[0]];
        refuse(walk, first->move, "Moves lead in a circle",
               tfh_format(walk->arena, "The moves that start from %s lead back to it.",
                          first->from.ptr));
    }
}

void tfh_walk_check_moves(struct tfh_walk *walk)
{
    struct ends *all = TFH_ARRAY(walk->arena, struct ends, walk->placement.moves.len);
    struct index index = {0};
    size_t len = 0;
    TFH_EACH (move, walk->placement.moves) {
        const struct tfh_site_notes *site = &walk->sites[move->site->index];
        if (site->instances.len == 0)
            continue;
        all[len] = (struct ends){move, text_in(walk, site->instances.items[0], move->from),
                                 text_in(walk, site->instances.items[0], move->to)};
        if (!tfh_str_eq(all[len].from, all[len].to))
            check_source_is_gone(walk, move);
        check_unambiguous(walk, &index, &all[len++]);
    }
    check_cycles(walk, &index, all, len);
}

static void check_removal(struct tfh_walk *walk, const struct tfh_site *site,
                          const struct tfh_written_address *written)
{
    struct tfh_eval eval = {.arena = walk->arena, .diags = walk->diags};
    struct tfh_address from;
    if (!tfh_address_evaluate(&eval, written, &from))
        return;
    size_t depth;
    const struct tfh_site *holder =
        tfh_site_along(site, tfh_address_slice(from, 0, from.len - 1), &depth);
    if (depth + 1 == from.len &&
        tfh_address_declaration(holder->unit->module, tfh_address_last(from)) != NULL)
        tfh_error(walk->diags, written->source, written->span, "Removed object is still declared",
                  "This block removes %s, but the configuration still declares it.",
                  tfh_address_at_site(walk->arena, site, from).ptr);
}

void tfh_walk_check_removals(struct tfh_walk *walk)
{
    TFH_EACH (site, walk->order->sites)
        TFH_EACH (removed, (*site)->unit->module->removed)
            check_removal(walk, *site, &removed->from);
}
