/* suggestions.h - for a change that remains, the narrowest way to stop seeing it. */
#ifndef TFH_SUGGESTIONS_H
#define TFH_SUGGESTIONS_H

#include "rules/noise.h"

/* Each holds paths as HCL. */
struct tfh_suggestions {
    struct tfh_strs entries; /* for ignore_changes: Terraform obeys them, and they hide no more */
    struct tfh_strs rules;   /* for the rules file, where no entry is as narrow */
    struct tfh_strs wider;   /* the narrowest entries that would cover those too */
};

/* `place` is that of the change before it was masked. */
struct tfh_suggestions tfh_suggestions_for(struct tfh_arena *arena, struct tfh_place place,
                                           const struct tfh_change *masked);

#endif
