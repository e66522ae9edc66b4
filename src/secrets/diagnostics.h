/* diagnostics.h - diagnostics with their secrets masked: the only kind that report/ prints. */
#ifndef TFH_SECRETS_DIAGNOSTICS_H
#define TFH_SECRETS_DIAGNOSTICS_H

#include "secrets/copies.h"
#include "secrets/quotes/in_configuration.h"

/* Sorted, and without repeats.  Each points at a copy of its source that has `secrets` set. */
struct tfh_masked_diags {
    struct tfh_arena *arena;
    struct tfh_diag *items;
    size_t len, counts[TFH_ERROR + 1]; /* by severity */
};

/* What is known to be secret, beyond what each source shows by itself.  It may be empty. */
struct tfh_secrecy {
    struct TFH_VEC(struct tfh_configuration) configurations;
    struct TFH_VEC(struct tfh_known_secrets) values;
    /* All notices of a rule but the first are only counted.  A source that only those point at is
     * not searched, but is secret as a whole. */
    bool sums_notices;
};

struct tfh_masked_diags tfh_diags_mask(const struct tfh_diags *diags, struct tfh_pool *pool,
                                       struct tfh_secrecy secrecy);
/* Whether its summary is shown as it is, whatever its source holds. */
bool tfh_summary_is_plain(struct tfh_arena *arena, const struct tfh_diag *diag);

#endif
