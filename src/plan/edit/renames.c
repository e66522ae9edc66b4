/* renames.c - pair objects that are destroyed with new ones that a moved block would make them.
 *
 * Two are a pair if they are of one type, and the planner would keep the old object for the new
 * arguments.  What is pending is left out, since it may only follow from another rename.
 */
#include "changes/difference.h"
#include "plan/edit/comparison.h"

/* Objects whose known arguments are all the same are found by a hash.  The rest are tried in pairs.
 */
#define MOST_TRIALS 20000

struct candidate_object {
    struct tfh_listed listed;
    const struct tfh_instance *instance; /* of its own side */
    struct tfh_address address;
    uint64_t hash;
    struct candidate_object *twin;
};
struct candidate_objects TFH_VEC(struct candidate_object *);

struct renamer {
    struct tfh_comparison *comparison;
    struct candidate_objects gone, fresh;
    struct tfh_table fresh_by_hash, fresh_by_type; /* of struct candidate_objects */
    size_t n_trials;
};

static bool is_set(const struct tfh_value *value)
{
    return !tfh_is_absent(value) && !(tfh_is_container(value) && value->len == 0);
}

static uint64_t hash_known_arguments(const struct tfh_instance *instance)
{
    const struct tfh_value *written = instance->symbolic->written;
    uint64_t hash = tfh_str_hash(instance->change.type);
    for (size_t i = 0; i < written->len; i++)
        if (is_set(written->items[i]) && !tfh_holds_unknown(written->items[i]))
            hash = tfh_hash_mix(tfh_hash_mix(hash, tfh_str_hash(written->keys[i])),
                                tfh_value_hash(written->items[i]));
    return hash;
}

static void add_to(struct tfh_arena *arena, struct tfh_table *table, struct tfh_str key,
                   struct candidate_object *candidate)
{
    void **slot = tfh_table_slot(arena, table, key);
    if (*slot == NULL)
        *slot = TFH_NEW(arena, struct candidate_objects);
    TFH_PUSH(arena, (struct candidate_objects *)*slot, candidate);
}

static void add_candidate(struct renamer *renamer, struct tfh_listed listed)
{
    struct tfh_arena *arena = renamer->comparison->arena;
    bool is_gone = listed.change->action == TFH_ACTION_DELETE;
    const struct tfh_instance *instance = is_gone ? tfh_base_of(listed.instance) : listed.instance;
    struct candidate_object *candidate = TFH_NEW(arena, struct candidate_object);
    *candidate = (struct candidate_object){
        listed, instance,
        tfh_address_with_key(arena, listed.instance->group->address, listed.instance->change.index),
        hash_known_arguments(instance)};
    TFH_PUSH(arena, is_gone ? &renamer->gone : &renamer->fresh, candidate);
    if (is_gone)
        return;
    add_to(arena, &renamer->fresh_by_hash, TFH_KEY(candidate->hash), candidate);
    add_to(arena, &renamer->fresh_by_type, instance->change.type, candidate);
}

/* Whether it comes from how its block is repeated, which a rename may change. */
static bool is_of_any_instance(const struct candidate_object *candidate)
{
    return candidate->listed.notes->is_where_it_exists;
}

/* Above zero if they are more alike than not.  `*as_moved` gets the new arguments, with the old
 * ones wherever the two cannot be compared. */
static int likeness_of(struct tfh_arena *arena, const struct candidate_object *gone,
                       const struct candidate_object *fresh, const struct tfh_value **as_moved)
{
    const struct tfh_value *old = gone->instance->symbolic->written;
    struct tfh_edited written = {fresh->instance->symbolic->written};
    bool are_rekeyed = is_of_any_instance(gone) || is_of_any_instance(fresh);
    int n_same = 0, n_other = 0;
    for (struct tfh_zip zip = {old, written.container}; tfh_zip_next(&zip);) {
        if (!is_set(zip.before) && !is_set(zip.after))
            continue;
        if (tfh_sides_same(zip.before, zip.after))
            n_same++;
        else if (is_set(zip.before) && is_set(zip.after) && tfh_holds_unknown(zip.before) &&
                 (tfh_symbol_within(zip.after, TFH_SYMBOL_PENDING | TFH_SYMBOL_DOUBTED) ||
                  (are_rekeyed && tfh_holds_unknown(zip.after))))
            tfh_edit_item(arena, &written, zip.next_right - 1, zip.before);
        else
            n_other++;
    }
    *as_moved = tfh_edited_value(arena, written);
    const struct tfh_value *old_key = tfh_address_last(gone->address)->key;
    bool has_same_name = tfh_str_eq(gone->instance->change.name, fresh->instance->change.name);
    /* One entry of a for_each that takes the place of another is not the same thing. */
    const struct tfh_value *key = tfh_address_last(fresh->address)->key;
    bool are_neighbours = gone->listed.instance->group == fresh->instance->group &&
                          old_key != NULL && key != NULL && old_key->kind == key->kind;
    if (n_other > (are_neighbours ? 0 : n_same + has_same_name))
        return 0;
    return 1 + 4 * (n_same - n_other + 1) + 2 * has_same_name +
           (tfh_key_compare(old_key, key) == 0);
}

static bool would_be_kept(struct tfh_comparison *comparison, const struct tfh_instance *old,
                          const struct tfh_instance *fresh, const struct tfh_value *written)
{
    const struct tfh_resource_schema *schema = fresh->group->schema;
    if (schema != old->group->schema || tfh_value_same(written, old->symbolic->written))
        return schema == old->group->schema;
    const struct tfh_type *type = schema != NULL ? schema->shape->type : NULL;
    struct tfh_stand_ins stand_ins = {&comparison->eval};
    struct tfh_object_request request = {
        fresh->group->resource, schema,
        .prior = tfh_stand_in(&stand_ins, old->symbolic->recorded, type)};
    request.configured = tfh_stand_in(&stand_ins, written, type);
    struct tfh_change change = {0};
    tfh_plan_object(comparison->arena, &request, &change);
    return !tfh_action_replaces(change.action);
}

static void pair_with_best(struct renamer *renamer, struct candidate_object *gone,
                           struct candidate_objects *options)
{
    struct candidate_object *best = NULL;
    int best_likeness = 0;
    while (options != NULL && options->len > 0 && options->items[0]->twin != NULL) {
        options->items++;
        options->len--;
    }
    for (size_t i = 0; options != NULL && i < options->len; i++) {
        struct candidate_object *fresh = options->items[i];
        if (i > 0 && renamer->n_trials++ > MOST_TRIALS)
            break;
        const struct tfh_value *as_moved = NULL;
        int likeness = fresh->twin == NULL
                           ? likeness_of(renamer->comparison->arena, gone, fresh, &as_moved)
                           : 0;
        if (likeness > best_likeness &&
            would_be_kept(renamer->comparison, gone->instance, fresh->instance, as_moved)) {
            best = fresh;
            best_likeness = likeness;
        }
    }
    if (best != NULL) {
        best->twin = gone;
        gone->twin = best;
    }
}

static bool are_named_alike(const struct tfh_address_part *a, const struct tfh_address_part *b)
{
    return a->is_module == b->is_module && tfh_str_eq(a->type, b->type) &&
           tfh_str_eq(a->name, b->name);
}

static bool are_parts_same(const struct tfh_address_part *a, const struct tfh_address_part *b)
{
    return are_named_alike(a, b) && tfh_key_compare(a->key, b->key) == 0;
}

static bool is_gone(const struct tfh_walk *walk, struct tfh_address address, bool any_key)
{
    const struct tfh_instance_group *last = NULL;
    return tfh_walk_find(walk->root, address, any_key, &last) == TFH_IS_ABSENT;
}

/* With [0] or ["KEY"] for a key that is not known. */
static struct tfh_str spell_end(struct tfh_arena *arena, struct tfh_address address,
                                enum tfh_keys keys, bool *needs_keys)
{
    struct tfh_address_part *parts = tfh_copy(arena, address.items, address.len * sizeof *parts);
    for (size_t i = 0; i + (keys == TFH_WITHOUT_LAST_KEY) < address.len; i++) {
        if (parts[i].key == NULL || !tfh_is_unknown(parts[i].key))
            continue;
        parts[i].key = parts[i].key->kind == TFH_STRING ? tfh_string(arena, TFH_STR("KEY"))
                                                        : tfh_integer(arena, 0);
        *needs_keys = true;
    }
    return tfh_address_format(arena, (struct tfh_address){parts, address.len}, keys);
}

struct tfh_missing_move tfh_move_between(const struct tfh_comparison *comparison,
                                         struct tfh_address from, struct tfh_address to)
{
    struct tfh_arena *arena = comparison->arena;
    size_t shared = 0;
    while (shared + 1 < from.len && shared + 1 < to.len &&
           are_parts_same(&from.items[shared], &to.items[shared]))
        shared++;
    /* A whole module moves if the old one is gone and the new one was not there. */
    while (from.len > shared + 1 && to.len > shared + 1 &&
           are_parts_same(tfh_address_last(from), tfh_address_last(to)) &&
           is_gone(comparison->walk, tfh_address_slice(from, 0, from.len - 1), false) &&
           is_gone(comparison->base, tfh_address_slice(to, 0, to.len - 1), false)) {
        from.len--;
        to.len--;
    }
    bool is_whole = tfh_key_compare(tfh_address_last(from)->key, tfh_address_last(to)->key) == 0 &&
                    is_gone(comparison->walk, from, true) && is_gone(comparison->base, to, true);
    size_t depth;
    const struct tfh_site *site =
        tfh_site_along(comparison->walk->root->site, tfh_address_slice(to, 0, shared), &depth);
    /* A block in an installed module is not the user's to write. */
    for (; site->unit->is_installed; site = site->parent)
        depth--;
    enum tfh_keys keys = is_whole ? TFH_WITHOUT_LAST_KEY : TFH_WITH_KEYS;
    struct tfh_missing_move move = {.folder = site->unit->module->folder};
    move.from = spell_end(arena, tfh_address_slice(from, depth, from.len), keys, &move.needs_keys);
    move.to = spell_end(arena, tfh_address_slice(to, depth, to.len), keys, &move.needs_keys);
    return move;
}

void tfh_find_renames(struct tfh_comparison *comparison, struct tfh_listing listing)
{
    struct renamer renamer = {comparison};
    TFH_EACH (listed, listing)
        if (listed->change->action == TFH_ACTION_DELETE)
            add_candidate(&renamer, *listed);
    TFH_EACH (listed, listing)
        if (listed->change->action == TFH_ACTION_CREATE && renamer.gone.len > 0)
            add_candidate(&renamer, *listed);
    TFH_EACH (gone, renamer.gone)
        pair_with_best(&renamer, *gone,
                       tfh_table_get(&renamer.fresh_by_hash, TFH_KEY((*gone)->hash)));
    TFH_EACH (gone, renamer.gone) {
        if ((*gone)->twin == NULL)
            pair_with_best(&renamer, *gone,
                           tfh_table_get(&renamer.fresh_by_type, (*gone)->instance->change.type));
        if ((*gone)->twin != NULL)
            (*gone)->listed.notes->move =
                tfh_move_between(comparison, (*gone)->address, (*gone)->twin->address);
    }
}
