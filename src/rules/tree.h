/* tree.h - the paths of a rule as a tree of steps, which matcher.c builds and match.c walks. */
#ifndef TFH_RULES_TREE_H
#define TFH_RULES_TREE_H

#include "rules/rules_file.h"
#include "rules/sieve.h"

/* A step that no table can look up: a key pattern, [*], or an element picked by its values. */
struct tfh_rule_edge {
    struct tfh_step step;
    struct tfh_rule_node *node;
};

struct tfh_rule_node {
    const struct tfh_rule_path *ends[TFH_EFFECT_EXCEPT + 1];   /* by effect */
    const struct tfh_rule_path *longer[TFH_EFFECT_EXCEPT + 1]; /* one that goes on, by effect */
    unsigned below;                                            /* the effects of longer paths */
    unsigned below_text, below_index; /* of those that go on with a name or key, or a position */
    struct tfh_table by_key, by_index;
    struct tfh_strs keys;
    uint64_t key_bits; /* tfh_key_bit of each */
    struct TFH_VEC(struct tfh_rule_edge) edges;
    struct TFH_VEC(struct tfh_rule_node *) for_every_item; /* the ends of [*] and ["*"] */
    const struct tfh_sieve *sieve; /* of the edges' patterns; NULL without edges */
    struct tfh_indices rules;      /* that have a path which ends here */
};

#endif
