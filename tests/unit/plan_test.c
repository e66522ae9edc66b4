/* plan_test.c - a plan against its own applied result changes nothing.
 *
 * Each seed edits a random configuration several times.  Every plan is "applied" by writing what it
 * planned as a state, with made-up values where a provider would decide.
 */
#include "unit.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "plan/inputs/state.h"
#include "plan/inputs/variables.h"
#include "plan/plan.h"
#include "value/value_json.h"

#define N_SEEDS 40
#define N_EDITS 4
#define N_RESOURCES 6

#define PICK(seed, choices) (choices)[unit_random(seed, TFH_COUNT(choices))]

static const char *const texts[] = {"\"a\"", "\"b\"", "\"\"", "sensitive(\"s\")", "var.word"};
static const char *const repetitions[] = {
    "", "", "count = 0", "count = 2", "for_each = toset([\"x\"])", "for_each = { x = 1, y = 2 }"};

static void write_data(struct tfh_buf *out, uint64_t *seed, size_t number)
{
    static const char *const inputs[] = {"%s", "[%s]", "{ k = %s, n = 1 }", "tomap({ k = %s })"};
    static const char *const ignored[] = {"[]", "[input]", "[input.k]", "[triggers_replace]",
                                          "all"};
    struct tfh_str rest = tfh_str_of(PICK(seed, inputs)), opening = tfh_str_cut(&rest, '%');
    tfh_buf_format(out, "input = %.*s%s%s\n", TFH_ARG(opening), PICK(seed, texts), rest.ptr + 1);
    if (number > 0 && unit_random(seed, 2) == 0)
        tfh_buf_text(out, "triggers_replace = terraform_data.base.input\n");
    tfh_buf_format(out, "lifecycle {\nignore_changes = %s\n", PICK(seed, ignored));
}

static void write_null_resource(struct tfh_buf *out, uint64_t *seed)
{
    static const char *const ignored[] = {"[]", "[triggers]", "[triggers[\"k\"]]", "[triggers.k]"};
    tfh_buf_format(out, "triggers = { fixed = %s", PICK(seed, texts));
    if (unit_random(seed, 2) == 0)
        tfh_buf_format(out, ", k = %s", PICK(seed, texts));
    tfh_buf_format(out, " }\nlifecycle {\nignore_changes = %s\n", PICK(seed, ignored));
}

static void write_module(struct tfh_arena *arena, uint64_t *seed, struct tfh_str folder,
                         bool is_root)
{
    struct tfh_buf out = {.arena = arena};
    tfh_buf_format(&out,
                   "variable \"word\" { default = \"w%zu\" }\n"
                   "resource \"terraform_data\" \"base\" { input = %zu }\n"
                   "output \"base\" { value = [terraform_data.base.input] }\n",
                   unit_random(seed, 2), unit_random(seed, 2));
    for (size_t i = 0; i < N_RESOURCES; i++) {
        if (unit_random(seed, 6) == 0)
            continue;
        tfh_buf_format(&out, "resource \"%s\" \"r%zu\" {\n%s\n",
                       i % 2 == 0 ? "terraform_data" : "null_resource", i, PICK(seed, repetitions));
        if (i % 2 == 0)
            write_data(&out, seed, i);
        else
            write_null_resource(&out, seed);
        tfh_buf_format(&out, "create_before_destroy = %s\nreplace_triggered_by = [%s]\n}\n}\n",
                       unit_random(seed, 2) == 0 ? "true" : "false",
                       unit_random(seed, 4) == 0 ? "terraform_data.base" : "");
    }
    if (is_root) {
        bool is_renamed = unit_random(seed, 2) == 0;
        tfh_buf_format(&out,
                       "module \"%s\" {\nsource = \"./inner\"\n%s\n}\n"
                       "moved {\nfrom = module.%s\nto = module.%s\n}\n",
                       is_renamed ? "b" : "a", PICK(seed, repetitions), is_renamed ? "a" : "b",
                       is_renamed ? "b" : "a");
    }
    assert_int_equal(tfh_folder_make(arena, folder.ptr), 0);
    assert_int_equal(tfh_file_write(arena, tfh_filename_join(arena, folder, TFH_STR("main.tf")).ptr,
                                    tfh_buf_str(&out), 0600),
                     0);
}

static void write_typed(struct tfh_buf *out, const struct tfh_value *value)
{
    tfh_buf_text(out, "{\"value\":");
    tfh_value_write(out, value);
    tfh_buf_text(out, ",\"type\":");
    tfh_type_write(out, tfh_type_of(out->arena, value));
    tfh_buf_char(out, '}');
}

static void write_sensitive_paths(struct tfh_buf *out, struct tfh_str steps,
                                  const struct tfh_value *value)
{
    if (value->marks & TFH_SENSITIVE) {
        tfh_buf_format(out, "%s[%s]", out->ptr[out->len - 1] == '[' ? "" : ",", steps.ptr + 1);
        return;
    }
    for (size_t i = 0; value->deep & TFH_SENSITIVE && i < value->len; i++)
        write_sensitive_paths(
            out,
            tfh_kind_is_keyed(value->kind)
                ? tfh_format(out->arena, "%s,{\"type\":\"get_attr\",\"value\":\"%.*s\"}", steps.ptr,
                             TFH_ARG(value->keys[i]))
                : tfh_format(
                      out->arena,
                      "%s,{\"type\":\"index\",\"value\":{\"value\":%zu,\"type\":\"number\"}}",
                      steps.ptr, i),
            value->items[i]);
}

static void write_object(struct tfh_buf *out, const struct tfh_change *change)
{
    tfh_buf_text(out, "{\"module\":");
    tfh_json_quote(out, change->module_address);
    tfh_buf_format(out,
                   ",\"mode\":\"managed\",\"type\":\"%.*s\",\"name\":\"%.*s\","
                   "\"provider\":\"provider[\\\"%.*s\\\"]\",\"instances\":[{\"index_key\":",
                   TFH_ARG(change->type), TFH_ARG(change->name), TFH_ARG(change->provider_name));
    tfh_value_write(out, change->index != NULL ? change->index : &tfh_null_value);
    tfh_buf_text(out, ",\"attributes\":{");
    TFH_EACH (member, *change->schema->shape) {
        const struct tfh_value *value = tfh_value_get(change->after, member->name);
        if (tfh_is_unknown(value))
            value = tfh_str_is(member->name, "id") ? tfh_string(out->arena, TFH_STR("made-up"))
                                                   : tfh_value_get(change->after, TFH_STR("input"));
        tfh_buf_format(out, "%s\"%.*s\":", member == change->schema->shape->items ? "" : ",",
                       TFH_ARG(member->name));
        (member->type->kind == TFH_DYNAMIC && !tfh_is_null(value) ? write_typed
                                                                  : tfh_value_write)(out, value);
    }
    tfh_buf_text(out, "},\"sensitive_attributes\":[");
    write_sensitive_paths(out, TFH_STR(""), change->after);
    tfh_buf_text(out, "]}]}");
}

static struct tfh_str applied(struct tfh_arena *arena, const struct tfh_change_set *changes)
{
    struct tfh_buf out = {.arena = arena};
    tfh_buf_text(&out, "{\"version\":4,\"outputs\":{\"base\":");
    write_typed(&out, changes->outputs.items[0].after);
    tfh_buf_text(&out, "},\"resources\":[");
    TFH_EACH_CHANGE (change, changes->resources) {
        if (tfh_is_null(change->after))
            continue;
        if (out.ptr[out.len - 1] != '[')
            tfh_buf_char(&out, ',');
        write_object(&out, change);
    }
    tfh_buf_text(&out, "]}");
    return tfh_buf_str(&out);
}

static struct tfh_change_set plan_of(struct tfh_arena *arena, struct tfh_pool *pool,
                                     struct tfh_str folder, struct tfh_str state)
{
    struct tfh_diags diags = {.arena = arena};
    struct tfh_project_request load = {&folder, 1, .catalog = tfh_catalog_open(&tfh_disk, arena),
                                       .pool = pool, .fs = &tfh_disk};
    struct tfh_plan_request request = {tfh_project_load(arena, &diags, &load),
                                       .workspace = TFH_STR("default")};
    assert_false(tfh_diags_failed(&diags, 0));
    request.root = request.project->roots.items[0];
    request.state =
        tfh_state_read(arena, &diags, tfh_source_new(arena, TFH_STR("state"), state), pool);
    request.variables = tfh_variables_read(arena, &diags, request.root->module,
                                           (struct tfh_variable_options){0}, false, NULL);
    assert_false(tfh_diags_failed(&diags, 0));
    struct tfh_plan *plan = tfh_plan(arena, &diags, &request);
    assert_false(tfh_diags_failed(&diags, 0));
    return plan->changes;
}

static void remove_module(struct tfh_arena *arena, struct tfh_str folder)
{
    unlink(tfh_filename_join(arena, folder, TFH_STR("main.tf")).ptr);
    rmdir(folder.ptr);
}

static void test_applied_plan_leaves_nothing_to_do(void **state)
{
    struct tfh_arena *arena = *state;
    struct tfh_pool *pool = tfh_pool_new(arena, 2, (struct tfh_progress){0});
    char name[] = "plan_test.XXXXXX";
    assert_non_null(mkdtemp(name));
    struct tfh_str root = tfh_str_of(name),
                   inner = tfh_filename_join(arena, root, TFH_STR("inner"));
    unsigned seen = 0;
    for (uint64_t start = 1; start <= N_SEEDS; start++) {
        uint64_t seed = start;
        struct tfh_str recorded = TFH_STR("{\"version\":4}");
        for (size_t edit = 0; edit < N_EDITS; edit++) {
            write_module(arena, &seed, root, true);
            write_module(arena, &seed, inner, false);
            struct tfh_change_set first = plan_of(arena, pool, root, recorded);
            TFH_EACH_CHANGE (change, first.resources)
                seen |= 1U << change->action;
            recorded = applied(arena, &first);
            struct tfh_change_set second = plan_of(arena, pool, root, recorded);
            TFH_EACH_CHANGE (change, second.resources)
                if (tfh_change_acts(change) || change->unsure.len > 0)
                    fail_msg("seed %d, edit %zu: %.*s is not settled; see %s", (int)start, edit,
                             TFH_ARG(change->address), name);
            assert_int_equal(second.outputs.items[0].action, TFH_ACTION_NONE);
        }
    }
    assert_int_equal(seen, 1U << TFH_ACTION_NONE | 1U << TFH_ACTION_CREATE |
                               1U << TFH_ACTION_UPDATE | 1U << TFH_ACTION_DELETE |
                               1U << TFH_ACTION_DELETE_CREATE | 1U << TFH_ACTION_CREATE_DELETE);
    remove_module(arena, inner);
    remove_module(arena, root);
    tfh_pool_close(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(test_applied_plan_leaves_nothing_to_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
