/* early.h - evaluate what `init` needs before anything is planned, such as a module's source. */
#ifndef TFH_EARLY_H
#define TFH_EARLY_H

#include "config/project.h"

/* A module at one place in the tree of calls.  The caller fills in the first group. */
struct tfh_early {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_module *module;
    bool is_opentofu;
    /* With no request, variables, paths and the workspace are unknown. */
    const struct tfh_project_request *request;
    struct tfh_early *caller;           /* NULL for a root module */
    const struct tfh_module_call *call; /* in the caller */

    struct tfh_root_inputs inputs;
    const struct tfh_value **values; /* by decl index */
};

#define TFH_CONST_INPUT "The input of a const variable"

/* Reports each reference that has no value yet.  `what` names the argument in that message. */
const struct tfh_value *tfh_early_evaluate(struct tfh_early *early,
                                           const struct tfh_attribute *attribute, const char *what);
/* Of a call in `early->module`.  What is faulty or unknown is left empty. */
struct tfh_call_source tfh_early_source(struct tfh_early *early,
                                        const struct tfh_module_call *call);

#endif
