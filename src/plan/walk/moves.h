/* moves.h - where each object of the state stands once moved blocks, and the moves that adding or
 * removing `count` implies, have been applied. */
#ifndef TFH_MOVES_H
#define TFH_MOVES_H

#include "config/order.h"
#include "plan/inputs/state.h"

/* A moved block in one called module.  Its addresses are relative to that module. */
struct tfh_move {
    const struct tfh_site *site;
    const struct tfh_moved *written;
    struct tfh_address from, to;
    bool is_whole; /* it names no key, so all instances move and keep their keys */
};

/* An object of the state, with the key that it has after the moves. */
struct tfh_placed {
    const struct tfh_value *key;
    const struct tfh_state_object *object;
    const struct tfh_state_resource *recorded_in;
    bool has_moved;
};

/* The objects that one resource of one module instance has after the moves. */
struct tfh_resource_state {
    struct tfh_address address;                /* its last part has no key */
    struct TFH_VEC(struct tfh_placed) objects; /* by key, each current one before its deposed */
    size_t task;                               /* of its block, or TFH_NOT_FOUND */
    bool is_claimed;                           /* the walk has planned them */
};

struct tfh_placement {
    struct TFH_VEC(struct tfh_move) moves;
    struct TFH_VEC(struct tfh_resource_state *) resource_states;
    struct tfh_table by_address;
};

/* Warns of moves that an existing object blocks, and reports an object that is recorded twice. */
struct tfh_placement tfh_place_objects(struct tfh_arena *arena, struct tfh_diags *diags,
                                       const struct tfh_order *order,
                                       const struct tfh_state *state);

/* Follows the module parts of `address`, whatever their keys, as far as they are declared and
 * installed.  `*depth` is the number of parts followed. */
const struct tfh_site *tfh_site_along(const struct tfh_site *root, struct tfh_address address,
                                      size_t *depth);
/* `address` is relative to `site`.  Returns it as an absolute address, without keys. */
struct tfh_str tfh_address_at_site(struct tfh_arena *arena, const struct tfh_site *site,
                                   struct tfh_address address);

#endif
