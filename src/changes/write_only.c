/* write_only.c - follow a schema to its write-only arguments. */
#include "changes/write_only.h"

static struct tfh_path extended(struct tfh_arena *arena, struct tfh_path path, struct tfh_step step)
{
    path = tfh_path_prefix(path, path.len);
    TFH_PUSH(arena, &path, step);
    return path;
}

static struct tfh_path version_path(struct tfh_arena *arena, const struct tfh_shape *shape,
                                    struct tfh_path base, struct tfh_str name)
{
    static const char *const endings[] = {"_version", "_revision"};
    for (size_t i = 0; i < TFH_COUNT(endings); i++) {
        struct tfh_str twin = tfh_format(arena, "%.*s%s", TFH_ARG(name), endings[i]);
        if (tfh_shape_member(shape, twin) != NULL)
            return extended(arena, base, (struct tfh_step){TFH_STEP_NAME, .text = twin});
    }
    return (struct tfh_path){0};
}

static void find(struct tfh_arena *arena, struct tfh_write_onlys *found,
                 const struct tfh_shape *shape, struct tfh_path base,
                 const struct tfh_value *object)
{
    if (!(shape->deep_flags & TFH_MEMBER_WRITE_ONLY) || !tfh_has_keys(object))
        return;
    TFH_EACH (member, *shape) {
        const struct tfh_value *value = tfh_value_get(object, member->name);
        bool is_write_only = member->flags & TFH_MEMBER_WRITE_ONLY;
        if (value == NULL || (!is_write_only && member->shape == NULL))
            continue;
        struct tfh_path path =
            extended(arena, base, (struct tfh_step){TFH_STEP_NAME, .text = member->name});
        if (is_write_only)
            TFH_PUSH(arena, found,
                     (struct tfh_write_only){path, version_path(arena, shape, base, member->name),
                                             value});
        else if (member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP)
            find(arena, found, member->shape, path, value);
        else
            for (size_t i = 0; i < value->len; i++)
                find(arena, found, member->shape, extended(arena, path, tfh_step_to(value, i)),
                     value->items[i]);
    }
}

struct tfh_write_onlys tfh_write_only_arguments(struct tfh_arena *arena,
                                                const struct tfh_resource_schema *schema,
                                                const struct tfh_value *configured)
{
    struct tfh_write_onlys found = {0};
    if (schema != NULL)
        find(arena, &found, schema->shape, (struct tfh_path){0}, configured);
    return found;
}
