/* mask.h - the one step between a change set and every report of it.
 *
 * What must not be shown is replaced by a veil.  A veil holds nothing of its value but a hash that
 * is never printed, so two veils are tfh_value_same when their values were, and a report can still
 * tell what changed.  Reports get only masked values.
 */
#ifndef TFH_MASK_H
#define TFH_MASK_H

#include "rules/match.h"
#include "secrets/known_secrets.h"

enum tfh_veil {
    TFH_NO_VEIL,
    TFH_VEIL_SENSITIVE, /* also for hide_output, and for a copy of a secret */
    TFH_VEIL_WRITE_ONLY,
    TFH_VEIL_IGNORED,
};

enum tfh_veil tfh_veil_of(const struct tfh_value *masked);
/* JSON text with a veil inside it is masked as a wrapper.  Returns what it wraps, or else NULL. */
const struct tfh_value *tfh_veiled_text(const struct tfh_value *masked);
/* What JSON text holds, whether it is wrapped or not; else NULL. */
const struct tfh_value *tfh_masked_json(struct tfh_arena *arena, const struct tfh_value *masked);

struct tfh_mask {
    struct tfh_matcher matcher; /* of all the rules */
    /* Neither is needed for gathering.  `kept` has the values that ignore_changes keeps in state.
     */
    struct tfh_known_secrets known, kept;
    bool shows_sensitive, shows_suppressed;
};

/* First gather: these append every secret that masking will hide.  `matcher` comes from
 * tfh_matcher_for.  The texts are copied into `arena`; the rest of the work is done in `scratch`.
 */
struct tfh_gathering {
    struct tfh_arena *arena, *scratch;
    struct tfh_secrets secrets;
};
void tfh_gather_change(const struct tfh_mask *mask, struct tfh_gathering *gathering,
                       struct tfh_matcher matcher, const struct tfh_change *change);
void tfh_gather_values(const struct tfh_mask *mask, struct tfh_gathering *gathering,
                       const struct tfh_value *before, const struct tfh_value *after);
/* False when there is surely nothing to gather.  The change need not be decoded. */
bool tfh_may_hold_secrets(struct tfh_matcher matcher, const struct tfh_change *change);

/* Then mask.  The result has no `configured`; without `with_values`, no before or after either.
 * Its suppressed differences have values only if the mask shows them. */
struct tfh_change tfh_mask_change(struct tfh_arena *arena, const struct tfh_mask *mask,
                                  struct tfh_matcher matcher, const struct tfh_change *change,
                                  bool with_values);
struct tfh_output_change tfh_mask_output(struct tfh_arena *arena, const struct tfh_mask *mask,
                                         struct tfh_output_change output);

#endif
