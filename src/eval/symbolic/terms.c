/* terms.c - the symbols of operators, conditionals, templates and objects. */
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"

/* A template is taken apart inside another only up to here, so that doubling stays cheap. */
#define MOST_PARTS 1024
#define MOST_BYTES ((size_t)1 << 20)

const struct tfh_value *tfh_term(struct tfh_eval *eval, const struct tfh_value *result,
                                 struct tfh_symbol draft)
{
    eval->n_risks++;
    if (tfh_is_unknown(result))
        return tfh_symbolic(eval->arena, result, draft);
    if (!tfh_lacks_symbols(result))
        return result;
    return tfh_symbols_from(eval->arena, result,
                            tfh_symbolic(eval->arena, &tfh_unknown_value, draft));
}

const struct tfh_value *tfh_in_place_of(struct tfh_eval *eval, const struct tfh_value *result,
                                        const struct tfh_value *value)
{
    const struct tfh_value *converted =
        tfh_convert(eval->arena, value, tfh_type_of(eval->arena, result), NULL);
    return tfh_marked(eval->arena, converted != NULL ? converted : value,
                      result->marks & TFH_SECRET);
}

static const struct tfh_value *negation(struct tfh_eval *eval, const struct tfh_value *result,
                                        const struct tfh_value *truth)
{
    const struct tfh_symbol *inner = tfh_symbol_as(truth, TFH_SYMBOL_OPERATION, "!");
    if (inner != NULL)
        return tfh_in_place_of(eval, result, inner->operands[0]);
    return tfh_term(eval, result,
                    (struct tfh_symbol){TFH_SYMBOL_OPERATION, TFH_STR("!"), TFH_OPERANDS(truth)});
}

static bool is_known_bool(const struct tfh_value *value)
{
    return tfh_is_present(value) && value->kind == TFH_BOOL;
}

const struct tfh_value *tfh_symbolic_operation(struct tfh_eval *eval,
                                               const struct tfh_value *result, enum tfh_operator op,
                                               const struct tfh_value *a, const struct tfh_value *b)
{
    struct tfh_str name = tfh_str_of(tfh_operator_text(op));
    if (op == TFH_OP_NOT)
        return negation(eval, result, b);
    if (a == NULL)
        return tfh_term(eval, result,
                        (struct tfh_symbol){TFH_SYMBOL_OPERATION, name, TFH_OPERANDS(b)});
    if (op == TFH_OP_NOT_EQUAL) {
        const struct tfh_value *equal = tfh_symbolic_operation(eval, result, TFH_OP_EQUAL, a, b);
        return tfh_is_present(equal) ? tfh_in_place_of(eval, result, tfh_bool(!equal->boolean))
                                     : negation(eval, result, equal);
    }
    if (op == TFH_OP_EQUAL && tfh_value_same(a, b) && !tfh_lacks_symbols(a) && !tfh_is_pending(a))
        return tfh_in_place_of(eval, result, &tfh_true);
    const struct tfh_value *known = is_known_bool(a) ? a : b, *other = known == a ? b : a;
    /* A known operand that would settle the result has done so already. */
    if (is_known_bool(known) && (op == TFH_OP_AND || op == TFH_OP_OR))
        return tfh_in_place_of(eval, result, other);
    if (is_known_bool(known) && op == TFH_OP_EQUAL && other->kind == TFH_BOOL)
        return known->boolean ? tfh_in_place_of(eval, result, other)
                              : negation(eval, result, other);
    return tfh_term(eval, result,
                    (struct tfh_symbol){TFH_SYMBOL_OPERATION, name, TFH_OPERANDS(a, b)});
}

const struct tfh_value *tfh_symbolic_choice(struct tfh_eval *eval, const struct tfh_value *result,
                                            const struct tfh_value *condition,
                                            const struct tfh_value *a, const struct tfh_value *b)
{
    const struct tfh_symbol *negated = tfh_symbol_as(condition, TFH_SYMBOL_OPERATION, "!");
    if (negated != NULL)
        return tfh_symbolic_choice(eval, result, negated->operands[0], b, a);
    if (tfh_value_same(a, b) && !tfh_is_pending(condition))
        return tfh_in_place_of(eval, result, (a->deep & TFH_SECRET) != 0 ? a : b);
    /* `x == null ? null : x`, and the same for any other value. */
    const struct tfh_symbol *test = tfh_symbol_as(condition, TFH_SYMBOL_OPERATION, "==");
    for (size_t i = 0; test != NULL && i < 2 && !tfh_is_pending(condition); i++)
        if (tfh_value_same(test->operands[i], a) && tfh_value_same(test->operands[1 - i], b))
            return tfh_in_place_of(eval, result, b);
    if (is_known_bool(a) && is_known_bool(b))
        return a->boolean ? tfh_in_place_of(eval, result, condition)
                          : negation(eval, result, condition);
    /* Terraform knows the length of `c ? [a] : [b]`, and so each element is a choice. */
    if (tfh_is_present(result) && result->kind == TFH_LIST && tfh_is_present(a) &&
        tfh_is_present(b) && a->len == result->len && b->len == result->len) {
        const struct tfh_value **items = TFH_ARRAY(eval->arena, const struct tfh_value *, a->len);
        for (size_t i = 0; i < a->len; i++)
            items[i] =
                tfh_symbolic_choice(eval, result->items[i], condition, a->items[i], b->items[i]);
        return tfh_with_items(eval->arena, result, items);
    }
    return tfh_term(eval, result,
                    (struct tfh_symbol){TFH_SYMBOL_CHOICE, TFH_OPERANDS(condition, a, b)});
}

struct joining {
    struct tfh_arena *arena;
    struct tfh_values parts;
    struct tfh_buf text; /* the known parts since the last unknown one */
    unsigned text_marks;
    size_t n_bytes;
};

static void end_text(struct joining *joining)
{
    struct tfh_arena *arena = joining->arena;
    if (joining->text.len > 0)
        TFH_PUSH(arena, &joining->parts,
                 tfh_marked(arena, tfh_string_normalised(arena, tfh_buf_str(&joining->text)),
                            joining->text_marks));
    joining->text = (struct tfh_buf){.arena = arena};
    joining->text_marks = 0;
}

static void join_part(struct joining *joining, const struct tfh_value *part, unsigned marks,
                      bool may_open)
{
    const struct tfh_symbol *inner = tfh_symbol_as(part, TFH_SYMBOL_TEMPLATE, NULL);
    marks |= part->marks & TFH_SECRET;
    if (tfh_is_present(part)) {
        tfh_buf_add(&joining->text, tfh_text(part));
        joining->text_marks |= marks;
        joining->n_bytes += part->len;
    } else if (inner != NULL && may_open && joining->parts.len + inner->len <= MOST_PARTS &&
               joining->n_bytes <= MOST_BYTES) {
        for (size_t i = 0; i < inner->len; i++)
            join_part(joining, inner->operands[i], marks, false);
    } else {
        end_text(joining);
        TFH_PUSH(joining->arena, &joining->parts, tfh_marked(joining->arena, part, marks));
    }
}

const struct tfh_value *tfh_symbolic_template(struct tfh_eval *eval, const struct tfh_value *result,
                                              const struct tfh_value *const *parts, size_t len)
{
    struct joining joining = {eval->arena, .text = {.arena = eval->arena}};
    for (size_t i = 0; i < len; i++)
        join_part(&joining, parts[i], 0, true);
    end_text(&joining);
    if (joining.parts.len == 0)
        return tfh_in_place_of(eval, result, tfh_string(eval->arena, TFH_STR("")));
    if (joining.parts.len == 1)
        return tfh_in_place_of(eval, result, joining.parts.items[0]);
    return tfh_term(eval, result,
                    (struct tfh_symbol){TFH_SYMBOL_TEMPLATE, .operands = joining.parts.items,
                                        .len = joining.parts.len});
}

static int compare_hashes(const void *a, const void *b)
{
    uint64_t left = tfh_value_hash(*(const struct tfh_value *const *)a);
    uint64_t right = tfh_value_hash(*(const struct tfh_value *const *)b);
    return (left > right) - (left < right);
}

/* It is a merge of the known keys with an entry for each unknown one, in no order. */
const struct tfh_value *tfh_symbolic_object(struct tfh_eval *eval, const struct tfh_value *result,
                                            struct tfh_values pairs)
{
    struct tfh_arena *arena = eval->arena;
    struct TFH_VEC(struct tfh_field) fields = {0};
    struct tfh_values pieces = {0};
    for (size_t i = 0; i + 1 < pairs.len; i += 2) {
        const struct tfh_value *key = pairs.items[i], *value = pairs.items[i + 1];
        if (tfh_is_present(key))
            TFH_PUSH(arena, &fields, (struct tfh_field){tfh_text(key), value});
        else
            TFH_PUSH(arena, &pieces,
                     tfh_symbolic_collection(eval, &tfh_unknown_value,
                                             (struct tfh_any_member){&tfh_true, key, value}));
    }
    TFH_SORT(pieces, compare_hashes);
    const struct tfh_value *known = tfh_from_fields(arena, NULL, fields.items, fields.len);
    for (size_t i = 0; i < pairs.len; i += 2)
        if (tfh_is_present(pairs.items[i]))
            known = tfh_marked(arena, known, pairs.items[i]->marks);
    TFH_PUSH(arena, &pieces, known);
    return tfh_symbolic_call(eval, result, TFH_STR("merge"), pieces);
}
