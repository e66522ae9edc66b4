/* reference.h - what the start of a traversal names in a module. */
#ifndef TFH_REFERENCE_H
#define TFH_REFERENCE_H

#include "config/module.h"
#include "eval/eval.h"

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

/* `traversal` starts with a name. */
struct tfh_meaning tfh_reference_meaning(const struct tfh_module *module,
                                         const struct tfh_expr *traversal);

/* Says why a meaning is not valid, or why count, each or self does not exist here. */
void tfh_reference_report(struct tfh_diags *diags, const struct tfh_module *module,
                          const struct tfh_source *source, const struct tfh_expr *traversal,
                          const struct tfh_meaning *meaning);

/* Some faulty references pass `terraform validate`, and fail only later.  This turns the errors
 * from index `first` on into warnings that say `when`. */
void tfh_soften(struct tfh_diags *diags, size_t first, const char *when);
#define TFH_WHEN_DORMANT "as soon as the dynamic block makes a block"

/* Whether the step is an index that is written out, as [0] and ["a"] are. */
bool tfh_access_is_literal(const struct tfh_access *access);

#endif
