/* difference.c - the places at which two values differ. */
#include "changes/difference.h"

bool tfh_sides_same(const struct tfh_value *a, const struct tfh_value *b)
{
    return a == b || (a != NULL && b != NULL && tfh_value_same(a, b));
}

bool tfh_null_against_empty(const struct tfh_value *a, const struct tfh_value *b)
{
    const struct tfh_value *none = tfh_is_absent(a) ? a : b, *some = tfh_is_absent(a) ? b : a;
    if (!tfh_is_absent(none))
        return false;
    if (tfh_is_absent(some))
        return true;
    if (tfh_is_unknown(some) || some->kind == TFH_BOOL || some->kind == TFH_NUMBER)
        return false;
    if (some->kind == TFH_STRING)
        return some->len == 0 && none != NULL;
    for (size_t i = 0; i < some->len; i++)
        if (some->kind != TFH_OBJECT || !tfh_is_null(some->items[i]))
            return false;
    return true;
}

static bool differs_inside(const struct tfh_value *a, const struct tfh_value *b)
{
    if (a == NULL || b == NULL || tfh_side_is_secret(a) || tfh_side_is_secret(b) ||
        tfh_null_against_empty(a, b))
        return false;
    if (tfh_has_elements(a) && tfh_has_elements(b))
        return a->kind != TFH_SET && b->kind != TFH_SET;
    return (tfh_has_keys(a) || tfh_is_null(a)) && (tfh_has_keys(b) || tfh_is_null(b));
}

static void find_below(struct tfh_arena *arena, struct tfh_path *path,
                       const struct tfh_value *before, const struct tfh_value *after,
                       struct tfh_differences *found)
{
    if (tfh_sides_same(before, after))
        return;
    if (!differs_inside(before, after)) {
        struct tfh_difference leaf = {tfh_path_copy(arena, *path), before, after};
        TFH_PUSH(arena, found, leaf);
        return;
    }
    for (struct tfh_zip zip = {before, after}; tfh_zip_next(&zip);) {
        if (zip.before == zip.after)
            continue;
        TFH_PUSH(arena, path, tfh_zip_step(&zip));
        find_below(arena, path, zip.before, zip.after, found);
        path->len--;
    }
}

void tfh_differences_find(struct tfh_arena *arena, struct tfh_path base,
                          const struct tfh_value *before, const struct tfh_value *after,
                          struct tfh_differences *found)
{
    struct tfh_path path = {0};
    TFH_EACH (step, base)
        TFH_PUSH(arena, &path, *step);
    find_below(arena, &path, before, after, found);
}
