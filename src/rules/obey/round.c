/* round.c - tie each change of a plan to its block, and work out what the rules leave of it. */
#include "rules/obey/round.h"

#include "changes/json/plan_json.h"
#include "rules/apply.h"

static struct tfh_obeyed_block *block_for(struct tfh_obeyer *obeyer,
                                          const struct tfh_module *module,
                                          const struct tfh_resource *resource)
{
    struct tfh_obeyed_block *block = tfh_table_get(&obeyer->blocks_by_resource, TFH_KEY(resource));
    if (block == NULL) {
        block =
            tfh_copy(obeyer->arena, &(struct tfh_obeyed_block){module, resource}, sizeof *block);
        tfh_table_add(obeyer->arena, &obeyer->blocks_by_resource, TFH_KEY(block->resource), block);
        TFH_PUSH(obeyer->arena, &obeyer->blocks, block);
    }
    return block;
}

static void find_block(struct tfh_obeyer *obeyer, const struct tfh_table *sites,
                       struct tfh_obeyed_object *object)
{
    const struct tfh_change *change = object->planned;
    struct tfh_str address = change->module_address;
    const struct tfh_site *site = tfh_table_get(
        sites,
        tfh_address_without_keys(tfh_alloc(obeyer->arena, address.len), address).without_any);
    const struct tfh_resource *resource =
        site != NULL
            ? tfh_module_resource(site->unit->module, change->mode, change->type, change->name)
            : NULL;
    if (resource == NULL)
        return;
    object->block = block_for(obeyer, site->unit->module, resource);
    object->task = site->first_task + resource->decl.index;
}

struct tfh_obeyed_round *tfh_obeyed_round_new(struct tfh_obeyer *obeyer, struct tfh_real_plan plan)
{
    struct tfh_arena *arena = obeyer->arena;
    struct tfh_obeyed_round *round = TFH_NEW(arena, struct tfh_obeyed_round);
    round->plan = plan;
    struct tfh_table sites = {0};
    if (plan.order != NULL)
        TFH_EACH (site, plan.order->sites)
            tfh_table_add(arena, &sites, (*site)->address, *site);
    TFH_EACH_CHANGE (change, plan.changes->resources) {
        if (change->mode != TFH_MODE_MANAGED || change->deposed.len > 0)
            continue;
        struct tfh_obeyed_object *object = TFH_NEW(arena, struct tfh_obeyed_object);
        object->planned = change;
        find_block(obeyer, &sites, object);
        TFH_PUSH(arena, &round->objects, object);
        tfh_table_add(arena, &round->by_address, change->address, object);
        if (object->block == NULL || !tfh_action_edits(change->action))
            continue;
        void **edited = tfh_table_slot(arena, &round->edited_by_block, TFH_KEY(object->block));
        if (*edited == NULL)
            *edited = TFH_NEW(arena, struct tfh_obeyed_objects);
        TFH_PUSH(arena, (struct tfh_obeyed_objects *)*edited, object);
    }
    return round;
}

/* A replacement is planned without the block's own entries.  They hold again once it is gone. */
static void restore_own_entries(struct tfh_arena *arena, struct tfh_change *change)
{
    struct tfh_paths kept = {0};
    TFH_EACH (entry, *change->ignore_changes) {
        struct tfh_path path = entry->path;
        if (entry->is_valid && tfh_entry_walk(&path, change->after, change->before, true))
            TFH_PUSH(arena, &kept, path);
    }
    change->after = tfh_rules_revert(arena, tfh_matcher_of_paths(arena, kept), change,
                                     &(struct tfh_suppressions){0});
}

static void open_change(struct tfh_arena *arena, struct tfh_matcher all,
                        struct tfh_obeyed_object *object)
{
    tfh_change_decode(arena, &object->change);
    tfh_change_decode_configured(arena, &object->change);
    if (tfh_action_replaces(object->change.action) && object->change.ignore_changes != NULL)
        restore_own_entries(arena, &object->change);
    object->matcher = tfh_matcher_for(arena, all, &object->change);
    object->left = object->change.after;
    if (tfh_action_edits(object->change.action))
        object->left = tfh_rules_revert(arena, object->matcher, &object->change, &object->covered);
}

void tfh_obeyed_open(struct tfh_arena *arena, const struct tfh_obeyed_round *round,
                     struct tfh_obeyed_object *object)
{
    if (object->is_open)
        return;
    object->is_open = true;
    object->change = *object->planned;
    open_change(arena, round->plan.matcher, object);
}

bool tfh_rules_want_entries(struct tfh_arena *arena, struct tfh_matcher matcher,
                            const struct tfh_change *change)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct tfh_obeyed_object object = {.change = *change};
    if (tfh_action_edits(change->action) &&
        tfh_matcher_has(tfh_matcher_for(arena, matcher, change), TFH_IGNORES))
        open_change(arena, matcher, &object);
    tfh_arena_rewind(arena, mark);
    return object.covered.len > 0;
}

const struct tfh_change *tfh_obeyer_stray(const struct tfh_obeyer *obeyer)
{
    const struct tfh_obeyed_round *last = obeyer->rounds.items[obeyer->rounds.len - 1];
    TFH_EACH (object, last->objects)
        if ((*object)->block == NULL &&
            tfh_rules_want_entries(obeyer->arena, last->plan.matcher, (*object)->planned))
            return (*object)->planned;
    return NULL;
}

struct tfh_obeyed_object *tfh_obeyed_twin(struct tfh_arena *arena,
                                          const struct tfh_obeyed_round *round,
                                          const struct tfh_obeyed_object *object)
{
    struct tfh_obeyed_object *twin = tfh_table_get(&round->by_address, object->planned->address);
    if (twin != NULL)
        tfh_obeyed_open(arena, round, twin);
    return twin;
}

/* Not counting what the provider works out, such as tags_all. */
static bool leads_into_unknown(const struct tfh_obeyed_object *object, struct tfh_path path)
{
    const struct tfh_value *left = object->left;
    struct tfh_place place = tfh_change_place(&object->change);
    TFH_EACH (step, path) {
        if (left != NULL && tfh_is_unknown(left))
            return !tfh_is_left_to_provider(&place);
        left = tfh_value_step(left, step);
        place = tfh_place_within(&place, *step);
    }
    return false;
}

struct tfh_matches tfh_obeyed_under_unknown(struct tfh_arena *arena,
                                            const struct tfh_obeyed_object *object)
{
    struct tfh_matches found = {0};
    if (object->change.action != TFH_ACTION_UPDATE || !tfh_holds_unknown(object->left))
        return found;
    struct tfh_matches all = tfh_reach_select(
        arena, tfh_reach_start(arena, object->matcher, TFH_IGNORES, &object->change),
        object->change.before);
    TFH_EACH (match, all)
        if (leads_into_unknown(object, match->path))
            TFH_PUSH(arena, &found, *match);
    return found;
}
