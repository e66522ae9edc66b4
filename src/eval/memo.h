/* memo.h - work out once what is the same for many instances, or for many rounds of a loop.
 *
 * A result depends only on the values that its expression mentions.  When a costly expression meets
 * the same values twice running, the result is kept for as long as they stay the same.
 *
 *     struct tfh_memo memo = {expr, expr};
 *     value = tfh_memo_recall(eval, &memo);
 *     if (value == NULL)
 *         value = tfh_memo_note(eval, &memo, work_it_out());
 */
#ifndef TFH_MEMO_H
#define TFH_MEMO_H

#include "eval/eval.h"

struct tfh_memo {
    const void *key;                         /* the piece of syntax that is worked out */
    const struct tfh_expr *expr;             /* the result depends on what this mentions, */
    const struct tfh_value *input, *second;  /* or else on these; the second may be NULL */
    size_t work, n_errors, n_risks, n_diags; /* at the start */
};

/* The kept result, or NULL. */
const struct tfh_value *tfh_memo_recall(struct tfh_eval *eval, struct tfh_memo *memo);
/* Returns `result`. */
const struct tfh_value *tfh_memo_note(struct tfh_eval *eval, const struct tfh_memo *memo,
                                      const struct tfh_value *result);

#endif
