/* value_test.c - numbers, sets, conversion and JSON, with seeded properties of each. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "report/value_text.h"
#include "value/convert.h"
#include "value/number.h"
#include "value/value_json.h"

static const struct tfh_value *number(struct tfh_arena *arena, const char *text)
{
    return tfh_number_parse(arena, tfh_str_of(text));
}

static const struct tfh_value *from_json(struct tfh_arena *arena, const char *text)
{
    const struct tfh_value *value = tfh_value_from_json_text(arena, tfh_str_of(text));
    assert_non_null(value);
    return value;
}

static struct tfh_json reader(struct tfh_arena *arena, const char *text)
{
    return tfh_json_open(arena, NULL, tfh_source_new(arena, TFH_STR("test"), tfh_str_of(text)));
}

static const struct tfh_type *type_from(struct tfh_arena *arena, const char *text)
{
    struct tfh_json json = reader(arena, text);
    const struct tfh_type *type = tfh_type_read(&json);
    return tfh_json_close(&json) ? type : NULL;
}

static const char *json_of(struct tfh_arena *arena, const struct tfh_value *value)
{
    struct tfh_buf out = {.arena = arena};
    tfh_value_write(&out, value);
    return tfh_buf_str(&out).ptr;
}

static const char *type_text(struct tfh_arena *arena, const struct tfh_type *type)
{
    struct tfh_buf out = {.arena = arena};
    tfh_type_write(&out, type);
    return tfh_buf_str(&out).ptr;
}

static const char *text_of(struct tfh_arena *arena, const struct tfh_value *value,
                           struct tfh_value_style style)
{
    struct tfh_buf out = {.arena = arena};
    tfh_report_value(&out, value, style);
    return tfh_buf_str(&out).ptr;
}

static void numbers_read_and_print_exactly(void **state)
{
    static const char *const cases[][2] = {
        {"0.1", "0.1"},
        {"+5", "5"},
        {".5", "0.5"},
        {"1.", "1"},
        {"1p4", "16"},
        {"-0", "-0"},
        {"007", "7"},
        {"-inf", "-Inf"},
        {"1e-7", "0.0000001"},
        {"1.50E+2", "150"},
        {"9223372036854775808", "9223372036854775808"},
        {"1e30", "1000000000000000000000000000000"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_string_equal(
            text_of(*state, number(*state, cases[i][0]), (struct tfh_value_style){0}), cases[i][1]);
    static const char *const refused[] = {"",         ".",           " 5",          "0x10",
                                          "1e",       "1_0",         "--1",         "NaN",
                                          "1e100001", "1e999999999", "1e-999999999"};
    for (size_t i = 0; i < TFH_COUNT(refused); i++)
        assert_null(number(*state, refused[i]));
}

static void numbers_print_in_other_forms(void **state)
{
    struct tfh_buf out = {.arena = *state};
    tfh_number_print_float(&out, number(*state, "1000000"), 'g', -1);
    tfh_buf_char(&out, ' ');
    tfh_number_print_float(&out, number(*state, "2.5"), 'f', 0);
    tfh_buf_char(&out, ' ');
    tfh_number_print_float(&out, number(*state, "-0.00123"), 'E', -1);
    tfh_buf_char(&out, ' ');
    tfh_number_print_integer(&out, number(*state, "-255"), 16);
    tfh_buf_char(&out, ' ');
    tfh_number_print(&out, tfh_number_parse_integer(*state, TFH_STR("aA"), 62));
    assert_string_equal(tfh_buf_str(&out).ptr, "1e+06 2 -1.23E-03 -ff 656");
    assert_null(tfh_number_parse_integer(*state, TFH_STR("12"), 2));
}

static void a_count_has_less_precision_than_a_literal(void **state)
{
    const struct tfh_value *one = tfh_integer(*state, 1);
    assert_string_equal(
        json_of(*state, tfh_number_operate(*state, TFH_OP_DIVIDE, one, tfh_integer(*state, 3))),
        "0.33333333333333333334");
    assert_true(strlen(json_of(*state, tfh_number_operate(*state, TFH_OP_DIVIDE, one,
                                                          number(*state, "3")))) > 150);
    assert_true(tfh_number_equal(tfh_number_from_double(*state, 0.1), number(*state, "0.1")));
}

static void printed_numbers_read_back(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        char text[64];
        snprintf(text, sizeof text, "%zu.%zue%d", unit_random(&seed, 1000),
                 unit_random(&seed, 1000000), (int)unit_random(&seed, 80) - 40);
        double nearest = strtod(text, NULL);
        assert_true(strtod(json_of(*state, tfh_number_from_double(*state, nearest)), NULL) ==
                    nearest);
        const struct tfh_value *ratio =
            tfh_number_operate(*state, TFH_OP_DIVIDE, number(*state, text), number(*state, "7"));
        assert_int_equal(tfh_number_compare(number(*state, json_of(*state, ratio)), ratio), 0);
    }
}

static void integers_go_on_past_64_bits(void **state)
{
    uint64_t seed = 2;
    for (int round = 0; round < 500; round++) {
        char text[32];
        snprintf(text, sizeof text, "%s%zu%09zu", round % 2 ? "-" : "",
                 1 + unit_random(&seed, 999999999), unit_random(&seed, 1000000000));
        const struct tfh_value *a = number(*state, text);
        const struct tfh_value *b = tfh_integer(*state, 1 + (int64_t)unit_random(&seed, 100));
        const struct tfh_value *product = tfh_number_operate(*state, TFH_OP_MULTIPLY, a, b);
        assert_string_equal(json_of(*state, tfh_number_operate(*state, TFH_OP_DIVIDE, product, b)),
                            text);
        assert_int_equal(tfh_number_sign(tfh_number_operate(*state, TFH_OP_MODULO, product, b)), 0);
    }
}

/* JSON text of a value, or why it does not convert. */
static const char *converted(struct tfh_arena *arena, const struct tfh_value *value,
                             const char *type)
{
    struct tfh_str why;
    value = tfh_convert(arena, value, type_from(arena, type), &why);
    return value != NULL ? json_of(arena, value) : why.ptr;
}

static void conversions_give_a_value_or_the_place_of_the_fault(void **state)
{
    static const char *const cases[][3] = {
        {"[\"b\",1,true,\"b\"]", "[\"set\",\"string\"]", "[\"1\",\"b\",\"true\"]"},
        {"[10,null,9]", "[\"set\",\"number\"]", "[9,10,null]"},
        {"[[9],[10],[100]]", "[\"set\",\"dynamic\"]", "[[100],[10],[9]]"},
        {"[1,\"a\"]", "[\"list\",\"dynamic\"]", "[\"1\",\"a\"]"},
        {"[1,true]", "[\"list\",\"dynamic\"]", "the elements have no type in common"},
        {"{\"a\":\"1\",\"b\":2}", "[\"object\",{\"a\":\"bool\"}]", "{\"a\":true}"},
        {"{}", "[\"object\",{\"a\":\"bool\"}]", "attribute \"a\" is required"},
        {"{\"k\":[[]]}", "[\"map\",[\"list\",\"number\"]]",
         "element \"k\": element 0: a number is required, not a tuple"},
        {"[1]", "[\"tuple\",[]]", "a tuple of length 0 is required"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_string_equal(converted(*state, from_json(*state, cases[i][0]), cases[i][1]),
                            cases[i][2]);
    const struct tfh_value *secret =
        tfh_marked(*state, from_json(*state, "{\"k\":[]}"), TFH_SENSITIVE);
    assert_string_equal(converted(*state, secret, "[\"map\",\"bool\"]"),
                        "an element: a bool is required, not a tuple");
}

static void state_is_read_by_its_type(void **state)
{
    const struct tfh_type *type = type_from(
        *state, "[\"object\",{\"a\":\"dynamic\",\"b\":[\"set\",\"number\"],\"c\":\"string\"}]");
    bool misfit = false;
    struct tfh_json json = reader(
        *state, "{\"b\":[2,\"1\"],\"a\":{\"value\":[\"x\"],\"type\":[\"list\",\"string\"]}}");
    const struct tfh_value *value = tfh_value_read_typed(&json, type, &misfit);
    assert_true(tfh_json_close(&json));
    assert_false(misfit);
    assert_ptr_equal(value->keys, type->names);
    assert_string_equal(json_of(*state, value), "{\"a\":[\"x\"],\"b\":[1,2],\"c\":null}");
    assert_int_equal(tfh_type_of(*state, value)->members[0]->kind, TFH_LIST);

    json = reader(*state, "{\"a\":{\"value\":1},\"c\":[1],\"z\":0}");
    value = tfh_value_read_typed(&json, type, &misfit);
    assert_true(tfh_json_close(&json) && misfit);
    assert_string_equal(json_of(*state, value), "{\"a\":{\"value\":1},\"b\":null,\"c\":[1]}");
    assert_string_equal(json_of(*state, from_json(*state, "{\"a\":1,\"a\":2}")), "{\"a\":2}");
    assert_null(tfh_value_from_json_text(*state, TFH_STR("{\"a\":1,\"a\":true}")));
    assert_null(type_from(*state, "[\"list\"]"));
    assert_null(type_from(*state, "\"list\""));
}

static void json_is_escaped_as_by_jsonencode(void **state)
{
    assert_string_equal(json_of(*state, from_json(*state, "\"<&\\u2028\\u0001\\n/e\\u0301\"")),
                        "\"\\u003c\\u0026\\u2028\\u0001\\n/\xC3\xA9\"");
}

static void marks_follow_their_rules(void **state)
{
    const struct tfh_value *items[] = {
        tfh_marked(*state, tfh_string(*state, TFH_STR("a")), TFH_SENSITIVE | TFH_VOLATILE),
        tfh_unknown(*state, &tfh_string_type)};
    assert_int_equal(items[0]->marks, TFH_SENSITIVE);
    const struct tfh_value *tuple =
        tfh_marked(*state, tfh_tuple(*state, items, 2), TFH_UNSURE_DATA);
    assert_int_equal(tuple->items[0]->marks, TFH_SENSITIVE);
    assert_int_equal(tuple->items[1]->marks, TFH_UNSURE_DATA);
    assert_string_equal(text_of(*state, tuple, (struct tfh_value_style){.one_line = true}),
                        "[(sensitive value), (known after apply)]");

    const struct tfh_value *set =
        tfh_convert(*state, tuple, type_from(*state, "[\"set\",\"string\"]"), NULL);
    assert_true(set->marks & TFH_SENSITIVE);
    assert_int_equal(set->items[0]->marks, 0);
    assert_int_equal(tfh_unmarked_deep(*state, tuple, TFH_SECRET)->deep,
                     TFH_UNSURE_DATA | TFH_HOLDS_UNKNOWN);
    assert_string_equal(text_of(*state, tfh_marked(*state, &tfh_true, TFH_EPHEMERAL),
                                (struct tfh_value_style){.show_sensitive = true}),
                        "(ephemeral value)");
}

static const struct tfh_value *random_value(struct tfh_arena *arena, uint64_t *seed, int depth)
{
    static const char *const leaves[] = {"null", "true", "1",     "10",
                                         "0.5",  "\"\"", "\"1\"", "\"a\""};
    static const struct tfh_str keys[] = {TFH_STR_INIT("a"), TFH_STR_INIT("b"), TFH_STR_INIT("c")};
    if (depth == 0 || unit_random(seed, 4) == 0)
        return from_json(arena, leaves[unit_random(seed, TFH_COUNT(leaves))]);
    size_t len = unit_random(seed, 4);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        items[i] = random_value(arena, seed, depth - 1);
    const struct tfh_value *value =
        unit_random(seed, 2) ? tfh_tuple(arena, items, len) : tfh_object(arena, keys, items, len);
    enum tfh_kind kind = (enum tfh_kind)(TFH_LIST + unit_random(seed, 3));
    const struct tfh_value *collection =
        tfh_convert(arena, value, tfh_type_collection(arena, kind, &tfh_dynamic_type), NULL);
    return collection != NULL ? collection : value;
}

static void values_survive_json_and_conversion(void **state)
{
    uint64_t seed = 3;
    for (int round = 0; round < 3000; round++) {
        const struct tfh_value *value = random_value(*state, &seed, 3);
        const struct tfh_type *type =
            type_from(*state, type_text(*state, tfh_type_of(*state, value)));
        assert_true(tfh_type_equal(type, tfh_type_of(*state, value)));

        bool misfit = false;
        struct tfh_json json = reader(*state, json_of(*state, value));
        const struct tfh_value *again = tfh_value_read_typed(&json, type, &misfit);
        assert_true(tfh_json_close(&json) && !misfit);
        assert_ptr_equal(tfh_value_equals(*state, value, again), &tfh_true);
        const struct tfh_value *untyped = from_json(*state, json_of(*state, value));
        assert_true(tfh_value_same(value, untyped));
        assert_true(tfh_value_hash(value) == tfh_value_hash(untyped));
        assert_true(tfh_value_same(tfh_convert(*state, value, type, NULL), value));

        const struct tfh_type *types[] = {type,
                                          tfh_type_of(*state, random_value(*state, &seed, 3))};
        const struct tfh_type *common = tfh_unify(*state, types, 2);
        for (size_t i = 0; common != NULL && i < 2; i++)
            assert_true(tfh_type_converts(*state, types[i], common));
    }
}

static void the_later_of_two_fields_wins(void **state)
{
    uint64_t seed = 4;
    struct tfh_field fields[300];
    int64_t latest[26] = {0};
    for (size_t i = 0; i < TFH_COUNT(fields); i++) {
        size_t letter = i < 26 ? 25 - i : unit_random(&seed, 26);
        fields[i] = (struct tfh_field){tfh_format(*state, "%c", (int)('a' + letter)),
                                       tfh_integer(*state, (int64_t)i)};
        latest[letter] = (int64_t)i;
    }
    const struct tfh_value *object = tfh_from_fields(*state, NULL, fields, TFH_COUNT(fields));
    assert_int_equal(object->len, 26);
    for (size_t i = 0; i < 26; i++)
        assert_int_equal(object->items[i]->small, latest[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(numbers_read_and_print_exactly),
        ARENA_TEST(numbers_print_in_other_forms),
        ARENA_TEST(a_count_has_less_precision_than_a_literal),
        ARENA_TEST(printed_numbers_read_back),
        ARENA_TEST(integers_go_on_past_64_bits),
        ARENA_TEST(conversions_give_a_value_or_the_place_of_the_fault),
        ARENA_TEST(state_is_read_by_its_type),
        ARENA_TEST(json_is_escaped_as_by_jsonencode),
        ARENA_TEST(marks_follow_their_rules),
        ARENA_TEST(values_survive_json_and_conversion),
        ARENA_TEST(the_later_of_two_fields_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
