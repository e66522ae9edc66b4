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

struct tfh_candidate tfh_candidate(struct tfh_arena *arena, struct tfh_str type,
                                   struct tfh_str address)
{
    return (struct tfh_candidate){type, address,
                                  tfh_address_without_keys(tfh_alloc(arena, address.len), address)};
}

bool tfh_rule_applies(const struct tfh_rule *rule, const struct tfh_candidate *candidate)
{
    if (rule->type.len > 0 && !tfh_pattern_matches(rule->type, candidate->type))
        return false;
    return rule->address.len == 0 || tfh_pattern_matches(rule->address, candidate->address) ||
           tfh_pattern_matches(rule->address, candidate->bare.without_any) ||
           tfh_pattern_matches(rule->address, candidate->bare.without_last);
}
