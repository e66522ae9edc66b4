/* json_test.c - the JSON reader, and JSON strings. */
#include "unit.h"

#include "base/limits.h"
#include "syntax/json.h"
#include "syntax/json_blocks.h"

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

#define ADD_ONE_OF(out, seed, texts) tfh_buf_text(out, (texts)[unit_random(seed, TFH_COUNT(texts))])

static void add_blanks(struct tfh_buf *out, uint64_t *seed)
{
    static const char *const blanks[] = {"", "", "", "", "", " ", "\n  ", "\r\n\t"};
    ADD_ONE_OF(out, seed, blanks);
    if (unit_random(seed, 60) == 0)
        tfh_buf_repeat(out, ' ', unit_random(seed, 140));
}

static void add_string(struct tfh_buf *out, uint64_t *seed)
{
    static const char *const pieces[] = {"a", "name", "\\\"", "\\\\", "\\n", "\\u00e9", "é",
                                         " ", "{",    "]",    ":",    ",",   "\x7F",    "null"};
    tfh_buf_char(out, '"');
    for (size_t n = unit_random(seed, unit_random(seed, 10) == 0 ? 80 : 4); n > 0; n--)
        ADD_ONE_OF(out, seed, pieces);
    tfh_buf_char(out, '"');
}

static void add_container(struct tfh_buf *out, uint64_t *seed, size_t depth)
{
    static const char *const scalars[] = {"null", "true", "false", "0", "-12.5e+3", "1234567890"};
    bool is_object = unit_random(seed, 2) == 0;
    tfh_buf_char(out, is_object ? '{' : '[');
    for (size_t n = unit_random(seed, 6); n > 0; n--) {
        add_blanks(out, seed);
        if (is_object) {
            add_string(out, seed);
            add_blanks(out, seed);
            tfh_buf_char(out, ':');
            add_blanks(out, seed);
        }
        size_t kind = unit_random(seed, depth > 0 ? 3 : 2);
        if (kind == 0)
            ADD_ONE_OF(out, seed, scalars);
        else if (kind == 1)
            add_string(out, seed);
        else
            add_container(out, seed, depth - 1);
        add_blanks(out, seed);
        tfh_buf_text(out, n > 1 ? "," : "");
    }
    tfh_buf_char(out, is_object ? '}' : ']');
}

/* Changes, drops or adds a byte after the first. */
static void damage(struct tfh_buf *text, uint64_t *seed)
{
    static const char bytes[] = "\"\"\\,,::{}[] \n\t\1\0001e.-nu\x80";
    size_t at = 1 + unit_random(seed, text->len - 1), way = unit_random(seed, 3);
    tfh_buf_reserve(text, 1);
    if (way == 0) {
        memmove(text->ptr + at, text->ptr + at + 1, --text->len - at);
        return;
    }
    if (way == 1)
        memmove(text->ptr + at + 1, text->ptr + at, text->len++ - at);
    text->ptr[at] = bytes[unit_random(seed, sizeof bytes - 1)];
}

static void blocks_accept_just_what_the_reader_does(void **state)
{
    if (tfh_json_blocks_skip(open_text(*state, TFH_STR("[1]")).cursor) == NULL)
        skip(); /* not on this processor */
    uint64_t seed = 1;
    size_t n_sound = 0, n_rounds = 30000;
    for (size_t round = 0; round < n_rounds; round++) {
        struct tfh_arena_mark mark = tfh_arena_mark(*state);
        struct tfh_buf text = {.arena = *state}, copy = {.arena = *state};
        add_container(&text, &seed, 3);
        for (size_t n = unit_random(&seed, 3); n > 0 && text.len > 1; n--)
            damage(&text, &seed);
        struct tfh_json reader = open_text(*state, tfh_buf_str(&text));
        const char *end = tfh_json_blocks_skip(reader.source->text.ptr);
        bool is_refused_whole = reader.failed; /* as UTF-16, for a NUL */
        copy_value(&reader, &copy);
        if (!is_refused_whole && end != (reader.failed ? NULL : reader.cursor))
            fail_msg("round %zu: %s", round, text.ptr);
        n_sound += !reader.failed;
        outcome(*state, tfh_buf_str(&text));
        tfh_arena_rewind(*state, mark);
    }
    assert_in_range(n_sound, n_rounds / 3, n_rounds * 2 / 3);
}

static void blocks_leave_deep_values_to_the_reader(void **state)
{
    for (size_t depth = 1; depth < TFH_JSON_BLOCKS_DEPTH + 10; depth++) {
        struct tfh_buf text = {.arena = *state};
        tfh_buf_repeat(&text, '[', depth);
        tfh_buf_repeat(&text, ']', depth);
        assert_string_equal(outcome(*state, tfh_buf_str(&text)), text.ptr);
        if (depth > TFH_JSON_BLOCKS_DEPTH)
            assert_null(tfh_json_blocks_skip(open_text(*state, tfh_buf_str(&text)).cursor));
        text.ptr[text.len - 1] = '}';
        assert_null(tfh_json_blocks_skip(open_text(*state, tfh_buf_str(&text)).cursor));
    }
}

static void strings_read_as_their_pieces_and_write_back(void **state)
{
    static const char *const pieces[][2] = {{"a", "a"},     {"some plain text", "some plain text"},
                                            {"\\\"", "\""}, {"\\\\", "\\"},
                                            {"\\n", "\n"},  {"\\u00e9", "é"},
                                            {"é", "é"},     {"\\ud83d\\ude80", "🚀"},
                                            {"#", "#"},     {"\xFF", "\xEF\xBF\xBD"}};
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        struct tfh_arena_mark mark = tfh_arena_mark(*state);
        struct tfh_buf text = {.arena = *state}, meant = text, written = text;
        tfh_buf_char(&text, '"');
        for (size_t n = unit_random(&seed, 30), kinds = 1 + unit_random(&seed, TFH_COUNT(pieces));
             n > 0; n--) {
            const char *const *piece =
                pieces[(kinds + unit_random(&seed, kinds)) % TFH_COUNT(pieces)];
            tfh_buf_text(&text, piece[0]);
            tfh_buf_text(&meant, piece[1]);
        }
        tfh_buf_char(&text, '"');
        struct tfh_json json = open_text(*state, tfh_buf_str(&text));
        assert_str(*state, tfh_json_string(&json), tfh_buf_str(&meant).ptr);
        assert_true(tfh_json_close(&json));
        tfh_json_quote(&written, tfh_buf_str(&meant));
        json = open_text(*state, tfh_buf_str(&written));
        assert_str(*state, tfh_json_normal_string(&json), meant.ptr);
        assert_true(tfh_json_close(&json));
        tfh_arena_rewind(*state, mark);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(reads_and_refuses),
        ARENA_TEST(stops_at_the_nesting_limit),
        ARENA_TEST(reads_integers),
        ARENA_TEST(strings_read_as_their_pieces_and_write_back),
        ARENA_TEST(blocks_accept_just_what_the_reader_does),
        ARENA_TEST(blocks_leave_deep_values_to_the_reader),
        ARENA_TEST(reads_a_skipped_value_later),
        ARENA_TEST(any_mix_of_tokens_reads_as_it_skips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
