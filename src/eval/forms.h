/* forms.h - the evaluators of each form of expression, which tfh_evaluate chooses among. */
#ifndef TFH_FORMS_H
#define TFH_FORMS_H

#include "eval/eval.h"

const struct tfh_value *tfh_evaluate_unary(struct tfh_eval *eval, const struct tfh_expr *expr);
const struct tfh_value *tfh_evaluate_binary(struct tfh_eval *eval, const struct tfh_expr *expr);
const struct tfh_value *tfh_evaluate_conditional(struct tfh_eval *eval,
                                                 const struct tfh_expr *expr);
const struct tfh_value *tfh_evaluate_traversal(struct tfh_eval *eval, const struct tfh_expr *expr);
const struct tfh_value *tfh_evaluate_tuple(struct tfh_eval *eval, const struct tfh_expr *expr);
const struct tfh_value *tfh_evaluate_object(struct tfh_eval *eval, const struct tfh_expr *expr);
const struct tfh_value *tfh_evaluate_for(struct tfh_eval *eval, const struct tfh_expr *expr);
const struct tfh_value *tfh_evaluate_template(struct tfh_eval *eval, const struct tfh_expr *expr);

/* The value of the name that `expr` starts with, and in `*used` the steps that the name takes. */
const struct tfh_value *tfh_look_up(struct tfh_eval *eval, const struct tfh_expr *expr,
                                    size_t *used);

/* The value despite any error, which is then forgotten. */
const struct tfh_value *tfh_evaluate_quietly(struct tfh_eval *eval, const struct tfh_expr *expr);

/* `value` as a primitive `type`.  If it is null or does not convert, reports `summary`, with
 * `subject` ("The condition") to begin the detail, and returns NULL. */
const struct tfh_value *tfh_eval_require(struct tfh_eval *eval, struct tfh_span span,
                                         const struct tfh_value *value, const struct tfh_type *type,
                                         const char *summary, const char *subject);

/* Reports a number that is too large or too small, as tfh_eval_error does. */
const struct tfh_value *tfh_eval_out_of_range(struct tfh_eval *eval, struct tfh_span span);

/* Counts one more level of recursion, for the caller to take off `eval->depth` again.  False after
 * an error, when there are too many. */
bool tfh_eval_descend(struct tfh_eval *eval, struct tfh_span span);
/* `value`, unless it is too heavy or too deep, or the budget is spent. */
const struct tfh_value *tfh_eval_admit(struct tfh_eval *eval, struct tfh_span span,
                                       const struct tfh_value *value);
/* Around an outermost expression. */
void tfh_budget_open(struct tfh_eval *eval);
void tfh_budget_close(struct tfh_eval *eval);

/* As tfh_budget_give_back, but for `value`, if that is small and primitive.  Returns where it now
 * is. */
const struct tfh_value *tfh_budget_keep_only(struct tfh_eval *eval, struct tfh_checkpoint since,
                                             const struct tfh_value *value);

/* Whether a walk over elements should stop: one element's errors are enough to report.  A quiet one
 * goes on, since the type of an arm that is not taken counts despite its errors. */
static inline bool tfh_has_failed(const struct tfh_eval *eval, size_t errors_before)
{
    return eval->is_exhausted || (eval->quiet == 0 && eval->n_errors != errors_before);
}

/* In some operations Terraform drops the secret marks of an unknown.  So does this, unless the
 * value is only unsure: Terraform would know it, and keep the marks. */
static inline unsigned tfh_less_secrecy(const struct tfh_eval *eval, unsigned marks)
{
    bool would_be_known = eval->phase == TFH_PHASE_PLAN && (marks & TFH_UNSURE) != 0;
    return would_be_known ? marks : marks & TFH_WHY_UNKNOWN;
}

/* The marks that a result inherits from the condition or key that chose it. */
static inline unsigned tfh_influence(const struct tfh_value *value)
{
    return value->marks | tfh_why_unknown(value);
}

#endif
