/* filter.c - match patterns, and a rule's type and address. */
#include "rules/filter.h"

/* Matching each piece between stars at its leftmost place is enough, so nothing backtracks. */
bool tfh_pattern_matches(struct tfh_str pattern, struct tfh_str text)
{
    struct tfh_str rest = pattern, piece = tfh_str_cut(&rest, '*');
    if (piece.len == pattern.len)
        return tfh_str_eq(pattern, text);
    if (!tfh_str_starts(text, piece))
        return false;
    for (size_t at = 0;;) {
        text = tfh_str_slice(text, at + piece.len, text.len);
        size_t left = rest.len;
        piece = tfh_str_cut(&rest, '*');
        if (piece.len == left)
            return tfh_str_ends(text, piece);
        at = piece.len > 0 ? tfh_str_find(text, piece) : 0;
        if (at == TFH_NOT_FOUND)
            return false;
    }
}

/* Pairs with a "*" are skipped, since in a pattern it stands for other text. */
static void add_pairs(struct tfh_pairs *pairs, struct tfh_str text)
{
    for (size_t i = 1; i < text.len; i++) {
        unsigned first = (unsigned char)text.ptr[i - 1], second = (unsigned char)text.ptr[i];
        size_t bit = (first * 37 + second) % (sizeof pairs->bits * 8);
        if (first != '*' && second != '*')
            pairs->bits[bit / 64] |= UINT64_C(1) << bit % 64;
    }
}

struct tfh_candidate tfh_candidate(struct tfh_arena *arena, struct tfh_str type,
                                   struct tfh_str address)
{
    struct tfh_candidate candidate = {
        type, address, tfh_address_without_keys(tfh_alloc(arena, address.len), address)};
    add_pairs(&candidate.pairs, type);
    add_pairs(&candidate.pairs, address);
    add_pairs(&candidate.pairs, candidate.bare.without_any);
    return candidate;
}

struct tfh_pairs tfh_rule_pairs(const struct tfh_rule *rule)
{
    struct tfh_pairs pairs = {{0}};
    add_pairs(&pairs, rule->type);
    add_pairs(&pairs, rule->address);
    return pairs;
}

bool tfh_rule_applies(const struct tfh_rule *rule, const struct tfh_candidate *candidate)
{
    if (rule->type.len > 0 && !tfh_pattern_matches(rule->type, candidate->type))
        return false;
    return rule->address.len == 0 || tfh_pattern_matches(rule->address, candidate->address) ||
           tfh_pattern_matches(rule->address, candidate->bare.without_any) ||
           tfh_pattern_matches(rule->address, candidate->bare.without_last);
}
