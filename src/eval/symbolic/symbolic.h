/* symbolic.h - give the unknown result of each operation a symbol.
 *
 * The evaluator calls these only when `eval->is_symbolic`.  `result` is what it worked out itself,
 * and gives the type and marks.  Expressions that are obviously equal get the same symbol.  An
 * attribute or element that is taken from a symbol does not depend on its siblings.
 */
#ifndef TFH_SYMBOLIC_H
#define TFH_SYMBOLIC_H

#include "eval/eval.h"
#include "value/symbol.h"

/* terms.c */

/* `result`, whose unknowns that have no symbol now come from `draft`. */
const struct tfh_value *tfh_term(struct tfh_eval *eval, const struct tfh_value *result,
                                 struct tfh_symbol draft);
/* `value` in the place of `result`: with its secret marks and, if it converts, of its type. */
const struct tfh_value *tfh_in_place_of(struct tfh_eval *eval, const struct tfh_value *result,
                                        const struct tfh_value *value);
/* `a` is NULL for a unary operator. */
const struct tfh_value *tfh_symbolic_operation(struct tfh_eval *eval,
                                               const struct tfh_value *result, enum tfh_operator op,
                                               const struct tfh_value *a,
                                               const struct tfh_value *b);
const struct tfh_value *tfh_symbolic_choice(struct tfh_eval *eval, const struct tfh_value *result,
                                            const struct tfh_value *condition,
                                            const struct tfh_value *a, const struct tfh_value *b);
/* Each of `parts` is a string or unknown. */
const struct tfh_value *tfh_symbolic_template(struct tfh_eval *eval, const struct tfh_value *result,
                                              const struct tfh_value *const *parts, size_t len);
/* An object of which some keys are unknown.  `pairs` holds a key, then its value, and so on. */
const struct tfh_value *tfh_symbolic_object(struct tfh_eval *eval, const struct tfh_value *result,
                                            struct tfh_values pairs);

/* parts.c */

/* `whole`[`key`], where one of the two is unknown. */
const struct tfh_value *tfh_symbolic_part(struct tfh_eval *eval, const struct tfh_value *result,
                                          const struct tfh_value *whole,
                                          const struct tfh_value *key);

/* members.c */

/* One member that stands for all of a collection. */
struct tfh_any_member {
    const struct tfh_value *domain; /* changes when members may come or go */
    const struct tfh_value *key, *value;
};
struct tfh_any_member tfh_any_member_of(struct tfh_eval *eval, const struct tfh_value *collection);
/* The collection of such members.  `member.key` is NULL for a sequence. */
const struct tfh_value *tfh_symbolic_collection(struct tfh_eval *eval,
                                                const struct tfh_value *result,
                                                struct tfh_any_member member);

/* Whether the first of `values` can stand for any of them. */
bool tfh_are_all_one(const struct tfh_value *const *values, size_t len);

/* loops.c */

/* A `for` expression, or a directive, whose result is unknown as a whole. */
const struct tfh_value *tfh_symbolic_for(struct tfh_eval *eval, const struct tfh_value *result,
                                         const struct tfh_loop *loop,
                                         const struct tfh_value *collection);

/* calls.c */

const struct tfh_value *tfh_symbolic_call(struct tfh_eval *eval, const struct tfh_value *result,
                                          struct tfh_str name, struct tfh_values args);
/* try() and can(), from their unevaluated arguments.  The first is NULL if every argument fails. */
const struct tfh_value *tfh_symbolic_try(struct tfh_eval *eval, const struct tfh_expr *call);
const struct tfh_value *tfh_symbolic_can(struct tfh_eval *eval, const struct tfh_expr *argument);
/* The first of `attempts` that does not fail. */
const struct tfh_value *tfh_first_success(struct tfh_eval *eval, struct tfh_values attempts);

#endif
