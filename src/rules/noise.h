/* noise.h - the differences that come along with an update and are no edit of the user's:
 * null against empty, and an attribute that is not configured turning unknown. */
#ifndef TFH_NOISE_H
#define TFH_NOISE_H

#include "changes/layout.h"
#include "rules/match.h"

/* What is known of one part of an object, besides its values. */
struct tfh_spot {
    struct tfh_layout layout;
    const struct tfh_value *configured; /* NULL when we cannot tell */
    bool is_left_to_provider;
    bool lacks_dynamic_blocks; /* as the configuration in Terraform's plan JSON does */
};

struct tfh_spot tfh_spot_of(const struct tfh_change *change);
/* For a name or a key. */
struct tfh_spot tfh_spot_step(struct tfh_spot spot, struct tfh_step step);
/* The spot of every element of a sequence. */
struct tfh_spot tfh_spot_elements(struct tfh_arena *arena, struct tfh_spot spot);

/* Whether the two differ in nothing but noise. */
bool tfh_is_noise(struct tfh_arena *arena, struct tfh_spot spot, const struct tfh_value *before,
                  const struct tfh_value *after);

/* Equal for values that differ only in noise, in order, or in what `reach` covers.  It leaves out
 * the members that have one of `skipped_flags`, and those that only the provider sets. */
uint64_t tfh_pairing_hash(struct tfh_arena *arena, struct tfh_layout layout, struct tfh_reach reach,
                          const struct tfh_value *value, unsigned skipped_flags);

/* The `skipped_flags` for pairing with the elements of `after`. */
static inline unsigned tfh_flags_in_doubt(const struct tfh_value *after)
{
    return after != NULL && tfh_holds_unknown(after) ? TFH_MEMBER_COMPUTED : 0;
}

#endif
