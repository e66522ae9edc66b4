/* checker.h - evaluate in one unit, with its variables, resources and calls unknown. */
#ifndef TFH_CHECKER_H
#define TFH_CHECKER_H

#include "config/validate.h"

struct tfh_checker {
    struct tfh_module_scope scope;
    struct tfh_eval eval;
    const struct tfh_unit *unit;
    const struct tfh_assumptions *assumptions; /* may be NULL */
    const struct tfh_decl *only_known;         /* if set, `values` is not looked at for others */
    const struct tfh_value **values;           /* by decl index */
    const struct tfh_value **call_values;      /* by call index: the outputs that are assumed */
};

/* Ready to evaluate in.  What `values` does not hold is unknown. */
void tfh_checker_start(struct tfh_checker *checker, struct tfh_arena *arena,
                       struct tfh_diags *diags, const struct tfh_unit *unit,
                       struct tfh_eval_cache *cache);
/* Evaluates the repetition, and gives count or each their unknown values. */
void tfh_checker_repeat(struct tfh_checker *checker, const struct tfh_repetition *repetition);
/* Its value as a `type`; NULL after reporting that it is none. */
const struct tfh_value *tfh_checker_expect(struct tfh_checker *checker,
                                           const struct tfh_attribute *attribute,
                                           const struct tfh_type *type);
/* Reports errors in their expressions, and not whether they hold. */
void tfh_checker_try_conditions(struct tfh_checker *checker,
                                const struct tfh_conditions *conditions);

#endif
