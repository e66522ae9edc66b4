/* parts.h - walk, reach and exchange the parts of a value, on one side of a change or on both.
 *
 * Paths here are concrete: a name for an object's attribute, a key for a map's (or an attribute
 * that is no identifier), an index for a list's.  A NULL value is a side that has nothing there.
 */
#ifndef TFH_PARTS_H
#define TFH_PARTS_H

#include "path/place.h"

/* Whether `value` is there, known, and a map or object; or a list, set or tuple. */
static inline bool tfh_has_keys(const struct tfh_value *value)
{
    return value != NULL && tfh_is_present(value) && tfh_kind_is_keyed(value->kind);
}

static inline bool tfh_has_elements(const struct tfh_value *value)
{
    return value != NULL && tfh_is_present(value) && tfh_kind_is_sequence(value->kind);
}

static inline bool tfh_is_container(const struct tfh_value *value)
{
    return tfh_has_keys(value) || tfh_has_elements(value);
}

static inline bool tfh_is_absent(const struct tfh_value *value)
{
    return value == NULL || tfh_is_null(value);
}

/* Its own TFH_SECRET marks. */
static inline unsigned tfh_side_secrecy(const struct tfh_value *value)
{
    return value != NULL ? value->marks & TFH_SECRET : 0;
}

static inline bool tfh_side_is_secret(const struct tfh_value *value)
{
    return tfh_side_secrecy(value) != 0;
}

/* The step from `container` to its item number `index`; [*] for a set, whose items have no place.
 */
struct tfh_step tfh_step_to(const struct tfh_value *container, size_t index);
/* The item that `step` picks, where a name and a key mean the same; else NULL. */
const struct tfh_value *tfh_value_step(const struct tfh_value *container,
                                       const struct tfh_step *step);
/* The part at `path`, with the marks that it inherits; else NULL. */
const struct tfh_value *tfh_value_at(struct tfh_arena *arena, const struct tfh_value *value,
                                     struct tfh_path path);

/* A container like `like`, holding just these.  Unlike tfh_container it leaves a set as given: in
 * this order, and with marks on the elements that have them.  `keys` is NULL for a sequence. */
const struct tfh_value *tfh_value_refill(struct tfh_arena *arena, const struct tfh_value *like,
                                         const struct tfh_str *keys,
                                         const struct tfh_value *const *items, size_t len);

/* A container whose items are being exchanged, and that is copied only if one really is.  Start
 * with `{container}`. */
struct tfh_edited {
    const struct tfh_value *container;
    const struct tfh_value **items;
};

static inline void tfh_edit_item(struct tfh_arena *arena, struct tfh_edited *edited, size_t index,
                                 const struct tfh_value *item)
{
    const struct tfh_value *container = edited->container;
    if (edited->items == NULL && item != container->items[index])
        edited->items = tfh_copy(arena, container->items, container->len * sizeof(void *));
    if (edited->items != NULL)
        edited->items[index] = item;
}

const struct tfh_value *tfh_edited_value(struct tfh_arena *arena, struct tfh_edited edited);

/* `value`, also secret wherever `other` is: an old password is as secret as the new one. */
const struct tfh_value *tfh_value_marked_like(struct tfh_arena *arena,
                                              const struct tfh_value *value,
                                              const struct tfh_value *other);

/* The array or object that a string holds as JSON text; else NULL. */
const struct tfh_value *tfh_value_open_text(struct tfh_arena *arena, const struct tfh_value *value);

/* Two containers side by side: by key if either has keys, else by position.  Start with
 * `{before, after}`; a side that is NULL, null or unknown has no items. */
struct tfh_zip {
    const struct tfh_value *left, *right;
    size_t next_left, next_right;
    const struct tfh_value *before, *after; /* the items in hand; one may be NULL */
};

static inline bool tfh_zip_next(struct tfh_zip *zip)
{
    bool takes_left =
        zip->left != NULL && zip->left->kind >= TFH_LIST && zip->next_left < zip->left->len;
    bool takes_right =
        zip->right != NULL && zip->right->kind >= TFH_LIST && zip->next_right < zip->right->len;
    if (takes_left && takes_right && tfh_has_keys(zip->left) && tfh_has_keys(zip->right) &&
        zip->left->keys != zip->right->keys) {
        struct tfh_str left = zip->left->keys[zip->next_left];
        struct tfh_str right = zip->right->keys[zip->next_right];
        int order = tfh_str_eq(left, right) ? 0 : tfh_str_cmp(left, right);
        takes_left = order <= 0;
        takes_right = order >= 0;
    }
    zip->before = takes_left ? zip->left->items[zip->next_left++] : NULL;
    zip->after = takes_right ? zip->right->items[zip->next_right++] : NULL;
    return takes_left || takes_right;
}

/* The key of the items in hand, and the step to them. */
struct tfh_str tfh_zip_key(const struct tfh_zip *zip);
struct tfh_step tfh_zip_step(const struct tfh_zip *zip);

#endif
