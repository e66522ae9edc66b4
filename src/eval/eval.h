/* eval.h - evaluate expressions.
 *
 * Evaluation never returns NULL.  After an error the result is unknown, so that nothing which
 * depends on it adds an error of its own.
 */
#ifndef TFH_EVAL_H
#define TFH_EVAL_H

#include "base/table.h"
#include "syntax/diag.h"
#include "syntax/tree.h"
#include "value/value.h"

enum tfh_phase {
    /* Defaults and variable files: no references or calls, and JSON text is literal. */
    TFH_PHASE_CONSTANT,
    TFH_PHASE_VALIDATE,
    TFH_PHASE_PLAN,
};

struct tfh_eval;

/* What references mean.  Embed it as the first member of a struct that holds the rest. */
struct tfh_scope {
    /* The value of the start of `traversal`, with the number of steps that it took in `*used`. */
    const struct tfh_value *(*resolve)(const struct tfh_scope *scope, struct tfh_eval *eval,
                                       const struct tfh_expr *traversal, size_t *used);
};

/* A name given by `for` or a dynamic block.  It hides the scope's and those of `outer`. */
struct tfh_binding {
    struct tfh_str name;
    const struct tfh_value *value;
    const struct tfh_binding *outer;
};

/* The innermost of that name, or NULL. */
static inline const struct tfh_binding *tfh_binding_find(const struct tfh_binding *binding,
                                                         struct tfh_str name)
{
    while (binding != NULL && !tfh_str_eq(binding->name, name))
        binding = binding->outer;
    return binding;
}

/* Belongs to one thread.  The caller fills in the first group, and the rest starts as zero. */
struct tfh_eval {
    struct tfh_arena *arena; /* evaluation only adds to it; the caller may rewind it in between */
    struct tfh_diags *diags;
    const struct tfh_source *source; /* of the expression in hand */
    const struct tfh_scope *scope;   /* NULL allows no references */
    const struct tfh_binding *bindings;
    enum tfh_phase phase;
    const struct tfh_fs *fs;      /* for the file functions; a constant needs none */
    struct tfh_str root_folder;   /* what the file functions take a relative name from */
    struct tfh_eval_cache *cache; /* may be NULL */
    bool is_opentofu;
    bool is_symbolic; /* each unknown gets a symbol, and an error stops only its own expression */
    uint16_t n_symbolic_callers; /* the module calls above whose count or for_each is a symbol */
    int64_t plan_time;           /* Unix seconds, for plantimestamp */

    /* The evaluator's own.  Within an expression, change this struct in place and
     * restore it: a copy would lose these counts. */
    size_t n_errors;    /* so far, reported or not */
    unsigned quiet;     /* above zero, errors are counted and not reported */
    unsigned in_secret; /* above zero, bindings are secret though unmarked: no details */
    unsigned depth;     /* of expressions in hand, across templates too */
    bool is_exhausted;  /* the outermost of them passed a limit, and all gives up at once */
    size_t arena_start; /* the arena's use when it began */
    size_t effort;      /* its steps so far */
    size_t n_risks;     /* operations on symbols so far that may fail once the value is known */
    size_t work;        /* the weight of all results so far, by which memo.h tells what is costly */
    size_t n_kept;      /* references that took memory, which the scope may be keeping */
};

/* Keeps compiled patterns and parsed templates from one call to the next, for one thread. */
struct tfh_eval_cache {
    struct tfh_arena *arena; /* never rewound; holds the keys too */
    struct tfh_table table;  /* each kind of entry starts its keys with a letter of its own */
    size_t large_bytes;      /* what large expressions have built and may still hold */

    /* For memo.h.  Set `keeps_results` only if the arenas of the evaluations are never rewound. */
    bool keeps_results;
    struct tfh_table costly, results;
    struct tfh_values inputs;
};

struct tfh_eval_cache *tfh_eval_cache_new(void);
void tfh_eval_cache_free(struct tfh_eval_cache *cache);

const struct tfh_value *tfh_evaluate(struct tfh_eval *eval, const struct tfh_expr *expr);
/* The same, with the attribute's source in `eval` meanwhile. */
const struct tfh_value *tfh_evaluate_attribute(struct tfh_eval *eval,
                                               const struct tfh_attribute *attribute);

/* For try() and can(): the value, or NULL if there was an error, which is then forgotten. */
const struct tfh_value *tfh_evaluate_or_null(struct tfh_eval *eval, const struct tfh_expr *expr);

/* Reports an error at `span` of the current source, and returns an unknown of dynamic type. */
TFH_PRINTF(4, 5)
const struct tfh_value *tfh_eval_error(struct tfh_eval *eval, struct tfh_span span,
                                       const char *summary, const char *detail, ...);

/* For a message: `text` in quotes, or words that stand for it if it is secret or very long. */
const char *tfh_eval_quote(const struct tfh_eval *eval, struct tfh_str text, unsigned marks);
/* Whether the expression in hand may build `bytes` more.  If not, the run's error is reported,
 * try() and can() do not hide it, and the caller gives up.  Ask before a big allocation. */
bool tfh_eval_afford(struct tfh_eval *eval, struct tfh_span span, size_t bytes);

/* Reads a type constraint such as `map(object({ port = optional(number, 80) }))`.  After an error
 * the faulty part is dynamic. */
const struct tfh_type *tfh_evaluate_type(struct tfh_eval *eval, const struct tfh_expr *expr);

/* A point to rewind the arena to, so that a loop does not keep the garbage of each round. */
struct tfh_checkpoint {
    struct tfh_arena_mark mark;
    size_t used, n_kept, n_diags, diags_cap;
};
struct tfh_checkpoint tfh_budget_checkpoint(const struct tfh_eval *eval);
/* Frees all that was built `since`, unless the scope or a diagnostic may be keeping part of it. */
bool tfh_budget_give_back(struct tfh_eval *eval, struct tfh_checkpoint since);

#endif
