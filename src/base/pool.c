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
    struct tfh_arena *scratch;
    pthread_t id;
};

/* One call of tfh_pool_run. */
struct job_queue {
    struct tfh_pool *pool;
    tfh_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    size_t n_helpers;
    struct job_queue *newer;
};

/* The threads that a pool shares with those within it. */
struct team {
    struct tfh_pool *outermost;
    struct tfh_progress progress;
    struct thread *threads; /* the first is the caller's */
    size_t size;

    pthread_mutex_t lock; /* guards the rest, and the setting up of workers */
    pthread_cond_t news;
    struct job_queue *oldest;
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
static bool run_next_job(struct job_queue *queue, struct tfh_worker *worker)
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
static void help_or_wait(struct team *team, struct job_queue *queue, size_t thread)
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

static void *serve(void *argument)
{
    struct thread *thread = argument;
    struct team *team = thread->team;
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

static struct job_queue **link_to(struct team *team, const struct job_queue *queue)
{
    struct job_queue **link = &team->oldest;
    while (*link != queue)
        link = &(*link)->newer;
    return link;
}

void tfh_pool_run(struct tfh_pool *pool, const char *activity, size_t count, tfh_job *job,
                  void *context)
{
    struct team *team = pool->team;
    struct job_queue queue = {pool, job, context, count};
    pthread_mutex_lock(&team->lock);
    struct tfh_worker *worker = worker_of(pool, pool->owner);
    bool reports = team->oldest == NULL && team->progress.report != NULL;
    if (count > 1) {
        *link_to(team, NULL) = &queue;
        start_threads(team, count);
        pthread_cond_broadcast(&team->news);
    }
    pthread_mutex_unlock(&team->lock);

    while (run_next_job(&queue, worker)) {
        size_t done = atomic_load(&queue.next);
        if (reports)
            team->progress.report(team->progress.context, activity, done < count ? done : count,
                                  count);
    }
    if (count <= 1)
        return;
    pthread_mutex_lock(&team->lock);
    while (queue.n_helpers > 0)
        help_or_wait(team, queue.newer, pool->owner);
    *link_to(team, &queue) = queue.newer;
    pthread_mutex_unlock(&team->lock);
}
