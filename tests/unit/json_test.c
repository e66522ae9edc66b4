/* json_test.c - the JSON reader, and JSON strings. */
#include "unit.h"

#include "base/limits.h"
#include "syntax/json.h"

static struct tfh_json open_text(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_diags *diags = TFH_NEW(arena, struct tfh_diags);
    diags->arena = arena;
    return tfh_json_open(arena, diags, tfh_source_new(arena, TFH_STR("x.json"), text));
}

/* Takes a value through the calls that build things, and writes it again without blanks. */
static void copy_value(struct tfh_json *json, struct tfh_buf *out)
{
    enum tfh_json_kind kind = tfh_json_peek(json);
    const char *comma = "";
    struct tfh_str key;
    if (kind == TFH_JSON_ARRAY) {
        tfh_buf_char(out, '[');
        for (tfh_json_enter(json, kind); tfh_json_next(json); comma = ",") {
            tfh_buf_text(out, comma);
            copy_value(json, out);
        }
        tfh_buf_char(out, ']');
    } else if (kind == TFH_JSON_OBJECT) {
        tfh_buf_char(out, '{');
        for (tfh_json_enter(json, kind); tfh_json_next_key(json, &key); comma = ",") {
            tfh_buf_text(out, comma);
            tfh_json_quote(out, key);
            tfh_buf_char(out, ':');
            copy_value(json, out);
        }
        tfh_buf_char(out, '}');
    } else if (kind == TFH_JSON_STRING) {
        tfh_json_quote(out, tfh_json_string(json));
    } else if (kind == TFH_JSON_NUMBER) {
        tfh_buf_add(out, tfh_json_number(json));
    } else if (tfh_json_take_null(json)) {
        tfh_buf_text(out, "null");
    } else {
        tfh_buf_text(out, tfh_json_bool(json) ? "true" : "false");
    }
}

static const char *error_of(struct tfh_json *json)
{
    assert_int_equal(json->diags->len, 1);
    const struct tfh_diag *diag = &json->diags->items[0];
    return tfh_format(json->arena, "%u %s", diag->span.start, diag->summary.ptr).ptr;
}

/* The copy, or else the error's offset and summary.  Skipping must come to the same verdict. */
static const char *outcome(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_json reader = open_text(arena, text), skipper = open_text(arena, text);
    struct tfh_buf out = {.arena = arena};
    copy_value(&reader, &out);
    tfh_json_skip(&skipper);
    assert_int_equal(tfh_json_close(&reader), tfh_json_close(&skipper));
    if (!reader.failed)
        return tfh_buf_str(&out).ptr;
    assert_string_equal(error_of(&reader), error_of(&skipper));
    return error_of(&reader);
}

static void reads_and_refuses(void **state)
{
    static const char *const cases[][2] = {
        {" { \"a\" : [ 1 , {} , [] ] ,\r\n\t\"a\" : null } ", "{\"a\":[1,{},[]],\"a\":null}"},
        {"\xEF\xBB\xBF[true,false]", "[true,false]"},
        {"[-0,1.50,1E+400,123456789012345678901234567890]",
         "[-0,1.50,1E+400,123456789012345678901234567890]"},
        {"\"\\u00e9\\/\\b\\n\\ud83d\\ude80\"", "\"é/\\u0008\\n🚀\""},
        {"\"\\ud83d \\ude80 \xE9\"", "\"\xEF\xBF\xBD \xEF\xBF\xBD \xEF\xBF\xBD\""},
        {"\"\\u0000\\u001b\\u202e##[x\"", "\"\\u0000\\u001b\\u202e\\u0023#[x\""},
        {"", "0 JSON ends too early"},
        {"[1,", "3 JSON ends too early"},
        {"[1, ]", "2 Trailing comma"},
        {"{\"a\":1,}", "6 Trailing comma"},
        {"[1 2]", "3 Missing comma"},
        {"[1}", "2 Invalid JSON"},
        {"{a:1}", "1 Invalid JSON"},
        {"{\"a\" 1}", "5 Invalid JSON"},
        {"{} {}", "3 Invalid JSON"},
        {"[nul]", "1 Invalid JSON"},
        {"{'a':1}", "1 Single quotes"},
        {"[01]", "1 Invalid number"},
        {"[1.]", "1 Invalid number"},
        {"[-]", "1 Invalid number"},
        {"\"a\\x\"", "2 Invalid escape"},
        {"\"a\nb\"", "2 Unclosed string"},
        {"\"a\tb\"", "2 Control character in a string"},
        {"[ // no\n]", "2 Comment in JSON"},
        {"{\n<<<<<<< HEAD\n}", "2 Merge conflict marker"},
        {"\xFF\xFE{", "0 File is UTF-16"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_string_equal(outcome(*state, tfh_str_of(cases[i][0])), cases[i][1]);
    assert_string_equal(outcome(*state, TFH_STR("[1]\0")), "3 NUL byte");
    assert_string_equal(outcome(*state, TFH_STR("{\0}\0")), "0 File is UTF-16");
}

static void stops_at_the_nesting_limit(void **state)
{
    for (size_t depth = TFH_MAX_NESTING; depth <= TFH_MAX_NESTING + 1; depth++) {
        struct tfh_buf text = {.arena = *state};
        tfh_buf_repeat(&text, '[', depth);
        tfh_buf_repeat(&text, ']', depth);
        assert_string_equal(outcome(*state, tfh_buf_str(&text)),
                            depth == TFH_MAX_NESTING ? text.ptr : "1000 Nested too deeply");
    }
}

static void reads_integers(void **state)
{
    struct tfh_json json = open_text(*state, TFH_STR("[-9223372036854775808,9223372036854775808]"));
    tfh_json_enter(&json, TFH_JSON_ARRAY);
    assert_true(tfh_json_next(&json) && tfh_json_integer(&json) == INT64_MIN);
    assert_true(tfh_json_next(&json) && tfh_json_integer(&json) == 0);
    assert_false(tfh_json_next(&json));
    assert_string_equal(error_of(&json), "22 Wrong kind of JSON value");
}

static void reads_a_skipped_value_later(void **state)
{
    struct tfh_json json = open_text(*state, TFH_STR("{\"key\": \"later\" , \"b\": 2}"));
    struct tfh_str key;
    tfh_json_enter(&json, TFH_JSON_OBJECT);
    assert_true(tfh_json_next_key(&json, &key));
    assert_str(*state, tfh_source_text(json.source, json.key_span), "\"key\"");
    struct tfh_json later = tfh_json_open_span(*state, NULL, json.source, tfh_json_skip(&json));
    assert_str(*state, tfh_json_string(&later), "later");
    assert_true(tfh_json_close(&later));
}

static void any_mix_of_tokens_reads_as_it_skips(void **state)
{
    static const char *const pieces[] = {"[",      "]",        "{",  "}",  ",",    ":",
                                         "\"k\":", "\"é\\n\"", "1",  "-",  "null", "true",
                                         " ",      "\n",       "\"", "\\", "[",    "]"};
    uint64_t seed = 1;
    size_t accepted = 0;
    for (int round = 0; round < 20000; round++) {
        struct tfh_arena_mark mark = tfh_arena_mark(*state);
        struct tfh_buf text = {.arena = *state};
        for (size_t n = 1 + unit_random(&seed, 7); n > 0; n--)
            tfh_buf_text(&text, pieces[unit_random(&seed, TFH_COUNT(pieces))]);
        const char *copy = outcome(*state, tfh_buf_str(&text));
        if (strchr("[{\"", copy[0]) != NULL) {
            assert_string_equal(outcome(*state, tfh_str_of(copy)), copy);
            accepted++;
        }
        tfh_arena_rewind(*state, mark);
    }
    assert_true(accepted > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(reads_and_refuses),
        ARENA_TEST(stops_at_the_nesting_limit),
        ARENA_TEST(reads_integers),
        ARENA_TEST(reads_a_skipped_value_later),
        ARENA_TEST(any_mix_of_tokens_reads_as_it_skips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
