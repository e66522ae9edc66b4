/* sieve.c - file each pattern in a trie, under the rarest of its literal pieces. */
#include "rules/sieve.h"

#include "base/table.h"

/* Up to this many, trying each pattern costs less than the search. */
#define FEW_PATTERNS 4

struct tfh_sieve {
    struct tfh_sieve *child, *sibling;
    struct tfh_indices patterns; /* whose piece ends here; at the root, those that have none */
    char byte;
};

static struct tfh_sieve *child_of(const struct tfh_sieve *node, char byte)
{
    struct tfh_sieve *child = node->child;
    while (child != NULL && child->byte != byte)
        child = child->sibling;
    return child;
}

static struct tfh_table count_pieces(struct tfh_arena *arena, struct tfh_strs patterns)
{
    struct tfh_table counts = {0};
    TFH_EACH (pattern, patterns) {
        for (struct tfh_str rest = *pattern; rest.len > 0;) {
            void **count = tfh_table_slot(arena, &counts, tfh_str_cut(&rest, '*'));
            if (*count == NULL)
                *count = TFH_NEW(arena, size_t);
            ++*(size_t *)*count;
        }
    }
    return counts;
}

static struct tfh_str rarest_piece(const struct tfh_table *counts, struct tfh_str pattern)
{
    struct tfh_str rarest = {0};
    for (size_t least = SIZE_MAX; pattern.len > 0;) {
        struct tfh_str piece = tfh_str_cut(&pattern, '*');
        size_t count = *(const size_t *)tfh_table_get(counts, piece);
        if (piece.len > 0 && (count < least || (count == least && piece.len > rarest.len))) {
            rarest = piece;
            least = count;
        }
    }
    return rarest;
}

const struct tfh_sieve *tfh_sieve_new(struct tfh_arena *arena, struct tfh_strs patterns)
{
    bool are_few = patterns.len <= FEW_PATTERNS;
    struct tfh_table counts = are_few ? (struct tfh_table){0} : count_pieces(arena, patterns);
    struct tfh_sieve *root = TFH_NEW(arena, struct tfh_sieve);
    for (uint32_t i = 0; i < patterns.len; i++) {
        struct tfh_str piece = are_few ? TFH_STR("") : rarest_piece(&counts, patterns.items[i]);
        struct tfh_sieve *node = root;
        for (size_t at = 0; at < piece.len; at++) {
            if (child_of(node, piece.ptr[at]) == NULL) {
                struct tfh_sieve child = {.sibling = node->child, .byte = piece.ptr[at]};
                node->child = tfh_copy(arena, &child, sizeof child);
            }
            node = child_of(node, piece.ptr[at]);
        }
        TFH_PUSH(arena, &node->patterns, i);
    }
    return root;
}

static void add_prefixes(struct tfh_arena *arena, const struct tfh_sieve *node, struct tfh_str text,
                         struct tfh_indices *found)
{
    for (size_t i = 0; i < text.len && (node = child_of(node, text.ptr[i])) != NULL; i++)
        TFH_EACH (index, node->patterns)
            TFH_PUSH(arena, found, *index);
}

struct tfh_indices tfh_sieve_pass(struct tfh_arena *arena, const struct tfh_sieve *sieve,
                                  const struct tfh_str *texts, size_t n_texts)
{
    struct tfh_indices found = {0};
    for (size_t i = 0; sieve->child != NULL && i < n_texts; i++)
        for (size_t at = 0; at < texts[i].len; at++)
            add_prefixes(arena, sieve, tfh_str_slice(texts[i], at, texts[i].len), &found);
    if (found.len == 0)
        return sieve->patterns;
    TFH_EACH (index, sieve->patterns)
        TFH_PUSH(arena, &found, *index);
    TFH_SORT(found, tfh_index_compare);
    size_t kept = 1;
    TFH_EACH (index, found)
        if (*index != found.items[kept - 1])
            found.items[kept++] = *index;
    found.len = kept;
    return found;
}
