/* mask.h - the one step between a change set and every report of it.
 *
 * First gather the secrets of the whole set, so that copies of them are known.  Then mask each
 * change, on any thread.
 */
#ifndef TFH_MASK_H
#define TFH_MASK_H

#include "plan/plan.h"
#include "rules/match.h"
#include "secrets/copies.h"
#include "secrets/masked.h"

struct tfh_mask {
    struct tfh_matcher matcher; /* of all the rules */
    bool shows_sensitive, shows_suppressed;
    struct tfh_known_secrets known, kept; /* `kept` is what ignore_changes keeps in state */
};

/* Fills in `known` and `kept`.  `lists_no_ops` is whether the values of no-ops will be printed. */
void tfh_mask_gather(struct tfh_arena *arena, struct tfh_pool *pool,
                     const struct tfh_change_set *changes, bool lists_no_ops,
                     struct tfh_mask *mask);

/* `matcher` comes from tfh_matcher_for.  The result has no `configured`; without `with_values`, no
 * before or after either.  Its suppressed differences have values only if the mask shows them. */
struct tfh_change tfh_mask_change(struct tfh_arena *arena, const struct tfh_mask *mask,
                                  struct tfh_matcher matcher, const struct tfh_change *change,
                                  bool with_values);
struct tfh_unsure_block tfh_mask_block(struct tfh_arena *arena, const struct tfh_mask *mask,
                                       struct tfh_unsure_block block);
struct tfh_output_change tfh_mask_output(struct tfh_arena *arena, const struct tfh_mask *mask,
                                         struct tfh_output_change output);

/* Makes a plan's references see a mark on what the `rules` hide, and on the outputs of another
 * state whose names sound secret. */
void tfh_plan_request_hide(struct tfh_arena *arena, struct tfh_plan_request *request,
                           const struct tfh_rules *rules);

/* The references of a planned root module, marked wherever a report would mask them.  The marks go
 * on before an expression sees a value, so they follow it through every function. */
const struct tfh_scope *tfh_masked_scope(struct tfh_arena *arena, const struct tfh_plan *plan,
                                         struct tfh_mask mask);

#endif
