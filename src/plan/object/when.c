/* when.c - whether the condition of a fact holds for an edit. */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"
#include "value/number.h"

/* The object around `scope` that has this shape, or NULL. */
static const struct tfh_cursor *enclosing(const struct tfh_cursor *scope,
                                          const struct tfh_shape *shape, struct tfh_str name)
{
    for (; scope->outer != NULL; scope = scope->outer)
        if (scope->shape == shape && scope->config != NULL &&
            (tfh_str_eq(scope->step.text, name) || tfh_str_eq(scope->outer->step.text, name)))
            return scope;
    return NULL;
}

static const struct tfh_value *first_element(const struct tfh_shape *shape,
                                             const struct tfh_value *value)
{
    if (value != NULL && tfh_kind_is_sequence(value->kind))
        value = value->len > 0 ? value->items[0] : NULL;
    return value != NULL && tfh_fits_shape(value, shape) ? value : NULL;
}

/* Of a block that is not around `scope`, the first element counts. */
static const struct tfh_value *look_up(const struct tfh_cursor *scope, struct tfh_str path,
                                       bool as_written)
{
    struct tfh_cursor at = *scope;
    while (at.outer != NULL)
        at = *at.outer;
    for (;;) {
        const struct tfh_member *member = tfh_shape_member(at.shape, tfh_str_cut(&path, '.'));
        if (member == NULL || at.config == NULL || (path.len > 0 && member->shape == NULL))
            return &tfh_null_value;
        size_t index = (size_t)(member - at.shape->items);
        const struct tfh_value *value = at.config->items[index];
        const struct tfh_value *prior = at.prior != NULL ? at.prior->items[index] : NULL;
        bool is_unwritten = !as_written && (member->form == TFH_FORM_BLOCK ? tfh_is_zero(value)
                                                                           : tfh_is_null(value));
        if (is_unwritten && prior != NULL &&
            ((member->flags & TFH_MEMBER_COMPUTED) || member->facts->is_unknown_if_new))
            value = prior;
        else if (is_unwritten && member->facts->fallback != NULL)
            value = member->facts->fallback;
        if (path.len == 0)
            return value;
        const struct tfh_cursor *around = enclosing(scope, member->shape, member->name);
        at = around != NULL ? *around
                            : (struct tfh_cursor){.shape = member->shape,
                                                  .config = first_element(member->shape, value),
                                                  .prior = first_element(member->shape, prior)};
    }
}

const struct tfh_value *tfh_setting(const struct tfh_cursor *scope, struct tfh_str path)
{
    return look_up(scope, path, false);
}

/* The older SDK shows its provider an unknown value as zero. */
static const struct tfh_value *other_argument(const struct tfh_planner *planner,
                                              const struct tfh_cursor *scope, struct tfh_str path)
{
    const struct tfh_value *value = tfh_setting(scope, path);
    return planner->is_legacy && tfh_is_unknown(value) ? &tfh_null_value : value;
}

static bool is_all_zero(const struct tfh_member *member, const struct tfh_value *value)
{
    const struct tfh_value *fallback = member->facts->fallback;
    if (fallback != NULL)
        return tfh_is_null(value) || tfh_same_but_for_zero(value, fallback);
    if (member->shape == NULL || tfh_is_zero(value))
        return tfh_is_zero(value);
    const struct tfh_value *body = first_element(member->shape, value);
    for (size_t i = 0; body != NULL && i < body->len; i++)
        if (!is_all_zero(&member->shape->items[i], body->items[i]))
            return false;
    return body != NULL && (body == value || value->len == 1);
}

bool tfh_lists(const struct tfh_value *values, const struct tfh_value *value)
{
    for (size_t i = 0; values != NULL && i < values->len; i++)
        if (tfh_same_but_for_zero(values->items[i], value))
            return true;
    return false;
}

static bool is_unset(const struct tfh_planner *planner, const struct tfh_member *member,
                     const struct tfh_value *value)
{
    if (member->form == TFH_FORM_BLOCK && member->nesting != TFH_NESTING_SINGLE)
        return tfh_is_zero(value);
    return planner->is_legacy && member->type->kind != TFH_BOOL ? tfh_is_zero(value)
                                                                : tfh_is_null(value);
}

/* Strings have no order, so an edit counts as both raising and lowering. */
static int direction(const struct tfh_value *before, const struct tfh_value *after)
{
    if (before->kind != after->kind || after->kind == TFH_STRING || tfh_is_unknown(before))
        return 0;
    if (after->kind == TFH_NUMBER)
        return tfh_number_compare(after, before);
    if (after->kind == TFH_BOOL)
        return after->boolean - before->boolean;
    return (after->len > before->len) - (after->len < before->len);
}

/* For the tests whose operand has several items, of which one must fit. */
static bool fits_item(const struct tfh_planner *planner, const struct tfh_clause *clause,
                      size_t index, struct tfh_edit_of edit)
{
    const struct tfh_value *item = clause->operand->items[index];
    if (clause->test == TFH_IF_MOVES)
        return tfh_value_same(item->items[0], edit.before) &&
               tfh_value_same(item->items[1], edit.after);
    if (clause->test == TFH_IF_OTHER_IS)
        return tfh_lists(item, other_argument(planner, edit.scope, clause->operand->keys[index]));
    return tfh_value_get(planner->edited, tfh_text(item)) !=
           tfh_value_get(planner->request->prior, tfh_text(item));
}

static bool passes(const struct tfh_planner *planner, const struct tfh_clause *clause,
                   struct tfh_edit_of edit)
{
    const struct tfh_value *operand = clause->operand, *before = edit.before;
    bool is_known = !tfh_is_unknown(edit.after);
    bool had = !is_unset(planner, edit.member, before);
    bool has = !is_unset(planner, edit.member, edit.after);
    switch (clause->test) {
    case TFH_IF_ALWAYS:
        return true;
    case TFH_IF_UNKNOWN:
        return !is_known;
    case TFH_IF_KNOWN:
        return is_known;
    case TFH_IF_SET:
        return is_known && !had;
    case TFH_IF_UNSET:
        return had && !has;
    case TFH_IF_RAISED:
        return is_known && had && has && direction(before, edit.after) >= 0;
    case TFH_IF_LOWERED:
        return is_known && had && has && direction(before, edit.after) <= 0;
    case TFH_IF_NOT_BLANK:
        return !tfh_same_but_for_zero(before, edit.after);
    case TFH_IF_ALL_ZERO:
        return is_all_zero(edit.member, before) && is_all_zero(edit.member, edit.after);
    case TFH_IF_WAS:
        return tfh_lists(operand, before);
    case TFH_IF_BECOMES:
        return tfh_lists(operand, edit.after);
    case TFH_IF_RESPELT:
        return tfh_same_but_for_spelling(planner->arena, TFH_COMMON_SPELLINGS, edit.after, before);
    case TFH_IF_WAS_SET:
        return planner->is_legacy ? !tfh_is_zero(before) : !tfh_is_null(before);
    case TFH_IF_FILLS: /* The older SDK reads false and 0 from state as they are. */
        return (tfh_is_null(before) || (before->kind == TFH_STRING && !had)) &&
               (operand == NULL || tfh_lists(operand, edit.after));
    case TFH_IF_OTHER_SET:
        return !tfh_is_zero(other_argument(planner, edit.scope, tfh_text(operand)));
    case TFH_IF_OTHER_WRITTEN:
        return !tfh_is_zero(look_up(edit.scope, tfh_text(operand), true));
    default:
        for (size_t i = 0; i < operand->len; i++)
            if (fits_item(planner, clause, i, edit))
                return true;
        return false;
    }
}

bool tfh_holds(const struct tfh_planner *planner, struct tfh_when when, struct tfh_edit_of edit)
{
    while (when.any != NULL && !passes(planner, when.any, edit))
        when.any = when.any->next;
    while (when.any != NULL && when.all != NULL && passes(planner, when.all, edit))
        when.all = when.all->next;
    return when.any != NULL && when.all == NULL;
}

bool tfh_watches(struct tfh_when when, struct tfh_str name)
{
    for (; when.any != NULL; when.any = when.any->next)
        for (size_t i = 0; when.any->test == TFH_IF_OTHER_EDITED && i < when.any->operand->len; i++)
            if (tfh_str_eq(tfh_text(when.any->operand->items[i]), name))
                return true;
    return false;
}
