/* unsure.c - values that Terraform would know while planning and we do not. */
#include "plan/object/planner.h"

/* `shape` is that of the objects at or just below this cursor, or NULL. */
static const struct tfh_value *set_aside(struct tfh_planner *planner,
                                         const struct tfh_cursor *cursor,
                                         const struct tfh_shape *shape,
                                         const struct tfh_value *config,
                                         const struct tfh_value *prior)
{
    struct tfh_arena *arena = planner->arena;
    if ((config->deep & TFH_UNSURE) == 0 || !tfh_holds_unknown(config))
        return config;
    if (tfh_is_unknown(config) || config->kind == TFH_SET) {
        tfh_planner_doubt(
            planner, cursor,
            tfh_format(arena, "It depends on %s.", tfh_unsure_cause(config->deep)).ptr);
        /* Where there was nothing, something new is a change whatever its value. */
        return prior != NULL ? tfh_marked(arena, prior, config->marks & TFH_SENSITIVE) : config;
    }
    bool is_body = shape != NULL && tfh_fits_shape(config, shape);
    struct tfh_edited edited = {config};
    for (size_t i = 0; i < config->len; i++) {
        if (is_body && (shape->items[i].flags & TFH_MEMBER_WRITE_ONLY))
            continue;
        struct tfh_cursor at = tfh_cursor_item(cursor, config, i);
        tfh_edit_item(arena, &edited, i,
                      set_aside(planner, &at, is_body ? shape->items[i].shape : shape,
                                config->items[i], tfh_counterpart(config, i, prior)));
    }
    return tfh_edited_value(arena, edited);
}

const struct tfh_value *tfh_set_aside_unsure(struct tfh_planner *planner,
                                             const struct tfh_value *config)
{
    const struct tfh_object_request *request = planner->request;
    struct tfh_cursor root = {0};
    return set_aside(planner, &root, request->schema != NULL ? request->schema->shape : NULL,
                     config, planner->is_create ? NULL : request->prior);
}

static void blur(struct tfh_arena *arena, struct tfh_edited *object, size_t index)
{
    const struct tfh_value *value = object->container->items[index];
    if (!tfh_is_unknown(value))
        tfh_edit_item(arena, object, index,
                      tfh_marked(arena, tfh_unknown(arena, tfh_type_of(arena, value)),
                                 TFH_UNSURE_RESOURCE | (value->deep & TFH_SECRET)));
}

const struct tfh_value *tfh_blur_unsure(const struct tfh_planner *planner,
                                        const struct tfh_value *planned)
{
    if (planner->unsure.len == 0 || planner->is_create)
        return planned;
    struct tfh_edited blurred = {planned};
    TFH_EACH (unsure, planner->unsure) {
        size_t index =
            unsure->path.len > 0 ? tfh_step_find(unsure->path.items, planned) : TFH_NOT_FOUND;
        if (index != TFH_NOT_FOUND)
            blur(planner->arena, &blurred, index);
    }
    return tfh_edited_value(planner->arena, blurred);
}
