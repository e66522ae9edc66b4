/* eval_test.c - unknowns, marks, type constraints and limits, which a command line cannot set up.
 */
#include "unit.h"

#include "base/disk.h"
#include "eval/eval.h"
#include "report/value_text.h"
#include "syntax/parse.h"
#include "value/convert.h"

struct bench {
    struct tfh_diags diags;
    struct tfh_eval eval;
};

static const struct tfh_expr *parse(struct bench *bench, const char *text)
{
    struct tfh_eval *eval = &bench->eval;
    eval->source = tfh_source_new(eval->arena, TFH_STR("test"), tfh_str_of(text));
    const struct tfh_expr *expr = tfh_parse_expression(eval->arena, eval->diags, eval->source);
    assert_int_equal(bench->diags.len, 0);
    return expr;
}

static const struct tfh_value *evaluate(struct bench *bench, const char *text)
{
    bench->diags.len = 0;
    return tfh_evaluate(&bench->eval, parse(bench, text));
}

static const struct tfh_type *constraint(struct bench *bench, const char *text)
{
    bench->diags.len = 0;
    return tfh_evaluate_type(&bench->eval, parse(bench, text));
}

static void bind(struct bench *bench, const char *name, const struct tfh_value *value)
{
    struct tfh_binding binding = {tfh_str_of(name), value, bench->eval.bindings};
    bench->eval.bindings = tfh_copy(bench->eval.arena, &binding, sizeof binding);
}

/* With unknowns called b, n, s, d, l and o, after their types, that have `marks`. */
static struct bench *open_bench(struct tfh_arena *arena, unsigned marks)
{
    static const char *const unknowns[][2] = {
        {"b", "bool"}, {"n", "number"},       {"s", "string"},
        {"d", "any"},  {"l", "list(string)"}, {"o", "object({a = list(object({x = number}))})"},
    };
    struct bench *bench = TFH_NEW(arena, struct bench);
    bench->diags.arena = arena;
    bench->eval = (struct tfh_eval){
        .arena = arena, .diags = &bench->diags, .phase = TFH_PHASE_PLAN, .fs = &tfh_disk};
    for (size_t i = 0; i < TFH_COUNT(unknowns); i++)
        bind(bench, unknowns[i][0],
             tfh_marked(arena, tfh_unknown(arena, constraint(bench, unknowns[i][1])), marks));
    return bench;
}

/* The first error's summary, the type of an unknown after "?", or the value. */
static const char *outcome(struct bench *bench, const struct tfh_value *value)
{
    struct tfh_buf out = {.arena = bench->eval.arena};
    if (bench->diags.len > 0)
        tfh_buf_add(&out, bench->diags.items[0].summary);
    else if (tfh_is_unknown(value))
        tfh_buf_format(&out, "?%s", tfh_type_name(out.arena, value->type));
    else
        tfh_report_value(&out, value, (struct tfh_value_style){.one_line = true});
    return tfh_buf_str(&out).ptr;
}

static void unknowns_are_as_lenient_as_in_terraform(void **state)
{
    static const char *const cases[][2] = {
        {"b ? 1 : \"a\"", "?string"},
        {"b ? l : []", "?list of string"},
        {"b ? d : 1", "?dynamic"},
        {"b ? null : o", "?object"},
        {"b ? [][0] : {}.a", "?dynamic"},
        {"b ? 1 : true", "Results of different types"},
        {"l ? 1 : 2", "?number"},
        {"(b ? 1 : 2) < 3", "true"},
        {"(b ? 1 : 2) == 3", "false"},
        {"b ? 1 : 1", "1"},
        {"\"id-${s}\" == \"other\"", "false"},
        {"\"ab${s}\" == \"ac\"", "?bool"},
        {"\"a${l}\" != null", "true"},
        {"s == null", "?bool"},
        {"s == 1", "false"},
        {"[d, 1] == [1, \"a\"]", "false"},
        {"b && [][0]", "?bool"},
        {"[][0] && b", "Invalid index"},
        {"b || true", "true"},
        {"false && n", "Invalid operand"},
        {"n + null", "Invalid operand"},
        {"o.a[*].x", "?list of number"},
        {"o.a[*].y", "No such attribute"},
        {"o[\"z\"]", "No such attribute"},
        {"o[s]", "?dynamic"},
        {"l[-1]", "?string"},
        {"s[*]", "?dynamic"},
        {"s.a", "No such attribute"},
        {"[for x in l : x.a]", "?dynamic"},
        {"[for x in l : x if \"a\"]", "Invalid condition"},
        {"[for x in s : x]", "Nothing to loop over"},
        {"{(s) = 1}", "?dynamic"},
        {"false ? [[][0]][*] : [1, \"a\"]", "[1, \"a\"]"},
        {"{o.a = 1}", "Ambiguous key"},
        {"false ? [for x in [1] : x.a] : [1, \"a\"]", "[\"1\", \"a\"]"},
    };
    struct bench *bench = open_bench(*state, 0);
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_string_equal(outcome(bench, evaluate(bench, cases[i][0])), cases[i][1]);
}

static void assert_reasons(const struct tfh_value *value, unsigned reasons)
{
    if (!tfh_holds_unknown(value))
        assert_int_equal(tfh_why_unknown(value), 0);
    else if (tfh_is_unknown(value))
        assert_int_equal(tfh_why_unknown(value), reasons);
    else
        for (size_t i = 0; i < value->len; i++)
            assert_reasons(value->items[i], reasons);
}

static void write_random(struct tfh_buf *out, uint64_t *seed, int depth)
{
    static const char *const leaves[] = {"b",   "n", "s",     "d",    "l",
                                         "o.a", "1", "\"a\"", "true", "[]"};
    static const char *const forms[] = {
        "(@ ? @ : @)",
        "(@ == @)",
        "(@ + @)",
        "(@ < @)",
        "(@ && @)",
        "(!@)",
        "[@, @]",
        "{a = @}",
        "{(@) = @}",
        "(@)[@]",
        "(@).a",
        "(@)[*]",
        "(@)[*][@]",
        "\"a${@}\"",
        "[for x in @ : @ if @]",
        "{for x in @ : @ => x...}",
        "\"%{for x in @}${@}%{endfor}\"",
        "\"%{if @}${@}%{endif}\"",
    };
    if (depth == 0 || unit_random(seed, 3) == 0) {
        tfh_buf_text(out, leaves[unit_random(seed, TFH_COUNT(leaves))]);
        return;
    }
    for (const char *at = forms[unit_random(seed, TFH_COUNT(forms))]; *at != '\0'; at++) {
        if (*at == '@')
            write_random(out, seed, depth - 1);
        else
            tfh_buf_char(out, *at);
    }
}

static void every_unknown_says_why_and_quiet_errors_count(void **state)
{
    const unsigned reasons = TFH_VOLATILE | TFH_UNSURE_MODULE;
    struct bench *bench = open_bench(*state, reasons);
    uint64_t seed = 1;
    size_t n_valid = 0;
    for (int round = 0; round < 20000; round++) {
        struct tfh_buf text = {.arena = *state};
        write_random(&text, &seed, 3);
        const struct tfh_value *value = evaluate(bench, tfh_buf_str(&text).ptr);
        bool is_valid = bench->diags.len == 0;
        if (is_valid)
            assert_reasons(value, reasons);
        n_valid += is_valid;
        bench->diags.len = 0;
        assert_int_equal(tfh_evaluate_or_null(&bench->eval, parse(bench, text.ptr)) != NULL,
                         is_valid);
        assert_int_equal(bench->diags.len, 0);
    }
    assert_true(n_valid > 5000);
}

static void ephemeral_flows_like_sensitive(void **state)
{
    static const char *const cases[] = {"true ? 1 : n", "\"a${s}\"", "false && b",      "[n] == []",
                                        "o.a[*].x",     "l[0]",      "[for x in l : 1]"};
    for (unsigned mark = TFH_SENSITIVE; mark <= TFH_EPHEMERAL; mark <<= 1) {
        struct bench *bench = open_bench(*state, mark);
        for (size_t i = 0; i < TFH_COUNT(cases); i++)
            assert_int_equal(evaluate(bench, cases[i])->marks, mark);
        /* Terraform forgets the mark on these for as long as they are unknown. */
        static const char *const forgetful[] = {"!b", "-n", "{(s) = 1}", "[for x in d : x]"};
        struct bench *unsure = open_bench(*state, mark | TFH_UNSURE_DATA);
        for (size_t i = 0; i < TFH_COUNT(forgetful); i++) {
            assert_int_equal(evaluate(bench, forgetful[i])->marks, 0);
            assert_int_equal(evaluate(unsure, forgetful[i])->marks, mark | TFH_UNSURE_DATA);
        }
    }
}

static void errors_keep_secrets(void **state)
{
    static const char *const cases[] = {
        "{}[key]",
        "map.hunter",
        "[map][*].hunter",
        "{for x in [1, 2] : key => x}",
        "{for k, v in map : v => k}",
        "[for k, v in map : {}[k]]",
        "[for k, v in map : {for x in [1, 2] : k => x}]",
        "true ? map : {(key) = [], other = []}",
        "key + 1",
    };
    struct bench *bench = open_bench(*state, 0);
    bind(bench, "key", tfh_marked(*state, evaluate(bench, "\"hunter2\""), TFH_SENSITIVE));
    bind(bench, "map",
         tfh_marked(*state, evaluate(bench, "{hunter2 = \"hunter2\", other = \"hunter2\"}"),
                    TFH_EPHEMERAL));
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        evaluate(bench, cases[i]);
        assert_int_equal(bench->diags.len, 1);
        assert_true(tfh_str_find(bench->diags.items[0].detail, TFH_STR("hunter2")) ==
                    TFH_NOT_FOUND);
    }
}

static void constraints_fill_in_defaults(void **state)
{
    static const char *const cases[][3] = {
        {"object({a = optional(number, 80), b = optional(string)})", "{}", "{ a = 80, b = null }"},
        {"object({a = optional(number, \"80\")})", "{a = null}", "{ a = 80 }"},
        {"list(object({a = optional(object({b = optional(bool, true)}), {})}))", "[{}, null]",
         "[{ a = { b = true } }, null]"},
        {"map(object({a = optional(any)}))", "{x = {}, y = {a = 1}}",
         "{ x = { a = null }, y = { a = 1 } }"},
        {"tuple([string, set(number)])", "[1, [2, \"1\", 2]]", "[\"1\", [1, 2]]"},
        {"set(any)", "l", "?set of string"},
        {"list", "1", "Invalid type"},
        {"strng", "1", "Invalid type"},
        {"\"string\"", "1", "Invalid type"},
        {"list(optional(string))", "1", "Invalid type"},
        {"object({\"a\" = string})", "1", "Invalid type"},
        {"object({a = string, a = bool})", "1", "Invalid type"},
        {"object({a = optional(number, [])})", "1", "Invalid default for an optional attribute"},
        {"object({a = optional(number, n)})", "1", "Reference not allowed here"},
    };
    struct bench *bench = open_bench(*state, 0);
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        const struct tfh_value *value = evaluate(bench, cases[i][1]);
        const struct tfh_type *type = constraint(bench, cases[i][0]);
        assert_string_equal(outcome(bench, tfh_convert(*state, value, type, NULL)), cases[i][2]);
    }
}

static void chains_of_values_end_at_a_limit(void **state)
{
    static const char *const cases[][2] = {
        {"[x, x]", "Value too large"},
        {"b ? {a = x, b = x} : null", "Value too large"},
        {"[x]", "Value nested too deeply"},
        {"b ? [x] : null", "Value nested too deeply"},
        {"true ? [x] : [[x]][0]", "Value nested too deeply"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        struct bench *bench = open_bench(*state, 0);
        const struct tfh_value *value = &tfh_true;
        for (int link = 0; link < 2000 && bench->diags.len == 0; link++) {
            bind(bench, "x", value);
            value = evaluate(bench, cases[i][0]);
        }
        assert_int_equal(bench->diags.len, 1);
        assert_string_equal(outcome(bench, value), cases[i][1]);
        assert_string_equal(outcome(bench, evaluate(bench, "[1]")), "[1]");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(unknowns_are_as_lenient_as_in_terraform),
        ARENA_TEST(every_unknown_says_why_and_quiet_errors_count),
        ARENA_TEST(ephemeral_flows_like_sensitive),
        ARENA_TEST(errors_keep_secrets),
        ARENA_TEST(constraints_fill_in_defaults),
        ARENA_TEST(chains_of_values_end_at_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
