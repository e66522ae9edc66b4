/* parse_test.c - the trees that the parser builds, and the errors that it reports. */
#include "unit.h"

#include "base/ascii.h"
#include "base/limits.h"
#include "syntax/parse.h"
#include "syntax/quote.h"

static void outline(void *out, const struct tfh_expr *expr);

static void outline_child(void *out, const struct tfh_expr *expr)
{
    tfh_buf_char(out, ' ');
    outline(out, expr);
}

static void outline_traversal(struct tfh_buf *out, const struct tfh_expr *expr)
{
    if (expr->traversal.base != NULL)
        outline(out, expr->traversal.base);
    tfh_buf_add(out, expr->traversal.root);
    TFH_EACH (step, expr->traversal) {
        bool is_dotted = step->kind != TFH_ACCESS_INDEX && step->kind != TFH_ACCESS_SPLAT;
        tfh_buf_char(out, is_dotted ? '.' : '[');
        if (step->kind == TFH_ACCESS_NAME)
            tfh_buf_add(out, step->name);
        else if (step->key != NULL)
            outline(out, step->key);
        else
            tfh_buf_char(out, '*');
        tfh_buf_text(out, is_dotted ? "" : "]");
    }
}

/* The tree in the manner of Lisp. */
static void outline(void *out, const struct tfh_expr *expr)
{
    static const char *const heads[] = {
        [TFH_EXPR_INVALID] = "invalid",   [TFH_EXPR_TEMPLATE] = "join",
        [TFH_EXPR_WRAP] = "wrap",         [TFH_EXPR_TEMPLATE_IF] = "%if",
        [TFH_EXPR_TEMPLATE_FOR] = "%for", [TFH_EXPR_TUPLE] = "tuple",
        [TFH_EXPR_JSON_STRING] = "json",  [TFH_EXPR_OBJECT] = "object",
        [TFH_EXPR_PARENS] = "parens",     [TFH_EXPR_CONDITIONAL] = "if",
        [TFH_EXPR_FOR] = "for",
    };
    switch (expr->kind) {
    case TFH_EXPR_NULL:
    case TFH_EXPR_BOOL:
        tfh_buf_format(out, "#%.*s", TFH_ARG(tfh_expr_keyword(expr)));
        return;
    case TFH_EXPR_NUMBER:
        tfh_buf_add(out, expr->text);
        return;
    case TFH_EXPR_STRING:
        tfh_hcl_quote(out, expr->text);
        return;
    case TFH_EXPR_TRAVERSAL:
        outline_traversal(out, expr);
        return;
    case TFH_EXPR_CALL:
        tfh_buf_format(out, "(%.*s%s", TFH_ARG(expr->call.name),
                       expr->call.expands_last ? "..." : "");
        break;
    case TFH_EXPR_UNARY:
    case TFH_EXPR_BINARY:
        tfh_buf_char(out, '(');
        for (const struct tfh_expr *link = expr->operation.first; link != NULL;
             link = link->operation.next)
            tfh_buf_text(out, tfh_operator_text(link->operation.op));
        break;
    case TFH_EXPR_FOR:
    case TFH_EXPR_TEMPLATE_FOR:
        tfh_buf_format(out, "(%s%s %.*s,%.*s", heads[expr->kind], expr->loop->groups ? "..." : "",
                       TFH_ARG(expr->loop->key_name), TFH_ARG(expr->loop->value_name));
        break;
    default:
        tfh_buf_format(out, "(%s", heads[expr->kind]);
    }
    tfh_expr_children(expr, outline_child, out);
    tfh_buf_char(out, ')');
}

static const char *outline_of(struct tfh_arena *arena, const struct tfh_expr *expr)
{
    struct tfh_buf out = {.arena = arena};
    outline(&out, expr);
    return tfh_buf_str(&out).ptr;
}

static const struct tfh_source *source_of(struct tfh_arena *arena, const char *name,
                                          const char *text)
{
    return tfh_source_new(arena, tfh_str_of(name), tfh_str_of(text));
}

static void check_outlines(struct tfh_arena *arena, const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct tfh_diags diags = {.arena = arena};
        const struct tfh_source *source = source_of(arena, "x", cases[i][0]);
        assert_string_equal(outline_of(arena, tfh_parse_expression(arena, &diags, source)),
                            cases[i][1]);
        assert_int_equal(diags.len, 0);
    }
}

static void builds_expressions(void **state)
{
    static const char *const cases[][2] = {
        {"a || b && c == d < e + f * -g", "(|| a (&& b (== c (< d (+ e (* f (- g)))))))"},
        {"1 - 2 - 3", "(-- 1 2 3)"},
        {"1 * 2 % 3 + 4 < 5 >= 6", "(<>= (+ (*% 1 2 3) 4) 5 6)"},
        {"!a.b == c", "(== (! a.b) c)"},
        {"a ? b : c ? d : e", "(if a b (if c d e))"},
        {"a ? b ? c : d : e", "(if a (if b c d) e)"},
        {"local.n-1 + 7-2", "(+- local.n-1 7 2)"},
        {"a[*].b[0].*.c.0 . d", "a[*].b[0].*.c.0.d"},
        {"(a[*]).b", "(parens a[*]).b"},
        {"null.x", "#null.x"},
        {"[5\n-2, 1.e2,]", "(tuple (- 5 2) 1.e2)"},
        {"{\na = 5\n-2 : x,\n\nnull = 1, (k) = 2, a.b = 3\n}",
         "(object \"a\" 5 (- 2) x \"null\" 1 (parens k) 2 a.b 3)"},
        {"provider :: aws /**/ ::f(a, 1...)", "(provider::aws::f... a 1)"},
        {"[for if in [true] : if if if]", "(for ,if (tuple #true) if if)"},
        {"{\n# why\nfor k, v in m :\nk => v... if v}", "(for... k,v m k v v)"},
        {"[for x in [for y in z : y] : x[for]]", "(for ,x (for ,y z y) x[for])"},
        {"cafe\xCC\x81.名前", "café.名前"},
    };
    check_outlines(*state, cases, TFH_COUNT(cases));
}

static void builds_templates(void **state)
{
    static const char *const cases[][2] = {
        {"\"\"", "\"\""},
        {"\"\\t\\\"\\\\\\u00e9\\U0001F680e\\u0301\"", "\"\\t\\\"\\\\é🚀é\""},
        {"\"$$ $${a} %%{b} 5%\"", "\"$$ $${a} %%{b} 5%\""},
        {"\"${a}\"", "(wrap a)"},
        {"\" ${~ a ~} \"", "(join \"\" a \"\")"},
        {"\"x${ {a = \"}\"}.a /* \" */\n}\"", "(join \"x\" (object \"a\" \"}\").a)"},
        {"\"%{ if a }b%{ endif }\"", "(join (%if a \"b\" \"\"))"},
        {"\"%{for i, x in l}${x}%{if i},%{else}.%{endif}%{endfor}\"",
         "(join (%for i,x l (join x (%if i \",\" \".\"))))"},
        {"<<A\nA\n", "\"\""},
        {"<<A\n\\n \"\nA,\n  A \n", "\"\\\\n \\\"\\nA,\\n\""},
        {"<<-A\r\n    a\r\n\r\n      b\r\n  A\r\n", "\"a\\r\\n\\r\\n  b\\r\\n\""},
        {"<<-A\n    a\n  ${b}\nA\n", "(join \"  a\\n\" b \"\\n\")"},
        {"<<A\na\n\n${~ b ~}\n\nc\nA\n", "(join \"a\\n\" b \"\\nc\\n\")"},
        {"<<A\n${<<A\nb\nA\n}A\nA\n", "(join \"b\\n\" \"A\\n\")"},
    };
    check_outlines(*state, cases, TFH_COUNT(cases));

    struct tfh_diags diags = {.arena = *state};
    const struct tfh_source *whole = source_of(*state, "x.tftpl", "<<-\"\\n\n  ${a}");
    assert_string_equal(outline_of(*state, tfh_parse_template(*state, &diags, whole)),
                        "(join \"<<-\\\"\\\\n\\n  \" a)");
}

static void builds_bodies(void **state)
{
    struct tfh_diags diags = {.arena = *state};
    const struct tfh_source *source =
        source_of(*state, "x.tf",
                  "\xEF\xBB\xBF"
                  "a = 1\r\nb \"c\\u0064\" e {\n  for = <<A\nA\n  f { g = 2 }\n}\nh = 3");
    const struct tfh_body *body = tfh_parse_file(*state, &diags, source);
    assert_int_equal(diags.len, 0);
    assert_int_equal(body->attributes.len, 2);
    assert_int_equal(body->attributes.items[0].name_span.start, 3);
    assert_int_equal(body->blocks.len, 1);
    const struct tfh_block *block = &body->blocks.items[0];
    assert_str(*state, tfh_source_text(source, block->header), "b \"c\\u0064\" e");
    assert_str(*state, block->labels[0].text, "cd");
    assert_str(*state, block->labels[1].text, "e");
    const struct tfh_expr *heredoc = tfh_body_attribute(&block->body, TFH_STR("for"))->expr;
    assert_true(heredoc->is_heredoc);
    assert_str(*state, tfh_source_text(source, heredoc->span), "<<A\nA");
    assert_str(*state, tfh_source_text(source, block->body.blocks.items[0].span), "f { g = 2 }");
}

static void reads_json_bodies(void **state)
{
    struct tfh_diags diags = {.arena = *state};
    const struct tfh_source *source =
        source_of(*state, "x.tf.json",
                  "{\"//\": 1, \"r\": [{\"t\": {\"a\": {\"x\": [\"${v.w}\", \"${\", \"l[0]\"]}}},"
                  " {\"t\": {\"b\": [{}, {}]}}], \"r\": {\"t\": {}}}");
    const struct tfh_body *body = tfh_parse_file(*state, &diags, source);
    assert_int_equal(body->attributes.len, 2);
    struct tfh_blocks blocks = {0};
    tfh_json_blocks(*state, &diags, &body->attributes.items[0], 2, &blocks);
    assert_int_equal(blocks.len, 3);
    assert_str(*state, blocks.items[2].labels[1].text, "b");

    const struct tfh_expr *list = blocks.items[0].body.attributes.items[0].expr;
    assert_string_equal(outline_of(*state, list),
                        "(tuple (json (wrap v.w)) (json) (json \"l[0]\"))");
    const struct tfh_expr *reference = list->list.items[0]->json_string.as_template->inner;
    assert_str(*state, tfh_source_text(source, reference->span), "v.w");
    assert_true(list->list.items[1]->json_string.template_error.len > 0);
    const struct tfh_expr *path = tfh_expr_static(*state, &diags, source, list->list.items[2]);
    assert_str(*state, tfh_source_text(source, path->traversal.items[0].span), "[0]");
    assert_int_equal(diags.len, 0);

    tfh_json_blocks(*state, &diags, &body->attributes.items[1], 2, &blocks);
    assert_str(*state, diags.items[0].summary, "Missing block label");
}

/* Each error's line and summary. */
static const char *errors_in(struct tfh_arena *arena, const char *name, struct tfh_str text)
{
    struct tfh_diags diags = {.arena = arena};
    struct tfh_lines lines = {.arena = arena};
    struct tfh_buf out = {.arena = arena};
    tfh_parse_file(arena, &diags, tfh_source_new(arena, tfh_str_of(name), text));
    tfh_diags_sort(&diags);
    TFH_EACH (diag, diags)
        tfh_buf_format(&out, "%s%u %s", out.len > 0 ? "; " : "",
                       tfh_source_position(&lines, diag->source, diag->span.start).line,
                       diag->summary.ptr);
    return tfh_buf_str(&out).ptr;
}

static void names_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"a = “b”", "1 Smart quotes"},
        {"a = 'b'", "1 Single quotes"},
        {"a =\xC2\xA0"
         "1",
         "1 No-break space"},
        {"a = 1 – 2", "1 Typographic dash"},
        {"a = 1\rb = 2", "1 Carriage return without a line feed"},
        {"a = \"\xE9\"", "1 Text is not UTF-8"},
        {"a = 1\n\xEF\xBB\xBF", "2 Byte order mark inside the file"},
        {"a = [\n1\n<<<<<<< x\n]", "3 Merge conflict marker"},
        {"a = ${b}", "1 Interpolation outside a string"},
        {"a = 1;", "1 Unexpected character"},
        {"a = \"C:\\dir\\x\"", "1 Invalid escape"},
        {"a = \"\\ud800\"", "1 Invalid escape"},
        {"a = 1.2.3", "1 Invalid number"},
        {"a = b.0.1", "1 Two indexes written with dots"},
        {"a = b.*.c.*.d", "1 Splat inside a splat"},
        {"a = b.\"c\"", "1 Missing name after a point"},
        {"a = b[\n*]", "2 Line break inside [*]"},
        {"a = b[0\nc = 1\n", "3 Unclosed index"},
        {"a = [\n1\n2\n]", "3 Missing comma"},
        {"a = [\n1,\n2\n", "1 Unclosed bracket"},
        {"a = f(1]", "1 Unclosed bracket"},
        {"a = { b = 1 c = 2 }", "1 Missing comma or line break"},
        {"a = { b }", "1 Key without a value"},
        {"a = { for = 1 }", "1 Invalid for expression"},
        {"a = [for x of y : x]", "1 Invalid for expression"},
        {"a = {for x in y : x}", "1 Missing key in a for expression"},
        {"a = [for x in y : x => x]", "1 Key in a for expression that makes a list"},
        {"a = b ? c", "1 Missing colon"},
        {"a = b = c", "1 Unexpected \"=\""},
        {"a =\n", "1 Missing value"},
        {"a = \"b\nc = 1", "1 Unclosed string"},
        {"a = \"${b\"", "1 Unclosed interpolation"},
        {"a = \"${b:-c}\"", "1 Extra text in an interpolation"},
        {"a = \"%{ elif }\"", "1 Unknown template directive"},
        {"a = \"%{ if b }\"", "1 Unclosed template directive"},
        {"a = \"%{ endfor }\"", "1 Template directive without its opening"},
        {"a = <<A \nb c\nA\n", "1 Invalid heredoc opening"},
        {"a = <<A\nb\nA", "3 Unclosed heredoc"},
        {"/* a", "1 Unclosed comment"},
        {"a \"${b}\" {}", "1 Template in a block label"},
        {"a {\nb {\n}\n", "1 Unclosed block"},
        {"a {\n}\n}\n", "3 Extra closing brace"},
        {"a = 1\nb = 2\na = 3", "3 Argument set twice"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_string_equal(errors_in(*state, "x.tf", tfh_str_of(cases[i][0])), cases[i][1]);
    assert_string_equal(errors_in(*state, "x.tf", TFH_STR("abc = \0")), "1 NUL byte");
    assert_string_equal(errors_in(*state, "x.tf", TFH_STR("a\0=\0001\0")), "1 File is UTF-16");
    assert_string_equal(errors_in(*state, "x.tf.json", TFH_STR("{\n\"a\": {\n\"b\": 1\n")),
                        "2 Unclosed object");
    assert_string_equal(errors_in(*state, "x.tf.json", TFH_STR("{\"a\": [1\n2\n]}")),
                        "3 Missing comma");
    assert_string_equal(errors_in(*state, "x.tf.json", TFH_STR("1")), "1 Wrong kind of JSON value");
}

static void reports_each_mistake_once(void **state)
{
    struct tfh_str text =
        TFH_STR("a {\n  b = f(1\n  c = {\n    d = 1 2\n    e = 3\n  }\n  g = x\n    ? 1\n"
                "    : 2\n  h = 'i'\n}\nj k = {\n  l = 1\n}\nm = [1, 2\nn = 1 +\n");
    assert_string_equal(
        errors_in(*state, "x.tf", text),
        "3 Missing comma; 4 Missing comma or line break; 8 Operator at the start of a line; "
        "10 Single quotes; 12 Unexpected \"=\"; 16 Missing comma; 16 Missing value");
    assert_string_equal(errors_in(*state, "x.tf", TFH_STR("a \"${b()}\" {\n  c = 1\n}\n")),
                        "1 Template in a block label");
}

static const char *errors_when_nested(struct tfh_arena *arena, const char *const *shape,
                                      size_t times)
{
    struct tfh_buf text = {.arena = arena};
    for (size_t part = 0; part < 5; part++)
        for (size_t i = 0; i < (part % 2 == 1 ? times : 1); i++)
            tfh_buf_text(&text, shape[part]);
    return errors_in(arena, "x.tf", tfh_buf_str(&text));
}

static void stops_at_the_nesting_limit(void **state)
{
    static const char *const shapes[][5] = {
        {"a = ", "[", "1", "]", ""},
        {"a = ", "f(", "1", ")", ""},
        {"a = ", "{b = ", "1", "}", ""},
        {"a = ", "\"${", "1", "}\"", ""},
        {"a = ", "-", "1", "", ""},

        {"a = ", "b ? c : ", "1", "", ""},
        {"a = b", "[*]", "", "", ""},
        {"a = ", "[for k, v in l : ", "1", " if c]", ""},
        {"", "a {\n", "", "}\n", ""},
    };
    for (size_t i = 0; i < TFH_COUNT(shapes); i++) {
        assert_string_equal(errors_when_nested(*state, shapes[i], TFH_MAX_NESTING - 1), "");
        assert_string_equal(strchr(errors_when_nested(*state, shapes[i], 100000), ' '),
                            " Nested too deeply");
    }
    static const char *const directives[] = {"a = \"", "%{if b}", "", "%{endif}", "\""};
    assert_string_equal(errors_when_nested(*state, directives, 100000), "1 Nested too deeply");
}

static void quoted_text_reads_back(void **state)
{
    static const char *const pieces[] = {"$",
                                         "%",
                                         "{",
                                         "}",
                                         "\"",
                                         "\\",
                                         "\n",
                                         "\r",
                                         "~",
                                         "#",
                                         "[",
                                         "\033",
                                         "é",
                                         "\xE2\x80\x8B",
                                         "\xF3\xA0\x80\x81",
                                         "u"};
    uint64_t seed = 2;
    for (int round = 0; round < 20000; round++) {
        struct tfh_arena_mark mark = tfh_arena_mark(*state);
        struct tfh_buf text = {.arena = *state}, quoted = {.arena = *state};
        for (size_t n = unit_random(&seed, 8); n > 0; n--)
            tfh_buf_text(&text, pieces[unit_random(&seed, TFH_COUNT(pieces))]);
        tfh_hcl_quote(&quoted, tfh_buf_str(&text));
        struct tfh_diags diags = {.arena = *state};
        const struct tfh_expr *expr =
            tfh_parse_expression(*state, &diags, source_of(*state, "x", tfh_buf_str(&quoted).ptr));
        assert_int_equal(expr->kind, TFH_EXPR_STRING);
        assert_str(*state, expr->text, text.ptr);
        tfh_arena_rewind(*state, mark);
    }
}

static void check_within(void *parent, const struct tfh_expr *expr)
{
    const struct tfh_expr *outer = parent;
    assert_true(outer->span.start <= expr->span.start && expr->span.start <= expr->span.end &&
                expr->span.end <= outer->span.end && expr->depth < outer->depth);
    tfh_expr_children(expr, check_within, (void *)expr);
}

/* Whatever the text, the spans nest, and CRLF changes neither the errors nor their lines. */
static void any_mix_of_tokens_parses_soundly(void **state)
{
    static const char *const pieces[] = {
        "a",    "b",     "1", "\"s\"", "\"", "${",    "%{",    "}",  "{",      "[",     "]",
        "(",    ")",     ",", ".",     "*",  "=",     " ",     "\n", "\nc = ", " for ", " in ",
        " if ", "endif", ":", "?",     "-",  "<<A\n", "\nA\n", "#",  "~",      "\\",    "é"};
    uint64_t seed = 3;
    size_t accepted = 0;
    for (int round = 0; round < 30000; round++) {
        struct tfh_arena_mark mark = tfh_arena_mark(*state);
        struct tfh_buf text = {.arena = *state}, windows = {.arena = *state};
        tfh_buf_text(&text, "x = ");
        for (size_t n = 1 + unit_random(&seed, 10); n > 0; n--)
            tfh_buf_text(&text, pieces[unit_random(&seed, TFH_COUNT(pieces))]);
        for (size_t i = 0; i < text.len; i++)
            tfh_buf_add(&windows,
                        text.ptr[i] == '\n' ? TFH_STR("\r\n") : (struct tfh_str){text.ptr + i, 1});
        assert_string_equal(errors_in(*state, "x.tf", tfh_buf_str(&windows)),
                            errors_in(*state, "x.tf", tfh_buf_str(&text)));

        struct tfh_diags diags = {.arena = *state};
        const struct tfh_body *body =
            tfh_parse_file(*state, &diags, source_of(*state, "x.tf", text.ptr));
        struct tfh_expr whole = {.depth = TFH_MAX_NESTING, .span = {0, (uint32_t)text.len}};
        TFH_EACH (attribute, body->attributes)
            check_within(&whole, attribute->expr);
        accepted += diags.len == 0;
        tfh_arena_rewind(*state, mark);
    }
    assert_true(accepted > 500);
}

/* The tree or the first error, without blanks.  Later errors depend on the indentation. */
static const char *reading_of(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_diags diags = {.arena = arena};
    struct tfh_buf out = {.arena = arena};
    const struct tfh_body *body = tfh_parse_file(arena, &diags, source_of(arena, "x.tf", text.ptr));
    for (size_t i = 0; diags.len == 0 && i < body->attributes.len; i++)
        outline(&out, body->attributes.items[i].expr);
    tfh_buf_add(&out, diags.len > 0 ? diags.items[0].summary : TFH_STR(""));
    return tfh_str_without(arena, tfh_buf_str(&out), ' ').ptr;
}

/* A blank after each token leaves the shortcuts nothing to take. */
static void shortcuts_agree_with_the_grammar(void **state)
{
    static const char *const operands[] = {"a", "a.b", "1", "\"s\"", "true",  "for",
                                           "[", "f(",  "{", "(",     "\"t${", "k = "};
    static const char *const followers[] = {",", ",\n", "\n", "[", "]", ")", "}", "}\"", ".c", "+"};
    uint64_t seed = 5;
    size_t accepted = 0;
    for (int round = 0; round < 30000; round++) {
        struct tfh_arena_mark mark = tfh_arena_mark(*state);
        struct tfh_buf tight = {.arena = *state}, loose = {.arena = *state};
        const char *piece = "x = ";
        for (size_t n = 2 + unit_random(&seed, 8); n > 0; n--) {
            tfh_buf_text(&tight, piece);
            tfh_buf_format(&loose, "%s ", piece);
            piece = n == 2 ? "\n"
                    : tfh_is_among(piece[strlen(piece) - 1], " [({,\n+")
                        ? operands[unit_random(&seed, TFH_COUNT(operands))]
                        : followers[unit_random(&seed, TFH_COUNT(followers))];
        }
        assert_string_equal(reading_of(*state, tfh_buf_str(&tight)),
                            reading_of(*state, tfh_buf_str(&loose)));
        accepted += *errors_in(*state, "x.tf", tfh_buf_str(&tight)) == '\0';
        tfh_arena_rewind(*state, mark);
    }
    assert_true(accepted > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(builds_expressions),
        ARENA_TEST(builds_templates),
        ARENA_TEST(builds_bodies),
        ARENA_TEST(reads_json_bodies),
        ARENA_TEST(names_the_cause),
        ARENA_TEST(reports_each_mistake_once),
        ARENA_TEST(stops_at_the_nesting_limit),
        ARENA_TEST(quoted_text_reads_back),
        ARENA_TEST(any_mix_of_tokens_parses_soundly),
        ARENA_TEST(shortcuts_agree_with_the_grammar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
