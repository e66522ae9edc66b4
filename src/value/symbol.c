/* symbol.c - make symbols, and find them in values. */
#include "value/symbol.h"

const struct tfh_symbol *tfh_symbol_within(const struct tfh_value *value, unsigned flags)
{
    if (tfh_is_unknown(value))
        return value->symbol != NULL && (flags == 0 || value->symbol->flags & flags) ? value->symbol
                                                                                     : NULL;
    for (size_t i = 0; tfh_holds_unknown(value) && i < value->len; i++) {
        const struct tfh_symbol *found = tfh_symbol_within(value->items[i], flags);
        if (found != NULL)
            return found;
    }
    return NULL;
}

/* Zero for a type that fills nothing in. */
static uint64_t hash_defaults(const struct tfh_type *type)
{
    if (type->plain == NULL)
        return 0;
    if (tfh_kind_is_collection(type->kind))
        return hash_defaults(type->element);
    uint64_t sum = 0;
    for (size_t i = 0; i < type->len; i++) {
        uint64_t hash = hash_defaults(type->members[i]);
        const struct tfh_value *fallback =
            type->optional != NULL ? type->optional[i].fallback : NULL;
        if (fallback != NULL && !tfh_is_null(fallback))
            hash = tfh_hash_mix(hash, tfh_value_hash(fallback));
        if (hash != 0)
            sum += tfh_hash_mix(hash, type->names != NULL ? tfh_str_hash(type->names[i]) : i);
    }
    return sum;
}

static bool commutes(const struct tfh_symbol *symbol)
{
    static const char *const operators[] = {"==", "&&", "||", "+", "*", NULL};
    return symbol->form == TFH_SYMBOL_OPERATION && tfh_str_among(symbol->name, operators);
}

/* Terraform keeps an object as [0] when its block gains a count, and the other way round. */
static bool is_first_instance(const struct tfh_symbol *member)
{
    const struct tfh_value *key = member->operands[1];
    return tfh_is_null(member->operands[2]) && key->kind == TFH_NUMBER && tfh_is_present(key) &&
           key->big == NULL && key->small == 0;
}

static uint64_t hash_of(const struct tfh_symbol *symbol)
{
    if (symbol->form == TFH_SYMBOL_CONVERSION)
        return tfh_value_hash(symbol->operands[0]) + hash_defaults(symbol->type);
    if (symbol->form == TFH_SYMBOL_MEMBER && is_first_instance(symbol))
        return tfh_value_hash(symbol->operands[0]);
    bool is_only_shown = symbol->form == TFH_SYMBOL_READING || symbol->form == TFH_SYMBOL_INSTANCES;
    uint64_t hash = tfh_hash_mix(is_only_shown ? 1 : tfh_str_hash(symbol->name),
                                 symbol->form << 2 | symbol->flags);
    uint64_t sum = 0;
    for (size_t i = 0; i < symbol->len; i++) {
        uint64_t operand = tfh_hash_mix(symbol->len, tfh_value_hash(symbol->operands[i]));
        if (commutes(symbol))
            sum += operand;
        else
            hash = tfh_hash_mix(hash, operand);
    }
    return tfh_hash_mix(hash, sum);
}

static void inherit_flag(struct tfh_symbol *symbol, enum tfh_symbol_flag flag)
{
    for (size_t i = 0; i < symbol->len; i++) {
        const struct tfh_symbol *flagged = tfh_symbol_within(symbol->operands[i], flag);
        if (flagged != NULL) {
            symbol->flags |= flag;
            symbol->cause = flagged->cause;
            return;
        }
    }
}

const struct tfh_value *tfh_with_symbol(struct tfh_arena *arena, const struct tfh_value *like,
                                        const struct tfh_symbol *symbol)
{
    struct tfh_value *value = tfh_copy(arena, like, sizeof *like);
    value->symbol = symbol;
    /* Terraform knows what is not pending, and so keeps its secret marks. */
    if (!(symbol->flags & TFH_SYMBOL_PENDING)) {
        value->marks |= TFH_UNSURE_DATA;
        value->deep |= TFH_UNSURE_DATA;
    }
    return value;
}

const struct tfh_value *tfh_symbolic(struct tfh_arena *arena, const struct tfh_value *like,
                                     struct tfh_symbol draft)
{
    struct tfh_symbol *symbol = tfh_copy(arena, &draft, sizeof draft);
    symbol->operands = tfh_copy(arena, draft.operands, draft.len * sizeof *draft.operands);
    symbol->cause = draft.name;
    if (draft.flags == 0 && draft.form != TFH_SYMBOL_READING) {
        inherit_flag(symbol, TFH_SYMBOL_DOUBTED);
        inherit_flag(symbol, TFH_SYMBOL_PENDING);
    }
    symbol->hash = hash_of(symbol);
    return tfh_with_symbol(arena, like, symbol);
}

bool tfh_lacks_symbols(const struct tfh_value *value)
{
    for (size_t i = 0; tfh_holds_unknown(value) && i < value->len; i++)
        if (tfh_lacks_symbols(value->items[i]))
            return true;
    return tfh_is_unknown(value) && value->symbol == NULL;
}

const struct tfh_value *tfh_symbols_from(struct tfh_arena *arena, const struct tfh_value *value,
                                         const struct tfh_value *whole)
{
    if (whole->symbol == NULL || !tfh_lacks_symbols(value))
        return value;
    if (tfh_is_unknown(value))
        return tfh_with_symbol(arena, value, whole->symbol);
    const struct tfh_value **items = tfh_copy(arena, value->items, value->len * sizeof *items);
    for (size_t i = 0; i < value->len; i++) {
        if (!tfh_lacks_symbols(items[i]))
            continue;
        const struct tfh_value *key = tfh_kind_is_keyed(value->kind)
                                          ? tfh_string(arena, value->keys[i])
                                          : tfh_integer(arena, (int64_t)i);
        bool is_leaf = tfh_is_unknown(items[i]);
        const struct tfh_value *part =
            tfh_symbolic(arena, is_leaf ? items[i] : &tfh_unknown_value,
                         (struct tfh_symbol){TFH_SYMBOL_PART, TFH_OPERANDS(whole, key)});
        items[i] = is_leaf ? part : tfh_symbols_from(arena, items[i], part);
    }
    return tfh_with_items(arena, value, items);
}

const struct tfh_value *tfh_symbol_converted(struct tfh_arena *arena, const struct tfh_value *value,
                                             const struct tfh_type *type,
                                             const struct tfh_value *result)
{
    if (tfh_symbol_within(value, 0) == NULL)
        return result;
    const struct tfh_value *whole = value;
    if (tfh_is_present(value) || type->plain != NULL)
        whole = tfh_symbolic(
            arena, &tfh_unknown_value,
            (struct tfh_symbol){TFH_SYMBOL_CONVERSION, TFH_OPERANDS(value), .type = type});
    return tfh_is_unknown(result) ? tfh_with_symbol(arena, result, whole->symbol)
                                  : tfh_symbols_from(arena, result, whole);
}
