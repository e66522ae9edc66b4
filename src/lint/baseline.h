/* baseline.h - the findings that an earlier revision had, in a form that survives moved lines. */
#ifndef TFH_BASELINE_H
#define TFH_BASELINE_H

#include "lint/digest.h"

struct tfh_old_findings {
    struct TFH_VEC(struct tfh_old_finding) findings;
    bool is_everything; /* nothing has changed since */
};

/* The result lives in `arena`, and borrows nothing from the digest or the diagnostics. */
struct tfh_old_findings tfh_baseline_record(struct tfh_arena *arena, struct tfh_diags *diags,
                                            const struct tfh_digest *digest);
/* Drops one diagnostic for each old finding like it.  Returns how many went. */
size_t tfh_baseline_subtract(struct tfh_arena *arena, const struct tfh_old_findings *baseline,
                             struct tfh_diags *diags, const struct tfh_fs *fs,
                             const struct tfh_digest *digest);

#endif
