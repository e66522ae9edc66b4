/* reference.h - what the start of a traversal names in a module. */
#ifndef TFH_REFERENCE_H
#define TFH_REFERENCE_H

#include "config/module.h"
#include "eval/eval.h"

/* How many declarations "did you mean" looks at, and for how many of a module's references, so
 * that many errors take linear time. */
#define TFH_MAX_CANDIDATES 2000
#define TFH_MAX_ADVISED 100

enum tfh_subject {
    TFH_SUBJECT_NONE, /* it is no reference */
    TFH_SUBJECT_VARIABLE,
    TFH_SUBJECT_LOCAL,
    TFH_SUBJECT_CALL,
    TFH_SUBJECT_RESOURCE,
    TFH_SUBJECT_COUNT,
    TFH_SUBJECT_EACH,
    TFH_SUBJECT_SELF,
    TFH_SUBJECT_PATH,
    TFH_SUBJECT_TERRAFORM,
};

struct tfh_meaning {
    enum tfh_subject subject;
    size_t used;                 /* the steps that name it */
    struct tfh_str name;         /* the last of them */
    const struct tfh_decl *decl; /* for the first four subjects, if it is declared */
    struct tfh_str output;       /* of a call, when just one is named */
    bool is_valid;               /* well formed, and it exists */
};

/* Whether it is a traversal that starts with a name, as the `traversal`s below must be. */
static inline bool tfh_expr_is_reference(const struct tfh_expr *expr)
{
    return expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base == NULL;
}

struct tfh_meaning tfh_reference_meaning(const struct tfh_module *module,
                                         const struct tfh_expr *traversal);

/* Calls `visit` on each function call in `expr`, and on each traversal that starts with a name
 * which neither `bound` nor a for expression binds.  Only the names of the bindings are read. */
struct tfh_mention_visitor {
    void (*visit)(void *context, const struct tfh_expr *mention);
    void *context;
    const struct tfh_binding *bound;
};
void tfh_mentions_visit(struct tfh_mention_visitor visitor, const struct tfh_expr *expr);

/* Says why a meaning is not valid, or why count, each or self does not exist here. */
void tfh_reference_report(struct tfh_diags *diags, const struct tfh_module *module,
                          const struct tfh_source *source, const struct tfh_expr *traversal,
                          const struct tfh_meaning *meaning);

/* Where a reference may stand in quotes, Terraform first works out a template that has only
 * constant parts.  Returns the string that such a template makes, and any other `expr` as it is. */
const struct tfh_expr *tfh_template_fold(struct tfh_arena *arena, const struct tfh_source *source,
                                         const struct tfh_expr *expr);

/* Whether the step is an index that is written out, as [0] and ["a"] are. */
bool tfh_access_is_literal(const struct tfh_access *access);

#endif
