/* order.h - the order in which to evaluate a root module and all that it calls.
 *
 * A module's inputs and outputs are separate tasks, so two modules may feed each other.
 */
#ifndef TFH_ORDER_H
#define TFH_ORDER_H

#include "base/graph.h"
#include "config/project.h"

/* A module at one place in the tree of calls.  It stands for all its instances there. */
struct tfh_site {
    const struct tfh_unit *unit;
    const struct tfh_site *parent;
    const struct tfh_module_call *call;     /* in the parent */
    const struct tfh_site *const *children; /* by call index; NULL when not installed */
    struct tfh_str address;                 /* "module.a.module.b"; empty for the root */
    uint32_t index;                         /* in the order's sites */
    uint32_t first_task;                    /* the task of decl i is first_task + i */
};

/* For a call: expand it.  For a called module's variable: evaluate the caller's argument.
 * A task with no decl stands for its whole module: it needs every task there. */
struct tfh_task {
    const struct tfh_site *site;
    const struct tfh_decl *decl;
};

struct tfh_order {
    struct TFH_VEC(const struct tfh_site *) sites; /* parents first */
    struct TFH_VEC(struct tfh_task) tasks;
    const struct tfh_indices *needs; /* by task: those that it needs directly */
    const uint32_t *sequence;        /* every task, each after those that it needs */
    /* See reads.h.  tfh_order_try leaves them NULL. */
    const struct tfh_reads *reads;          /* by task */
    const struct tfh_readers *kept_readers; /* of what ignore_changes keeps */
};

/* Reports each cycle, and returns NULL if there is one.  A resource also needs its provider block
 * and the import blocks that aim at it.  A variable does not need what its validations mention:
 * check those when the rest is done. */
const struct tfh_order *tfh_order_build(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_unit *root);

/* The same, but a call to a module that is not installed also needs what its inputs mention.  Two
 * such modules may feed each other, and then this returns NULL.  It reports nothing. */
const struct tfh_order *tfh_order_with_inputs(struct tfh_arena *arena, const struct tfh_unit *root);

/* As tfh_order_build, but it lets pass what `terraform validate` does: a resource that refers to
 * itself. */
const struct tfh_order *tfh_order_try(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_unit *root);
void tfh_self_references_report(struct tfh_diags *diags, enum tfh_severity severity,
                                const struct tfh_resource *resource);
/* Reports one of a lifecycle's computed_triggers. */
struct tfh_diag *tfh_computed_trigger_report(struct tfh_diags *diags,
                                             const struct tfh_attribute *entry);
/* A member's site may be NULL, for the module in hand. */
void tfh_cycle_report(struct tfh_diags *diags, const struct tfh_task *members, size_t len);

#endif
