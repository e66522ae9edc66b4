/* verdict_test.c - the resolver's verdict on a random path is what the planner then does. */
#include "module_text.h"

#include "config/validate.h"
#include "plan/object/object.h"

/* Each @ is one text in the configuration, and another in the state. */
struct subject {
    const char *type, *body;
    const char *const *words; /* that steps are made of */
};

static const struct subject subjects[] = {
    {"terraform_data",
     "input = { a = \"@\", b = tomap({ a = \"@\", b = \"@\" }), c = [\"@\", { a = \"@\" }],\n"
     "  d = tolist([tomap({ a = \"@\", b = \"@\" }), tomap({ a = \"@\", b = \"@\" })]) }",
     (const char *const[]){"input", "a", "b", "c", "d", NULL}},
    {"aws_instance",
     "tags = { a = \"@\", b = \"@\" }\nuser_data = \"@\"\n"
     "root_block_device {\n volume_type = \"@\"\n tags = { a = \"@\", b = \"@\" }\n}",
     (const char *const[]){"root_block_device", "tags", "volume_type", "user_data", "a", NULL}},
    {"helm_release",
     "name = \"a\"\nchart = \"a\"\nvalues = [\"@\", \"@\"]\n"
     "set = [{ name = \"@\", value = \"@\" }, { name = \"@\", value = \"@\" }]",
     (const char *const[]){"set", "values", "value", NULL}},
};

static struct tfh_path random_path(struct tfh_arena *arena, uint64_t *seed,
                                   const struct subject *subject)
{
    size_t n_words = 2;
    while (subject->words[n_words] != NULL)
        n_words++;
    struct tfh_path path = {0};
    size_t first = unit_random(seed, 4) == 0 ? 1 : 0;
    TFH_PUSH(arena, &path, tfh_name_step(tfh_str_of(subject->words[first])));
    for (size_t len = unit_random(seed, 4); len > 0; len--) {
        struct tfh_str word = tfh_str_of(subject->words[1 + unit_random(seed, n_words - 1)]);
        struct tfh_step steps[] = {
            tfh_name_step(word), tfh_name_step(word), tfh_key_step(word),
            tfh_key_step(word),  tfh_index_step(0),   tfh_index_step(0),
            tfh_index_step(1),   tfh_index_step(2),   tfh_key_step(TFH_STR("0"))};
        TFH_PUSH(arena, &path, steps[unit_random(seed, TFH_COUNT(steps))]);
    }
    return path;
}

static void add_resource(struct tfh_buf *out, const struct subject *subject, const char *name,
                         const char *entry)
{
    tfh_buf_format(out, "resource \"%s\" \"%s\" {\n", subject->type, name);
    for (const char *byte = subject->body; *byte != '\0'; byte++)
        tfh_buf_add(out, *byte == '@' ? tfh_str_of(name) : (struct tfh_str){byte, 1});
    tfh_buf_format(out, "\nlifecycle { ignore_changes = [%s] }\n}\n", entry);
}

/* Checks that just the texts below `kept`, which may be NULL, have their old value. */
static void check_kept(struct tfh_arena *arena, const struct tfh_place *configured,
                       const struct tfh_value *planned, struct tfh_str path, const char *kept)
{
    const struct tfh_value *value = configured->value;
    if (value->kind == TFH_STRING && tfh_str_is(tfh_text(value), "new")) {
        bool is_below = kept != NULL && tfh_str_starts(path, tfh_str_of(kept)) &&
                        strchr(".[", path.ptr[strlen(kept)]) != NULL;
        assert_str(arena, tfh_text(planned), is_below ? "old" : "new");
    }
    for (size_t i = 0; !tfh_kind_is_primitive(value->kind) && i < value->len; i++) {
        struct tfh_step step;
        struct tfh_place item = tfh_place_item(configured, i, &step);
        if (item.value->len == 0)
            continue;
        struct tfh_buf below = {.arena = arena};
        tfh_buf_add(&below, path);
        tfh_step_print(&below, &step, path.len == 0);
        size_t position = tfh_step_find(&step, planned);
        assert_int_not_equal(position, TFH_NOT_FOUND);
        check_kept(arena, &item, planned->items[position], tfh_buf_str(&below), kept);
    }
}

static enum tfh_verdict try_path(struct tfh_arena *arena, const struct module_text *module,
                                 const struct subject *subject, struct tfh_path path)
{
    struct tfh_buf text = {.arena = arena};
    add_resource(&text, subject, "new", tfh_path_text(arena, path));
    add_resource(&text, subject, "old", "");
    struct tfh_diags diags = {.arena = arena};
    const struct tfh_project *project = module_text_load(arena, &diags, module, tfh_buf_str(&text));
    tfh_pool_close(project->pool);
    const struct tfh_unit *unit = project->roots.items[0];
    const struct tfh_resource *new = unit->module->resources.items[0];
    const struct tfh_resource *old = unit->module->resources.items[1];
    const struct tfh_value *const *values =
        tfh_evaluate_unit(arena, unit, &(struct tfh_assumptions){0});

    struct tfh_resolver resolver = tfh_resource_resolver(arena, unit, new, values[new->decl.index]);
    enum tfh_verdict verdict = tfh_path_resolve(&resolver, path).verdict;
    if (verdict == TFH_PATH_REJECTED)
        return verdict;
    assert_int_not_equal(verdict, TFH_PATH_OPEN);
    if (verdict == TFH_PATH_TOO_BROAD)
        path.len--;

    struct tfh_change change = {0};
    struct tfh_object_request request = {.resource = new,
                                         .schema = unit->schemas[new->decl.index],
                                         .configured = values[new->decl.index],
                                         .prior = values[old->decl.index]};
    tfh_plan_object(arena, &request, &change);
    assert_in_range(change.action, TFH_ACTION_NONE, TFH_ACTION_UPDATE);
    check_kept(arena, &resolver.root, change.after, TFH_STR(""),
               verdict == TFH_PATH_NO_EFFECT ? NULL : tfh_path_text(arena, path));
    return verdict;
}

static void the_planner_ignores_what_the_resolver_says(void **state)
{
    struct module_text module = module_text_open(*state, "main.tf");
    uint64_t seed = 2;
    for (size_t i = 0; i < TFH_COUNT(subjects); i++) {
        size_t counts[TFH_PATH_REJECTED + 1] = {0};
        for (size_t round = 0; round < 1000; round++) {
            struct tfh_arena *arena = tfh_arena_new();
            counts[try_path(arena, &module, &subjects[i],
                            random_path(arena, &seed, &subjects[i]))]++;
            tfh_arena_free(arena);
        }
        assert_true(counts[TFH_PATH_WORKS] > 20);
        assert_true(counts[TFH_PATH_TOO_BROAD] > 20);
        assert_true(counts[TFH_PATH_NO_EFFECT] > 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_planner_ignores_what_the_resolver_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
