/* align.c - line up two sequences on the longest run of equal elements that keep their order. */
#include "report/align.h"

#include "plan/pairing.h"
#include "plan/rules/noise.h"

struct aligner {
    struct tfh_arena *arena;
    const struct tfh_value *before, *after;
    bool pairs_primitives;
    struct tfh_rows rows;
};

/* Half-open, on each side. */
struct stretch {
    size_t old, old_end, new, new_end;
};

static void add_row(struct aligner *aligner, size_t old, size_t new)
{
    struct tfh_row row = {old != TFH_NOT_FOUND ? aligner->before->items[old] : NULL,
                          new != TFH_NOT_FOUND ? aligner->after->items[new] : NULL,
                          new != TFH_NOT_FOUND ? new : old};
    TFH_PUSH(aligner->arena, &aligner->rows, row);
}

static bool are_same(const struct aligner *aligner, size_t old, size_t new)
{
    return tfh_value_same(aligner->before->items[old], aligner->after->items[new]);
}

/* Adds the equal rows at its start, then what `add_middle` makes of the rest, then those at its
 * end.
 */
static void add_stretch(struct aligner *aligner, struct stretch at,
                        void (*add_middle)(struct aligner *aligner, struct stretch at))
{
    while (at.old < at.old_end && at.new < at.new_end &&are_same(aligner, at.old, at.new))
        add_row(aligner, at.old++, at.new ++);
    size_t n_last = 0;
    for (; at.old < at.old_end &&
           at.new < at.new_end &&are_same(aligner, at.old_end - 1, at.new_end - 1);
         n_last++) {
        at.old_end--;
        at.new_end--;
    }
    add_middle(aligner, at);
    for (size_t i = 0; i < n_last; i++)
        add_row(aligner, at.old_end + i, at.new_end + i);
}

static void add_edits(struct aligner *aligner, struct stretch at)
{
    bool pairs_any = aligner->pairs_primitives && at.old_end - at.old == at.new_end - at.new;
    while (at.old < at.old_end && at.new < at.new_end &&
           (pairs_any || (tfh_is_container(aligner->before->items[at.old]) &&
                          tfh_is_container(aligner->after->items[at.new]))))
        add_row(aligner, at.old++, at.new ++);
    while (at.old < at.old_end)
        add_row(aligner, at.old++, TFH_NOT_FOUND);
    while (at.new < at.new_end)
        add_row(aligner, TFH_NOT_FOUND, at.new ++);
}

/* The longest run of elements whose partners rise, by patience sorting.  Returns its length. */
static size_t longest_rising(struct tfh_arena *arena, const size_t *partners, size_t len,
                             size_t *run)
{
    size_t *previous = TFH_ARRAY(arena, size_t, len), run_len = 0;
    for (size_t i = 0; i < len; i++) {
        if (partners[i] == TFH_NOT_FOUND)
            continue;
        size_t low = 0, high = run_len;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (partners[run[middle]] < partners[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low > 0 ? run[low - 1] : TFH_NOT_FOUND;
        run[low] = i;
        run_len += low == run_len;
    }
    for (size_t i = run_len; i > 1; i--)
        run[i - 2] = previous[run[i - 1]];
    return run_len;
}

static void add_around_anchors(struct aligner *aligner, struct stretch at)
{
    struct tfh_arena *arena = aligner->arena;
    size_t n_old = at.old_end - at.old, n_new = at.new_end - at.new;
    if (n_old > 0 && n_new > 0 && n_old + n_new > 2) {
        struct tfh_pairing pairing =
            tfh_pairing_new(arena, tfh_tuple(arena, aligner->before->items + at.old, n_old),
                            tfh_tuple(arena, aligner->after->items + at.new, n_new));
        size_t *run = TFH_ARRAY(arena, size_t, n_old), first_old = at.old, first_new = at.new;
        size_t run_len = longest_rising(arena, pairing.of_before, n_old, run);
        for (size_t i = 0; i < run_len; i++) {
            size_t old = first_old + run[i], new = first_new + pairing.of_before[run[i]];
            add_stretch(aligner, (struct stretch){at.old, old, at.new, new}, add_edits);
            add_row(aligner, old, new);
            at.old = old + 1;
            at.new = new + 1;
        }
    }
    add_stretch(aligner, at, add_edits);
}

struct tfh_rows tfh_align_in_order(struct tfh_arena *arena, const struct tfh_value *before,
                                   const struct tfh_value *after, bool pairs_primitives)
{
    struct aligner aligner = {arena, before, after, pairs_primitives};
    struct stretch all = {0, tfh_has_elements(before) ? before->len : 0, 0,
                          tfh_has_elements(after) ? after->len : 0};
    add_stretch(&aligner, all, add_around_anchors);
    return aligner.rows;
}

struct set_keys {
    struct tfh_arena *arena;
    struct tfh_layout layout;
    unsigned skipped_flags;
};

static uint64_t element_key(void *context, const struct tfh_value *container, size_t index)
{
    const struct set_keys *keys = context;
    return tfh_essence(keys->arena, keys->layout, (struct tfh_reach){0}, container->items[index],
                       keys->skipped_flags);
}

static bool accept_any(void *context, size_t in_before, size_t in_after)
{
    (void)context, (void)in_before, (void)in_after;
    return true;
}

struct tfh_rows tfh_align_sets(struct tfh_arena *arena, struct tfh_layout element,
                               const struct tfh_value *before, const struct tfh_value *after)
{
    struct aligner aligner = {arena, before, after};
    struct set_keys keys = {arena, element, tfh_flags_in_doubt(after)};
    struct tfh_pairing pairing = tfh_pairing_new(arena, before, after);
    tfh_pairing_extend(arena, &pairing, (struct tfh_matchmaker){element_key, accept_any, &keys});
    for (size_t i = 0; i < pairing.n_before; i++)
        add_row(&aligner, i, pairing.of_before[i]);
    for (size_t i = 0; i < pairing.n_after; i++)
        if (pairing.of_after[i] == TFH_NOT_FOUND)
            add_row(&aligner, TFH_NOT_FOUND, i);
    return aligner.rows;
}
