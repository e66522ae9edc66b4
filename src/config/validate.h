/* validate.h - check each unit of a project as `terraform validate` does, with variables unknown.
 */
#ifndef TFH_VALIDATE_H
#define TFH_VALIDATE_H

#include "config/scope.h"

/* One unit, just validated.  All of it but `diags` is gone when the observer returns. */
struct tfh_validated {
    const struct tfh_unit *unit;
    struct tfh_eval *eval; /* with the unit's scope, and a scratch arena */
    /* By decl index: a local's or output's value; a resource's configured object; for a call, an
     * object of its inputs.  NULL for the rest. */
    const struct tfh_value *const *values;
    struct tfh_diags *diags;
};

/* `observe` is called for each unit that is not broken, from any thread. */
struct tfh_observer {
    void (*observe)(void *context, const struct tfh_validated *validated);
    void *context;
};

void tfh_validate(const struct tfh_project *project, struct tfh_diags *diags,
                  struct tfh_observer observer);

/* Evaluates `unit` once more, in `arena`, with the values in `variables` (by decl index; NULL for
 * unknown) and with what `output_of` gives for a called module's output (NULL for unknown).  Its
 * diagnostics are dropped.  This follows a value from one module into another. */
struct tfh_assumptions {
    const struct tfh_value *const *variables;
    const struct tfh_value *(*output_of)(void *context, const struct tfh_module_call *call,
                                         const struct tfh_output *output);
    void *context;
};
const struct tfh_value *const *tfh_evaluate_unit(struct tfh_arena *arena,
                                                 const struct tfh_unit *unit,
                                                 const struct tfh_assumptions *assumptions);

#endif
