/* pool.c - threads that take jobs from shared counters. */
#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

#include "base/limits.h"

struct thread {
    struct team *team;
    pthread_t id;
};

/* One call of tfh_pool_run. */
struct tfh_jobs {
    struct tfh_pool *pool;
    tfh_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    size_t n_helpers;
    struct tfh_jobs *newer;
};

/* The threads that a pool shares with those within it. */
struct team {
    struct tfh_pool *outermost;
    struct tfh_progress progress;
    struct thread *threads; /* the first is the caller's */
    size_t size;

    pthread_mutex_t lock; /* guards the rest, and the setting up of workers */
    pthread_cond_t news;
    struct tfh_jobs *oldest;
    size_t started;
    bool closing;
};

struct tfh_pool {
    struct team *team;
    struct tfh_arena *arena;
    struct tfh_worker *workers; /* by thread */
    size_t owner;               /* the thread that runs it */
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

static struct tfh_worker *worker_of(struct tfh_pool *pool, size_t thread)
{
    struct tfh_pool *outermost = pool->team->outermost;
    struct tfh_worker *worker = &pool->workers[thread];
    if (worker->arena != NULL)
        return worker;
    struct tfh_arena *arena = tfh_arena_child(pool->arena);
    *worker = pool == outermost ? (struct tfh_worker){arena, tfh_arena_child(arena), arena, thread}
                                : *worker_of(outermost, thread);
    worker->arena = arena;
    return worker;
}

/* Returns false when no job was left. */
static bool run_next_job(struct tfh_jobs *queue, struct tfh_worker *worker)
{
    size_t index = atomic_fetch_add(&queue->next, 1);
    if (index >= queue->count)
        return false;
    struct tfh_arena_mark mark = tfh_arena_mark(worker->scratch);
    queue->job(queue->context, index, worker);
    tfh_arena_rewind(worker->scratch, mark);
    return true;
}

/* Works on the first queue from `queue` on that has jobs left, or else sleeps until there is news.
 */
static void help_or_wait(struct team *team, struct tfh_jobs *queue, size_t thread)
{
    while (queue != NULL && atomic_load(&queue->next) >= queue->count)
        queue = queue->newer;
    if (queue == NULL) {
        pthread_cond_wait(&team->news, &team->lock);
        return;
    }
    struct tfh_worker *worker = worker_of(queue->pool, thread);
    queue->n_helpers++;
    pthread_mutex_unlock(&team->lock);
    while (run_next_job(queue, worker))
        continue;
    pthread_mutex_lock(&team->lock);
    if (--queue->n_helpers == 0)
        pthread_cond_broadcast(&team->news);
}

#ifdef __GLIBC__
/* Linux often starts a thread on the core of its maker, and moves it only milliseconds later. */
static void start_elsewhere(pthread_attr_t *attributes)
{
    cpu_set_t others;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof others, &others) != 0 || CPU_COUNT(&others) < 2)
        return;
    CPU_CLR((size_t)own, &others);
    pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

static void run_anywhere(void)
{
    cpu_set_t all;
    if (sched_getaffinity(getpid(), sizeof all, &all) == 0)
        sched_setaffinity(0, sizeof all, &all);
}
#else
#define start_elsewhere(attributes) ((void)(attributes))
#define run_anywhere() ((void)0)
#endif

static void *serve(void *argument)
{
    struct thread *thread = argument;
    struct team *team = thread->team;
    run_anywhere();
    pthread_mutex_lock(&team->lock);
    while (!team->closing)
        help_or_wait(team, team->oldest, (size_t)(thread - team->threads));
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

/* If one fails to start, the others do all the work. */
static void start_threads(struct team *team, size_t wanted)
{
    for (bool is_started = true;
         is_started && team->started < team->size && team->started < wanted;) {
        struct thread *thread = &team->threads[team->started];
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, TFH_STACK_BYTES);
        start_elsewhere(&attributes);
        thread->team = team;
        is_started = pthread_create(&thread->id, &attributes, serve, thread) == 0;
        pthread_attr_destroy(&attributes);
        team->started += is_started;
    }
}

static struct tfh_pool *pool_of(struct team *team, struct tfh_arena *arena, size_t owner)
{
    struct tfh_pool pool = {team, arena, TFH_ZEROS(arena, struct tfh_worker, team->size), owner};
    return tfh_copy(arena, &pool, sizeof pool);
}

struct tfh_pool *tfh_pool_new(struct tfh_arena *arena, size_t size, struct tfh_progress progress)
{
    struct team *team = TFH_NEW(arena, struct team);
    team->progress = progress;
    team->size = size > 0 ? size : count_cores();
    team->threads = TFH_ZEROS(arena, struct thread, team->size);
    team->started = 1;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->news, NULL);
    return team->outermost = pool_of(team, arena, 0);
}

struct tfh_pool *tfh_pool_within(const struct tfh_pool *outer, const struct tfh_worker *worker,
                                 struct tfh_arena *arena)
{
    return pool_of(outer->team, arena, worker->index);
}

void tfh_pool_close(struct tfh_pool *pool)
{
    struct team *team = pool->team;
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->news);
    pthread_mutex_unlock(&team->lock);
    for (size_t i = 1; i < team->started; i++)
        pthread_join(team->threads[i].id, NULL);
}

size_t tfh_pool_size(const struct tfh_pool *pool)
{
    return pool->team->size;
}

static struct tfh_jobs **link_to(struct team *team, const struct tfh_jobs *queue)
{
    struct tfh_jobs **link = &team->oldest;
    while (*link != queue)
        link = &(*link)->newer;
    return link;
}

static void offer(struct tfh_jobs *queue)
{
    struct team *team = queue->pool->team;
    if (queue->count <= 1)
        return;
    pthread_mutex_lock(&team->lock);
    *link_to(team, NULL) = queue;
    start_threads(team, queue->count);
    pthread_cond_broadcast(&team->news);
    pthread_mutex_unlock(&team->lock);
}

struct tfh_jobs *tfh_pool_start(struct tfh_pool *pool, size_t count, tfh_job *job, void *context)
{
    struct team *team = pool->team;
    struct tfh_jobs *queue = TFH_NEW(pool->arena, struct tfh_jobs);
    *queue = (struct tfh_jobs){pool, job, context, count};
    /* A worker is made from the pool's arena, which the caller is about to use again. */
    pthread_mutex_lock(&team->lock);
    for (size_t i = 0; count > 1 && i < team->size; i++)
        worker_of(pool, i);
    pthread_mutex_unlock(&team->lock);
    offer(queue);
    return queue;
}

void tfh_pool_finish(struct tfh_jobs *jobs, const char *activity)
{
    struct tfh_pool *pool = jobs->pool;
    struct team *team = pool->team;
    size_t count = jobs->count;
    pthread_mutex_lock(&team->lock);
    struct tfh_worker *worker = worker_of(pool, pool->owner);
    bool reports = (team->oldest == NULL || team->oldest == jobs) && team->progress.report != NULL;
    pthread_mutex_unlock(&team->lock);

    while (run_next_job(jobs, worker)) {
        size_t done = atomic_load(&jobs->next);
        if (reports)
            team->progress.report(team->progress.context, activity, done < count ? done : count,
                                  count);
    }
    if (count <= 1)
        return;
    pthread_mutex_lock(&team->lock);
    while (jobs->n_helpers > 0)
        help_or_wait(team, jobs->newer, pool->owner);
    *link_to(team, jobs) = jobs->newer;
    pthread_mutex_unlock(&team->lock);
}

void tfh_pool_run(struct tfh_pool *pool, const char *activity, size_t count, tfh_job *job,
                  void *context)
{
    struct tfh_jobs queue = {pool, job, context, count};
    offer(&queue);
    tfh_pool_finish(&queue, activity);
}
