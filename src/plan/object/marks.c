/* marks.c - carry sensitivity from the configuration to the planned object, and compare it. */
#include "plan/object/planner.h"

const struct tfh_value *tfh_copy_marks(struct tfh_arena *arena, const struct tfh_value *planned,
                                       const struct tfh_value *config)
{
    if (config == NULL || planned == config ||
        ((config->deep | planned->deep) & TFH_SENSITIVE) == 0)
        return planned;
    if (config->marks & TFH_SENSITIVE)
        return tfh_marked(arena, planned, TFH_SENSITIVE);
    /* A part that is not configured keeps the state's marks, whatever our schema says. */
    if (tfh_is_null(config))
        return planned;
    if (!tfh_is_present(planned) || planned->kind == TFH_SET ||
        tfh_kind_is_primitive(planned->kind))
        return tfh_marked(arena, tfh_unmarked(arena, planned, TFH_SENSITIVE),
                          config->deep & TFH_SENSITIVE);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, planned->len);
    for (size_t i = 0; i < planned->len; i++)
        items[i] = tfh_copy_marks(arena, planned->items[i], tfh_counterpart(planned, i, config));
    return tfh_unmarked(arena, tfh_with_items(arena, planned, items), TFH_SENSITIVE);
}

bool tfh_marks_agree(const struct tfh_value *a, const struct tfh_value *b)
{
    if (((a->deep | b->deep) & TFH_SENSITIVE) == 0 || !tfh_is_present(a) || !tfh_is_present(b))
        return true;
    if ((a->marks | b->marks) & TFH_SENSITIVE)
        return (a->marks & b->marks & TFH_SENSITIVE) != 0;
    for (size_t i = 0; !tfh_kind_is_primitive(a->kind) && i < a->len; i++) {
        const struct tfh_value *twin = tfh_counterpart(a, i, b);
        if (twin != NULL && !tfh_marks_agree(a->items[i], twin))
            return false;
    }
    return true;
}
