/* facts_test.c - the model that the words of a facts file compile to. */
#include "unit.h"

#include "schema/facts.h"

/* The words must be in the order of the vocabulary, as an image holds them. */
static const struct tfh_facts *compile(struct tfh_arena *arena, const char *words,
                                       const char *detail, const struct tfh_type *type)
{
    struct tfh_buf numbers = {.arena = arena};
    for (struct tfh_str rest = tfh_str_of(words); rest.len > 0;) {
        int number = tfh_fact_number(tfh_str_cut(&rest, ' '));
        assert_true(number >= 0);
        tfh_buf_char(&numbers, (char)number);
    }
    return tfh_facts_compile(arena, tfh_buf_str(&numbers), tfh_str_of(detail), type);
}

static void a_default_has_the_type_of_its_member(void **state)
{
    const struct tfh_facts *facts = compile(*state, "default", "7", &tfh_string_type);
    assert_str(*state, tfh_text(facts->fallback), "7");
    assert_false(tfh_may_replace(facts));
}

static void words_are_alternatives_or_narrow_them(void **state)
{
    const struct tfh_facts *facts =
        compile(*state, "details replace-if-lowered replace-if-unset replace-only-with",
                "{\"replace-only-with\":\"zone\"}", &tfh_number_type);
    struct tfh_when when = facts->replaces;
    assert_int_equal(when.any->test, TFH_IF_UNSET);
    assert_int_equal(when.any->next->test, TFH_IF_LOWERED);
    assert_int_equal(when.all->test, TFH_IF_OTHER_SET);
    assert_str(*state, tfh_text(when.all->operand), "zone");
    assert_false(tfh_always(when));
}

static void a_doubt_takes_a_replacement_back(void **state)
{
    const struct tfh_facts *facts = compile(*state, "replace doubt-replace", "", &tfh_string_type);
    assert_null(facts->replaces.any);
    assert_true(tfh_may_replace(facts));
    assert_true(
        tfh_always(compile(*state, "replace replace-maybe", "", &tfh_string_type)->replaces));
}

static void tags_all_is_one_of_the_merged_maps(void **state)
{
    const struct tfh_facts *facts = compile(*state, "tags-all", "", &tfh_string_type);
    assert_str(*state, tfh_text(facts->mirrors), "tags");
    assert_str(*state, tfh_text(facts->provider_entries), "default_tags.tags");
    assert_null(facts->ledger);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_default_has_the_type_of_its_member),
        ARENA_TEST(words_are_alternatives_or_narrow_them),
        ARENA_TEST(a_doubt_takes_a_replacement_back),
        ARENA_TEST(tags_all_is_one_of_the_merged_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
