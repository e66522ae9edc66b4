/* replace.c - find the differences between a prior and a planned object that force replacement. */
#include "base/table.h"
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

/* Beyond this many changed elements in one set, they are paired in order. */
#define MOST_COMPARED 32

static void compare_bodies(struct tfh_planner *planner, struct tfh_cursor cursor,
                           const struct tfh_shape *shape, const struct tfh_value *before,
                           const struct tfh_value *after);

/* Whether anything in `value` would force replacement by coming or going. */
static bool holds_forcing(const struct tfh_shape *shape, const struct tfh_value *value)
{
    for (size_t i = 0; i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        const struct tfh_value *item = tfh_fits_shape(value, shape) ? value->items[i] : value;
        if (!tfh_is_zero(item) && !tfh_is_unknown(item) && tfh_always(member->facts->replaces))
            return true;
    }
    return false;
}

static bool any_forcing(const struct tfh_shape *shape, struct tfh_values elements)
{
    TFH_EACH (element, elements)
        if (holds_forcing(shape, *element))
            return true;
    return false;
}

static void force(struct tfh_planner *planner, const struct tfh_cursor *cursor)
{
    if (planner->of_type->doubts.replace)
        planner->may_replace = true;
    else
        tfh_planner_force(planner, cursor);
}

static size_t likeness(const struct tfh_value *a, const struct tfh_value *b)
{
    size_t shared = 0;
    for (size_t i = 0; a->kind == TFH_OBJECT && b->kind == TFH_OBJECT && i < a->len && i < b->len;
         i++)
        shared += tfh_same_but_for_zero(a->items[i], b->items[i]);
    return shared;
}

/* Planning left the elements that stay as the very same pointers. */
static struct tfh_values only_in(struct tfh_arena *arena, const struct tfh_value *set,
                                 const struct tfh_value *other)
{
    struct tfh_table others = {0};
    for (size_t i = 0; i < other->len; i++)
        tfh_table_add(arena, &others,
                      (struct tfh_str){(const char *)&other->items[i], sizeof(void *)}, other);
    struct tfh_values values = {0};
    for (size_t i = 0; i < set->len; i++)
        if (!tfh_table_get(&others, (struct tfh_str){(const char *)&set->items[i], sizeof(void *)}))
            TFH_PUSH(arena, &values, set->items[i]);
    return values;
}

static void compare_sets(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                         const struct tfh_shape *shape, const struct tfh_value *before,
                         const struct tfh_value *after)
{
    struct tfh_values gone = only_in(planner->arena, before, after);
    struct tfh_values come = only_in(planner->arena, after, before);
    struct tfh_cursor within = {cursor, .is_in_set = true};
    /* The older SDK treats a changed element as one removed and one added. */
    if (planner->is_legacy && (any_forcing(shape, gone) || any_forcing(shape, come)))
        force(planner, cursor);
    TFH_EACH (element, come) {
        size_t best = 0;
        for (size_t i = 1; gone.len <= MOST_COMPARED && i < gone.len; i++)
            if (likeness(gone.items[i], *element) > likeness(gone.items[best], *element))
                best = i;
        compare_bodies(planner, within, shape, gone.len > 0 ? gone.items[best] : NULL, *element);
        if (gone.len > 0)
            gone.items[best] = gone.items[--gone.len];
    }
    TFH_EACH (element, gone)
        compare_bodies(planner, within, shape, *element, NULL);
}

static void compare_elements(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                             const struct tfh_member *member, const struct tfh_value *before,
                             const struct tfh_value *after)
{
    if (member->type->kind == TFH_OBJECT || tfh_is_unknown(after)) {
        compare_bodies(planner, *cursor, member->shape, before, after);
    } else if (member->nesting == TFH_NESTING_SET) {
        compare_sets(planner, cursor, member->shape, before, after);
    } else {
        for (size_t i = 0; i < after->len; i++)
            compare_bodies(planner, tfh_cursor_item(cursor, after, i), member->shape,
                           tfh_counterpart(after, i, before), after->items[i]);
        for (size_t i = 0; i < before->len; i++)
            if (tfh_counterpart(before, i, after) == NULL)
                compare_bodies(planner, tfh_cursor_item(cursor, before, i), member->shape,
                               before->items[i], NULL);
    }
}

/* In the older SDK, a block's own facts apply when an element is added or removed. */
static bool is_resized(const struct tfh_value *before, const struct tfh_value *after)
{
    return tfh_is_unknown(after) || before->len != after->len;
}

static const struct tfh_value *item_of(const struct tfh_value *object,
                                       const struct tfh_shape *shape, size_t index)
{
    if (object != NULL && tfh_is_unknown(object))
        return object;
    return object != NULL && tfh_fits_shape(object, shape) ? object->items[index]
                                                           : shape->items[index].absent;
}

/* To the older SDK, false and 0 are values in a new element. */
static bool is_no_edit(const struct tfh_planner *planner, const struct tfh_value *from,
                       const struct tfh_value *to, bool is_new_element)
{
    if (!planner->is_legacy || (is_new_element && (to->kind == TFH_BOOL || to->kind == TFH_NUMBER)))
        return tfh_is_null(from) && tfh_is_null(to);
    return tfh_same_but_for_zero(from, to);
}

static bool is_compared(const struct tfh_planner *planner, const struct tfh_member *member)
{
    unsigned flags = member->flags | (member->shape != NULL ? member->shape->deep_flags : 0);
    return planner->has_derived ? (flags & TFH_MEMBER_DERIVED) != 0
                                : tfh_member_is_settable(member);
}

/* Either side is NULL for an element that comes or goes. */
static void compare_bodies(struct tfh_planner *planner, struct tfh_cursor cursor,
                           const struct tfh_shape *shape, const struct tfh_value *before,
                           const struct tfh_value *after)
{
    if (cursor.outer != NULL && after != NULL && tfh_fits_shape(after, shape)) {
        cursor.shape = shape;
        cursor.config = after;
    }
    for (size_t i = 0; before != after && i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        const struct tfh_value *from = item_of(before, shape, i);
        const struct tfh_value *to = item_of(after, shape, i);
        /* The older SDK still reads the default where an element of a list is gone. */
        if (after == NULL && planner->is_legacy && !cursor.is_in_set && member->facts->fallback)
            to = member->facts->fallback;
        if (from == to || !is_compared(planner, member) ||
            (member->flags & TFH_MEMBER_WRITE_ONLY) ||
            is_no_edit(planner, from, to, before == NULL && !cursor.is_in_set))
            continue;
        /* In a nested block, this is a computed value of a new element, and not an edit. */
        if (cursor.outer != NULL && tfh_is_unknown(to) &&
            ((member->flags & TFH_MEMBER_COMPUTED) || member->facts->is_unknown_if_new) &&
            (cursor.is_in_set || (tfh_is_null(from) && !planner->is_legacy))) {
            planner->may_replace |= !tfh_is_zero(from) && tfh_may_replace(member->facts);
            continue;
        }
        /* For a removed element, the newer framework checks no attribute, and the older SDK checks
         * only those that are not computed. */
        if (after == NULL && tfh_planner_knows(planner, member) &&
            (!planner->is_legacy || (member->flags & TFH_MEMBER_COMPUTED) ||
             member->facts->is_unknown_if_new))
            continue;
        if (cursor.is_in_set && !planner->is_legacy &&
            tfh_same_exactly(planner->arena, member->type, to, from))
            continue;
        struct tfh_cursor at = tfh_cursor_member(&cursor, member->name);
        bool is_nested = member->shape != NULL && !tfh_kind_is_primitive(from->kind);
        bool remakes_element = member->facts->replaces_with_element && before != NULL &&
                               after != NULL &&
                               (holds_forcing(shape, before) || holds_forcing(shape, after));
        bool is_own_edit = !is_nested || is_resized(from, to) ||
                           (!planner->is_legacy && tfh_always(member->facts->replaces));
        struct tfh_when replaces = member->facts->replaces;
        bool forces = remakes_element ||
                      (is_own_edit && tfh_holds(planner, replaces,
                                                (struct tfh_edit_of){&cursor, member, from, to}));
        if (forces)
            force(planner, &at);
        else if (!tfh_planner_knows(planner, member) ||
                 (is_own_edit && TFH_DOUBTS(planner, member, replace)) ||
                 (tfh_is_unknown(to) && (replaces.any != NULL || replaces.all != NULL)))
            planner->may_replace = true;
        bool is_computed_anew =
            tfh_is_unknown(to) && member->facts->is_unknown_if_new && tfh_is_zero(from);
        if (is_nested && !is_computed_anew && tfh_planner_knows(planner, member) &&
            (planner->is_legacy || !forces))
            compare_elements(planner, &at, member, from, to);
    }
}

void tfh_find_replacements(struct tfh_planner *planner, const struct tfh_cursor *root,
                           const struct tfh_value *planned)
{
    compare_bodies(planner, *root, root->shape, root->prior, planned);
}
