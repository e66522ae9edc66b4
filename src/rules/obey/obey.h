/* obey.h - make Terraform's own plan obey the rules, with override files that last for one plan.
 *
 * Give it each plan in turn.  While it finds new entries, write its files and plan again.  Then
 * tfh_obeyer_finish checks the last plan against the earlier ones.
 *
 * An entry that lasts for one plan may be wider than its rule: it may take in a whole set or a
 * whole JSON text, if in every instance the rules cover all that differs there.
 */
#ifndef TFH_OBEY_H
#define TFH_OBEY_H

#include "rules/expand/expand.h"

struct tfh_real_plan {
    struct tfh_change_set *changes; /* from Terraform's JSON */
    const struct tfh_order *order;  /* the same for each plan; NULL if it did not load */
    struct tfh_matcher matcher;
    /* By address, the configured values of objects with an attribute of any type.  A plan's JSON
     * does not tell a map from an object there, and an entry's spelling depends on that. */
    struct tfh_table configured;
    bool is_errored; /* Terraform stopped early, so it may lack changes */
};

/* Start with `{arena, diags}`. */
struct tfh_obeyer {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    struct TFH_VEC(struct tfh_obeyed_round *) rounds;
    struct TFH_VEC(struct tfh_obeyed_block *) blocks;
    struct tfh_table blocks_by_resource;
};

/* Whether the rules cover a difference in `change`, which Terraform would need an entry for. */
bool tfh_rules_want_entries(struct tfh_arena *arena, struct tfh_matcher matcher,
                            const struct tfh_change *change);

/* Whether the rules call for more entries than `plan` was made with.  Without `may_add`, it only
 * takes note of the plan. */
bool tfh_obeyer_take(struct tfh_obeyer *obeyer, struct tfh_real_plan plan, bool may_add);
/* With all entries so far, and the blocks' own. */
struct tfh_override_files tfh_obeyer_files(struct tfh_obeyer *obeyer);

/* A change in the last plan that needs an entry, and whose block is not at hand; or NULL. */
const struct tfh_change *tfh_obeyer_stray(const struct tfh_obeyer *obeyer);
/* Reports an error if the last plan may hide more than the rules do, and warns of each covered
 * difference that it still has.  Those that it no longer has are added to it as suppressed. */
void tfh_obeyer_finish(struct tfh_obeyer *obeyer);

#endif
