/* plan_json_ignored.c - work out what ignore_changes hides, which a plan's JSON does not say.
 *
 * Terraform never prints such a value, and people rely on that: they configure a placeholder and
 * set the real secret outside.  A wrong guess only hides a value that does not change.
 */
#include "plan/difference.h"
#include "plan/plan_json.h"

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
static void find_kept_drift(struct tfh_arena *arena, struct tfh_change *drift)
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
            TFH_PUSH(arena, &drift->ignored, path);
    }
}

void tfh_change_infer_ignored(struct tfh_arena *arena, struct tfh_change *change)
{
    struct search search = {arena, .found = &change->ignored};
    if (change->stored == NULL || !tfh_has_keys(change->configured) || !tfh_has_keys(change->after))
        return;
    if (!change->is_drift)
        find_overruled(&search, change->configured, change->after);
    else if (change->stored->planned != NULL)
        find_kept_drift(arena, change);
}
