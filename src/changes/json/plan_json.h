/* plan_json.h - read the output of `terraform show -json PLAN` into a change set.
 *
 * Reading checks the whole document but builds no resource's values: most belong to no-ops that no
 * report will print.  tfh_change_decode builds them, for whoever needs them, on any thread.
 */
#ifndef TFH_PLAN_JSON_H
#define TFH_PLAN_JSON_H

#include "base/pool.h"
#include "base/table.h"
#include "changes/change_set.h"
#include "schema/catalog.h"
#include "syntax/json_ahead.h"

/* Sets the other threads to work on it.  tfh_plan_json_read must follow. */
struct tfh_reading_ahead *tfh_plan_json_start(struct tfh_arena *arena,
                                              const struct tfh_source *source,
                                              struct tfh_pool *pool);
/* NULL after an error: also for a state file or a binary plan.  A plan that failed is an error too,
 * unless `may_be_errored`. */
struct tfh_change_set *tfh_plan_json_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                          struct tfh_reading_ahead *started,
                                          struct tfh_catalog *catalog, bool may_be_errored);

/* Where the JSON of a change's values stands.  An empty span is a member that is not there. */
struct tfh_stored_change {
    const struct tfh_source *source;
    struct tfh_span before, after, after_unknown, before_sensitive, after_sensitive, replace_paths;
    bool is_same;      /* `after` is written just as `before` */
    bool has_unknowns; /* or may have */
    bool has_marks;    /* the plan may mark some part of it as sensitive */
    const struct tfh_plan_config *config;
    const struct tfh_value *evaluated; /* its block's arguments, if we worked them out */
    const struct tfh_value *ignored;   /* `before`, as by tfh_change_decode_ignored, if at hand */
};

struct tfh_stored_plan {
    const struct tfh_source *source;
    struct tfh_span prior_state;
    struct tfh_runs_ahead runs;          /* among them, those of the state's managed objects */
    const struct tfh_table *expressions; /* empty if it has no configuration */
};

/* The data sources that Terraform read while planning, as no-ops. */
struct tfh_changes tfh_plan_json_data(struct tfh_arena *arena, const struct tfh_change_set *set);

/* Starts to fetch the text of its values, which by now has left the caches. */
void tfh_change_prefetch(const struct tfh_change *change);
/* Sets before, after and replace_paths from `change->stored`, if there is one. */
void tfh_change_decode(struct tfh_arena *arena, struct tfh_change *change);
/* The same, but it may leave out the attributes that none of `entries` leads into. */
void tfh_change_decode_ignored(struct tfh_arena *arena, struct tfh_change *change,
                               const struct tfh_ignore_changes *entries);
/* Sets `configured` to an outline: constants as they are, other arguments unknown, and the rest
 * missing. */
void tfh_change_decode_configured(struct tfh_arena *arena, struct tfh_change *change);
/* The same, but the other instances of its block get this outline too.  So `lasting` is never
 * rewound, and lives as long as the plan. */
void tfh_change_share_configured(struct tfh_arena *lasting, struct tfh_change *change);

/* Whether the module at `address`, which has no keys, or one that calls it, is from a registry or a
 * repository. */
bool tfh_stored_is_foreign(const struct tfh_stored_change *stored, struct tfh_str address);

#endif
