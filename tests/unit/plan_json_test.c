/* plan_json_test.c - a big plan reads the same, whatever the threads have read ahead. */
#include "unit.h"

#include "base/disk.h"
#include "changes/json/prior_state.h"

#define N_SEEDS 4
#define N_TOP_MODULES 300

struct document {
    uint64_t seed;
    struct tfh_buf state, changes;
    size_t n_managed, n_data;
};

static void add_object(struct document *document)
{
    bool is_data = unit_random(&document->seed, 8) == 0;
    size_t number = is_data ? document->n_data++ : document->n_managed++;
    struct tfh_str head =
        tfh_format(document->state.arena,
                   "{\"address\":\"%st.r%zu\",\"mode\":\"%s\",\"type\":\"t\",\"name\":\"r%zu\",",
                   is_data ? "data." : "", number, is_data ? "data" : "managed", number);
    /* A value may look like the start of an element. */
    tfh_buf_format(&document->state,
                   "%s\"schema_version\":0,\"values\":{\"x\":[{\"address\":\"%0200d\"}]}}",
                   head.ptr, 0);
    if (!is_data)
        tfh_buf_format(&document->changes, "%s%s\"change\":{\"actions\":[\"no-op\"]}}",
                       number > 0 ? "," : "", head.ptr);
}

/* Terraform puts the address first only where a module has no resources. */
static void add_module(struct document *document, size_t n_children)
{
    struct tfh_buf *out = &document->state;
    size_t n_objects = unit_random(&document->seed, 3);
    tfh_buf_text(out, n_objects > 0 ? "{\"resources\":[" : "{");
    for (size_t i = 0; i < n_objects; i++) {
        add_object(document);
        tfh_buf_text(out, i + 1 < n_objects ? "," : "],");
    }
    tfh_buf_text(out, "\"address\":\"module.m\",\"child_modules\":[");
    for (size_t i = 0; i < n_children; i++) {
        tfh_buf_text(out, i > 0 ? "," : "");
        add_module(document,
                   n_children == N_TOP_MODULES ? 4 : unit_random(&document->seed, n_children));
    }
    tfh_buf_text(out, "]}");
}

static void assert_all_read(struct tfh_arena *arena, const struct document *document,
                            const struct tfh_source *source, struct tfh_pool *pool)
{
    const struct tfh_change_set *set = tfh_plan_json_read(
        arena, &(struct tfh_diags){arena}, tfh_plan_json_start(arena, source, pool),
        tfh_catalog_open(&tfh_disk, arena), false);
    assert_non_null(set);
    assert_int_equal(set->stored->runs.len > 0, pool != NULL);
    assert_int_equal(tfh_prior_state_count_managed(arena, set->stored), document->n_managed);
    assert_int_equal(tfh_plan_json_data(arena, set).len, document->n_data);
    assert_int_equal(set->resources.len, document->n_managed);
    for (size_t i = 0; i < set->resources.len; i++)
        assert_str(arena, set->resources.items[i]->address, tfh_format(arena, "t.r%zu", i).ptr);
}

static void nested_modules_are_read_whole(void **state)
{
    struct tfh_arena *arena = *state;
    struct tfh_pool *pool = tfh_pool_new(arena, 3, (struct tfh_progress){0});
    for (uint64_t seed = 1; seed <= N_SEEDS; seed++) {
        struct document document = {seed, {.arena = arena}, {.arena = arena}};
        add_module(&document, N_TOP_MODULES);
        const char *root = tfh_buf_str(&document.state).ptr;
        const struct tfh_source *source = tfh_source_new(
            arena, TFH_STR("plan.json"),
            tfh_format(
                arena,
                "{\"format_version\":\"1.2\",\"planned_values\":{\"root_module\":%s},"
                "\"resource_changes\":[%s],\"prior_state\":{\"values\":{\"root_module\":%s}}}",
                root, tfh_buf_str(&document.changes).ptr, root));
        assert_all_read(arena, &document, source, NULL);
        assert_all_read(arena, &document, source, pool);
    }
    tfh_pool_close(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(nested_modules_are_read_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
