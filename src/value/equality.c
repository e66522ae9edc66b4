/* equality.c - compare values: as data, and as HCL's `==` does. */
#include "value/number.h"
#include "value/shared.h"
#include "value/symbol.h"

enum verdict {
    DIFFERENT,
    EQUAL,
    UNDECIDED
};

static bool same_primitive(const struct tfh_value *a, const struct tfh_value *b)
{
    if (a->kind == TFH_STRING)
        return tfh_str_eq(tfh_text(a), tfh_text(b));
    return a->kind == TFH_BOOL ? a->boolean == b->boolean : tfh_number_equal(a, b);
}

static bool same_places(const struct tfh_value *a, const struct tfh_value *b)
{
    return a->len == b->len && tfh_kind_is_keyed(a->kind) == tfh_kind_is_keyed(b->kind) &&
           (!tfh_kind_is_keyed(a->kind) || tfh_same_names(a->keys, b->keys, a->len));
}

static uint64_t hash_absent(const struct tfh_value *value)
{
    if (value->presence == TFH_MASKED)
        return value->digest;
    return tfh_symbol_of(value) != NULL ? value->symbol->hash : tfh_hash_mix(0, value->presence);
}

bool tfh_value_same(const struct tfh_value *a, const struct tfh_value *b)
{
    if (a == b)
        return true;
    if (!tfh_is_present(a) || !tfh_is_present(b))
        return a->presence == b->presence && hash_absent(a) == hash_absent(b);
    if (a->kind < TFH_LIST || b->kind < TFH_LIST)
        return a->kind == b->kind && same_primitive(a, b);
    if (!same_places(a, b))
        return false;
    for (size_t i = 0; i < a->len; i++)
        if (!tfh_value_same(a->items[i], b->items[i]))
            return false;
    return true;
}

static uint64_t hash_number(const struct tfh_value *number)
{
    int64_t whole;
    if (tfh_number_to_int64(number, &whole))
        return (uint64_t)whole;
    double nearest = tfh_number_to_double(number);
    uint64_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    return bits;
}

uint64_t tfh_value_hash(const struct tfh_value *value)
{
    if (!tfh_is_present(value))
        return hash_absent(value);
    if (value->kind == TFH_STRING)
        return tfh_str_hash(tfh_text(value));
    if (value->kind < TFH_LIST)
        return tfh_hash_mix(tfh_hash_mix(1, value->kind + 4),
                            value->kind == TFH_BOOL ? value->boolean : hash_number(value));
    bool is_keyed = tfh_kind_is_keyed(value->kind);
    uint64_t hash = tfh_hash_mix(8, is_keyed);
    for (size_t i = 0; i < value->len; i++) {
        if (is_keyed)
            hash = tfh_hash_mix(hash, tfh_str_hash(value->keys[i]));
        hash = tfh_hash_mix(hash, tfh_value_hash(value->items[i]));
    }
    return hash;
}

static bool may_turn_out_as(struct tfh_arena *arena, const struct tfh_value *unknown,
                            const struct tfh_value *known)
{
    struct tfh_refinement range = tfh_value_range(unknown);
    if (tfh_is_null(known))
        return !range.not_null;
    if (!tfh_type_matches(tfh_type_of(arena, known), unknown->type))
        return false;
    if (unknown->kind == TFH_STRING)
        return tfh_str_starts(tfh_text(known), range.prefix);
    if (unknown->kind == TFH_NUMBER)
        return (range.lowest == NULL || tfh_number_compare(known, range.lowest) >= 0) &&
               (range.highest == NULL || tfh_number_compare(known, range.highest) <= 0);
    struct tfh_refinement actual = tfh_value_range(known);
    return actual.max_len >= range.min_len && actual.min_len <= range.max_len;
}

static bool awaits_a_type(const struct tfh_value *value)
{
    if (!tfh_holds_unknown(value))
        return false;
    if (tfh_is_unknown(value))
        return tfh_type_has_dynamic(value->type);
    for (size_t i = 0; i < value->len; i++)
        if (awaits_a_type(value->items[i]))
            return true;
    return false;
}

static enum verdict compare(struct tfh_arena *arena, const struct tfh_value *a,
                            const struct tfh_value *b, bool types_are_equal)
{
    if (tfh_is_unknown(a) && tfh_is_unknown(b))
        return UNDECIDED;
    if (tfh_is_unknown(a) || tfh_is_unknown(b)) {
        bool may = tfh_is_unknown(a) ? may_turn_out_as(arena, a, b) : may_turn_out_as(arena, b, a);
        return may ? UNDECIDED : DIFFERENT;
    }
    if (tfh_is_null(a) || tfh_is_null(b))
        return a->presence == b->presence ? EQUAL : DIFFERENT;
    if (a->kind != b->kind)
        return DIFFERENT;
    if (a->kind < TFH_LIST)
        return same_primitive(a, b) ? EQUAL : DIFFERENT;
    if (a->kind >= TFH_TUPLE && a->len != b->len)
        return DIFFERENT;
    if (!types_are_equal) {
        const struct tfh_type *a_type = tfh_type_of(arena, a);
        const struct tfh_type *b_type = tfh_type_of(arena, b);
        if (awaits_a_type(a) || awaits_a_type(b))
            return tfh_type_matches(a_type, b_type) || tfh_type_matches(b_type, a_type) ? UNDECIDED
                                                                                        : DIFFERENT;
        if (!tfh_type_equal(a_type, b_type))
            return DIFFERENT;
    }
    if (a->kind == TFH_SET) {
        for (size_t i = 0; i < a->len + b->len; i++)
            if (tfh_is_unknown(i < a->len ? a->items[i] : b->items[i - a->len]))
                return UNDECIDED;
        return !tfh_holds_unknown(a) && tfh_value_same(a, b) ? EQUAL : DIFFERENT;
    }
    enum verdict verdict = same_places(a, b) ? EQUAL : DIFFERENT;
    for (size_t i = 0; verdict == EQUAL && i < a->len; i++)
        verdict = compare(arena, a->items[i], b->items[i], true);
    return verdict;
}

const struct tfh_value *tfh_value_equals(struct tfh_arena *arena, const struct tfh_value *a,
                                         const struct tfh_value *b)
{
    bool needs_types = a->type == NULL || b->type == NULL;
    struct tfh_arena_mark mark = needs_types ? tfh_arena_mark(arena) : (struct tfh_arena_mark){0};
    enum verdict verdict = compare(arena, a, b, false);
    if (needs_types)
        tfh_arena_rewind(arena, mark);
    return verdict == UNDECIDED ? tfh_unknown_not_null(arena, &tfh_bool_type)
                                : tfh_bool(verdict == EQUAL);
}
