/* pairing.c - match the elements of two sequences through a table of keys. */
#include "changes/pairing.h"

#include "base/table.h"

struct candidate {
    uint64_t key;
    size_t index;
    struct candidate *next;
};

void tfh_pairing_extend(struct tfh_arena *arena, struct tfh_pairing *pairing,
                        struct tfh_pairing_test test)
{
    if (pairing->n_pairs == pairing->n_before || pairing->n_pairs == pairing->n_after)
        return;
    struct tfh_table waiting = {0};
    for (size_t i = pairing->n_before; i-- > 0;) {
        if (pairing->of_before[i] != TFH_NOT_FOUND)
            continue;
        struct candidate *candidate = TFH_NEW(arena, struct candidate);
        candidate->key = test.key(test.context, pairing->before, i);
        candidate->index = i;
        void **first = tfh_table_slot(arena, &waiting, TFH_KEY(candidate->key));
        candidate->next = *first;
        *first = candidate;
    }
    for (size_t i = 0; i < pairing->n_after; i++) {
        if (pairing->of_after[i] != TFH_NOT_FOUND)
            continue;
        uint64_t key = test.key(test.context, pairing->after, i);
        struct candidate *first = tfh_table_get(&waiting, TFH_KEY(key));
        if (first == NULL || first->index == TFH_NOT_FOUND ||
            !test.accept(test.context, first->index, i))
            continue;
        pairing->of_after[i] = first->index;
        pairing->of_before[first->index] = i;
        pairing->n_pairs++;
        *first = first->next != NULL ? *first->next : (struct candidate){key, TFH_NOT_FOUND};
    }
}

static uint64_t hash_element(void *context, const struct tfh_value *container, size_t index)
{
    (void)context;
    return tfh_value_hash(container->items[index]);
}

static bool are_same(void *context, size_t in_before, size_t in_after)
{
    const struct tfh_pairing *pairing = context;
    return tfh_value_same(pairing->before->items[in_before], pairing->after->items[in_after]);
}

static size_t *no_partners(struct tfh_arena *arena, size_t len)
{
    size_t *partners = TFH_ARRAY(arena, size_t, len);
    for (size_t i = 0; i < len; i++)
        partners[i] = TFH_NOT_FOUND;
    return partners;
}

struct tfh_pairing tfh_pairing_new(struct tfh_arena *arena, const struct tfh_value *before,
                                   const struct tfh_value *after)
{
    struct tfh_pairing pairing = {before, after, tfh_has_elements(before) ? before->len : 0,
                                  tfh_has_elements(after) ? after->len : 0};
    pairing.of_before = no_partners(arena, pairing.n_before);
    pairing.of_after = no_partners(arena, pairing.n_after);
    tfh_pairing_extend(arena, &pairing,
                       (struct tfh_pairing_test){hash_element, are_same, &pairing});
    return pairing;
}
