/* suggestions.h - for a change that remains, the narrowest way to stop seeing it. */
#ifndef TFH_SUGGESTIONS_H
#define TFH_SUGGESTIONS_H

#include "config/project.h"
#include "rules/noise.h"
#include "run/causes.h"

/* Each holds paths as HCL. */
struct tfh_suggestions {
    struct tfh_strs entries; /* for ignore_changes: Terraform obeys them, and they hide no more */
    struct tfh_strs rules;   /* for the rules file, where no entry is as narrow */
    struct tfh_strs wider;   /* the narrowest entries that would cover those too */
    struct TFH_VEC(const struct tfh_known_cause *) causes; /* which take the place of entries */
    bool is_foreign; /* its module is not the user's to edit, so there are only `rules` */
};

static inline bool tfh_has_suggestions(const struct tfh_suggestions *found)
{
    return found->entries.len + found->rules.len + found->wider.len + found->causes.len > 0;
}

/* `change` is the same as `masked`, before masking.  `project` may be NULL. */
struct tfh_suggestions tfh_suggestions_for(struct tfh_arena *arena,
                                           const struct tfh_project *project,
                                           const struct tfh_known_cause *causes,
                                           const struct tfh_change *change,
                                           const struct tfh_change *masked);

#endif
