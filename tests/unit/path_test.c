/* path_test.c - reading and printing paths, and the verdict on each step for each shape. */
#include "unit.h"

#include "base/disk.h"
#include "config/entries/ignore_changes.h"
#include "config/entries/loose.h"
#include "syntax/parse.h"
#include "value/number.h"

static const struct tfh_expr *parse(struct tfh_arena *arena, const char *text,
                                    const struct tfh_source **source)
{
    struct tfh_diags diags = {.arena = arena};
    *source = tfh_source_new(arena, TFH_STR("path"), tfh_str_of(text));
    const struct tfh_expr *expr = tfh_parse_expression(arena, &diags, *source);
    assert_int_equal(diags.len, 0);
    return expr;
}

static bool try_read(struct tfh_arena *arena, const char *text, enum tfh_path_grammar grammar,
                     struct tfh_path *path)
{
    struct tfh_diags diags = {.arena = arena};
    const struct tfh_source *source;
    const struct tfh_expr *expr = parse(arena, text, &source);
    bool is_path = tfh_path_read(arena, &diags, source, expr, grammar, path);
    assert_int_equal(diags.len, !is_path);
    return is_path;
}

static void reads_what_each_grammar_allows(void **state)
{
    static const struct {
        const char *text, *terraform, *rule;
    } cases[] = {
        {"a.0.b", "a[0].b", "a[0].b"},
        {"a[0.0]", "a[0]", "a[0]"},
        {"a[0.5]", "a[0.5]", NULL},
        {"a[null]", "a[null]", NULL},
        {"true", "true", "true"},
        {"a[ \"$${x}\" ]", "a[\"$${x}\"]", "a[\"$${x}\"]"},
        {"a.*.b", NULL, "a[*].b"},
        {"a[{y=-1,\"for\"=[true]}]", NULL, "a[{ \"for\" = [true], y = -1 }]"},
        {"a[{}]", NULL, NULL},
        {"a[{x=var.y}]", NULL, NULL},
        {"a[-1]", NULL, NULL},
        {"a[(0)]", NULL, NULL},
        {"(a).b", NULL, NULL},
        {"\"a\"", NULL, NULL},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        for (enum tfh_path_grammar grammar = 0; grammar <= TFH_PATH_RULE; grammar++) {
            const char *want = grammar == TFH_PATH_RULE ? cases[i].rule : cases[i].terraform;
            struct tfh_path path;
            assert_int_equal(try_read(*state, cases[i].text, grammar, &path), want != NULL);
            if (want != NULL)
                assert_str(*state, tfh_path_format(*state, path), want);
        }
    }
}

static struct tfh_str random_text(struct tfh_arena *arena, uint64_t *seed)
{
    static const char *const pieces[] = {"a",  "0", "\"", "\\", "${", "%{",       "$",
                                         "\n", "]", ".",  "*",  " ",  "\xC3\xA9", "\x1B"};
    struct tfh_buf text = {.arena = arena};
    for (size_t len = unit_random(seed, 6); len > 0; len--)
        tfh_buf_text(&text, pieces[unit_random(seed, TFH_COUNT(pieces))]);
    return tfh_buf_str(&text);
}

static struct tfh_step random_step(struct tfh_arena *arena, uint64_t *seed, bool in_rule)
{
    static const char *const names[] = {"a", "for", "null", "b-c", "_0", "e1"};
    switch (unit_random(seed, 5)) {
    case 0:
        return tfh_name_step(tfh_str_of(names[unit_random(seed, TFH_COUNT(names))]));
    case 1:
        return tfh_key_step(random_text(arena, seed));
    case 2:
        return tfh_index_step(unit_random(seed, 1000));
    case 3:
        return in_rule ? (struct tfh_step){TFH_STEP_EVERY}
                       : (struct tfh_step){TFH_STEP_LITERAL, .value = &tfh_true};
    default:
        if (!in_rule)
            return (struct tfh_step){TFH_STEP_LITERAL,
                                     .value = tfh_number_parse(arena, TFH_STR("1.25"))};
        struct tfh_field field = {random_text(arena, seed),
                                  tfh_string(arena, random_text(arena, seed))};
        return (struct tfh_step){TFH_STEP_PICK, .value = tfh_from_fields(arena, NULL, &field, 1)};
    }
}

static void a_printed_path_reads_as_itself(void **state)
{
    struct tfh_arena *arena = *state;
    uint64_t seed = 1;
    for (size_t round = 0; round < 5000; round++) {
        enum tfh_path_grammar grammar = round % 2 ? TFH_PATH_RULE : TFH_PATH_TERRAFORM;
        struct tfh_path path = {0}, back;
        TFH_PUSH(arena, &path, tfh_name_step(TFH_STR("root")));
        for (size_t len = unit_random(&seed, 5); len > 0; len--)
            TFH_PUSH(arena, &path, random_step(arena, &seed, grammar == TFH_PATH_RULE));

        assert_true(try_read(arena, tfh_path_text(arena, path), grammar, &back));
        assert_int_equal(back.len, path.len);
        for (size_t i = 0; i < path.len; i++) {
            const struct tfh_step *want = &path.items[i], *got = &back.items[i];
            assert_int_equal(got->kind, want->kind);
            if (tfh_step_has_text(want))
                assert_true(tfh_str_eq(got->text, want->text));
            else if (want->kind == TFH_STEP_INDEX)
                assert_int_equal(got->index, want->index);
            else if (want->kind != TFH_STEP_EVERY)
                assert_true(tfh_value_same(got->value, want->value));
        }
    }
}

static struct tfh_resolver resolver_for(struct tfh_arena *arena, const char *name)
{
    struct tfh_str type = tfh_str_of(name);
    struct tfh_catalog *catalog = tfh_catalog_open(&tfh_disk, arena);
    struct tfh_providers releases =
        tfh_catalog_releases(catalog, arena, tfh_type_provider(catalog, arena, type));
    const struct tfh_resource_schema *schema =
        tfh_provider_schema(releases.items[0], TFH_MODE_MANAGED, type);
    return (struct tfh_resolver){arena, type, TFH_STR("it"), tfh_place_root(schema->shape, NULL)};
}

/* A letter for each verdict, in the order of the enum: Works, Open, Broad, Nothing, Rejected. */
static const char *verdicts_below(struct tfh_resolver *resolver, const char *holder,
                                  const char *name)
{
    struct tfh_arena *arena = resolver->arena;
    struct tfh_str steps[] = {tfh_format(arena, ".%s", name),
                              TFH_STR("[0]"),
                              tfh_format(arena, "[\"%s\"]", name),
                              TFH_STR("[\"0\"]"),
                              TFH_STR("[0.5]"),
                              TFH_STR("[true]"),
                              TFH_STR("[null]")};
    struct tfh_buf letters = {.arena = arena};
    for (size_t i = 0; i < TFH_COUNT(steps); i++) {
        struct tfh_path path;
        assert_true(try_read(arena, tfh_format(arena, "%s%s", holder, steps[i].ptr).ptr,
                             TFH_PATH_TERRAFORM, &path));
        tfh_buf_char(&letters, "WOBNR"[tfh_path_resolve(resolver, path).verdict]);
    }
    return tfh_buf_str(&letters).ptr;
}

static void judges_each_step_by_its_shape(void **state)
{
    static const struct {
        const char *type, *holder, *name, *terraform, *opentofu;
    } cases[] = {
        {"aws_instance", "tags", "Name", "NNWWNNR", "NNWWNNR"},
        {"helm_release", "timeouts", "create", "WRBRRRR", "WNBBNNR"},
        {"helm_release", "set[0]", "value", "WRBRRRR", "WNBBNNR"},
        {"helm_release", "set", "value", "RWRBNRR", "RWRBNRR"},
        {"aws_lambda_function", "layers", "x", "RWRBNRR", "RWRBNRR"},
        {"aws_instance", "root_block_device", "iops", "RWBBNNN", "RWBBNNN"},
        {"aws_instance", "root_block_device[0]", "iops", "WRRRRRR", "WRRRRRR"},
        {"aws_instance", "timeouts", "create", "WRRRRRR", "WRRRRRR"},
        {"aws_instance", "ebs_block_device", "iops", "RRRRRRR", "RRRRRRR"},
        {"aws_instance", "security_groups", "x", "RRRRRRR", "RRRRRRR"},
        {"aws_instance", "user_data", "x", "RRRRRRR", "RRRRRRR"},
        {"terraform_data", "input", "x", "OOOONNR", "OOOONNR"},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        struct tfh_resolver resolver = resolver_for(*state, cases[i].type);
        assert_string_equal(verdicts_below(&resolver, cases[i].holder, cases[i].name),
                            cases[i].terraform);
        resolver.is_opentofu = true;
        assert_string_equal(verdicts_below(&resolver, cases[i].holder, cases[i].name),
                            cases[i].opentofu);
    }
}

static void respells_loose_text(void **state)
{
    static const struct {
        const char *text;
        enum tfh_certainty certainty;
        const char *terraform, *rule;
    } cases[] = {
        {"tags.example.com/owner", TFH_SPELLING_CLEAR, "tags[\"example.com/owner\"]", NULL},
        {"tags['a.b']", TFH_SPELLING_CLEAR, "tags[\"a.b\"]", NULL},
        {"tags.2024", TFH_SPELLING_CLEAR, "tags[\"2024\"]", NULL},
        {"${self.tags}", TFH_SPELLING_CLEAR, "tags", NULL},
        {"aws_instance.it[0].ami", TFH_SPELLING_CLEAR, "ami", NULL},
        {"tags.*", TFH_SPELLING_CLEAR, "tags", "tags[\"*\"]"},
        {"tags.aws:*", TFH_SPELLING_WIDER, "tags", "tags[\"aws:*\"]"},
        {"timeouts.0.creat", TFH_SPELLING_CLEAR, "timeouts.create", NULL},
        {"root_block_device.iops", TFH_SPELLING_CLEAR, "root_block_device[0].iops",
         "root_block_device[*].iops"},
        {"ebs_block_device.2576.iops", TFH_SPELLING_WIDER, "ebs_block_device",
         "ebs_block_device[*].iops"},
        {"user_data.a.0", TFH_SPELLING_WIDER, "user_data", "user_data.a[0]"},
        {"http_tokens", TFH_SPELLING_GUESS, "metadata_options[0].http_tokens", NULL},
        {"tags..a", TFH_SPELLING_NONE, NULL, NULL},
        {"root_block_device.0.nothing_like_it", TFH_SPELLING_NONE, NULL, NULL},
    };
    struct tfh_resolver resolver = resolver_for(*state, "aws_instance");
    for (size_t i = 0; i < TFH_COUNT(cases); i++) {
        struct tfh_path loose = tfh_path_from_text(*state, tfh_str_of(cases[i].text));
        struct tfh_spelling spelling = tfh_path_respell(&resolver, loose, TFH_PATH_TERRAFORM);
        assert_int_equal(spelling.certainty, cases[i].certainty);
        if (cases[i].terraform == NULL)
            continue;
        assert_string_equal(tfh_path_text(*state, spelling.path), cases[i].terraform);
        spelling = tfh_path_respell(&resolver, loose, TFH_PATH_RULE);
        assert_string_equal(tfh_path_text(*state, spelling.path),
                            cases[i].rule != NULL ? cases[i].rule : cases[i].terraform);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(reads_what_each_grammar_allows),
        ARENA_TEST(a_printed_path_reads_as_itself),
        ARENA_TEST(judges_each_step_by_its_shape),
        ARENA_TEST(respells_loose_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
