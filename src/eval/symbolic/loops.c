/* loops.c - the symbol of a `for` whose collection, keys or conditions are unknown. */
#include "eval/forms.h"
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"

/* What the loop's body gives for one member.  `condition` is NULL where it does not hold. */
struct yield {
    const struct tfh_value *condition, *key, *value;
};

/* The member may never exist, so errors in the body are not reported. */
static struct yield run_body(struct tfh_eval *eval, const struct tfh_loop *loop,
                             const struct tfh_value *key, const struct tfh_value *value)
{
    struct tfh_binding key_binding = {loop->key_name, key, eval->bindings};
    struct tfh_binding value_binding = {loop->value_name, value, &key_binding};
    struct yield yield = {&tfh_true};
    eval->bindings = &value_binding;
    eval->effort++;
    if (loop->condition != NULL)
        yield.condition = tfh_convert(eval->arena, tfh_evaluate_quietly(eval, loop->condition),
                                      &tfh_bool_type, NULL);
    if (yield.condition != NULL && !tfh_is_unknown(yield.condition) && !yield.condition->boolean)
        yield.condition = NULL;
    if (yield.condition != NULL && loop->key != NULL) {
        yield.key =
            tfh_convert(eval->arena, tfh_evaluate_quietly(eval, loop->key), &tfh_string_type, NULL);
        if (yield.key == NULL || tfh_is_null(yield.key))
            yield.key = &tfh_unknown_value;
    }
    if (yield.condition != NULL)
        yield.value = tfh_evaluate_quietly(eval, loop->value);
    eval->bindings = key_binding.outer;
    return yield;
}

static const struct tfh_value *nothing(struct tfh_arena *arena, const struct tfh_loop *loop)
{
    return loop->key != NULL ? tfh_object(arena, NULL, NULL, 0) : tfh_tuple(arena, NULL, 0);
}

/* Two loops over one collection, one inside the other, do not move in step. */
static struct tfh_any_member fresh_member(struct tfh_eval *eval, const struct tfh_value *collection)
{
    struct tfh_any_member member = tfh_any_member_of(eval, collection);
    for (const struct tfh_binding *outer = eval->bindings; outer != NULL; outer = outer->outer) {
        if (!tfh_is_unknown(member.value) || !tfh_value_same(outer->value, member.value))
            continue;
        struct tfh_symbol again = {TFH_SYMBOL_CALL, TFH_STR("another"), TFH_OPERANDS(collection)};
        return fresh_member(eval, tfh_symbolic(eval->arena, collection, again));
    }
    return member;
}

static const struct tfh_value *over_unknown(struct tfh_eval *eval, const struct tfh_value *result,
                                            const struct tfh_loop *loop,
                                            const struct tfh_value *collection)
{
    struct tfh_any_member member = fresh_member(eval, collection);
    struct yield yield = run_body(eval, loop, member.key, member.value);
    if (yield.condition == NULL)
        return nothing(eval->arena, loop);
    if (tfh_is_unknown(yield.condition))
        member.domain = tfh_term(eval, &tfh_unknown_value,
                                 (struct tfh_symbol){TFH_SYMBOL_OPERATION, TFH_STR("if"),
                                                     TFH_OPERANDS(member.domain, yield.condition)});
    return tfh_symbolic_collection(eval, result,
                                   (struct tfh_any_member){member.domain, yield.key, yield.value});
}

/* A collection of just this member, or of none. */
static const struct tfh_value *piece_of(struct tfh_eval *eval, const struct tfh_loop *loop,
                                        struct yield yield)
{
    struct tfh_arena *arena = eval->arena;
    const struct tfh_value *const *only = tfh_copy(arena, &yield.value, sizeof(void *));
    const struct tfh_value *piece;
    if (yield.key == NULL)
        piece = tfh_tuple(arena, only, 1);
    else if (tfh_is_unknown(yield.key))
        piece = tfh_symbolic_collection(eval, &tfh_unknown_value,
                                        (struct tfh_any_member){&tfh_true, yield.key, yield.value});
    else
        piece = tfh_marked(
            arena, tfh_from_fields(arena, NULL, &(struct tfh_field){tfh_text(yield.key), *only}, 1),
            yield.key->marks);
    if (tfh_is_present(yield.condition))
        return piece;
    return tfh_symbolic_choice(eval, &tfh_unknown_value, yield.condition, piece,
                               nothing(arena, loop));
}

static const struct tfh_value *over_known(struct tfh_eval *eval, const struct tfh_value *result,
                                          const struct tfh_loop *loop,
                                          const struct tfh_value *collection)
{
    struct tfh_arena *arena = eval->arena;
    struct tfh_values pieces = {0};
    unsigned marks = collection->marks & TFH_SECRET;
    for (size_t i = 0; i < collection->len && !eval->is_exhausted; i++) {
        struct yield yield =
            run_body(eval, loop, tfh_marked(arena, tfh_value_key_at(arena, collection, i), marks),
                     tfh_marked(arena, collection->items[i], marks));
        if (yield.condition != NULL)
            TFH_PUSH(arena, &pieces, piece_of(eval, loop, yield));
    }
    return tfh_term(eval, result,
                    (struct tfh_symbol){TFH_SYMBOL_CALL,
                                        loop->key != NULL ? TFH_STR("merge") : TFH_STR("concat"),
                                        pieces.items, pieces.len});
}

const struct tfh_value *tfh_symbolic_for(struct tfh_eval *eval, const struct tfh_value *result,
                                         const struct tfh_loop *loop,
                                         const struct tfh_value *collection)
{
    const struct tfh_value *value =
        (tfh_is_unknown(collection) ? over_unknown : over_known)(eval, result, loop, collection);
    if (!loop->groups || !tfh_is_unknown(value))
        return value;
    return tfh_term(eval, result,
                    (struct tfh_symbol){TFH_SYMBOL_CALL, TFH_STR("grouped"), TFH_OPERANDS(value)});
}
