/* suggestions.c - walk down each difference, and note how far Terraform could follow. */
#include "run/suggestions.h"

#include "base/limits.h"
#include "base/table.h"
#include "changes/json/plan_json.h"
#include "rules/align.h"
#include "secrets/masked.h"

#define MOST_KEYS_TRIED 64

struct suggester {
    struct tfh_arena *arena;
    const struct tfh_change *change;
    bool knows_dynamic_types; /* a plan's JSON does not tell a map from an object */
    struct tfh_path path;
    struct tfh_table seen[3];
    struct tfh_suggestions found;
};

struct changed_part {
    const struct tfh_value *before, *after;
    struct tfh_place place;
    size_t obeyed; /* the steps that Terraform can follow, once it has stopped; else 0 */
};

static void search_part(struct suggester *search, struct changed_part part);

static void add_once(struct suggester *search, struct tfh_strs *list, struct tfh_table *seen,
                     size_t n_steps)
{
    struct tfh_str text = tfh_path_format(search->arena, tfh_path_prefix(search->path, n_steps));
    if (tfh_table_add(search->arena, seen, text, search) == NULL)
        TFH_PUSH(search->arena, list, text);
}

static void add_leaf(struct suggester *search, size_t obeyed)
{
    if (search->found.is_foreign) {
        add_once(search, &search->found.rules, &search->seen[1], search->path.len);
        return;
    }
    if (obeyed == 0) {
        add_once(search, &search->found.entries, &search->seen[0], search->path.len);
        return;
    }
    if (search->change->action == TFH_ACTION_UPDATE)
        add_once(search, &search->found.rules, &search->seen[1], search->path.len);
    add_once(search, &search->found.wider, &search->seen[2], obeyed);
}

static bool is_obeyed(const struct suggester *search, struct changed_part outer,
                      struct tfh_step step, struct changed_part item)
{
    const struct tfh_member *member = tfh_place_member(&outer.place);
    const struct tfh_value *container = tfh_is_container(outer.after) ? outer.after : outer.before;
    if (search->change->schema == NULL ||
        (!search->knows_dynamic_types && member != NULL && member->shape == NULL &&
         tfh_type_has_dynamic(member->type)))
        return false;
    if (container->kind == TFH_MAP)
        return true;
    return item.before != NULL && item.after != NULL && tfh_step_suits(&step, container->kind);
}

static void search_item(struct suggester *search, struct changed_part outer, struct tfh_step step,
                        struct changed_part item)
{
    if (tfh_place_is_read_only(&item.place) ||
        tfh_is_noise(search->arena, item.place, item.before, item.after))
        return;
    item.obeyed = outer.obeyed;
    if (item.obeyed == 0 && search->path.len > 0 && !is_obeyed(search, outer, step, item))
        item.obeyed = search->path.len;
    TFH_PUSH(search->arena, &search->path, step);
    search_part(search, item);
    search->path.len--;
}

static bool is_only_one_with(const struct tfh_value *set, struct tfh_str key,
                             const struct tfh_value *value)
{
    size_t count = 0;
    TFH_EACH (element, *set)
        count += tfh_sides_same(tfh_value_get(*element, key), value);
    return count == 1;
}

/* Picks the edited element by an attribute that tells it from the others; else every element. */
static struct tfh_step step_to_edited(struct tfh_arena *arena, struct changed_part set,
                                      struct changed_part item)
{
    for (size_t i = 0; i < item.after->len && i < MOST_KEYS_TRIED && set.after->len > 1; i++) {
        const struct tfh_str *key = &item.after->keys[i];
        const struct tfh_value *value = item.after->items[i];
        bool is_telling =
            value->kind == TFH_NUMBER || (value->kind == TFH_STRING && value->len > 0);
        if (is_telling && value->deep == 0 && tfh_is_present(value) &&
            tfh_sides_same(tfh_value_get(item.before, *key), value) &&
            is_only_one_with(set.before, *key, value) && is_only_one_with(set.after, *key, value))
            return (struct tfh_step){TFH_STEP_PICK,
                                     .value = tfh_object(arena, key, &item.after->items[i], 1)};
    }
    return (struct tfh_step){TFH_STEP_EVERY};
}

/* With one element removed and one added, it is fair to guess that it was edited. */
static void search_set(struct suggester *search, struct changed_part part)
{
    struct changed_part item = {.place = tfh_elements_place(search->arena, part.place)};
    size_t n_lone = 0;
    struct tfh_rows rows = tfh_align_sets(search->arena, item.place, part.before, part.after);
    TFH_EACH (row, rows) {
        n_lone += row->before == NULL || row->after == NULL;
        item.before = row->after == NULL ? row->before : item.before;
        item.after = row->before == NULL ? row->after : item.after;
    }
    if (n_lone == 2 && tfh_has_keys(item.before) && tfh_has_keys(item.after))
        search_item(search, part, step_to_edited(search->arena, part, item), item);
    else
        add_leaf(search, part.obeyed);
}

static void search_part(struct suggester *search, struct changed_part part)
{
    struct tfh_arena *arena = search->arena;
    struct changed_part opened = {tfh_masked_json(arena, part.before),
                                  tfh_masked_json(arena, part.after),
                                  .obeyed = part.obeyed > 0 ? part.obeyed : search->path.len};
    if (opened.before != NULL && opened.after != NULL && search->path.len < TFH_MAX_NESTING &&
        !tfh_is_noise(arena, opened.place, opened.before, opened.after))
        part = opened;
    else if (opened.before != NULL || opened.after != NULL)
        part.after = NULL;
    if (part.before == NULL || part.after == NULL) {
        add_leaf(search, part.obeyed);
        return;
    }

    const struct tfh_value *either = tfh_is_null(part.after) ? part.before : part.after;
    bool is_lone_map = tfh_has_keys(either) && either->kind == TFH_MAP &&
                       (tfh_is_null(part.before) || tfh_is_null(part.after));
    bool is_keyed = is_lone_map || (tfh_has_keys(part.before) && tfh_has_keys(part.after));
    bool is_sequence = tfh_has_elements(part.before) && tfh_has_elements(part.after);
    if (is_sequence && part.after->kind == TFH_SET) {
        search_set(search, part);
    } else if (is_keyed || (is_sequence && part.before->len == part.after->len)) {
        struct tfh_place elements = tfh_elements_place(arena, part.place);
        for (struct tfh_zip zip = {part.before, part.after}; tfh_zip_next(&zip);) {
            struct tfh_step step = tfh_zip_step(&zip);
            search_item(
                search, part, step,
                (struct changed_part){zip.before, zip.after,
                                      is_keyed ? tfh_place_within(&part.place, step) : elements});
        }
    } else {
        add_leaf(search, part.obeyed);
    }
}

static bool has_key(const struct tfh_change *change, struct tfh_str map, struct tfh_str key)
{
    const struct tfh_value *sides[] = {change->before, change->after, change->configured};
    for (size_t i = 0; i < TFH_COUNT(sides); i++) {
        const struct tfh_value *entries = sides[i] != NULL ? tfh_value_get(sides[i], map) : NULL;
        if (entries != NULL && tfh_value_get(entries, key) != NULL)
            return true;
    }
    return false;
}

/* `all`, less the keys of the map that it mirrors: ignoring them in that one settles both. */
static const struct tfh_value *own_entries(struct tfh_arena *arena, const struct tfh_change *change,
                                           struct tfh_str mirrored, const struct tfh_value *all)
{
    if (!tfh_has_keys(all))
        return all;
    struct tfh_strs keys = {0};
    struct tfh_values items = {0};
    for (size_t i = 0; i < all->len; i++) {
        if (!has_key(change, mirrored, all->keys[i])) {
            TFH_PUSH(arena, &keys, all->keys[i]);
            TFH_PUSH(arena, &items, all->items[i]);
        }
    }
    return tfh_value_refill(arena, all, keys.items, items.items, items.len);
}

/* Whether a call on the way to it takes its module from a registry or a repository. */
static bool is_foreign(struct tfh_arena *arena, const struct tfh_project *project,
                       const struct tfh_change *change)
{
    struct tfh_str keyed = change->module_address;
    struct tfh_str address =
        tfh_address_without_keys(tfh_alloc(arena, keyed.len), keyed).without_any;
    if (change->stored != NULL)
        return tfh_stored_is_foreign(change->stored, address);
    const struct tfh_unit *unit = project != NULL ? project->roots.items[0] : NULL;
    while (unit != NULL && address.len > 0) {
        struct tfh_str word = tfh_str_cut(&address, '.');
        const struct tfh_module_call *call =
            (const void *)tfh_module_find(unit->module, word, tfh_str_cut(&address, '.'));
        if (call != NULL && !unit->sources[call->index].is_local)
            return true;
        unit = call != NULL ? unit->callees[call->index] : NULL;
    }
    return false;
}

/* Lists the causes of a difference in `argument`.  Returns whether an entry would be no cure. */
static bool take_causes(struct suggester *search, const struct tfh_known_cause *causes,
                        struct tfh_str argument)
{
    bool has_other_cure = false;
    for (; causes != NULL; causes = causes->next) {
        if (!tfh_str_eq(causes->argument, argument))
            continue;
        TFH_PUSH(search->arena, &search->found.causes, causes);
        has_other_cure |= !causes->is_cured_by_entry;
    }
    return has_other_cure;
}

struct tfh_suggestions tfh_suggestions_for(struct tfh_arena *arena,
                                           const struct tfh_project *project,
                                           const struct tfh_known_cause *causes,
                                           const struct tfh_change *change,
                                           const struct tfh_change *masked)
{
    struct tfh_place place = tfh_change_place(change);
    struct suggester search = {arena, masked, !place.is_outline};
    search.found.is_foreign = is_foreign(arena, project, change);
    struct changed_part whole = {masked->before, masked->after, place};
    bool replaces = tfh_action_replaces(masked->action);
    if ((masked->action == TFH_ACTION_CREATE || masked->action == TFH_ACTION_UPDATE || replaces) &&
        take_causes(&search, causes, TFH_STR("")))
        return search.found;
    if (!tfh_has_keys(whole.before) || !tfh_has_keys(whole.after) ||
        (masked->action != TFH_ACTION_UPDATE && !replaces))
        return search.found;
    for (struct tfh_zip zip = {whole.before, whole.after}; tfh_zip_next(&zip);) {
        struct tfh_step step = tfh_zip_step(&zip);
        struct changed_part item = {zip.before, zip.after, tfh_place_within(&place, step)};
        struct tfh_str mirrored =
            tfh_shape_mirrored(change->schema != NULL ? change->schema->shape : NULL, step.text);
        if (mirrored.len > 0) {
            item.before = own_entries(arena, masked, mirrored, item.before);
            item.after = own_entries(arena, masked, mirrored, item.after);
        }
        if ((!replaces || tfh_change_is_forced_by(masked, step.text)) &&
            !(causes != NULL && !tfh_is_noise(arena, item.place, item.before, item.after) &&
              take_causes(&search, causes, step.text)))
            search_item(&search, whole, step, item);
    }
    return search.found;
}
