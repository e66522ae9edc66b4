/* spell.h - what the ignore_changes rules cover in one object, as entries that Terraform obeys. */
#ifndef TFH_SPELL_H
#define TFH_SPELL_H

#include "rules/match.h"

enum tfh_obstacle {
    TFH_NO_OBSTACLE,
    TFH_OBSTACLE_SET,
    TFH_OBSTACLE_TEXT,
    TFH_OBSTACLE_NO_SCHEMA,
    TFH_OBSTACLE_ONE_SIDED, /* only the state has it, or only the configuration */
    TFH_OBSTACLE_ODD_NAME,  /* an object's attribute that is no identifier */
    TFH_OBSTACLE_SECRET_KEY,
};

/* With an obstacle, `path` is the nearest entry that Terraform takes.  It ignores too much. */
struct tfh_spelled_path {
    struct tfh_path path;
    const struct tfh_rule_path *by;
    enum tfh_obstacle obstacle;
};
struct tfh_spelled_paths TFH_VEC(struct tfh_spelled_path);

/* `matcher` comes from tfh_matcher_for, here and below. */
struct tfh_spelled_paths tfh_rules_spell(struct tfh_arena *arena, struct tfh_matcher matcher,
                                         const struct tfh_change *change);

/* Whether the rules cover all that `entry` would make Terraform ignore in this object. */
bool tfh_rules_cover_entry(struct tfh_arena *arena, struct tfh_matcher matcher,
                           const struct tfh_change *change, struct tfh_path entry);

#endif
