/* rule_filter.c - match patterns, and a rule's type and address. */
#include "config/rule_filter.h"

#define MAX_ADDRESS 2048 /* a longer one is matched only as it stands */

/* Each literal piece is taken at its first place, which is never wrong and never backtracks. */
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

struct tfh_bare_address tfh_address_without_keys(char *room, struct tfh_str address)
{
    struct tfh_bare_address bare = {{room, 0}, address};
    bool in_key = false, in_quotes = false;
    for (size_t i = 0; i < address.len; i++) {
        char byte = address.ptr[i];
        if (in_quotes) {
            i += byte == '\\';
            in_quotes = byte != '"';
        } else if (in_key) {
            in_quotes = byte == '"';
            in_key = byte != ']';
        } else {
            in_key = byte == '[';
            bare.without_last.len = in_key ? i : address.len;
            if (!in_key)
                room[bare.without_any.len++] = byte;
        }
    }
    return bare;
}

bool tfh_rule_applies(const struct tfh_rule *rule, struct tfh_str type, struct tfh_str address)
{
    if (rule->type.len > 0 && !tfh_pattern_matches(rule->type, type))
        return false;
    if (rule->address.len == 0 || tfh_pattern_matches(rule->address, address))
        return true;

    /* Most rules are ruled out here, by what stands before any star or key. */
    size_t shared = 0;
    while (shared < rule->address.len && shared < address.len &&
           rule->address.ptr[shared] == address.ptr[shared])
        shared++;
    bool parts_at_key = shared < address.len && address.ptr[shared] == '[';
    bool parts_at_star = shared < rule->address.len && rule->address.ptr[shared] == '*';
    if (address.len > MAX_ADDRESS || (!parts_at_key && !parts_at_star))
        return false;
    char room[MAX_ADDRESS];
    struct tfh_bare_address bare = tfh_address_without_keys(room, address);
    return tfh_pattern_matches(rule->address, bare.without_any) ||
           tfh_pattern_matches(rule->address, bare.without_last);
}
