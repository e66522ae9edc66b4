/* unmarked.h - follow secrets that have no mark along the references of a configuration. */
#ifndef TFH_UNMARKED_H
#define TFH_UNMARKED_H

#include "changes/change_set.h"
#include "config/reads.h"
#include "rules/match.h"

/* Where such secrets may come from: nonsensitive(), a rule that hides, an echo of a secret, and a
 * type of which nothing says what is secret. */
struct tfh_sources tfh_unmarked_sources(struct tfh_arena *arena, const struct tfh_order *order,
                                        const struct tfh_rules *rules,
                                        const struct tfh_change_set *changes);

/* Marks follow a secret only through a block that is evaluated.  A deleted object's is not, and
 * `review` may lack a file or a module.  In such objects and outputs, this marks each argument that
 * may read one of those secrets, or a value that ignore_changes keeps. */
void tfh_changes_suspect_unevaluated(struct tfh_arena *arena, const struct tfh_order *order,
                                     const struct tfh_rules *rules, bool has_evaluated_outputs,
                                     struct tfh_change_set *changes);

#endif
