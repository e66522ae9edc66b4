/* noise.h - the differences that come along with an update and are no edit of the user's:
 * null against empty, and an attribute that is not configured turning unknown. */
#ifndef TFH_NOISE_H
#define TFH_NOISE_H

#include "changes/difference.h"
#include "rules/match.h"

/* The place of every element of the sequence at `place`. */
struct tfh_place tfh_elements_place(struct tfh_arena *arena, struct tfh_place place);
/* Whether the provider chooses the value, and not the configuration. */
bool tfh_is_left_to_provider(const struct tfh_place *place);

/* Whether the two differ in nothing but noise. */
bool tfh_is_noise(struct tfh_arena *arena, struct tfh_place place, const struct tfh_value *before,
                  const struct tfh_value *after);

/* Equal for values that differ only in noise, in order, or in what `reach` covers.  It leaves out
 * the members that have one of `skipped_flags`, and those that only the provider sets. */
uint64_t tfh_pairing_hash(struct tfh_arena *arena, struct tfh_place place, struct tfh_reach reach,
                          const struct tfh_value *value, unsigned skipped_flags);

/* The `skipped_flags` for pairing with the elements of `after`. */
static inline unsigned tfh_flags_in_doubt(const struct tfh_value *after)
{
    return after != NULL && tfh_holds_unknown(after) ? TFH_MEMBER_COMPUTED : 0;
}

#endif
