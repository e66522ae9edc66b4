/* match.h - find the parts of an object that the rules file speaks of.
 *
 * A reach is the state of matching at one part of a value.  It says whether the rules cover that
 * part, and which of their paths go on below.  A step costs the same however many keys and patterns
 * the rules hold. Nothing here changes once made, so threads share it.
 */
#ifndef TFH_MATCH_H
#define TFH_MATCH_H

#include "base/graph.h"
#include "changes/change_set.h"
#include "path/place.h"
#include "rules/filter.h"

/* Sets of effects.  `except` takes from every effect of its own rule. */
#define TFH_IGNORES (1U << TFH_EFFECT_IGNORE)
#define TFH_WRITES_ONLY (1U << TFH_EFFECT_WRITE_ONLY)
#define TFH_HIDES (1U << TFH_EFFECT_HIDE)

/* A rule, ready for matching.  Or a bundle of many that share their filters and only ignore: it
 * has all their paths in one tree, and the `rule` and `index` of the first. */
struct tfh_compiled_rule {
    const struct tfh_rule *rule;
    const struct tfh_rule_node *root;
    size_t index; /* in the rules file */
    struct {
        const struct tfh_compiled_rule *items;
        size_t len;
    } bundled;
};

struct tfh_matcher {
    const struct tfh_source *source;
    const struct tfh_compiled_rule *items;
    size_t len;
    const struct tfh_rule_filters *filters; /* NULL once they are applied */
};

struct tfh_matcher tfh_matcher_new(struct tfh_arena *arena, const struct tfh_rules *rules);
/* Matches just `paths`, as TFH_IGNORES, with no character of a key special. */
struct tfh_matcher tfh_matcher_of_paths(struct tfh_arena *arena, struct tfh_paths paths);
/* The rules whose filters let `change` through.  Only this gives bundles. */
struct tfh_matcher tfh_matcher_for(struct tfh_arena *arena, struct tfh_matcher matcher,
                                   const struct tfh_change *change);

/* Whether any of its rules has one of `effects`. */
bool tfh_matcher_has(struct tfh_matcher matcher, unsigned effects);

/* At the whole object. */
static inline struct tfh_place tfh_change_place(const struct tfh_change *change)
{
    struct tfh_place root =
        tfh_place_root(change->schema != NULL ? change->schema->shape : NULL, NULL);
    root.value = change->configured;
    root.is_outline = change->stored != NULL;
    return root;
}

/* Where the rules stand at one part of an object.  With `len` 0, nothing here or below matches. */
struct tfh_reach {
    const struct tfh_rule_cursor *items;
    size_t len;
    const struct tfh_reach_context *context; /* may be NULL */
    unsigned effects;
    bool is_mask;              /* see tfh_reach_start */
    struct tfh_indices *ended; /* for tfh_reach_rules */
    uint64_t key_bits;         /* tfh_key_bit of each name or key that may lead further */
};

static inline uint64_t tfh_key_bit(struct tfh_str key)
{
    size_t sum = key.len > 0 ? key.len + 5 * (size_t)(uint8_t)key.ptr[0] +
                                   11 * (size_t)(uint8_t)key.ptr[key.len - 1]
                             : 0;
    return (uint64_t)1 << sum % 64;
}

/* Most steps lead nowhere, and this tells most of those. */
static inline bool tfh_step_passes_by(const struct tfh_step *step, uint64_t key_bits)
{
    return tfh_step_has_text(step) && !(key_bits & tfh_key_bit(step->text));
}

/* At the whole object.  `matcher` comes from tfh_matcher_for.
 *
 * Some paths cannot be followed: into text that is no document, by a name into a list, or by a
 * selector past an unknown.  With TFH_IGNORES among `effects`, the reach is for dropping
 * differences: such a path covers nothing, and such an exception spares the whole part.  Without,
 * it is for masking: the path covers the whole part, and the exception spares nothing. */
struct tfh_reach tfh_reach_start(struct tfh_arena *arena, struct tfh_matcher matcher,
                                 unsigned effects, const struct tfh_change *change);
/* One concrete step further, to an item that is `before` on one side and `after` on the other.
 * Either may be NULL.  A path on a map also leads into each map that mirrors it. */
struct tfh_reach tfh_reach_step(struct tfh_arena *arena, struct tfh_reach reach,
                                struct tfh_step step, const struct tfh_value *before,
                                const struct tfh_value *after);
/* The path that covers this part and all that it holds, or NULL. */
const struct tfh_rule_path *tfh_reach_whole(struct tfh_reach reach);
/* The same for a part that cannot be stepped into. */
const struct tfh_rule_path *tfh_reach_leaf(struct tfh_reach reach);
/* The path that covers every item that this part has or could have, as `tags["*"]` does. */
const struct tfh_rule_path *tfh_reach_every_item(struct tfh_reach reach);
/* Whether the part in hand mirrors a map that has `key`, as tags_all may have it from tags. */
bool tfh_reach_mirrors(struct tfh_reach reach, struct tfh_step key);
/* The keys that the rules spell out for the next step, without a pattern. */
struct tfh_strs tfh_reach_keys(struct tfh_arena *arena, struct tfh_reach reach);
/* Whether `key` is one of them. */
bool tfh_reach_names(struct tfh_reach reach, struct tfh_str key);

struct tfh_match {
    /* Concrete, except that a set's element is [*], so several matches may share a path.  It may
     * run on into JSON text. */
    struct tfh_path path;
    const struct tfh_value *value; /* with inherited marks; may be null or unknown */
    const struct tfh_rule_path *by;
    size_t shown_steps; /* of `path`: all, or those before a secret key that no rule names */
};
struct tfh_matches TFH_VEC(struct tfh_match);

/* The largest covered parts of `value`, at which `reach` stands.  Their paths start there. */
struct tfh_matches tfh_reach_select(struct tfh_arena *arena, struct tfh_reach reach,
                                    const struct tfh_value *value);
/* The index of each rule in a bundle that covers some part of `value`, perhaps more than once. */
struct tfh_indices tfh_reach_rules(struct tfh_arena *arena, struct tfh_reach reach,
                                   const struct tfh_value *value);
/* The largest parts of `object` that `effects` cover, in order.  `change` gives the type and
 * address for the filters; `object` is its before, after or configured value. */
struct tfh_matches tfh_rules_select(struct tfh_arena *arena, struct tfh_matcher matcher,
                                    unsigned effects, const struct tfh_change *change,
                                    const struct tfh_value *object);

#endif
