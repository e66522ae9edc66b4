/* ignored.c - follow ignore_changes entries into an object, or infer them from its values. */
#include "changes/ignored.h"

#include "changes/difference.h"
#include "changes/json/plan_json.h"

struct search {
    struct tfh_arena *arena;
    struct tfh_path path;
    struct tfh_paths *found;
};

static bool is_same_json(struct tfh_arena *arena, const struct tfh_value *a,
                         const struct tfh_value *b)
{
    const struct tfh_value *opened = tfh_value_open_text(arena, a);
    return opened != NULL && tfh_sides_same(opened, tfh_value_open_text(arena, b));
}

/* Text that the plan keeps, where the configuration has other text or lacks the key. */
static void find_overruled(struct search *search, const struct tfh_value *configured,
                           const struct tfh_value *planned)
{
    if (planned->kind == TFH_STRING && tfh_is_present(planned)) {
        if (configured == NULL || (tfh_is_present(configured) && configured->kind == TFH_STRING &&
                                   !tfh_value_same(configured, planned) &&
                                   !is_same_json(search->arena, configured, planned)))
            TFH_PUSH(search->arena, search->found, tfh_path_copy(search->arena, search->path));
        return;
    }
    if (tfh_has_keys(planned) != tfh_has_keys(configured) || !tfh_is_container(configured) ||
        planned->kind == TFH_SET)
        return;
    for (struct tfh_zip zip = {configured, planned}; tfh_zip_next(&zip);) {
        if (zip.after == NULL || (zip.before == NULL && planned->kind != TFH_MAP))
            continue;
        TFH_PUSH(search->arena, &search->path, tfh_zip_step(&zip));
        find_overruled(search, zip.before, zip.after);
        search->path.len--;
    }
}

/* An argument that was changed outside, and that the plan does not change back. */
static void find_kept_drift(struct tfh_arena *arena, const struct tfh_change *drift,
                            struct tfh_paths *found)
{
    struct tfh_change planned = *drift->stored->planned;
    tfh_change_decode(arena, &planned);
    struct tfh_differences differences = {0};
    tfh_differences_find(arena, (struct tfh_path){0}, drift->before, drift->after, &differences);
    TFH_EACH (difference, differences) {
        struct tfh_path path = difference->path;
        if (path.len > 0 && !tfh_is_absent(tfh_value_step(drift->configured, &path.items[0])) &&
            tfh_sides_same(difference->after, tfh_value_at(arena, planned.before, path)) &&
            tfh_sides_same(difference->after, tfh_value_at(arena, planned.after, path)))
            TFH_PUSH(arena, found, path);
    }
}

static void add_inferred(struct tfh_arena *arena, const struct tfh_change *change,
                         struct tfh_paths *found)
{
    if (change->stored == NULL || !tfh_action_keeps(change->action) ||
        !tfh_has_keys(change->configured) || !tfh_has_keys(change->after))
        return;
    if (!change->is_drift)
        find_overruled(&(struct search){arena, .found = found}, change->configured, change->after);
    else if (change->stored->planned != NULL)
        find_kept_drift(arena, change, found);
}

static void add_entries(struct tfh_arena *arena, const struct tfh_change *change,
                        struct tfh_paths *found)
{
    const struct tfh_value *object =
        change->is_drift && tfh_has_keys(change->after) ? change->after : change->before;
    TFH_EACH (entry, *change->ignore_changes) {
        struct tfh_path kept = entry->path;
        if (entry->is_valid && object != NULL &&
            tfh_entry_walk(&kept, object, object, change->stored != NULL))
            TFH_PUSH(arena, found, kept);
    }
}

struct tfh_paths tfh_ignored_paths(struct tfh_arena *arena, const struct tfh_change *change)
{
    struct tfh_paths paths = {0};
    if (change->ignore_changes != NULL)
        add_entries(arena, change, &paths);
    add_inferred(arena, change, &paths);
    return paths;
}

/* Under `all`, what the configuration does not mention is the provider's, and no secret. */
static void add_unconfigured(struct tfh_arena *arena, const struct tfh_change *change,
                             struct tfh_path path, struct tfh_values *kept)
{
    const struct tfh_value *object = change->is_drift ? change->after : change->before;
    struct tfh_differences found = {0};
    tfh_differences_find(arena, path, tfh_value_at(arena, object, path),
                         tfh_value_at(arena, change->configured, path), &found);
    TFH_EACH (difference, found)
        if (difference->before != NULL &&
            (path.len > 0 || difference->path.len > 1 || difference->after != NULL))
            TFH_PUSH(arena, kept, difference->before);
}

struct tfh_values tfh_kept_values(struct tfh_arena *arena, const struct tfh_change *change)
{
    struct tfh_values kept = {0};
    TFH_EACH (entry, change->suppressed)
        if (entry->by != TFH_BY_WRITE_ONLY && entry->before != NULL)
            TFH_PUSH(arena, &kept, entry->before);
    if (change->stored == NULL || !tfh_action_keeps(change->action))
        return kept;
    struct tfh_paths paths = tfh_ignored_paths(arena, change);
    TFH_EACH (path, paths)
        add_unconfigured(arena, change, *path, &kept);
    return kept;
}
