/* call.h - call one of Terraform's built-in functions. */
#ifndef TFH_CALL_H
#define TFH_CALL_H

#include "eval/eval.h"

/* Evaluates a TFH_EXPR_CALL: finds the function, evaluates, expands and converts the arguments,
 * and carries their marks and unknowns over to the result. */
const struct tfh_value *tfh_evaluate_call(struct tfh_eval *eval, const struct tfh_expr *expr);

#endif
