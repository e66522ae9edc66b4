/* budget.c - stop an evaluation before it takes all the memory, the stack or the day. */
#include "base/limits.h"
#include "eval/forms.h"

#define MIB ((size_t)1 << 20)
#define MAX_STEPS 50000000
/* Each of a few templates that include one another may nest up to the limit. */
#define MAX_RECURSION (4 * TFH_MAX_NESTING)
/* What all the expressions that build a mebibyte or more may hold together. */
#define MAX_LARGE_BYTES (2 * TFH_MAX_VALUE_BYTES)

static size_t bytes_built(const struct tfh_eval *eval)
{
    size_t used = tfh_arena_used(eval->arena);
    return eval->depth > 0 && used > eval->arena_start ? used - eval->arena_start : 0;
}

void tfh_budget_open(struct tfh_eval *eval)
{
    eval->is_exhausted = false;
    eval->effort = 0;
    eval->arena_start = tfh_arena_used(eval->arena);
    if (eval->cache != NULL && eval->cache->large_bytes > eval->arena_start)
        eval->cache->large_bytes = eval->arena_start;
}

void tfh_budget_close(struct tfh_eval *eval)
{
    size_t built = bytes_built(eval);
    if (eval->cache != NULL && built >= MIB)
        eval->cache->large_bytes += built;
    if (eval->is_exhausted)
        eval->n_errors++; /* the count may have been set back on the way out */
}

/* No quiet mode hides it: the value is lacking through a limit of ours, not a fault of its own. */
TFH_PRINTF(4, 5)
static void give_up(struct tfh_eval *eval, struct tfh_span span, const char *summary,
                    const char *detail, ...)
{
    va_list args;
    va_start(args, detail);
    tfh_vdiag(eval->diags, TFH_ERROR, eval->source, span, summary, detail, args);
    va_end(args);
    eval->n_errors++;
    eval->is_exhausted = eval->depth > 0;
}

bool tfh_eval_afford(struct tfh_eval *eval, struct tfh_span span, size_t bytes)
{
    if (eval->depth == 0) {
        eval->is_exhausted = false;
        eval->effort = 0;
    }
    if (eval->is_exhausted)
        return false;
    size_t built = bytes <= TFH_MAX_VALUE_BYTES ? bytes + bytes_built(eval) : bytes;
    if (built > TFH_MAX_VALUE_BYTES)
        give_up(eval, span, "Value too large",
                "The limit on what one expression may build is %zu MiB.",
                TFH_MAX_VALUE_BYTES / MIB);
    else if (eval->effort > MAX_STEPS)
        give_up(eval, span, "Expression takes too long",
                "The limit for one expression is %d million steps.", MAX_STEPS / 1000000);
    else if (built >= MIB && eval->cache != NULL &&
             built + eval->cache->large_bytes > MAX_LARGE_BYTES)
        give_up(eval, span, "Values too large",
                "The limit on the large values of one run is %zu MiB in all.",
                MAX_LARGE_BYTES / MIB);
    else
        return true;
    return false;
}

const struct tfh_value *tfh_eval_admit(struct tfh_eval *eval, struct tfh_span span,
                                       const struct tfh_value *value)
{
    if (!tfh_eval_afford(eval, span, 0))
        return &tfh_unknown_value;
    if (value->depth > TFH_MAX_NESTING)
        give_up(eval, span, "Value nested too deeply", "The limit is %d levels.", TFH_MAX_NESTING);
    else if (value->weight > TFH_MAX_VALUE_BYTES)
        give_up(eval, span, "Value too large",
                "Written out in full, it would pass the limit of %zu MiB.",
                TFH_MAX_VALUE_BYTES / MIB);
    else
        return value;
    return &tfh_unknown_value;
}

/* An ordinary error, because a template may include itself in an arm that is not taken. */
bool tfh_eval_descend(struct tfh_eval *eval, struct tfh_span span)
{
    eval->effort++;
    if (eval->depth < MAX_RECURSION) {
        eval->depth++;
        return true;
    }
    tfh_eval_error(eval, span, "Expression nested too deeply",
                   "With the templates that it includes, it passes the limit of %d levels.",
                   MAX_RECURSION);
    return false;
}
