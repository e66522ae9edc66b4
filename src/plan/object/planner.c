/* planner.c - places in an object, and the doubts and replacements noted at them. */
#include "plan/object/planner.h"

struct tfh_cursor tfh_cursor_item(const struct tfh_cursor *outer, const struct tfh_value *container,
                                  size_t index)
{
    struct tfh_cursor cursor = {outer, .is_in_set = outer->is_in_set || container->kind == TFH_SET};
    if (tfh_kind_is_keyed(container->kind)) {
        cursor.step.kind = container->kind == TFH_MAP ? TFH_STEP_KEY : TFH_STEP_NAME;
        cursor.step.text = container->keys[index];
    } else {
        cursor.step.kind = TFH_STEP_INDEX;
        cursor.step.index = index;
    }
    return cursor;
}

struct tfh_path tfh_cursor_path(struct tfh_arena *arena, const struct tfh_cursor *cursor)
{
    while (cursor->is_in_set)
        cursor = cursor->outer;
    size_t len = 0;
    for (const struct tfh_cursor *at = cursor; at->outer != NULL; at = at->outer)
        len++;
    struct tfh_path path = {TFH_ARRAY(arena, struct tfh_step, len), len, len};
    for (; cursor->outer != NULL; cursor = cursor->outer)
        path.items[--len] = cursor->step;
    return path;
}

const struct tfh_value *tfh_counterpart(const struct tfh_value *container, size_t index,
                                        const struct tfh_value *other)
{
    if (other == NULL || !tfh_is_present(other))
        return NULL;
    if (!tfh_kind_is_keyed(container->kind))
        return tfh_kind_is_sequence(other->kind) && index < other->len ? other->items[index] : NULL;
    if (tfh_kind_is_keyed(other->kind) && other->keys == container->keys && index < other->len)
        return other->items[index];
    return tfh_value_get(other, container->keys[index]);
}

/* The elements of a set share its path, and are visited one after another. */
static bool repeats(struct tfh_arena *arena, struct tfh_path last, struct tfh_path path)
{
    return last.len == path.len &&
           tfh_str_eq(tfh_path_format(arena, last), tfh_path_format(arena, path));
}

void tfh_planner_doubt(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                       const char *why)
{
    struct tfh_unsures *unsure = &planner->unsure;
    struct tfh_path path = tfh_cursor_path(planner->arena, cursor);
    if (unsure->len == 0 || !repeats(planner->arena, unsure->items[unsure->len - 1].path, path))
        TFH_PUSH(planner->arena, unsure, (struct tfh_unsure){path, tfh_str_of(why)});
}

void tfh_planner_force(struct tfh_planner *planner, const struct tfh_cursor *cursor)
{
    struct tfh_paths *paths = &planner->replace_paths;
    struct tfh_path path = tfh_cursor_path(planner->arena, cursor);
    if (paths->len == 0 || !repeats(planner->arena, paths->items[paths->len - 1], path))
        TFH_PUSH(planner->arena, paths, path);
}
