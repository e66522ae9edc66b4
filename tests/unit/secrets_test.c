/* secrets_test.c - what a quoted line hides, and how users' text is escaped. */
#include "unit.h"

#include "report/diagnostics.h"
#include "report/escape.h"
#include "report/excerpt.h"
#include "secrets/quotes/in_source.h"
#include "syntax/parse.h"

/* The text with a @ for each secret. */
static const char *masked(struct tfh_arena *arena, const char *name, const char *text)
{
    const struct tfh_source *source = tfh_source_new(arena, tfh_str_of(name), tfh_str_of(text));
    struct tfh_spans secrets = tfh_source_secrets(arena, source);
    struct tfh_buf out = {.arena = arena};
    size_t at = 0;
    TFH_EACH (secret, secrets) {
        tfh_buf_add(&out, tfh_str_slice(source->text, at, secret->start));
        tfh_buf_char(&out, '@');
        at = secret->end;
    }
    tfh_buf_text(&out, text + at);
    return tfh_buf_str(&out).ptr;
}

static void finds_native_secrets(void **state)
{
    static const char *const cases[][2] = {
        {"variable \"a\" {\n  default = \"s\"\n  sensitive = true\n}\nvariable \"b\" { default = 1 "
         "}",
         "variable \"a\" {\n  default = @\n  sensitive = true\n}\nvariable \"b\" { default = 1 }"},
        {"variable a {\n  ephemeral = true\n  default = {\n    type = \"s\"\n  }\n  type = any\n}",
         "variable a {\n  ephemeral = true\n  default = @\n  type = any\n}"},
        {"variable \"a\" {\n  default = <<A\n}\nlocals {\nA\n  sensitive = true\n}",
         "variable \"a\" {\n  default = @\n  sensitive = true\n}"},
        {"variable \"a\" { default = \"s\", sensitive = true }",
         "variable \"a\" { default = @, sensitive = true }"},
        {"variable \"a\" {\n  sensitive = true\n  defualt = 's#s'\n}",
         "variable \"a\" {\n  sensitive = true\n  defualt = @\n}"},
        {"variable \"a\" {\n  sensitive = true\n  default = [\"s\"\nlocals {\n  b = 1\n}",
         "variable \"a\" {\n  sensitive = true\n  default = @locals {\n  b = 1\n}"},
        {"variable \"a\" {\n  sensitive = true\n  type = object({ p = optional(string, \"s\"), q = "
         "any })\n}",
         "variable \"a\" {\n  sensitive = true\n  type = object({ p = optional(string, @), q = any "
         "})\n}"},
        {"variable \"a\" {\n  sensitive = false\n  default = 1\n}",
         "variable \"a\" {\n  sensitive = false\n  default = 1\n}"},
        {"a = \"${sensitive(f(\")\"))}\" == nonsensitive(b)",
         "a = \"${sensitive(@)}\" == nonsensitive(b)"},
        {"a = sensitive('s)s')\nb = 1", "a = sensitive(@\nb = 1"},
        {"# It is sensitive (mostly).", "# It is sensitive (mostly)."},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_string_equal(masked(*state, "x.tf", cases[i][0]), cases[i][1]);
}

static void finds_json_secrets(void **state)
{
    static const char *const cases[][2] = {
        {"{\"a\": {\"default\": [\n\"s\"], \"sensitive\": true}, \"b\": {\"default\": 1}}",
         "{\"a\": {\"default\": @, \"sensitive\": true}, \"b\": {\"default\": 1}}"},
        {"{\"a\": {\"default\": \"s\" \"sensitive\": true}}", "{\"a\": {\"default\": @"},
        {"{\"a\": \"${sensitive(\\\"s\\\")}\", \"b\": 1}", "{\"a\": \"${sensitive(@\", \"b\": 1}"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_string_equal(masked(*state, "x.tf.json", cases[i][0]), cases[i][1]);
}

static void knows_secret_files_by_name(void **state)
{
    static const char *const names[] = {"a.tfvars",     "a.auto.tfvars.json",
                                        "a.tfvars.bak", "terraform.tfstate.backup",
                                        "tfplan",       "plan.json"};
    for (size_t i = 0; i < TFH_COUNT(names); i++)
        assert_string_equal(masked(*state, names[i], "a = 1"), "@");
    assert_string_equal(masked(*state, "tfvars/tfstate.tf", "a = 1"), "a = 1");
}

/* One slip anywhere in the file, short of misspelling the words that mark the secret. */
static void no_slip_shows_a_secret(void **state)
{
    static const char *const tokens[] = {"variable \"a\"",
                                         " {",
                                         "\n",
                                         "  description",
                                         " = ",
                                         "\"",
                                         "text",
                                         "\"",
                                         "\n",
                                         "  type",
                                         " = ",
                                         "map",
                                         "(",
                                         "any",
                                         ")",
                                         "\n",
                                         "  default",
                                         " = ",
                                         "{",
                                         "\n",
                                         "    k",
                                         " = ",
                                         "\"",
                                         "SECRET",
                                         "\"",
                                         "\n",
                                         "    l",
                                         " = ",
                                         "<<A",
                                         "\n",
                                         "SECRET",
                                         "\n",
                                         "A",
                                         "\n",
                                         "  }",
                                         "\n",
                                         "  sensitive = true",
                                         "\n",
                                         "}",
                                         "\n"};
    static const char *const slips[] = {"",  "\"", "'",  "“",  "{",  "}",  "[", "]", "(",    ")",
                                        ",", "\n", "\r", "/*", "${", "\\", ":", " ", "<<B\n"};
    for (size_t n = 0; n < 2 * TFH_COUNT(slips) * (TFH_COUNT(tokens) - 1); n++) {
        size_t place = 1 + n / 2 / TFH_COUNT(slips);
        bool replaces = n % 2 == 1 && strstr(tokens[place], "sensitive") == NULL;
        struct tfh_buf text = {.arena = *state}, out = {.arena = *state};
        for (size_t i = 0; i < TFH_COUNT(tokens); i++) {
            tfh_buf_text(&text, i == place ? slips[n / 2 % TFH_COUNT(slips)] : "");
            tfh_buf_text(&text, i == place && replaces ? "" : tokens[i]);
        }
        struct tfh_diags diags = {.arena = *state};
        tfh_parse_file(*state, &diags, tfh_source_new(*state, TFH_STR("x.tf"), tfh_buf_str(&text)));
        tfh_report_diagnostics(
            &out,
            tfh_diags_mask(&diags, tfh_pool_new(diags.arena, 1, (struct tfh_progress){0}),
                           (struct tfh_secrecy){0}),
            (struct tfh_text_style){0});
        if (strstr(tfh_buf_str(&out).ptr, "SECRET") != NULL)
            fail_msg("%s\n%s", text.ptr, out.ptr);
    }
}

static struct tfh_excerpt excerpt_after_secret(struct tfh_arena *arena, size_t secret_size)
{
    struct tfh_buf text = {.arena = arena};
    for (int i = 0; i < 500; i++)
        tfh_buf_text(&text, "é");
    tfh_buf_repeat(&text, 's', secret_size);
    tfh_buf_text(&text, "\t名!");
    uint32_t caret = (uint32_t)text.len - 1;
    tfh_buf_repeat(&text, 'z', 1000);
    struct tfh_source *source = tfh_source_new(arena, TFH_STR("x.tf"), tfh_buf_str(&text));
    TFH_PUSH(arena, &source->secrets, (struct tfh_span){1000, 1000 + (uint32_t)secret_size});
    struct tfh_excerpts excerpts = {.lines.arena = arena};
    assert_int_equal(tfh_source_position(&excerpts.lines, source, caret).column, 503 + secret_size);
    return tfh_excerpt(&excerpts, source, (struct tfh_span){caret, caret + 1});
}

static void cuts_long_lines_without_telling_a_length(void **state)
{
    struct tfh_excerpt small = excerpt_after_secret(*state, 1),
                       big = excerpt_after_secret(*state, 900);
    assert_string_equal(small.text.ptr, big.text.ptr);
    assert_true(tfh_str_starts(big.text, TFH_STR("...éé")) &&
                tfh_str_ends(big.text, TFH_STR("zz...")));
    assert_non_null(strstr(big.text.ptr, "é(sensitive)    名!z"));
    assert_int_equal(big.indent, 3 + 33 + 11 + 4 + 2);
    assert_int_equal(big.width, 1);
}

static void escapes_what_would_act(void **state)
{
    struct tfh_buf terminal = {.arena = *state};
    tfh_escape_terminal(&terminal, TFH_STR("é\033[2J\r\n\xC2\x9B\xE2\x80\x8F\xFF ##[error]"));
    assert_str(*state, tfh_buf_str(&terminal),
               "é\\u001b[2J\\r\\n\\u009b\\u200f\\ufffd \\u0023#[error]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(finds_native_secrets),
        ARENA_TEST(finds_json_secrets),
        ARENA_TEST(knows_secret_files_by_name),
        ARENA_TEST(no_slip_shows_a_secret),
        ARENA_TEST(cuts_long_lines_without_telling_a_length),
        ARENA_TEST(escapes_what_would_act),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
