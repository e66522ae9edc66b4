/* when.h - decide the conditions of rules. */
#ifndef TFH_WHEN_H
#define TFH_WHEN_H

#include "config/module.h"
#include "rules/rules_file.h"

/* What a condition may read.  Anything may be missing or unknown. */
struct tfh_when_inputs {
    const struct tfh_module *root;
    const struct tfh_value *variables; /* an object */
    struct tfh_str workspace;
    bool is_opentofu;
};

/* Reports what is wrong with a `when` whatever its inputs are. */
void tfh_when_check(struct tfh_arena *arena, struct tfh_diags *diags,
                    const struct tfh_attribute *when);

/* `rules`, with each condition decided that can be.  It warns of the others. */
const struct tfh_rules *tfh_rules_decide(struct tfh_arena *arena, struct tfh_diags *diags,
                                         const struct tfh_rules *rules,
                                         struct tfh_when_inputs inputs);

/* The object for tfh_when_inputs, from values by decl index. */
const struct tfh_value *tfh_when_variables(struct tfh_arena *arena, const struct tfh_module *root,
                                           const struct tfh_value *const *values);

#endif
