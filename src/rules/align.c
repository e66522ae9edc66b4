/* align.c - line up two sequences on the longest run of equal elements that keep their order. */
#include "rules/align.h"

#include "changes/pairing.h"
#include "rules/noise.h"

struct row_maker {
    struct tfh_arena *arena;
    const struct tfh_value *before, *after;
    bool pairs_primitives;
    struct tfh_rows rows;
};

/* Half-open; `left` counts in `before`, and `right` in `after`. */
struct stretch {
    size_t left, left_end, right, right_end;
};

static void add_row(struct row_maker *aligner, size_t left, size_t right)
{
    struct tfh_row row = {left != TFH_NOT_FOUND ? aligner->before->items[left] : NULL,
                          right != TFH_NOT_FOUND ? aligner->after->items[right] : NULL,
                          right != TFH_NOT_FOUND ? right : left};
    TFH_PUSH(aligner->arena, &aligner->rows, row);
}

static bool are_same(const struct row_maker *aligner, size_t left, size_t right)
{
    return tfh_value_same(aligner->before->items[left], aligner->after->items[right]);
}

/* Adds the equal rows at both its ends, around what `add_middle` makes of the rest. */
static void add_stretch(struct row_maker *aligner, struct stretch at,
                        void (*add_middle)(struct row_maker *aligner, struct stretch at))
{
    while (at.left < at.left_end && at.right < at.right_end && are_same(aligner, at.left, at.right))
        add_row(aligner, at.left++, at.right++);
    size_t n_last = 0;
    for (; at.left < at.left_end && at.right < at.right_end &&
           are_same(aligner, at.left_end - 1, at.right_end - 1);
         n_last++) {
        at.left_end--;
        at.right_end--;
    }
    add_middle(aligner, at);
    for (size_t i = 0; i < n_last; i++)
        add_row(aligner, at.left_end + i, at.right_end + i);
}

static void add_edits(struct row_maker *aligner, struct stretch at)
{
    bool pairs_any = aligner->pairs_primitives && at.left_end - at.left == at.right_end - at.right;
    while (at.left < at.left_end && at.right < at.right_end &&
           (pairs_any || (tfh_is_container(aligner->before->items[at.left]) &&
                          tfh_is_container(aligner->after->items[at.right]))))
        add_row(aligner, at.left++, at.right++);
    while (at.left < at.left_end)
        add_row(aligner, at.left++, TFH_NOT_FOUND);
    while (at.right < at.right_end)
        add_row(aligner, TFH_NOT_FOUND, at.right++);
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

static void add_around_anchors(struct row_maker *aligner, struct stretch at)
{
    struct tfh_arena *arena = aligner->arena;
    size_t n_left = at.left_end - at.left, n_right = at.right_end - at.right;
    if (n_left > 0 && n_right > 0 && n_left + n_right > 2) {
        struct tfh_pairing pairing =
            tfh_pairing_new(arena, tfh_tuple(arena, aligner->before->items + at.left, n_left),
                            tfh_tuple(arena, aligner->after->items + at.right, n_right));
        size_t *run = TFH_ARRAY(arena, size_t, n_left), first_left = at.left,
               first_right = at.right;
        size_t run_len = longest_rising(arena, pairing.of_before, n_left, run);
        for (size_t i = 0; i < run_len; i++) {
            size_t left = first_left + run[i], right = first_right + pairing.of_before[run[i]];
            add_stretch(aligner, (struct stretch){at.left, left, at.right, right}, add_edits);
            add_row(aligner, left, right);
            at.left = left + 1;
            at.right = right + 1;
        }
    }
    add_stretch(aligner, at, add_edits);
}

struct tfh_rows tfh_align_in_order(struct tfh_arena *arena, const struct tfh_value *before,
                                   const struct tfh_value *after, bool pairs_primitives)
{
    struct row_maker aligner = {arena, before, after, pairs_primitives};
    struct stretch all = {0, tfh_has_elements(before) ? before->len : 0, 0,
                          tfh_has_elements(after) ? after->len : 0};
    add_stretch(&aligner, all, add_around_anchors);
    return aligner.rows;
}

struct set_keys {
    struct tfh_arena *arena;
    struct tfh_place place;
    unsigned skipped_flags;
};

static uint64_t element_key(void *context, const struct tfh_value *container, size_t index)
{
    const struct set_keys *keys = context;
    return tfh_pairing_hash(keys->arena, keys->place, (struct tfh_reach){0},
                            container->items[index], keys->skipped_flags);
}

static bool accept_any(void *context, size_t in_before, size_t in_after)
{
    (void)context, (void)in_before, (void)in_after;
    return true;
}

struct tfh_rows tfh_align_sets(struct tfh_arena *arena, struct tfh_place element,
                               const struct tfh_value *before, const struct tfh_value *after)
{
    struct row_maker aligner = {arena, before, after};
    struct set_keys keys = {arena, element, tfh_flags_in_doubt(after)};
    struct tfh_pairing pairing = tfh_pairing_new(arena, before, after);
    tfh_pairing_extend(arena, &pairing, (struct tfh_pairing_test){element_key, accept_any, &keys});
    for (size_t i = 0; i < pairing.n_before; i++)
        add_row(&aligner, i, pairing.of_before[i]);
    for (size_t i = 0; i < pairing.n_after; i++)
        if (pairing.of_after[i] == TFH_NOT_FOUND)
            add_row(&aligner, TFH_NOT_FOUND, i);
    return aligner.rows;
}
