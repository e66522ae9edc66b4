/* suppression.h - `# tfhush-ignore: RULE[, RULE] reason` comments.
 *
 * After code, such a comment covers its line.  On a line of its own it covers the next line of
 * code.  Either way it covers all of a block or argument that starts on that line.
 */
#ifndef TFH_SUPPRESSION_H
#define TFH_SUPPRESSION_H

#include "config/module.h"

struct tfh_digest;

#define TFH_IGNORE_MARKER "tfhush-ignore"

struct tfh_ignore_comment {
    struct tfh_span id; /* empty when the comment names no rule */
    struct tfh_span covered;
};
struct tfh_ignore_comments TFH_VEC(struct tfh_ignore_comment);

/* One for each rule that a comment names, in the order written. */
struct tfh_ignore_comments tfh_ignore_comments_read(struct tfh_arena *arena,
                                                    const struct tfh_file *file);

/* Sorts `diags`, and drops those that are suppressed. */
void tfh_ignore_comments_apply(struct tfh_arena *arena, struct tfh_diags *diags,
                               const struct tfh_digest *digest);

#endif
