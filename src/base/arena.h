/* arena.h - memory that is handed out piece by piece and given back all at once.
 *
 * An arena belongs to one thread at a time.  Allocation never returns NULL: when the system has no
 * more, tfh_out_of_memory ends the process, the one exit outside cli/.
 */
#ifndef TFH_ARENA_H
#define TFH_ARENA_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define TFH_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TFH_ASAN 1
#endif
#endif

#define TFH_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TFH_PRINTF(format_at, args_at) __attribute__((format(printf, format_at, args_at)))

struct tfh_arena {
    char *next, *end;
    uintptr_t origin; /* where `next` would have started, if all chunks lay in a row */
    struct tfh_chunk *chunk, *spare;
    struct tfh_arena *first_child, *sibling;
};

/* A point to go back to. */
struct tfh_arena_mark {
    struct tfh_chunk *chunk;
    char *next;
};

struct tfh_arena *tfh_arena_new(void);
/* An arena, often for another thread, that is freed with `parent`. */
struct tfh_arena *tfh_arena_child(struct tfh_arena *parent);
void tfh_arena_free(struct tfh_arena *arena);

static inline struct tfh_arena_mark tfh_arena_mark(const struct tfh_arena *arena)
{
    return (struct tfh_arena_mark){arena->chunk, arena->next};
}
/* Gives back all that was allocated since `mark`, and keeps the pages for reuse. */
void tfh_arena_rewind(struct tfh_arena *arena, struct tfh_arena_mark mark);
/* The bytes handed out and not given back. */
static inline size_t tfh_arena_used(const struct tfh_arena *arena)
{
    return (uintptr_t)arena->next - arena->origin;
}

_Noreturn void tfh_out_of_memory(void);
__attribute__((returns_nonnull)) void *tfh_alloc_slow(struct tfh_arena *arena, size_t size);

/* Uninitialised, and aligned to eight bytes. */
__attribute__((returns_nonnull)) static inline void *tfh_alloc(struct tfh_arena *arena, size_t size)
{
#ifndef TFH_ASAN
    if (size <= (size_t)(arena->end - arena->next)) {
        void *block = arena->next;
        arena->next += (size + 7) & ~(size_t)7;
        return block;
    }
#endif
    return tfh_alloc_slow(arena, size);
}

static inline size_t tfh_array_size(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        tfh_out_of_memory();
    return total;
}

static inline void *tfh_alloc_zeroed(struct tfh_arena *arena, size_t size)
{
    return memset(tfh_alloc(arena, size), 0, size);
}

static inline void *tfh_copy(struct tfh_arena *arena, const void *bytes, size_t size)
{
    void *block = tfh_alloc(arena, size);
    return size > 0 ? memcpy(block, bytes, size) : block;
}

/* Extends `block` where it lies if it is the newest allocation, and else moves it. */
void *tfh_grow(struct tfh_arena *arena, void *block, size_t old_size, size_t new_size);

/* NEW and ZEROS are zeroed; ARRAY is not. */
#define TFH_NEW(arena, type) ((type *)tfh_alloc_zeroed(arena, sizeof(type)))
#define TFH_ZEROS(arena, type, n) ((type *)tfh_alloc_zeroed(arena, tfh_array_size(n, sizeof(type))))
#define TFH_ARRAY(arena, type, n) ((type *)tfh_alloc(arena, tfh_array_size(n, sizeof(type))))

#endif
