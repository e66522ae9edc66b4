/* members.c - describe a collection by one member that stands for all.
 *
 * The domain, the key and the value are kept apart.  So an edit to what a `for` expression gives
 * for one attribute changes neither the instances that it makes nor their other attributes.
 */
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"

#define MOST_VISITS 256

struct survey {
    struct tfh_eval *eval;
    size_t n_visits;
};

static struct tfh_any_member member_of(struct survey *survey, const struct tfh_value *collection);

static const struct tfh_value *any(struct survey *survey, enum tfh_symbol_form form,
                                   const struct tfh_type *type, const struct tfh_value *of)
{
    struct tfh_arena *arena = survey->eval->arena;
    return tfh_symbolic(arena, tfh_unknown(arena, type),
                        (struct tfh_symbol){form, TFH_OPERANDS(of)});
}

static const struct tfh_value *any_index(struct survey *survey, const struct tfh_value *domain)
{
    return any(survey, TFH_SYMBOL_ANY_KEY, &tfh_dynamic_type, domain);
}

bool tfh_are_all_one(const struct tfh_value *const *values, size_t len)
{
    for (size_t i = 1; i < len; i++)
        if (!tfh_value_same(values[i], values[0]) || (values[i]->deep & TFH_SECRET))
            return false;
    return len > 0;
}

/* Whichever of `options` the member comes from. */
static const struct tfh_value *one_of(struct survey *survey, const struct tfh_value *const *options,
                                      size_t len)
{
    struct tfh_arena *arena = survey->eval->arena;
    if (len > 0 && tfh_are_all_one(options, len))
        return options[0];
    const struct tfh_value *which =
        tfh_symbolic(arena, &tfh_unknown_value, (struct tfh_symbol){TFH_SYMBOL_NAME, TFH_STR("*")});
    return tfh_symbolic(
        arena, &tfh_unknown_value,
        (struct tfh_symbol){TFH_SYMBOL_PART, TFH_OPERANDS(tfh_tuple(arena, options, len), which)});
}

static struct tfh_any_member member_of_known(struct survey *survey,
                                             const struct tfh_value *collection)
{
    struct tfh_arena *arena = survey->eval->arena;
    size_t len = collection->len;
    const struct tfh_value **keys = TFH_ARRAY(arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        keys[i] = tfh_value_key_at(arena, collection, i);
    return (struct tfh_any_member){tfh_tuple(arena, keys, len), one_of(survey, keys, len),
                                   one_of(survey, collection->items, len)};
}

static bool is_empty(const struct tfh_value *collection)
{
    return !tfh_is_unknown(collection) && (collection->len == 0 || collection->kind < TFH_LIST);
}

static struct tfh_any_member member_of_choice(struct survey *survey,
                                              const struct tfh_symbol *choice)
{
    struct tfh_eval *eval = survey->eval;
    const struct tfh_value *condition = choice->operands[0], *open = &tfh_unknown_value;
    struct tfh_any_member a = member_of(survey, choice->operands[1]);
    struct tfh_any_member b = member_of(survey, choice->operands[2]);
    const struct tfh_value *domain = tfh_symbolic_choice(eval, open, condition, a.domain, b.domain);
    if (is_empty(choice->operands[1]))
        return (struct tfh_any_member){domain, b.key, b.value};
    if (is_empty(choice->operands[2]))
        return (struct tfh_any_member){domain, a.key, a.value};
    return (struct tfh_any_member){domain, tfh_symbolic_choice(eval, open, condition, a.key, b.key),
                                   tfh_symbolic_choice(eval, open, condition, a.value, b.value)};
}

/* The members of all the arguments of merge, concat or try. */
static struct tfh_any_member member_of_several(struct survey *survey, const struct tfh_symbol *call)
{
    struct tfh_arena *arena = survey->eval->arena;
    struct tfh_values domains = {0}, keys = {0}, values = {0};
    for (size_t i = 0; i < call->len; i++) {
        if (is_empty(call->operands[i]))
            continue;
        struct tfh_any_member member = member_of(survey, call->operands[i]);
        TFH_PUSH(arena, &domains, member.domain);
        TFH_PUSH(arena, &keys, member.key);
        TFH_PUSH(arena, &values, member.value);
    }
    const struct tfh_value *domain =
        tfh_symbolic(arena, &tfh_unknown_value,
                     (struct tfh_symbol){TFH_SYMBOL_CALL, call->name, domains.items, domains.len});
    return (struct tfh_any_member){domain, one_of(survey, keys.items, keys.len),
                                   one_of(survey, values.items, values.len)};
}

/* The members of each member of `outer`. */
static struct tfh_any_member member_within(struct survey *survey, struct tfh_any_member outer)
{
    struct tfh_any_member inner = member_of(survey, outer.value);
    inner.domain =
        tfh_symbolic_collection(survey->eval, &tfh_unknown_value,
                                (struct tfh_any_member){outer.domain, NULL, inner.domain});
    return inner;
}

static bool is_surely_sequence(const struct tfh_value *value)
{
    const struct tfh_symbol *loop = tfh_symbol_as(value, TFH_SYMBOL_LOOP, NULL);
    return tfh_kind_is_sequence(value->kind) || (loop != NULL && tfh_is_null(loop->operands[1]));
}

/* False if it cannot be told how deep the lists go. */
static bool member_of_flattened(struct survey *survey, const struct tfh_value *list,
                                struct tfh_any_member *member)
{
    *member = member_of(survey, list);
    while (is_surely_sequence(member->value) && survey->n_visits < MOST_VISITS)
        *member = member_within(survey, *member);
    member->key = any_index(survey, member->domain);
    return member->value->kind != TFH_DYNAMIC;
}

/* False for a function that says nothing of its result's members. */
static bool member_of_call(struct survey *survey, const struct tfh_symbol *call,
                           struct tfh_any_member *member)
{
    static const char *const joiners[] = {"merge", "concat", "try", "coalesce", NULL};
    if (tfh_str_among(call->name, joiners))
        *member = member_of_several(survey, call);
    else if (call->len != 1)
        return false;
    else if (tfh_str_is(call->name, "merge...") || tfh_str_is(call->name, "concat..."))
        *member = member_within(survey, member_of(survey, call->operands[0]));
    else
        return tfh_str_is(call->name, "flatten") &&
               member_of_flattened(survey, call->operands[0], member);
    return true;
}

static struct tfh_any_member member_of_opaque(struct survey *survey,
                                              const struct tfh_value *collection)
{
    const struct tfh_type *key = tfh_kind_is_keyed(collection->kind) ? &tfh_string_type
                                 : collection->kind == TFH_LIST      ? &tfh_number_type
                                                                     : &tfh_dynamic_type;
    const struct tfh_type *element =
        tfh_kind_is_collection(collection->kind) ? collection->type->element : &tfh_dynamic_type;
    return (struct tfh_any_member){collection, any(survey, TFH_SYMBOL_ANY_KEY, key, collection),
                                   any(survey, TFH_SYMBOL_ANY_ELEMENT, element, collection)};
}

static const struct tfh_value *converted(struct survey *survey, const struct tfh_value *value,
                                         const struct tfh_type *collection)
{
    const struct tfh_value *result =
        tfh_kind_is_collection(collection->kind)
            ? tfh_convert(survey->eval->arena, value, collection->element, NULL)
            : NULL;
    return result != NULL ? result : value;
}

static struct tfh_any_member member_of_unknown(struct survey *survey,
                                               const struct tfh_value *collection)
{
    const struct tfh_symbol *symbol = collection->symbol;
    struct tfh_any_member member;
    if (symbol == NULL || survey->n_visits++ >= MOST_VISITS)
        return member_of_opaque(survey, collection);
    const struct tfh_value *const *operands = symbol->operands;
    if (symbol->form == TFH_SYMBOL_LOOP) {
        member = (struct tfh_any_member){operands[0], operands[1], operands[2]};
        if (tfh_is_null(member.key))
            member.key = any_index(survey, member.domain);
    } else if (symbol->form == TFH_SYMBOL_CONVERSION) {
        member = member_of(survey, operands[0]);
        member.value = converted(survey, member.value, symbol->type);
    } else if (symbol->form == TFH_SYMBOL_CHOICE) {
        member = member_of_choice(survey, symbol);
    } else if (symbol->form != TFH_SYMBOL_CALL || !member_of_call(survey, symbol, &member)) {
        return member_of_opaque(survey, collection);
    }
    member.value = converted(survey, member.value, collection->type);
    return member;
}

static struct tfh_any_member member_of(struct survey *survey, const struct tfh_value *collection)
{
    struct tfh_arena *arena = survey->eval->arena;
    if (is_empty(collection))
        return (struct tfh_any_member){tfh_tuple(arena, NULL, 0), &tfh_null_value, &tfh_null_value};
    struct tfh_any_member member = tfh_is_present(collection)
                                       ? member_of_known(survey, collection)
                                       : member_of_unknown(survey, collection);
    unsigned marks = collection->marks & TFH_SECRET;
    if (collection->kind == TFH_SET)
        member.key = member.value;
    return (struct tfh_any_member){tfh_marked(arena, member.domain, marks),
                                   tfh_marked(arena, member.key, marks),
                                   tfh_marked(arena, member.value, marks)};
}

struct tfh_any_member tfh_any_member_of(struct tfh_eval *eval, const struct tfh_value *collection)
{
    size_t n_risks = eval->n_risks;
    struct tfh_any_member member = member_of(&(struct survey){eval}, collection);
    eval->n_risks = n_risks;
    return member;
}

static bool is_any(const struct tfh_value *value, enum tfh_symbol_form form,
                   const struct tfh_value *of)
{
    const struct tfh_symbol *symbol = tfh_symbol_as(value, form, NULL);
    return symbol != NULL && tfh_value_same(symbol->operands[0], of);
}

const struct tfh_value *tfh_symbolic_collection(struct tfh_eval *eval,
                                                const struct tfh_value *result,
                                                struct tfh_any_member member)
{
    const struct tfh_value *domain = member.domain;
    bool is_copy = is_any(member.value, TFH_SYMBOL_ANY_ELEMENT, domain) &&
                   (member.key != NULL ? is_any(member.key, TFH_SYMBOL_ANY_KEY, domain)
                                       : tfh_kind_is_sequence(domain->kind));
    if (is_copy && tfh_is_unknown(result))
        return tfh_with_symbol(eval->arena, result, domain->symbol);
    return tfh_term(
        eval, result,
        (struct tfh_symbol){
            TFH_SYMBOL_LOOP,
            TFH_OPERANDS(domain, member.key != NULL ? member.key : &tfh_null_value, member.value)});
}
