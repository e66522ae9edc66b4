/* equivalence_test.c - each equivalence holds under its fact, and only there. */
#include "unit.h"

#include "plan/object/equivalence.h"
#include "value/value_json.h"

static const struct tfh_value *text(struct tfh_arena *arena, const char *bytes)
{
    return tfh_string(arena, tfh_str_of(bytes));
}

static const struct tfh_value *json(struct tfh_arena *arena, const char *bytes)
{
    return tfh_value_from_json_text(arena, tfh_str_of(bytes));
}

static void check(struct tfh_arena *arena, unsigned spellings, const char *prior, const char *same,
                  const char *other)
{
    assert_true(tfh_same_but_for_spelling(arena, spellings, text(arena, same), text(arena, prior)));
    assert_false(
        tfh_same_but_for_spelling(arena, spellings, text(arena, other), text(arena, prior)));
    assert_false(tfh_same_but_for_zero(text(arena, same), text(arena, prior)));
}

static void words(void **state)
{
    check(*state, TFH_SPELL_CASE, "tcp", "TCP", "udp");
    check(*state, TFH_SPELL_CASE | TFH_SPELL_SPACES, "westeurope", "West Europe", "West US");
    check(*state, TFH_SPELL_OUTER_SPACE, "a b", "a b\n", "ab");
    check(*state, TFH_SPELL_TRAILING_DOT, "a.example", "a.example.", "A.example");
    check(*state, TFH_SPELL_SHORT_VERSION, "8.10.35", "8.10", "8.1");
    check(*state, TFH_SPELL_QUANTITY, "100m", "0.1", "0.1m");
    check(*state, TFH_SPELL_QUANTITY, "1Gi", "1024Mi", "1G");
    check(*state, TFH_SPELL_PROTOCOL, "tcp", "6", "17");
    check(*state, TFH_SPELL_PROTOCOL, "-1", "all", "1");
    check(*state, TFH_SPELL_LAST_SEGMENT, "projects/p/networks/main", "main", "ain");
}

static void hashes(void **state)
{
    const char *of_abc = "a9993e364706816aba3e25717850c26c9cd0d89d";
    check(*state, TFH_STORED_SHA1, of_abc, "abc", "abd");
    check(*state, TFH_STORED_SHA1, of_abc, "YWJj", "YWJk");
    assert_str(*state, tfh_text(tfh_stored_form(*state, TFH_STORED_SHA1, text(*state, "abc"))),
               of_abc);
    assert_str(*state, tfh_text(tfh_stored_form(*state, TFH_STORED_UPPER, text(*state, "tcp-é"))),
               "TCP-é");
}

static void json_text(void **state)
{
    check(*state, TFH_SPELL_JSON, "{\"a\":[1,2],\"b\":1}", "{ \"b\": 1.0, \"a\": [1, 2] }",
          "{\"a\":[2,1],\"b\":1}");
    unsigned one_way = TFH_SPELL_JSON | TFH_SPELL_JSON_NORMAL_STATE;
    assert_true(tfh_same_json(*state, one_way, TFH_STR("[1, 2]"), TFH_STR("[1,2]")));
    assert_false(tfh_same_json(*state, one_way, TFH_STR("[1,2]"), TFH_STR("[1, 2]")));
    check(*state, TFH_SPELL_JSON_UNORDERED, "[1,2]", "[2,1]", "[2,1,1]");
    check(*state, TFH_SPELL_JSON_SPARSE, "{}", "{\"a\":null,\"b\":[]}", "{\"a\":0}");
    check(*state, TFH_SPELL_JSON, "1", " 1", "not JSON");
}

static void policies(void **state)
{
    check(*state, TFH_SPELL_POLICY,
          "{\"Statement\":[{\"Action\":[\"a\",\"b\"],\"Resource\":[\"*\"],\"Sid\":\"\"}]}",
          "{\"Statement\":{\"Action\":[\"b\",\"a\"],\"Resource\":\"*\"}}",
          "{\"Statement\":{\"Action\":[\"b\",\"A\"],\"Resource\":\"*\"}}");
    check(*state, TFH_SPELL_POLICY, "{\"AWS\":\"arn:aws:iam::123456789012:root\"}",
          "{\"AWS\":[\"123456789012\"]}", "{\"AWS\":\"210987654321\"}");
    check(*state, TFH_SPELL_POLICY, "{\"Bool\":{\"k\":\"false\"}}", "{\"Bool\":{\"k\":false}}",
          "{\"Bool\":{\"k\":\"\"}}");
}

static void containers(void **state)
{
    check(*state, TFH_SPELL_CONTAINERS,
          "[{\"cpu\":0,\"essential\":true,\"mountPoints\":[],\"portMappings\":[{\"containerPort\":"
          "80,\"hostPort\":80,\"protocol\":\"tcp\"}]}]",
          "[{\"portMappings\":[{\"containerPort\":80}]}]",
          "[{\"essential\":false,\"portMappings\":[{\"containerPort\":80}]}]");
    check(*state, TFH_SPELL_CONTAINERS, "[{\"command\":[1,2],\"environment\":[1,2]}]",
          "[{\"command\":[1,2],\"environment\":[2,1]}]",
          "[{\"command\":[2,1],\"environment\":[1,2]}]");
}

static void departures(void **state)
{
    struct tfh_str prior = TFH_STR("{\"rules\":[{\"keep\":5,\"kind\":\"any\"},{\"keep\":9}]}");
    assert_true(
        tfh_json_departs(*state, TFH_STR("{\"rules\":[{\"keep\":6},{\"keep\":9}]}"), prior));
    assert_true(tfh_json_departs(*state, TFH_STR("{\"rules\":[{\"keep\":9}]}"), prior));
    assert_false(
        tfh_json_departs(*state, TFH_STR("{\"rules\":[{\"keep\":9},{\"keep\":5}]}"), prior));
    assert_false(tfh_json_departs(*state, TFH_STR("1"), TFH_STR("2")));
}

static void null_and_zero(void **state)
{
    const char *const zeros[] = {"\"\"", "0", "false", "[]", "{}"};
    for (size_t i = 0; i < TFH_COUNT(zeros); i++) {
        assert_true(tfh_same_but_for_zero(&tfh_null_value, json(*state, zeros[i])));
        assert_false(
            tfh_same_exactly(*state, &tfh_dynamic_type, &tfh_null_value, json(*state, zeros[i])));
    }
    assert_false(tfh_same_but_for_zero(&tfh_null_value, json(*state, "[\"\"]")));
    assert_false(tfh_same_but_for_zero(&tfh_unknown_value, &tfh_unknown_value));
    assert_true(tfh_same_but_for_zero(json(*state, "0.33333333333333333333333"),
                                      json(*state, "0.3333333333333333")));
}

static void order_of_lists(void **state)
{
    const struct tfh_value *prior = json(*state, "[\"a\",\"B\"]");
    const struct tfh_value *turned = json(*state, "[\"b\",\"a\"]");
    assert_true(
        tfh_same_but_for_spelling(*state, TFH_SPELL_UNORDERED | TFH_SPELL_CASE, turned, prior));
    assert_false(tfh_same_but_for_spelling(*state, TFH_SPELL_UNORDERED, turned, prior));
    assert_false(tfh_same_but_for_spelling(*state, TFH_SPELL_CASE, turned, prior));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(words),         ARENA_TEST(hashes),         ARENA_TEST(json_text),
        ARENA_TEST(policies),      ARENA_TEST(containers),     ARENA_TEST(departures),
        ARENA_TEST(null_and_zero), ARENA_TEST(order_of_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
