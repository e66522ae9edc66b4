/* report_test.c - differences, alignment, patterns and the search for secrets. */
#include "unit.h"

#include "changes/difference.h"
#include "rules/align.h"
#include "rules/filter.h"
#include "secrets/mask.h"
#include "value/value_json.h"

#define ROUNDS 500

static const struct tfh_value *from_json(struct tfh_arena *arena, const char *text)
{
    return tfh_value_from_json_text(arena, tfh_str_of(text));
}

/* Few letters, so that matches and near misses are common. */
static struct tfh_str random_text(struct tfh_arena *arena, uint64_t *seed, const char *letters,
                                  size_t len)
{
    struct tfh_buf text = {.arena = arena};
    while (text.len < len)
        tfh_buf_char(&text, letters[unit_random(seed, strlen(letters))]);
    return tfh_buf_str(&text);
}

static void differences_end_at_leaves_and_secrets(void **state)
{
    struct tfh_arena *arena = *state;
    const struct tfh_value *before =
        from_json(arena, "{\"a\": [1, 2], \"m\": null, \"same\": 1, \"s\": {\"key\": 1}}");
    const struct tfh_value *after = from_json(
        arena, "{\"a\": [1, 3, 4], \"m\": {\"x y\": 1}, \"same\": 1, \"s\": {\"key\": 2}}");
    struct tfh_edited edited = {after};
    tfh_edit_item(arena, &edited, 2, tfh_marked(arena, after->items[2], TFH_SENSITIVE));

    struct tfh_differences found = {0};
    tfh_differences_find(arena, (struct tfh_path){0}, before, tfh_edited_value(arena, edited),
                         &found);
    struct tfh_buf paths = {.arena = arena};
    TFH_EACH (difference, found)
        tfh_buf_format(&paths, "%.*s%s ", TFH_ARG(tfh_path_format(arena, difference->path)),
                       difference->before == NULL ? "+" : "");
    assert_str(arena, tfh_buf_str(&paths), "a[1] a[2]+ m[\"x y\"]+ s ");
}

static const struct tfh_value *random_list(struct tfh_arena *arena, uint64_t *seed)
{
    size_t len = unit_random(seed, 12);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        items[i] = tfh_integer(arena, (int64_t)unit_random(seed, 5));
    return tfh_tuple(arena, items, len);
}

static void rows_hold_each_side_whole_and_in_order(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const struct tfh_value *before = random_list(*state, &seed);
        const struct tfh_value *after = random_list(*state, &seed);
        struct tfh_rows rows = tfh_align_in_order(*state, before, after, false);
        size_t n_before = 0, n_after = 0;
        TFH_EACH (row, rows) {
            assert_true(row->before == NULL || row->before == before->items[n_before++]);
            assert_true(row->after == NULL || row->after == after->items[n_after++]);
            assert_true(row->before == NULL || row->after == NULL ||
                        tfh_value_same(row->before, row->after));
        }
        assert_int_equal(n_before, before->len);
        assert_int_equal(n_after, after->len);
    }
}

static bool matches_by_trial(const char *pattern, const char *text)
{
    if (*pattern == '*')
        return matches_by_trial(pattern + 1, text) ||
               (*text != '\0' && matches_by_trial(pattern, text + 1));
    return *pattern == *text && (*text == '\0' || matches_by_trial(pattern + 1, text + 1));
}

static void patterns_agree_with_trying_every_way(void **state)
{
    uint64_t seed = 2;
    for (int round = 0; round < 10 * ROUNDS; round++) {
        struct tfh_str pattern = random_text(*state, &seed, "a[*", unit_random(&seed, 6));
        struct tfh_str text = random_text(*state, &seed, "a[", unit_random(&seed, 6));
        assert_int_equal(tfh_pattern_matches(pattern, text),
                         matches_by_trial(pattern.ptr, text.ptr));
    }
}

static void the_search_agrees_with_looking_for_each_secret(void **state)
{
    struct tfh_arena *arena = *state;
    uint64_t seed = 3;
    int n_found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct tfh_str text = random_text(arena, &seed, "01", 40);
        struct tfh_gathering gathering = {arena, arena};
        bool holds_one = false;
        for (int i = 0; i < 5; i++) {
            struct tfh_str secret = random_text(arena, &seed, "01", 6 + unit_random(&seed, 5));
            tfh_secrets_add(&gathering, tfh_string(arena, secret), false);
            holds_one |= tfh_str_find(text, secret) != TFH_NOT_FOUND;
        }
        struct tfh_known_secrets known = tfh_known_secrets_new(arena, &gathering.secrets, 1);
        assert_int_equal(tfh_secret_within(&known, text), holds_one);
        struct tfh_str scrubbed = tfh_scrub_text(arena, &known, text);
        TFH_EACH (secret, gathering.secrets)
            assert_true(tfh_str_find(scrubbed, secret->text) == TFH_NOT_FOUND);
        n_found += holds_one;
    }
    assert_in_range(n_found, ROUNDS / 4, ROUNDS - 1);
}

static void text_that_all_but_matches_everywhere_counts_as_secret(void **state)
{
    struct tfh_arena *arena = *state;
    uint64_t seed = 4;
    struct tfh_str run = random_text(arena, &seed, "a", 500);
    struct tfh_gathering gathering = {arena, arena};
    tfh_secrets_add(&gathering, tfh_string(arena, tfh_format(arena, "%sb%s", run.ptr, run.ptr)),
                    false);
    struct tfh_known_secrets known = tfh_known_secrets_new(arena, &gathering.secrets, 1);
    assert_false(tfh_secret_within(&known, random_text(arena, &seed, "a", 1010)));
    assert_true(tfh_secret_within(&known, random_text(arena, &seed, "a", 5000)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(differences_end_at_leaves_and_secrets),
        ARENA_TEST(rows_hold_each_side_whole_and_in_order),
        ARENA_TEST(patterns_agree_with_trying_every_way),
        ARENA_TEST(the_search_agrees_with_looking_for_each_secret),
        ARENA_TEST(text_that_all_but_matches_everywhere_counts_as_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
