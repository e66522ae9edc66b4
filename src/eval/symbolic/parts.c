/* parts.c - take an attribute or an element out of a symbol.
 *
 * The step is taken inside the symbol wherever that can be done.  `(c ? a : b).x` is then
 * `c ? a.x : b.x`, which an edit to a.y leaves as it is.
 */
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"
#include "value/number.h"

/* Symbols share their operands, so one step may meet far more of them than exist. */
#define MOST_VISITS 4096
#define MOST_DEPTH 32

struct taking {
    struct tfh_eval *eval;
    size_t n_visits, depth;
    bool may_fail;
};

/* Each of these returns NULL if there surely is no such part. */
static const struct tfh_value *take(struct taking *taking, const struct tfh_value *whole,
                                    const struct tfh_value *key);

static const struct tfh_value *absent_part(struct taking *taking)
{
    taking->may_fail = true;
    return tfh_symbolic(taking->eval->arena, &tfh_unknown_value,
                        (struct tfh_symbol){TFH_SYMBOL_NAME, TFH_STR("(an error)")});
}

/* Assume that a named object, or an element of a collection, is not null. */
static bool is_taken_for_present(const struct tfh_value *object)
{
    return tfh_value_range(object).not_null || tfh_symbol_as(object, TFH_SYMBOL_NAME, NULL) ||
           tfh_symbol_as(object, TFH_SYMBOL_ANY_ELEMENT, NULL);
}

static const struct tfh_value *take_blindly(struct taking *taking, const struct tfh_value *whole,
                                            const struct tfh_value *key)
{
    struct tfh_arena *arena = taking->eval->arena;
    const struct tfh_type *type = &tfh_dynamic_type;
    bool is_attribute = whole->kind == TFH_OBJECT && tfh_is_unknown(whole) && tfh_is_present(key) &&
                        key->kind == TFH_STRING;
    if (tfh_kind_is_collection(whole->kind))
        type = whole->type->element;
    else if (is_attribute)
        type = tfh_type_attribute(whole->type, tfh_text(key));
    if (type == NULL || tfh_kind_is_primitive(whole->kind))
        return NULL;
    taking->may_fail |= !is_attribute || !is_taken_for_present(whole);
    return tfh_symbolic(arena, tfh_unknown(arena, type),
                        (struct tfh_symbol){TFH_SYMBOL_PART, TFH_OPERANDS(whole, key)});
}

static const struct tfh_value *take_known(struct taking *taking, const struct tfh_value *whole,
                                          const struct tfh_value *key)
{
    struct tfh_arena *arena = taking->eval->arena;
    int64_t index;
    if (whole->kind < TFH_LIST || whole->len == 0)
        return NULL;
    if (tfh_is_unknown(key))
        return take_blindly(taking, whole, key);
    bool is_keyed = tfh_kind_is_keyed(whole->kind);
    key = tfh_convert(arena, key, is_keyed ? &tfh_string_type : &tfh_number_type, NULL);
    if (key == NULL || is_keyed)
        return key != NULL ? tfh_value_get(whole, tfh_text(key)) : NULL;
    return tfh_number_to_int64(key, &index) && index >= 0 && index < whole->len
               ? whole->items[index]
               : NULL;
}

static const struct tfh_value *
take_of_choice(struct taking *taking, const struct tfh_symbol *choice, const struct tfh_value *key)
{
    const struct tfh_value *a = take(taking, choice->operands[1], key);
    const struct tfh_value *b = take(taking, choice->operands[2], key);
    if (a == NULL && b == NULL)
        return NULL;
    return tfh_symbolic_choice(taking->eval, &tfh_unknown_value, choice->operands[0],
                               a != NULL ? a : absent_part(taking),
                               b != NULL ? b : absent_part(taking));
}

/* The last argument that has the key decides in a merge, and the first that works in a try. */
static const struct tfh_value *take_of_first(struct taking *taking, const struct tfh_symbol *call,
                                             const struct tfh_value *key, bool is_merge)
{
    struct tfh_values attempts = {0};
    bool may_fail = true, failed_before = taking->may_fail;
    for (size_t i = 0; i < call->len && (may_fail || !is_merge); i++) {
        taking->may_fail = false;
        const struct tfh_value *part =
            take(taking, call->operands[is_merge ? call->len - 1 - i : i], key);
        may_fail = part == NULL || taking->may_fail;
        if (part != NULL)
            TFH_PUSH(taking->eval->arena, &attempts, part);
    }
    taking->may_fail = failed_before || may_fail;
    return tfh_first_success(taking->eval, attempts);
}

/* Of `table[which]`, where only `which` is unknown. */
static const struct tfh_value *take_of_each(struct taking *taking, const struct tfh_value *table,
                                            const struct tfh_value *which,
                                            const struct tfh_value *key)
{
    struct tfh_arena *arena = taking->eval->arena;
    const struct tfh_value **parts = TFH_ARRAY(arena, const struct tfh_value *, table->len);
    size_t n_found = 0;
    for (size_t i = 0; i < table->len; i++) {
        parts[i] = take(taking, table->items[i], key);
        n_found += parts[i] != NULL;
        if (parts[i] == NULL)
            parts[i] = absent_part(taking);
    }
    if (n_found == 0)
        return NULL;
    if (tfh_are_all_one(parts, table->len))
        return tfh_marked(arena, parts[0], table->marks & TFH_SECRET);
    const struct tfh_value *column = tfh_kind_is_keyed(table->kind)
                                         ? tfh_object(arena, table->keys, parts, table->len)
                                         : tfh_tuple(arena, parts, table->len);
    return tfh_symbolic(
        arena, &tfh_unknown_value,
        (struct tfh_symbol){
            TFH_SYMBOL_PART,
            TFH_OPERANDS(tfh_marked(arena, column, table->marks & TFH_SECRET), which)});
}

static const struct tfh_value *take_converted(struct taking *taking,
                                              const struct tfh_symbol *conversion,
                                              const struct tfh_value *key)
{
    struct tfh_arena *arena = taking->eval->arena;
    const struct tfh_type *type = conversion->type;
    const struct tfh_value *part = take(taking, conversion->operands[0], key);
    if (type->kind != TFH_OBJECT)
        return part != NULL ? tfh_convert(arena, part, type->element, NULL) : NULL;
    size_t at = tfh_str_search(type->names, type->len, tfh_text(key));
    if (at == TFH_NOT_FOUND)
        return NULL;
    const struct tfh_type *alone =
        tfh_type_object(arena, &type->names[at], &type->members[at],
                        type->optional != NULL ? &type->optional[at] : NULL, 1);
    const struct tfh_value *given =
        tfh_object(arena, &type->names[at], tfh_copy(arena, &part, sizeof(void *)), part != NULL);
    const struct tfh_value *converted = tfh_convert(arena, given, alone, NULL);
    return converted != NULL ? converted->items[0] : NULL;
}

static const struct tfh_value *member_at(struct tfh_arena *arena, const struct tfh_value *value,
                                         const struct tfh_value *key,
                                         const struct tfh_value *layout)
{
    if (value == NULL || !tfh_holds_unknown(value))
        return value;
    const struct tfh_value *like =
        tfh_is_unknown(value) ? value : tfh_marked(arena, &tfh_unknown_value, value->marks);
    return tfh_symbolic(arena, like,
                        (struct tfh_symbol){TFH_SYMBOL_MEMBER, TFH_OPERANDS(value, key, layout)});
}

static const struct tfh_value *take_of_loop(struct taking *taking, const struct tfh_symbol *loop,
                                            const struct tfh_value *key)
{
    struct tfh_arena *arena = taking->eval->arena;
    const struct tfh_value *own_key = loop->operands[1];
    if (tfh_is_unknown(key) && tfh_value_same(key, own_key))
        return loop->operands[2];
    taking->may_fail = true;
    /* An instance keeps its key when others come and go. */
    const struct tfh_value *layout =
        tfh_symbol_as(loop->operands[0], TFH_SYMBOL_INSTANCES, NULL) != NULL
            ? &tfh_null_value
            : tfh_tuple(arena, loop->operands, 2);
    return member_at(arena, loop->operands[2], key, layout);
}

/* Terraform cannot look inside what is unknown to it, and then all parts are pending. */
static bool is_closed_to_terraform(const struct tfh_symbol *symbol)
{
    if (!(symbol->flags & TFH_SYMBOL_PENDING) || symbol->form == TFH_SYMBOL_MEMBER ||
        symbol->form == TFH_SYMBOL_CONVERSION)
        return false;
    for (size_t i = 0; i < symbol->len; i++)
        if (tfh_is_unknown(symbol->operands[i]) && !tfh_is_pending(symbol->operands[i]))
            return false;
    return true;
}

static const struct tfh_value *take_of_symbol(struct taking *taking, const struct tfh_value *whole,
                                              const struct tfh_value *key)
{
    const struct tfh_symbol *symbol = whole->symbol;
    if (symbol == NULL || is_closed_to_terraform(symbol))
        return take_blindly(taking, whole, key);
    const struct tfh_value *const *operands = symbol->operands;
    const struct tfh_symbol *any_key = tfh_symbol_as(key, TFH_SYMBOL_ANY_KEY, NULL);
    if (any_key != NULL && tfh_value_same(any_key->operands[0], whole))
        return tfh_any_member_of(taking->eval, whole).value;
    if (symbol->form == TFH_SYMBOL_LOOP)
        return take_of_loop(taking, symbol, key);
    if (symbol->form == TFH_SYMBOL_CHOICE)
        return take_of_choice(taking, symbol, key);
    if (symbol->form == TFH_SYMBOL_MEMBER)
        return member_at(taking->eval->arena, take(taking, operands[0], key), operands[1],
                         operands[2]);
    if (symbol->form == TFH_SYMBOL_PART && tfh_is_present(operands[0]))
        return take_of_each(taking, operands[0], operands[1], key);
    bool is_name = tfh_is_present(key) && key->kind == TFH_STRING;
    if (symbol->form == TFH_SYMBOL_CONVERSION && tfh_is_unknown(operands[0]) &&
        (symbol->type->kind == TFH_OBJECT ? is_name : tfh_kind_is_collection(symbol->type->kind)))
        return take_converted(taking, symbol, key);
    if (is_name && tfh_symbol_as(whole, TFH_SYMBOL_CALL, "merge"))
        return take_of_first(taking, symbol, key, true);
    if (is_name && (tfh_symbol_as(whole, TFH_SYMBOL_CALL, "try") ||
                    tfh_symbol_as(whole, TFH_SYMBOL_CALL, "coalesce")))
        return take_of_first(taking, symbol, key, false);
    return take_blindly(taking, whole, key);
}

static const struct tfh_value *take(struct taking *taking, const struct tfh_value *whole,
                                    const struct tfh_value *key)
{
    if (tfh_is_null(whole))
        return NULL;
    const struct tfh_value *part;
    taking->depth++;
    if (tfh_is_present(whole))
        part = take_known(taking, whole, key);
    else if (taking->depth > MOST_DEPTH || taking->n_visits++ > MOST_VISITS)
        part = take_blindly(taking, whole, key);
    else
        part = take_of_symbol(taking, whole, key);
    taking->depth--;
    return part != NULL ? tfh_marked(taking->eval->arena, part, whole->marks & TFH_SECRET) : NULL;
}

const struct tfh_value *tfh_symbolic_part(struct tfh_eval *eval, const struct tfh_value *result,
                                          const struct tfh_value *whole,
                                          const struct tfh_value *key)
{
    struct taking taking = {eval};
    size_t n_risks = eval->n_risks;
    const struct tfh_value *part = tfh_is_null(key) ? NULL : take(&taking, whole, key);
    if (part == NULL)
        part = absent_part(&taking);
    eval->n_risks = n_risks + taking.may_fail;
    return tfh_in_place_of(eval, result, part);
}
