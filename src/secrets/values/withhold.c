/* withhold.c - mask all values where nothing says which are secret, and keep the paths that change.
 */
#include "secrets/signs.h"
#include "secrets/values/walk.h"

const struct tfh_value *tfh_withhold(struct tfh_arena *arena, const struct tfh_value *masked)
{
    if (masked == NULL || (!tfh_is_present(masked) && tfh_mask_reason(masked) != TFH_MASK_IN_PART))
        return masked;
    if (!tfh_is_container(masked))
        return tfh_masked_new(arena, masked, TFH_MASK_NOT_SHOWN);
    struct tfh_edited edited = {masked};
    for (size_t i = 0; i < masked->len; i++)
        tfh_edit_item(arena, &edited, i, tfh_withhold(arena, masked->items[i]));
    return tfh_edited_value(arena, edited);
}

bool tfh_is_withheld(const struct tfh_mask *mask, const struct tfh_change *change,
                     struct tfh_str name)
{
    if (!tfh_change_is_vetted(change) && !mask->shows_sensitive && !tfh_str_is(name, "id"))
        return true;
    if (change->unseen == NULL || mask->shows_suppressed)
        return false;
    if (change->schema == NULL || tfh_table_get(change->unseen, TFH_STR("*")) != NULL ||
        tfh_table_get(change->unseen, name) != NULL)
        return true;
    /* The names are those of arguments at any depth of blocks, and the provider may repeat one. */
    const struct tfh_shape *shape = change->schema->shape;
    const struct tfh_member *member = tfh_shape_member(shape, name);
    return member == NULL || member->shape != NULL ||
           (member->flags & TFH_MEMBER_COMPUTED && member->type->kind == TFH_DYNAMIC) ||
           tfh_table_get(change->unseen, tfh_shape_mirrored(shape, name)) != NULL;
}

/* Keys may be secret too, so they are shown only as far as they say what changes. */
static const struct tfh_value *withhold_side(struct tfh_arena *arena, const struct tfh_value *value,
                                             bool keeps_keys)
{
    return keeps_keys || !tfh_is_container(value) || value->len == 0
               ? tfh_withhold(arena, value)
               : tfh_masked_new(arena, value, TFH_MASK_NOT_SHOWN);
}

/* With no schema, nothing vouches for an id such as a URL with a password. */
static bool holds_password(struct tfh_arena *arena, const struct tfh_value *value)
{
    return tfh_credentials_in(arena, tfh_primitive_text(arena, value)).len > 0;
}

void tfh_withhold_attributes(struct tfh_arena *arena, const struct tfh_mask *mask,
                             const struct tfh_change *change, struct tfh_change *masked)
{
    if (tfh_change_is_vetted(change) && change->unseen == NULL)
        return;
    struct tfh_edited before = {masked->before}, after = {masked->after};
    for (struct tfh_zip zip = {masked->before, masked->after}; tfh_zip_next(&zip);) {
        if (!tfh_is_withheld(mask, change, tfh_zip_key(&zip)) &&
            (tfh_change_is_vetted(change) || mask->shows_sensitive ||
             !(holds_password(arena, zip.before) || holds_password(arena, zip.after))))
            continue;
        bool keeps_keys = tfh_is_container(zip.before) && tfh_is_container(zip.after) &&
                          !tfh_sides_same(zip.before, zip.after);
        if (zip.before != NULL)
            tfh_edit_item(arena, &before, zip.next_left - 1,
                          withhold_side(arena, zip.before, keeps_keys));
        if (zip.after != NULL)
            tfh_edit_item(arena, &after, zip.next_right - 1,
                          withhold_side(arena, zip.after, keeps_keys));
    }
    masked->before = tfh_edited_value(arena, before);
    masked->after = tfh_edited_value(arena, after);
}
