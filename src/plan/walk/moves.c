/* moves.c - apply moved blocks to each object of the state.  The most specific block goes first.
 *
 * Moves are looked up by the text of their `from`, so the work does not grow with the number of
 * moves that do not match.
 */
#include "plan/walk/moves.h"

struct site_moves {
    struct tfh_table whole, single; /* of struct tfh_move, by `from` */
    size_t longest;                 /* parts in a `from` */
};

/* One object, with each address that it has had so far.  The first is the one in the state. */
struct journey {
    const struct tfh_state_resource *resource;
    const struct tfh_state_object *object;
    struct TFH_VEC(struct tfh_address) trail;
    size_t number;
};

struct mover {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_site *root;
    struct tfh_placement placement;
    struct site_moves *by_site;
    size_t *last_taken_by;  /* by move: the journey that last used it */
    struct tfh_table named; /* the resources that a move mentions, without keys */
    /* Addresses: the first three as in the state, and `settled` after the moves. */
    struct tfh_table modules, resources, instances, settled;
    size_t n_blocked;
    struct tfh_str blocked_from, blocked_to;
};

static const struct tfh_site *site_below(const struct tfh_site *site,
                                         const struct tfh_address_part *part)
{
    const struct tfh_decl *call =
        part->is_module ? tfh_address_declaration(site->unit->module, part) : NULL;
    return call != NULL ? site->children[((const struct tfh_module_call *)call)->index] : NULL;
}

const struct tfh_site *tfh_site_along(const struct tfh_site *root, struct tfh_address address,
                                      size_t *depth)
{
    const struct tfh_site *site = root;
    for (*depth = 0; *depth < address.len; ++*depth) {
        const struct tfh_site *child = site_below(site, &address.items[*depth]);
        if (child == NULL)
            break;
        site = child;
    }
    return site;
}

struct tfh_str tfh_address_at_site(struct tfh_arena *arena, const struct tfh_site *site,
                                   struct tfh_address address)
{
    return tfh_format(arena, "%.*s%s%s", TFH_ARG(site->address), site->parent != NULL ? "." : "",
                      tfh_address_format(arena, address, TFH_WITHOUT_KEYS).ptr);
}

static void note_named(struct mover *mover, const struct tfh_move *move, struct tfh_address end)
{
    if (tfh_address_last(end)->is_module)
        return;
    tfh_table_add(mover->arena, &mover->named, tfh_address_at_site(mover->arena, move->site, end),
                  move);
}

static void index_moves(struct mover *mover, const struct tfh_order *order)
{
    struct tfh_arena *arena = mover->arena;
    struct tfh_eval eval = {.arena = arena, .diags = mover->diags, .phase = TFH_PHASE_CONSTANT};
    TFH_EACH (site, order->sites) {
        TFH_EACH (moved, (*site)->unit->module->moved) {
            struct tfh_move move = {*site, moved};
            if (!tfh_address_evaluate(&eval, &moved->from, &move.from) ||
                !tfh_address_evaluate(&eval, &moved->to, &move.to))
                continue;
            move.is_whole =
                tfh_address_last(move.from)->key == NULL && tfh_address_last(move.to)->key == NULL;
            TFH_PUSH(arena, &mover->placement.moves, move);
        }
    }
    mover->by_site = TFH_ZEROS(arena, struct site_moves, order->sites.len);
    mover->last_taken_by = TFH_ZEROS(arena, size_t, mover->placement.moves.len);
    TFH_EACH (move, mover->placement.moves) {
        struct site_moves *moves = &mover->by_site[move->site->index];
        tfh_table_add(arena, move->is_whole ? &moves->whole : &moves->single,
                      tfh_address_format(arena, move->from, TFH_WITH_KEYS), move);
        if (move->from.len > moves->longest)
            moves->longest = move->from.len;
        note_named(mover, move, move->from);
        note_named(mover, move, move->to);
    }
}

static void *look_up(struct tfh_arena *arena, const struct tfh_table *table,
                     struct tfh_address address, enum tfh_keys keys)
{
    if (table->len == 0)
        return NULL;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    void *found = tfh_table_get(table, tfh_address_format(arena, address, keys));
    tfh_arena_rewind(arena, mark);
    return found;
}

static struct tfh_address module_of(struct tfh_address address)
{
    return tfh_address_slice(address, 0, address.len - 1);
}

static void note_blocked(struct mover *mover, struct tfh_address from, struct tfh_address to)
{
    if (mover->n_blocked++ > 0)
        return;
    mover->blocked_from = tfh_address_format(mover->arena, from, TFH_WITH_KEYS);
    mover->blocked_to = tfh_address_format(mover->arena, to, TFH_WITH_KEYS);
}

/* A move that matches an address, whose first `depth` parts lead to the move's site. */
struct match {
    const struct tfh_move *move;
    size_t depth;
};

static bool outranks(struct match match, struct match best)
{
    if (best.move == NULL)
        return true;
    size_t end = match.depth + match.move->from.len, best_end = best.depth + best.move->from.len;
    return end > best_end || (end == best_end && best.move->is_whole && !match.move->is_whole);
}

static struct match best_match(const struct mover *mover, struct tfh_address address, size_t number)
{
    struct match best = {0};
    const struct tfh_site *site = mover->root;
    for (size_t depth = 0; site != NULL; site = site_below(site, &address.items[depth++])) {
        const struct site_moves *moves = &mover->by_site[site->index];
        for (size_t len = 1; len <= moves->longest && depth + len <= address.len; len++) {
            struct tfh_address from = tfh_address_slice(address, depth, depth + len);
            const struct tfh_move *found[] = {
                look_up(mover->arena, &moves->single, from, TFH_WITH_KEYS),
                look_up(mover->arena, &moves->whole, from, TFH_WITHOUT_LAST_KEY),
            };
            for (size_t i = 0; i < TFH_COUNT(found); i++) {
                struct match match = {found[i], depth};
                if (match.move != NULL &&
                    mover->last_taken_by[match.move - mover->placement.moves.items] != number &&
                    outranks(match, best))
                    best = match;
            }
        }
    }
    return best;
}

static struct tfh_address destination(struct tfh_arena *arena, struct tfh_address address,
                                      struct match match)
{
    size_t end = match.depth + match.move->from.len;
    struct tfh_address to =
        tfh_address_join(arena, tfh_address_slice(address, 0, match.depth), match.move->to);
    if (match.move->is_whole)
        to = tfh_address_with_key(arena, to, address.items[end - 1].key);
    return tfh_address_join(arena, to, tfh_address_slice(address, end, address.len));
}

static bool is_occupied(const struct mover *mover, const struct tfh_move *move,
                        struct tfh_address to)
{
    if (tfh_address_last(move->to)->is_module)
        return look_up(mover->arena, &mover->modules, module_of(to), TFH_WITH_KEYS) != NULL;
    if (move->is_whole)
        return look_up(mover->arena, &mover->resources, to, TFH_WITHOUT_LAST_KEY) != NULL;
    return look_up(mover->arena, &mover->instances, to, TFH_WITH_KEYS) != NULL;
}

static void follow_moves(struct mover *mover, struct journey *journey)
{
    for (;;) {
        struct tfh_address address = journey->trail.items[journey->trail.len - 1];
        struct match match = best_match(mover, address, journey->number);
        if (match.move == NULL)
            return;
        mover->last_taken_by[match.move - mover->placement.moves.items] = journey->number;
        struct tfh_address to = destination(mover->arena, address, match);
        if (is_occupied(mover, match.move, to))
            note_blocked(mover, address, to);
        else
            TFH_PUSH(mover->arena, &journey->trail, to);
    }
}

static void note_occupied(struct mover *mover, const struct journey *journey)
{
    struct tfh_arena *arena = mover->arena;
    struct tfh_address address = journey->trail.items[0];
    const void *by = journey->resource;
    tfh_table_add(arena, &mover->instances, tfh_address_format(arena, address, TFH_WITH_KEYS), by);
    if (journey->object != journey->resource->objects.items)
        return;
    tfh_table_add(arena, &mover->resources,
                  tfh_address_format(arena, address, TFH_WITHOUT_LAST_KEY), by);
    tfh_table_add(arena, &mover->modules,
                  tfh_address_format(arena, module_of(address), TFH_WITH_KEYS), by);
}

static struct tfh_resource_state *resource_state_at(struct mover *mover, struct tfh_address address)
{
    struct tfh_arena *arena = mover->arena;
    struct tfh_placement *placement = &mover->placement;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct tfh_str text = tfh_address_format(arena, address, TFH_WITHOUT_LAST_KEY);
    struct tfh_resource_state *resource_state = tfh_table_get(&placement->by_address, text);
    if (resource_state != NULL) {
        tfh_arena_rewind(arena, mark);
        return resource_state;
    }
    resource_state = TFH_NEW(arena, struct tfh_resource_state);
    resource_state->address = tfh_address_with_key(arena, address, NULL);
    tfh_table_add(arena, &placement->by_address, text, resource_state);
    TFH_PUSH(arena, &placement->resource_states, resource_state);
    return resource_state;
}

/* Two objects can reach one address by different moves.  The second then stays at the last address
 * on its way that is free. */
static void settle(struct mover *mover, const struct journey *journey)
{
    const struct tfh_address *trail = journey->trail.items;
    size_t at = journey->trail.len - 1;
    for (; at > 0; at--) {
        const struct tfh_address *origin =
            tfh_table_add(mover->arena, &mover->settled,
                          tfh_address_format(mover->arena, trail[at], TFH_WITH_KEYS), trail);
        if (origin == NULL || tfh_address_compare(*origin, trail[0]) == 0)
            break;
        note_blocked(mover, trail[at - 1], trail[at]);
    }
    struct tfh_placed placed = {tfh_address_last(trail[at])->key, journey->object,
                                journey->resource, at > 0};
    struct tfh_resource_state *resource_state = resource_state_at(mover, trail[at]);
    TFH_PUSH(mover->arena, &resource_state->objects, placed);
}

static int compare_journeys(const void *a, const void *b)
{
    const struct journey *left = a, *right = b;
    if (left->trail.len != right->trail.len)
        return left->trail.len < right->trail.len ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

static void place_moving(struct mover *mover, const struct tfh_state *state)
{
    struct tfh_arena *arena = mover->arena;
    struct TFH_VEC(struct journey) journeys = {0};
    TFH_EACH (resource, state->resources) {
        TFH_EACH (object, resource->objects) {
            struct journey journey = {resource, object, .number = journeys.len + 1};
            struct tfh_address address =
                tfh_address_with_key(arena, resource->address, object->key);
            journey.trail.items = tfh_copy(arena, &address, sizeof address);
            journey.trail.len = journey.trail.cap = 1;
            note_occupied(mover, &journey);
            TFH_PUSH(arena, &journeys, journey);
        }
    }
    TFH_EACH (journey, journeys)
        follow_moves(mover, journey);
    TFH_SORT(journeys, compare_journeys);
    TFH_EACH (journey, journeys)
        settle(mover, journey);
}

static void place_in_place(struct mover *mover, const struct tfh_state *state)
{
    TFH_EACH (resource, state->resources) {
        struct tfh_resource_state *resource_state = resource_state_at(mover, resource->address);
        TFH_RESERVE(mover->arena, &resource_state->objects, resource->objects.len);
        TFH_EACH (object, resource->objects)
            TFH_PUSH(mover->arena, &resource_state->objects,
                     (struct tfh_placed){object->key, object, resource});
    }
}

static bool holds_key(const struct tfh_resource_state *resource_state, const struct tfh_value *key)
{
    TFH_EACH (placed, resource_state->objects)
        if (tfh_key_compare(placed->key, key) == 0)
            return true;
    return false;
}

/* A resource that gains `count` keeps its object as [0], and one that loses it keeps [0].  That
 * holds only for a resource that state knew by this name, and that no moved block mentions. */
static void imply_move(struct mover *mover, struct tfh_resource_state *resource_state,
                       const struct tfh_resource *resource)
{
    struct tfh_arena *arena = mover->arena;
    if (resource->repetition.for_each != NULL)
        return;
    const struct tfh_value *zero = tfh_integer(arena, 0);
    const struct tfh_value *from = resource->repetition.count != NULL ? NULL : zero;
    const struct tfh_value *to = from == NULL ? zero : NULL;
    if (!holds_key(resource_state, from) || holds_key(resource_state, to) ||
        look_up(arena, &mover->named, resource_state->address, TFH_WITHOUT_KEYS) != NULL)
        return;
    struct tfh_str name = tfh_address_format(arena, resource_state->address, TFH_WITHOUT_KEYS);
    TFH_EACH (placed, resource_state->objects) {
        if (tfh_key_compare(placed->key, from) == 0 &&
            tfh_str_eq(name,
                       tfh_address_format(arena, placed->recorded_in->address, TFH_WITHOUT_KEYS))) {
            placed->key = to;
            placed->has_moved = true;
        }
    }
}

static void find_block(struct mover *mover, struct tfh_resource_state *resource_state)
{
    size_t depth;
    const struct tfh_site *site = tfh_site_along(mover->root, resource_state->address, &depth);
    const struct tfh_resource *resource = tfh_as_resource(
        tfh_address_declaration(site->unit->module, &resource_state->address.items[depth]));
    resource_state->task =
        resource != NULL ? site->first_task + resource->decl.index : TFH_NOT_FOUND;
    if (resource != NULL)
        imply_move(mover, resource_state, resource);
}

static int compare_placed(const void *a, const void *b)
{
    const struct tfh_placed *left = a, *right = b;
    int order = tfh_key_compare(left->key, right->key);
    return order != 0 ? order : tfh_str_cmp(left->object->deposed, right->object->deposed);
}

static bool is_in_order(const struct tfh_resource_state *resource_state)
{
    const struct tfh_placed *objects = resource_state->objects.items;
    for (size_t i = 1; i < resource_state->objects.len; i++)
        if (compare_placed(&objects[i - 1], &objects[i]) >= 0)
            return false;
    return true;
}

static void report_repeat(struct mover *mover, const struct tfh_resource_state *resource_state)
{
    for (size_t i = 1; i < resource_state->objects.len; i++) {
        const struct tfh_placed *placed = &resource_state->objects.items[i];
        if (compare_placed(placed - 1, placed) != 0)
            continue;
        struct tfh_address address =
            tfh_address_with_key(mover->arena, resource_state->address, placed->key);
        tfh_fail(mover->diags, "Invalid state", "The state records %s twice.",
                 tfh_address_format(mover->arena, address, TFH_WITH_KEYS).ptr);
        return;
    }
}

struct tfh_placement tfh_place_objects(struct tfh_arena *arena, struct tfh_diags *diags,
                                       const struct tfh_order *order, const struct tfh_state *state)
{
    struct mover mover = {.arena = arena, .diags = diags, .root = order->sites.items[0]};
    index_moves(&mover, order);
    tfh_table_reserve(arena, &mover.placement.by_address, state->resources.len);
    if (mover.placement.moves.len > 0)
        place_moving(&mover, state);
    else
        place_in_place(&mover, state);

    TFH_EACH (resource_state, mover.placement.resource_states) {
        find_block(&mover, *resource_state);
        if (is_in_order(*resource_state))
            continue;
        TFH_SORT((*resource_state)->objects, compare_placed);
        report_repeat(&mover, *resource_state);
    }
    if (mover.n_blocked > 0)
        tfh_diag(diags, TFH_WARNING, NULL, (struct tfh_span){0, 0}, "Move is blocked",
                 "%s does not move to %s, since the state already has something there. Objects "
                 "that stay behind for this reason: %zu.",
                 mover.blocked_from.ptr, mover.blocked_to.ptr, mover.n_blocked);
    return mover.placement;
}
