/* budget.c - stop an evaluation before it takes all the memory, the stack or the day. */
#include "base/limits.h"
#include "eval/forms.h"

#define MIB ((size_t)1 << 20)
#define MAX_STEPS 50000000
/* Each of a few templates that include one another may nest up to the limit. */
#define MAX_RECURSION (4 * TFH_MAX_NESTING)
/* Memory that is given back counts as work instead, so that it still has a bound. */
#define BYTES_PER_STEP 64
#define LONGEST_MOVED_TEXT 512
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

struct tfh_checkpoint tfh_budget_checkpoint(const struct tfh_eval *eval)
{
    return (struct tfh_checkpoint){tfh_arena_mark(eval->arena), tfh_arena_used(eval->arena),
                                   eval->n_kept, eval->diags->len, eval->diags->cap};
}

bool tfh_budget_give_back(struct tfh_eval *eval, struct tfh_checkpoint since)
{
    if (eval->n_kept != since.n_kept || eval->diags->len != since.n_diags ||
        eval->diags->cap != since.diags_cap)
        return false;
    eval->effort += (tfh_arena_used(eval->arena) - since.used) / BYTES_PER_STEP;
    tfh_arena_rewind(eval->arena, since.mark);
    return true;
}

/* Not inlined, since its buffer would then be part of each level of recursion. */
__attribute__((noinline)) const struct tfh_value *
tfh_budget_keep_only(struct tfh_eval *eval, struct tfh_checkpoint since,
                     const struct tfh_value *value)
{
    char text[LONGEST_MOVED_TEXT];
    bool is_text = value->kind == TFH_STRING;
    if (tfh_arena_used(eval->arena) - since.used < 2 * sizeof text || !tfh_is_present(value) ||
        !tfh_kind_is_primitive(value->kind) || value->len > sizeof text ||
        (value->kind == TFH_NUMBER && value->big != NULL))
        return value;
    struct tfh_value moved = *value;
    if (is_text)
        memcpy(text, value->text, value->len);
    if (!tfh_budget_give_back(eval, since))
        return value;
    if (is_text)
        moved.text = tfh_cstr(eval->arena, (struct tfh_str){text, moved.len});
    return tfh_copy(eval->arena, &moved, sizeof moved);
}
