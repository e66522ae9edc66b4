/* base_test.c - arenas, text, tables, file names, graphs and the worker pool. */
#include "unit.h"

#include "base/ascii.h"
#include "base/buf.h"
#include "base/file.h"
#include "base/graph.h"
#include "base/lanes.h"
#include "base/pool.h"
#include "base/suggest.h"
#include "base/table.h"

static void rewinding_gives_memory_back(void **state)
{
    struct tfh_arena *arena = *state;
    struct tfh_str kept = tfh_format(arena, "%s %d", "kept", 7);
    size_t used = tfh_arena_used(arena);
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    for (size_t size = 1; size < 9000000; size *= 3)
        memset(tfh_alloc(arena, size), 1, size);
    assert_true(tfh_arena_used(arena) > used + 4000000);
    tfh_arena_rewind(arena, mark);
    assert_int_equal(tfh_arena_used(arena), used);
    assert_str(arena, kept, "kept 7");
}

static void append_to_buffer(void *sink, struct tfh_str bytes)
{
    tfh_buf_add(sink, bytes);
}

static void a_drained_buffer_loses_nothing(void **state)
{
    struct tfh_buf direct = {.arena = *state}, sink = {.arena = *state};
    struct tfh_buf stream = {.arena = *state, .drain = append_to_buffer, .sink = &sink};
    for (int64_t i = -20000; i < 20000; i++) {
        tfh_buf_format(&direct, "%lld,", (long long)i);
        tfh_buf_integer(&stream, i);
        tfh_buf_format(&stream, "%c", ',');
    }
    tfh_buf_flush(&stream);
    assert_string_equal(tfh_buf_str(&sink).ptr, tfh_buf_str(&direct).ptr);
}

static void a_table_keeps_the_first_value(void **state)
{
    struct tfh_table table = {0};
    for (int i = 0; i < 5000; i++) {
        struct tfh_str key = tfh_format(*state, "key%d", i);
        assert_null(tfh_table_add(*state, &table, key, key.ptr));
    }
    assert_string_equal(tfh_table_add(*state, &table, TFH_STR("key42"), "other"), "key42");
    assert_string_equal(tfh_table_get(&table, TFH_STR("key42")), "key42");
    assert_null(tfh_table_get(&table, TFH_STR("key5000")));
}

static void file_names_are_cleaned(void **state)
{
    static const char *const cases[][3] = {
        {".", "main.tf", "main.tf"}, {"a/b", "../c/", "a/c"}, {"a", "../../b", "../b"},
        {"a", "/x//y/.", "/x/y"},    {"/", "../a", "/a"},     {"a", "..", "."},
    };
    for (size_t i = 0; i < TFH_COUNT(cases); i++)
        assert_str(*state,
                   tfh_filename_join(*state, tfh_str_of(cases[i][0]), tfh_str_of(cases[i][1])),
                   cases[i][2]);
    assert_str(*state, tfh_filename_folder(*state, TFH_STR("main.tf")), ".");
    assert_str(*state, tfh_filename_folder(*state, TFH_STR("/main.tf")), "/");
}

static void the_nearest_name_is_suggested(void **state)
{
    struct tfh_suggestion near = {.given = TFH_STR("bukcet")};
    tfh_suggest(&near, TFH_STR("buckets"));
    tfh_suggest(&near, TFH_STR("bucket"));
    assert_string_equal(tfh_suggestion_text(*state, &near), " Did you mean \"bucket\"?");
    struct tfh_suggestion far = {.given = TFH_STR("arn")};
    tfh_suggest(&far, TFH_STR("acl"));
    assert_string_equal(tfh_suggestion_text(*state, &far), "");
}

static void a_graph_is_sorted_and_its_cycles_found(void **state)
{
    static const uint32_t edges[][2] = {{0, 1}, {1, 2}, {3, 4}, {4, 5}, {5, 3}, {5, 0}, {6, 6}};
    struct tfh_indices needs[7] = {{0}};
    for (size_t i = 0; i < TFH_COUNT(edges); i++)
        TFH_PUSH(*state, &needs[edges[i][0]], edges[i][1]);
    struct tfh_graph_order order = tfh_graph_sort(*state, needs, TFH_COUNT(needs));
    static const uint32_t want[] = {2, 1, 0, 3, 4, 5, 6};
    assert_memory_equal(order.nodes, want, sizeof want);
    assert_int_equal(order.cycles.len, 2);
    assert_int_equal(order.cycles.items[0].len, 3);
    assert_int_equal(order.cycles.items[1].items[0], 6);
}

static void add_index(void *context, size_t index, struct tfh_worker *worker)
{
    size_t *copy = tfh_copy(worker->scratch, &index, sizeof index);
    ((size_t *)context)[index] += *copy;
}

static void each_job_runs_once(void **state)
{
    size_t sums[100] = {0};
    struct tfh_pool *pool = tfh_pool_new(*state, 4, (struct tfh_progress){0});
    for (int round = 0; round < 200; round++)
        tfh_pool_run(pool, "Adding", TFH_COUNT(sums), add_index, sums);
    tfh_pool_close(pool);
    for (size_t i = 0; i < TFH_COUNT(sums); i++)
        assert_int_equal(sums[i], 200 * i);
}

struct nested_sums {
    struct tfh_pool *outer;
    size_t sums[7][100];
};

static void add_within(void *context, size_t index, struct tfh_worker *worker)
{
    struct nested_sums *nested = context;
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_pool *pool = tfh_pool_within(nested->outer, worker, arena);
    for (int round = 0; round < 50; round++)
        tfh_pool_run(pool, "Adding", TFH_COUNT(nested->sums[0]), add_index, nested->sums[index]);
    tfh_arena_free(arena);
}

static void started_jobs_run_beside_the_caller(void **state)
{
    size_t early[100] = {0}, late[100] = {0};
    struct tfh_pool *pool = tfh_pool_new(*state, 4, (struct tfh_progress){0});
    for (size_t round = 1; round <= 200; round++) {
        struct tfh_jobs *jobs = tfh_pool_start(pool, TFH_COUNT(early), add_index, early);
        tfh_arena_child(*state);
        tfh_pool_run(pool, "Adding", TFH_COUNT(late), add_index, late);
        tfh_pool_finish(jobs, "Adding");
        for (size_t i = 0; i < TFH_COUNT(early); i++)
            assert_true(early[i] == round * i && late[i] == round * i);
    }
    tfh_pool_close(pool);
}

static void a_job_can_run_jobs(void **state)
{
    struct nested_sums nested = {tfh_pool_new(*state, 4, (struct tfh_progress){0})};
    tfh_pool_run(nested.outer, "Adding", TFH_COUNT(nested.sums), add_within, &nested);
    tfh_pool_close(nested.outer);
    for (size_t job = 0; job < TFH_COUNT(nested.sums); job++)
        for (size_t i = 0; i < TFH_COUNT(nested.sums[0]); i++)
            assert_int_equal(nested.sums[job][i], 50 * i);
}

static tfh_lanes is_x(tfh_lanes lanes)
{
    return (tfh_lanes)(lanes == 'x');
}

static void lanes_see_each_byte_of_a_text_and_no_other(void **state)
{
    (void)state;
    char room[80];
    for (size_t len = 0; len + 2 <= sizeof room; len++) {
        memset(room, 'x', sizeof room);
        memset(room + 1, '\xFF', len);
        struct tfh_str text = {room + 1, len};
        assert_false(tfh_lanes_any(text, is_x));
        for (size_t at = 1; at <= len; at++) {
            room[at] = 'x';
            assert_true(tfh_lanes_any(text, is_x));
            room[at] = '\xFF';
        }
    }
}

#define SOME_BYTES "\t ?@az\x7F\x80\xBF\xC0\xFF"

/* An optimising build takes a literal another way than a text that it cannot see. */
static void a_literal_set_of_bytes_is_as_any_other(void **state)
{
    const char *copy = tfh_cstr(*state, TFH_STR(SOME_BYTES));
    for (int32_t code = INT8_MIN; code < 2 * UINT8_MAX; code++) {
        bool is_among = code != 0 && code <= UINT8_MAX && strchr(SOME_BYTES, code) != NULL;
        assert_int_equal(tfh_is_among(code, SOME_BYTES), is_among);
        assert_int_equal(tfh_is_among(code, copy), is_among);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(lanes_see_each_byte_of_a_text_and_no_other),
        ARENA_TEST(a_literal_set_of_bytes_is_as_any_other),
        ARENA_TEST(rewinding_gives_memory_back),
        ARENA_TEST(a_drained_buffer_loses_nothing),
        ARENA_TEST(a_table_keeps_the_first_value),
        ARENA_TEST(file_names_are_cleaned),
        ARENA_TEST(the_nearest_name_is_suggested),
        ARENA_TEST(a_graph_is_sorted_and_its_cycles_found),
        ARENA_TEST(each_job_runs_once),
        ARENA_TEST(a_job_can_run_jobs),
        ARENA_TEST(started_jobs_run_beside_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
