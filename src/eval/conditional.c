/* conditional.c - `condition ? a : b`, whose type and secrecy come from both arms. */
#include "eval/forms.h"
#include "eval/memo.h"
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"
#include "value/number.h"

static bool is_bare_null(const struct tfh_value *value)
{
    return tfh_is_null(value) && value->kind == TFH_DYNAMIC && value->marks == 0;
}

static const struct tfh_type *result_type(struct tfh_arena *arena, const struct tfh_value *a,
                                          const struct tfh_value *b)
{
    if (is_bare_null(a) || is_bare_null(b))
        return tfh_type_of(arena, is_bare_null(a) ? b : a);
    if (a->kind == TFH_DYNAMIC || b->kind == TFH_DYNAMIC)
        return &tfh_dynamic_type;
    if (a->type == b->type && a->type != NULL)
        return a->type;
    const struct tfh_type *types[] = {tfh_type_of(arena, a), tfh_type_of(arena, b)};
    return tfh_unify(arena, types, TFH_COUNT(types));
}

/* The bound that lies further in `direction`; NULL is none at all. */
static const struct tfh_value *looser(const struct tfh_value *a, const struct tfh_value *b,
                                      int direction)
{
    if (a == NULL || b == NULL)
        return NULL;
    return tfh_number_compare(a, b) == direction ? a : b;
}

/* What holds whichever arm is taken. */
static const struct tfh_value *either(struct tfh_arena *arena, const struct tfh_type *type,
                                      const struct tfh_value *a, const struct tfh_value *b)
{
    if (tfh_is_null(a) && tfh_is_null(b))
        return tfh_null(arena, type);
    if (type->kind == TFH_DYNAMIC)
        return &tfh_unknown_value;
    struct tfh_refinement x = tfh_value_range(a);
    struct tfh_refinement y = tfh_value_range(b);
    struct tfh_refinement both = {.not_null = x.not_null && y.not_null, .max_len = UINT32_MAX};
    if (a->kind == TFH_NUMBER && b->kind == TFH_NUMBER) {
        both.lowest = looser(x.lowest, y.lowest, -1);
        both.highest = looser(x.highest, y.highest, 1);
    } else if (tfh_kind_is_collection(a->kind) && a->kind == b->kind &&
               tfh_type_equal(a->type, b->type)) {
        both.min_len = x.min_len < y.min_len ? x.min_len : y.min_len;
        both.max_len = x.max_len > y.max_len ? x.max_len : y.max_len;
    }
    return tfh_unknown_refined(arena, type, both);
}

/* Narrows two types with nothing in common down to the parts that clash, and names the way. */
static void find_clash(struct tfh_eval *eval, struct tfh_buf *place,
                       const struct tfh_type *types[2], unsigned marks)
{
    const struct tfh_type *a = types[0];
    const struct tfh_type *b = types[1];
    if (a->kind != b->kind || a->len != b->len)
        return;
    for (size_t i = 0; i < a->len; i++) {
        bool is_object = a->kind == TFH_OBJECT;
        const struct tfh_type *pair[] = {
            a->members[i], is_object ? tfh_type_attribute(b, a->names[i]) : b->members[i]};
        if (pair[1] == NULL || tfh_unify(eval->arena, pair, 2) != NULL)
            continue;
        if (is_object)
            tfh_buf_format(place, "[%s]", tfh_eval_quote(eval, a->names[i], marks));
        else
            tfh_buf_format(place, "[%zu]", i);
        memcpy(types, pair, sizeof pair);
        find_clash(eval, place, types, marks);
        return;
    }
}

static const struct tfh_value *report_clash(struct tfh_eval *eval, const struct tfh_expr *expr,
                                            const struct tfh_value *a, const struct tfh_value *b)
{
    const struct tfh_type *types[] = {tfh_type_of(eval->arena, a), tfh_type_of(eval->arena, b)};
    struct tfh_buf place = {.arena = eval->arena};
    if (eval->quiet == 0)
        find_clash(eval, &place, types, a->deep | b->deep);
    bool is_mixed = types[0]->kind >= TFH_TUPLE || types[1]->kind >= TFH_TUPLE;
    bool is_akin = types[0]->kind >= TFH_LIST && types[1]->kind >= TFH_LIST &&
                   tfh_kind_is_keyed(types[0]->kind) == tfh_kind_is_keyed(types[1]->kind);
    struct tfh_span arms = {expr->conditional.if_true->span.start,
                            expr->conditional.if_false->span.end};
    return tfh_eval_error(
        eval, arms, "Results of different types",
        "Both results must convert to one type, but%s%s they have the types %s and %s%s.",
        place.len > 0 ? " at " : "", tfh_buf_str(&place).ptr, tfh_type_name(eval->arena, types[0]),
        tfh_type_name(eval->arena, types[1]),
        is_mixed && is_akin ? ", which differ in shape and whose parts have no type in common"
                            : "");
}

/* Large arms are converted once, even if the condition differs between instances. */
static const struct tfh_value *take_arm(struct tfh_eval *eval, const struct tfh_expr *expr,
                                        bool takes_first, const struct tfh_value *a,
                                        const struct tfh_value *b)
{
    struct tfh_memo memo = {takes_first ? &expr->conditional.if_true : &expr->conditional.if_false,
                            NULL, a, b};
    const struct tfh_value *result = tfh_memo_recall(eval, &memo);
    if (result != NULL)
        return result;
    const struct tfh_type *type = result_type(eval->arena, a, b);
    result = type != NULL ? tfh_convert(eval->arena, takes_first ? a : b, type, NULL) : NULL;
    if (result == NULL)
        return report_clash(eval, expr, a, b);
    return tfh_memo_note(eval, &memo,
                         tfh_marked(eval->arena, result, (a->marks | b->marks) & TFH_SECRET));
}

const struct tfh_value *tfh_evaluate_conditional(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    const struct tfh_expr *test = expr->conditional.condition;
    const struct tfh_value *condition = tfh_evaluate(eval, test);
    if (!tfh_is_unknown(condition))
        condition = tfh_eval_require(eval, test->span, condition, &tfh_bool_type,
                                     "Invalid condition", "The condition");
    bool is_decided = condition != NULL && tfh_is_present(condition);
    bool takes_first = is_decided && condition->boolean;
    bool takes_second = is_decided && !condition->boolean;
    const struct tfh_value *a =
        (takes_first ? tfh_evaluate : tfh_evaluate_quietly)(eval, expr->conditional.if_true);
    const struct tfh_value *b =
        (takes_second ? tfh_evaluate : tfh_evaluate_quietly)(eval, expr->conditional.if_false);

    if (is_decided && is_bare_null(takes_first ? b : a))
        return tfh_marked(eval->arena, takes_first ? a : b, condition->marks & TFH_SECRET);
    if (is_decided)
        return tfh_marked(eval->arena, take_arm(eval, expr, takes_first, a, b),
                          condition->marks & TFH_SECRET);
    const struct tfh_type *type = result_type(eval->arena, a, b);
    if (type == NULL)
        return report_clash(eval, expr, a, b);
    if (condition == NULL)
        return tfh_unknown(eval->arena, type);
    const struct tfh_value *open =
        tfh_marked(eval->arena, either(eval->arena, type, a, b),
                   tfh_influence(condition) | tfh_influence(a) | tfh_influence(b));
    return eval->is_symbolic ? tfh_symbolic_choice(eval, open, condition, a, b) : open;
}
