/* unit.h - what every unit test needs: cmocka, an arena, and seeded random numbers. */
#ifndef TFH_UNIT_H
#define TFH_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"
#include "base/str.h"

static inline int unit_open_arena(void **state)
{
    *state = tfh_arena_new();
    return 0;
}

static inline int unit_close_arena(void **state)
{
    tfh_arena_free(*state);
    return 0;
}

/* A test whose `*state` is a fresh arena. */
#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, unit_open_arena, unit_close_arena)

#define assert_str(arena, got, want) assert_string_equal(tfh_cstr(arena, got), want)

/* A number below `bound`, the same on every platform for the same seed. */
static inline size_t unit_random(uint64_t *seed, size_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % bound;
}

#endif
