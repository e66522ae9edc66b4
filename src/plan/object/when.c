/* when.c - whether the condition of a fact holds for an edit. */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"
#include "value/number.h"

const struct tfh_value *tfh_setting(const struct tfh_cursor *scope, struct tfh_str path)
{
    size_t wanted = 0;
    struct tfh_str name = tfh_str_cut(&path, '.');
    for (; path.len > 0; wanted++)
        name = tfh_str_cut(&path, '.');
    size_t depth = 0;
    for (const struct tfh_cursor *at = scope; at->outer != NULL; at = at->outer)
        depth += at->shape != NULL;
    for (; scope->shape == NULL || depth > wanted; scope = scope->outer)
        depth -= scope->shape != NULL;

    const struct tfh_member *member = tfh_shape_member(scope->shape, name);
    if (member == NULL)
        return &tfh_null_value;
    size_t index = (size_t)(member - scope->shape->items);
    const struct tfh_value *value = scope->config->items[index];
    if (!tfh_is_null(value))
        return value;
    if ((member->flags & TFH_MEMBER_COMPUTED) && scope->prior != NULL)
        return scope->prior->items[index];
    return member->facts->fallback != NULL ? member->facts->fallback : value;
}

static bool lists(const struct tfh_value *values, const struct tfh_value *value)
{
    for (size_t i = 0; i < values->len; i++)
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

/* Strings have no order, so an edit to one goes both ways. */
static int direction(const struct tfh_value *before, const struct tfh_value *after)
{
    if (before->kind != after->kind || after->kind == TFH_STRING)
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
        return lists(item, tfh_setting(edit.scope, clause->operand->keys[index]));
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
    case TFH_IF_WAS:
        return lists(operand, before);
    case TFH_IF_WAS_SET:
        return planner->is_legacy ? !tfh_is_zero(before) : !tfh_is_null(before);
    case TFH_IF_FILLS: /* The older SDK reads false and 0 from state as they are. */
        return (tfh_is_null(before) || (before->kind == TFH_STRING && !had)) &&
               (operand == NULL || lists(operand, edit.after));
    case TFH_IF_OTHER_SET:
        return !tfh_is_zero(tfh_setting(edit.scope, tfh_text(operand)));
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
