/* builtin.c - plan terraform_data, the one resource type that is part of Terraform itself. */
#include "plan/object/planner.h"

bool tfh_is_builtin(const struct tfh_resource_schema *schema)
{
    return tfh_str_is(schema->name, "terraform_data");
}

static size_t index_of(const struct tfh_cursor *root, struct tfh_str name)
{
    return (size_t)(tfh_shape_member(root->shape, name) - root->shape->items);
}

const struct tfh_value *tfh_plan_builtin(struct tfh_planner *planner, const struct tfh_cursor *root)
{
    struct tfh_arena *arena = planner->arena;
    const struct tfh_value *planned = tfh_plan_body(planner, root);
    const struct tfh_value *prior = root->prior;
    size_t input = index_of(root, TFH_STR("input"));
    size_t triggers = index_of(root, TFH_STR("triggers_replace"));
    if (prior != NULL && planned->items[triggers] != prior->items[triggers]) {
        struct tfh_cursor cursor = tfh_cursor_member(root, TFH_STR("triggers_replace"));
        tfh_planner_force(planner, &cursor);
    }
    if (prior != NULL &&
        (planner->skips_ignore_changes || planned->items[input] == prior->items[input]))
        return planned;

    const struct tfh_type *type = tfh_type_of(arena, planned->items[input]);
    bool stays_null = prior == NULL && tfh_is_null(planned->items[input]);
    struct tfh_edited edited = {planned};
    tfh_edit_item(arena, &edited, index_of(root, TFH_STR("output")),
                  stays_null ? tfh_null(arena, type) : tfh_unknown(arena, type));
    if (prior == NULL)
        tfh_edit_item(arena, &edited, index_of(root, TFH_STR("id")),
                      tfh_unknown_not_null(arena, &tfh_string_type));
    return tfh_edited_value(arena, edited);
}
