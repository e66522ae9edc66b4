/* pool.c - threads that take jobs from a shared counter. */
#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

#include "base/limits.h"

struct thread {
    struct tfh_worker worker;
    struct tfh_pool *pool;
    pthread_t id;
};

struct job_queue {
    tfh_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
};

struct tfh_pool {
    struct tfh_arena *arena;
    struct tfh_progress progress;
    struct thread *threads; /* the first is the caller's */
    size_t size, started;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t wake, idle;
    struct job_queue *batch; /* NULL once every job is taken */
    size_t busy;
    bool closing;
};

static size_t count_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

/* Returns false when no job was left. */
static bool run_next_job(struct job_queue *batch, struct tfh_worker *worker)
{
    size_t index = atomic_fetch_add(&batch->next, 1);
    if (index >= batch->count)
        return false;
    struct tfh_arena_mark mark = tfh_arena_mark(worker->scratch);
    batch->job(batch->context, index, worker);
    tfh_arena_rewind(worker->scratch, mark);
    return true;
}

static void *serve(void *argument)
{
    struct thread *thread = argument;
    struct tfh_pool *pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        struct job_queue *batch = pool->batch;
        if (batch == NULL) {
            pthread_cond_wait(&pool->wake, &pool->lock);
            continue;
        }
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        while (run_next_job(batch, &thread->worker))
            continue;
        pthread_mutex_lock(&pool->lock);
        pool->batch = NULL;
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_thread(struct tfh_pool *pool, struct thread *thread)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, TFH_STACK_BYTES);
    thread->pool = pool;
    bool started = pthread_create(&thread->id, &attributes, serve, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void add_workers(struct tfh_pool *pool, size_t wanted)
{
    for (; pool->started < pool->size && pool->started < wanted; pool->started++) {
        struct thread *thread = &pool->threads[pool->started];
        thread->worker = (struct tfh_worker){tfh_arena_child(pool->arena),
                                             tfh_arena_child(pool->arena), pool->started};
        thread->worker.arena->lender = thread->worker.scratch;
        if (pool->started > 0 && !start_thread(pool, thread)) {
            pool->size = pool->started; /* the threads that did start do all the work */
            return;
        }
    }
}

struct tfh_pool *tfh_pool_new(struct tfh_arena *arena, size_t size, struct tfh_progress progress)
{
    struct tfh_pool *pool = TFH_NEW(arena, struct tfh_pool);
    pool->arena = arena;
    pool->progress = progress;
    pool->size = size > 0 ? size : count_cores();
    pool->threads = TFH_ZEROS(arena, struct thread, pool->size);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pthread_cond_init(&pool->idle, NULL);
    return pool;
}

void tfh_pool_close(struct tfh_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 1; i < pool->started; i++)
        pthread_join(pool->threads[i].id, NULL);
}

size_t tfh_pool_size(const struct tfh_pool *pool)
{
    return pool->size;
}

static void report_progress(struct tfh_pool *pool, const char *activity, size_t done, size_t total)
{
    if (pool->progress.report != NULL)
        pool->progress.report(pool->progress.context, activity, done < total ? done : total, total);
}

void tfh_pool_run(struct tfh_pool *pool, const char *activity, size_t count, tfh_job *job,
                  void *context)
{
    struct job_queue batch = {.job = job, .context = context, .count = count};
    add_workers(pool, count);
    if (count > 1) {
        pthread_mutex_lock(&pool->lock);
        pool->batch = &batch;
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
    }
    while (run_next_job(&batch, &pool->threads[0].worker))
        report_progress(pool, activity, atomic_load(&batch.next), count);

    pthread_mutex_lock(&pool->lock);
    pool->batch = NULL;
    while (pool->busy > 0)
        pthread_cond_wait(&pool->idle, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
