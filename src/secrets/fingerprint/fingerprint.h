/* fingerprint.h - notice that a write-only value has changed, without ever storing it.
 *
 * A digest is HMAC-SHA256 over the address, the path and the value, so equal secrets in two places
 * do not look alike, and nobody without the key can try guesses against one.
 */
#ifndef TFH_FINGERPRINT_H
#define TFH_FINGERPRINT_H

#include "base/pool.h"
#include "changes/change_set.h"
#include "rules/rules_file.h"
#include "secrets/fingerprint/file.h"

struct tfh_str tfh_fingerprint_key_check(struct tfh_arena *arena, struct tfh_str key);

struct tfh_fingerprint_survey {
    struct tfh_fingerprints current; /* what to record; it keeps entries that cannot be renewed */
    struct tfh_fingerprints unsent;  /* changed, while their version has not */
    size_t n_new, n_changed;
    size_t n_outdated; /* of objects that stay, with no entry or one from before the last apply */
    size_t n_unknown;  /* values that have no digest, since they are not known while planning */
};

/* Holds the write-only values in `changes`, the schemas' and the rules', against `recorded`, which
 * was made with the same key or is empty.  Adds a rotation to a change for each value that differs
 * where no diff shows it, and an unsure entry for each that can no longer be compared. */
struct tfh_fingerprint_survey tfh_fingerprints_survey(struct tfh_arena *arena,
                                                      struct tfh_pool *pool, struct tfh_str key,
                                                      const struct tfh_fingerprints *recorded,
                                                      const struct tfh_rules *rules,
                                                      struct tfh_change_set *changes);

#endif
