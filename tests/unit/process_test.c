/* process_test.c - pipes, the environment, exit statuses and signals of child processes. */
#include "unit.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "base/process.h"

#define SHELL(script) ((const char *const[]){"sh", "-c", script, NULL})

static void test_both_outputs_may_be_large(void **state)
{
    struct tfh_buf out = {.arena = *state}, err = {.arena = *state};
    struct tfh_process process = {SHELL("printf '%200000s' '' >&2; printf '%300000s' ''; exit 3"),
                                  NULL, &out, &err};
    assert_int_equal(tfh_process_start(*state, &process), 0);
    assert_int_equal(tfh_process_finish(&process), 3);
    assert_int_equal(out.len, 300000);
    assert_int_equal(err.len, 200000);
}

static void test_input_and_environment(void **state)
{
    struct tfh_buf out = {.arena = *state};
    struct tfh_process process = {SHELL("read -r word; echo \"$word $ONE ${HOME-unset}\""),
                                  (const char *const[]){"ONE=1", "HOME", NULL}, &out,
                                  .has_input = true};
    assert_int_equal(tfh_process_start(*state, &process), 0);
    assert_int_equal(tfh_process_send(&process, TFH_STR("$(word)\n")), 0);
    assert_int_equal(tfh_process_finish(&process), 0);
    assert_str(*state, tfh_buf_str(&out), "$(word) 1 unset\n");
}

static void test_missing_program(void **state)
{
    struct tfh_process process = {(const char *const[]){"tfhush-no-such-program", NULL}};
    assert_int_equal(tfh_process_start(*state, &process), ENOENT);
}

static void test_a_signal_goes_to_the_child(void **state)
{
    struct tfh_process process = {(const char *const[]){"sleep", "60", NULL},
                                  .takes_signals = true};
    tfh_signals_catch();
    assert_int_equal(tfh_process_start(*state, &process), 0);
    assert_int_equal(kill(getpid(), SIGTERM), 0);
    assert_int_equal(tfh_process_finish(&process), 128 + SIGTERM);
    tfh_signals_release();
    assert_int_equal(tfh_signal_caught(), SIGTERM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(test_both_outputs_may_be_large),
        ARENA_TEST(test_input_and_environment),
        ARENA_TEST(test_missing_program),
        ARENA_TEST(test_a_signal_goes_to_the_child),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
