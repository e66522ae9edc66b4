/* ignored.c - follow ignore_changes entries into an object. */
#include "changes/ignored.h"

#include "changes/difference.h"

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
    return paths;
}

/* Where the object in state differs from `configured`, below an entry.  Under `all`, what the
 * configuration does not mention is the provider's, and no secret. */
static struct tfh_differences find_unconfigured(struct tfh_arena *arena,
                                                const struct tfh_change *change,
                                                const struct tfh_value *configured)
{
    const struct tfh_value *object = change->is_drift ? change->after : change->before;
    struct tfh_differences kept = {0};
    struct tfh_paths paths = tfh_ignored_paths(arena, change);
    TFH_EACH (path, paths) {
        struct tfh_differences found = {0};
        tfh_differences_find(arena, *path, tfh_value_at(arena, object, *path),
                             tfh_value_at(arena, configured, *path), &found);
        TFH_EACH (difference, found)
            if (difference->before != NULL &&
                (path->len > 0 || difference->path.len > 1 || difference->after != NULL))
                TFH_PUSH(arena, &kept, *difference);
    }
    return kept;
}

struct tfh_paths tfh_reset_paths(struct tfh_arena *arena, const struct tfh_change *change,
                                 const struct tfh_value *configured)
{
    struct tfh_paths paths = {0};
    if (!tfh_action_replaces(change->action) || configured == NULL)
        return paths;
    struct tfh_differences found = find_unconfigured(arena, change, configured);
    TFH_EACH (difference, found)
        if (!tfh_is_null(difference->before))
            TFH_PUSH(arena, &paths, difference->path);
    return paths;
}

struct tfh_values tfh_kept_values(struct tfh_arena *arena, const struct tfh_change *change)
{
    struct tfh_values kept = {0};
    TFH_EACH (entry, change->suppressed)
        if (entry->by != TFH_BY_WRITE_ONLY && entry->before != NULL)
            TFH_PUSH(arena, &kept, entry->before);
    if (change->stored == NULL || !tfh_action_keeps(change->action))
        return kept;
    struct tfh_differences found = find_unconfigured(arena, change, change->configured);
    TFH_EACH (difference, found)
        TFH_PUSH(arena, &kept, difference->before);
    return kept;
}
