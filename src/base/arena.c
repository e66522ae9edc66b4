/* arena.c - chunks of mapped memory behind the bump allocator. */
#include "base/arena.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef TFH_ASAN
#include <sanitizer/asan_interface.h>
#define RED_ZONE 8
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define RED_ZONE 0
#endif

#define SMALL_CHUNK ((size_t)16 << 10)
#define USUAL_CHUNK ((size_t)128 << 10)
#define N_SMALL_SIZES 7 /* the doubles of SMALL_CHUNK below a huge page */
#define HUGE_PAGE ((size_t)2 << 20)
#define LARGEST_STEP ((size_t)32 << 20)

struct tfh_chunk {
    struct tfh_chunk *previous;
    size_t size;      /* with this header */
    uintptr_t origin; /* of its arena, while it is the one in use */
};

static char *chunk_start(const struct tfh_chunk *chunk)
{
    return (char *)(chunk + 1);
}

static char *chunk_end(const struct tfh_chunk *chunk)
{
    return (char *)chunk + chunk->size;
}

void tfh_out_of_memory(void)
{
    fputs("tfhush: out of memory\n", stderr);
    _Exit(1);
}

/* Page faults cost more than all else that a run does with its memory, so it comes in huge pages.
 * `size` is a multiple of one. */
static char *map_pages(size_t size)
{
    char *map = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (map == MAP_FAILED)
        tfh_out_of_memory();
    size_t lead = -(uintptr_t)map % HUGE_PAGE;
    if (lead > 0)
        munmap(map, lead);
    map += lead;
    munmap(map + size, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    madvise(map, size, MADV_HUGEPAGE);
#endif
    return map;
}

static struct tfh_chunk *chunk_at(char *start, size_t size)
{
    struct tfh_chunk *chunk = (struct tfh_chunk *)start;
    chunk->size = size;
    ASAN_POISON_MEMORY_REGION(chunk_start(chunk), size - sizeof *chunk);
    return chunk;
}

/* Small chunks pass from one arena to the next, most often while they are still in the cache. */
static struct {
    pthread_mutex_t lock;
    struct tfh_chunk *unused[N_SMALL_SIZES];
    char *fresh; /* the rest of a huge page, unless it is the start of one */
} stock = {PTHREAD_MUTEX_INITIALIZER};

static struct tfh_chunk **unused_of_size(size_t size)
{
    return &stock.unused[__builtin_ctzll(size / SMALL_CHUNK)];
}

static void put_in_stock(struct tfh_chunk *chunk)
{
    chunk->previous = *unused_of_size(chunk->size);
    *unused_of_size(chunk->size) = chunk;
}

static char *take_fresh(size_t size)
{
    size_t left = -(uintptr_t)stock.fresh % HUGE_PAGE;
    if (left < size) {
        for (size_t piece; left > 0; left -= piece, stock.fresh += piece)
            put_in_stock(chunk_at(stock.fresh, piece = left & -left));
        stock.fresh = map_pages(HUGE_PAGE);
    }
    stock.fresh += size;
    return stock.fresh - size;
}

static struct tfh_chunk *take_small_chunk(size_t needed)
{
    size_t size = SMALL_CHUNK;
    while (size < needed)
        size *= 2;
    pthread_mutex_lock(&stock.lock);
    struct tfh_chunk *chunk = *unused_of_size(size);
    char *fresh = chunk == NULL ? take_fresh(size) : NULL;
    if (chunk != NULL)
        *unused_of_size(size) = chunk->previous;
    pthread_mutex_unlock(&stock.lock);
    return chunk != NULL ? chunk : chunk_at(fresh, size);
}

static void release_chunks(struct tfh_chunk *chunk)
{
    for (struct tfh_chunk *previous; chunk != NULL; chunk = previous) {
        previous = chunk->previous;
        if (chunk->size >= HUGE_PAGE) {
            ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
            munmap(chunk, chunk->size);
            continue;
        }
        ASAN_POISON_MEMORY_REGION(chunk_start(chunk), chunk->size - sizeof *chunk);
        pthread_mutex_lock(&stock.lock);
        put_in_stock(chunk);
        pthread_mutex_unlock(&stock.lock);
    }
}

static void add_chunk(struct tfh_arena *arena, size_t room)
{
    size_t needed = room + sizeof(struct tfh_chunk);
    size_t used = tfh_arena_used(arena);
    struct tfh_chunk *chunk = arena->spare;
    if (chunk != NULL && chunk->size >= needed) {
        arena->spare = chunk->previous;
    } else if (needed <= HUGE_PAGE / 2) {
        size_t step = arena->chunk == NULL ? SMALL_CHUNK : USUAL_CHUNK;
        chunk = take_small_chunk(needed > step ? needed : step);
    } else {
        release_chunks(arena->spare);
        arena->spare = NULL;
        size_t step = used < LARGEST_STEP ? used : LARGEST_STEP;
        size_t size = ((needed > step ? needed : step) + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
        chunk = chunk_at(map_pages(size), size);
    }
    chunk->previous = arena->chunk;
    arena->origin = chunk->origin = (uintptr_t)chunk_start(chunk) - used;
    arena->chunk = chunk;
    arena->next = chunk_start(chunk);
    arena->end = chunk_end(chunk);
}

struct tfh_arena *tfh_arena_new(void)
{
    struct tfh_arena first = {0};
    add_chunk(&first, sizeof first);
    struct tfh_arena *arena = tfh_alloc(&first, sizeof first);
    *arena = first;
    return arena;
}

struct tfh_arena *tfh_arena_child(struct tfh_arena *parent)
{
    struct tfh_arena *child = tfh_arena_new();
    child->sibling = parent->first_child;
    parent->first_child = child;
    return child;
}

void tfh_arena_free(struct tfh_arena *arena)
{
    for (struct tfh_arena *child = arena->first_child, *sibling; child != NULL; child = sibling) {
        sibling = child->sibling;
        tfh_arena_free(child);
    }
    release_chunks(arena->spare);
    release_chunks(arena->chunk);
}

void tfh_arena_rewind(struct tfh_arena *arena, struct tfh_arena_mark mark)
{
    while (arena->chunk != mark.chunk) {
        struct tfh_chunk *chunk = arena->chunk;
        ASAN_POISON_MEMORY_REGION(chunk_start(chunk), chunk->size - sizeof *chunk);
        arena->chunk = chunk->previous;
        chunk->previous = chunk->size >= HUGE_PAGE ? arena->spare : NULL;
        if (chunk->size >= HUGE_PAGE)
            arena->spare = chunk;
        else
            release_chunks(chunk);
        arena->next = chunk_end(arena->chunk);
    }
    ASAN_POISON_MEMORY_REGION(mark.next, (size_t)(arena->next - mark.next));
    arena->next = mark.next;
    arena->end = chunk_end(mark.chunk);
    arena->origin = mark.chunk->origin;
}

static size_t footprint(size_t size)
{
    if (size > SIZE_MAX / 2)
        tfh_out_of_memory();
    return ((size + 7) & ~(size_t)7) + RED_ZONE;
}

void *tfh_alloc_slow(struct tfh_arena *arena, size_t size)
{
    size_t room = footprint(size);
    if (room > (size_t)(arena->end - arena->next))
        add_chunk(arena, room);
    char *block = arena->next;
    arena->next += room;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

void *tfh_grow(struct tfh_arena *arena, void *block, size_t old_size, size_t new_size)
{
    char *start = block;
    if (old_size == 0)
        return tfh_alloc(arena, new_size);
    if (start + footprint(old_size) == arena->next &&
        footprint(new_size) <= (size_t)(arena->end - start)) {
        arena->next = start + footprint(new_size);
        ASAN_UNPOISON_MEMORY_REGION(block, new_size);
        return block;
    }
    return memcpy(tfh_alloc(arena, new_size), block, old_size);
}
