/* meta.h - evaluate what surrounds a body: repetition, variables, outputs and conditions.
 *
 * Validation and planning both go through these, so they find the same faults.
 */
#ifndef TFH_META_H
#define TFH_META_H

#include "config/scope.h"

enum tfh_expansion_kind {
    TFH_EXPAND_SINGLE,
    TFH_EXPAND_COUNT,
    TFH_EXPAND_EACH
};

struct tfh_expansion {
    enum tfh_expansion_kind kind;
    size_t len;                            /* instances; a single one that is not enabled has 0 */
    const struct tfh_str *keys;            /* for_each, in order */
    const struct tfh_value *const *values; /* each.value */
    /* Set when the instances cannot be listed, with the marks that say why.  While planning, that
     * is reported as an error unless it is TFH_UNSURE. */
    const struct tfh_value *unknown;
    /* Set instead where that value is a symbol.  One instance, with the key [*], then stands for
     * all.  `layout` is a tuple of the domain and the keys; `any_key` is count.index or each.key.
     */
    const struct tfh_value *layout, *any_key;
};

struct tfh_expansion tfh_repetition_evaluate(struct tfh_eval *eval,
                                             const struct tfh_repetition *repetition);

/* What `var.name` is while nothing is known of it but its type and marks. */
const struct tfh_value *tfh_variable_unknown(struct tfh_arena *arena,
                                             const struct tfh_variable *variable);

/* What `var.name` is when it is given `value`, or nothing (NULL): converted, with its default and
 * marks.  Faults are reported at `source` and `span`, where the value was written. */
const struct tfh_value *tfh_variable_accept(struct tfh_eval *eval,
                                            const struct tfh_variable *variable,
                                            const struct tfh_value *value,
                                            const struct tfh_source *source, struct tfh_span span);

/* The output's value, with its marks.  In a root, a secret output must be declared as one. */
const struct tfh_value *tfh_output_evaluate(struct tfh_eval *eval, const struct tfh_output *output,
                                            bool in_root);

/* Reports each condition that is false, as `summary`, with its message unless that is sensitive.
 * An unknown condition passes.  Returns whether all passed. */
bool tfh_conditions_check(struct tfh_eval *eval, const struct tfh_conditions *conditions,
                          enum tfh_severity severity, const char *summary);

#endif
