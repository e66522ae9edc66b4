/* pool.h - run independent jobs on every core.
 *
 * Jobs run in any order, so each writes its result to a place of its own, and the caller reads the
 * results in order.  That keeps output the same for any number of threads.
 */
#ifndef TFH_POOL_H
#define TFH_POOL_H

#include "base/arena.h"

struct tfh_worker {
    struct tfh_arena *arena;   /* lives as long as the pool's arena */
    struct tfh_arena *scratch; /* rewound after each job */
    struct tfh_arena *lasting; /* lives as long as the outermost pool's arena */
    size_t index;              /* below tfh_pool_size */
};

typedef void tfh_job(void *context, size_t index, struct tfh_worker *worker);

/* Told of each finished job, always on the thread that called tfh_pool_run. */
struct tfh_progress {
    void (*report)(void *context, const char *activity, size_t done, size_t total);
    void *context;
};

struct tfh_pool;

/* `size` 0 means a thread for each core.  Threads start when there first is work for them. */
struct tfh_pool *tfh_pool_new(struct tfh_arena *arena, size_t size, struct tfh_progress progress);
/* A pool for a job that `worker` runs.  The threads of `outer` help with it when they have nothing
 * else to do.  It needs no closing, and ends with `arena`. */
struct tfh_pool *tfh_pool_within(const struct tfh_pool *outer, const struct tfh_worker *worker,
                                 struct tfh_arena *arena);
void tfh_pool_close(struct tfh_pool *pool);
size_t tfh_pool_size(const struct tfh_pool *pool);

/* Calls `job` with each index below `count`, and returns when all are done.  A job may call this
 * only on a pool within.  `activity` names the work for progress reports, as in "Reading files". */
void tfh_pool_run(struct tfh_pool *pool, const char *activity, size_t count, tfh_job *job,
                  void *context);

/* The same in two steps.  Between them the other threads work on the jobs, and the caller is free,
 * also to call tfh_pool_run.  What is started must be finished. */
struct tfh_jobs *tfh_pool_start(struct tfh_pool *pool, size_t count, tfh_job *job, void *context);
void tfh_pool_finish(struct tfh_jobs *jobs, const char *activity);

#endif
