/* cache.c - what one thread keeps from one evaluation to the next. */
#include "eval/eval.h"

struct tfh_eval_cache *tfh_eval_cache_new(void)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_eval_cache *cache = TFH_NEW(arena, struct tfh_eval_cache);
    cache->arena = arena;
    return cache;
}

void tfh_eval_cache_free(struct tfh_eval_cache *cache)
{
    if (cache != NULL)
        tfh_arena_free(cache->arena);
}
