/* progress.c - draw and wipe the progress line. */
#include "cli/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define QUIET_MS 1000
#define REDRAW_MS 100
#define WIPE_LINE "\r\033[K"

struct meter {
    int64_t next_draw;
    bool showing;
};

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void draw(void *context, const char *activity, size_t done, size_t total)
{
    struct meter *meter = context;
    int64_t now = milliseconds();
    if (now < meter->next_draw)
        return;
    fprintf(stderr, WIPE_LINE "%s: %zu of %zu", activity, done, total);
    *meter = (struct meter){now + REDRAW_MS, true};
}

struct tfh_progress tfh_progress_start(struct tfh_arena *arena)
{
    if (!isatty(STDERR_FILENO))
        return (struct tfh_progress){0};
    struct meter *meter = TFH_NEW(arena, struct meter);
    meter->next_draw = milliseconds() + QUIET_MS;
    return (struct tfh_progress){draw, meter};
}

void tfh_progress_clear(struct tfh_progress progress)
{
    struct meter *meter = progress.context;
    if (meter != NULL && meter->showing) {
        fputs(WIPE_LINE, stderr);
        meter->showing = false;
    }
}
