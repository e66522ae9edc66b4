/* filter.h - the patterns in a rule, and the resources that it speaks of. */
#ifndef TFH_RULES_FILTER_H
#define TFH_RULES_FILTER_H

#include "config/address.h"
#include "rules/rules_file.h"

/* Whether `text` fits `pattern`, in which `*` is any run of characters and all else is literal. */
bool tfh_pattern_matches(struct tfh_str pattern, struct tfh_str text);

/* Which pairs of neighbouring bytes a text has, hashed.  A pattern can fit only a text that has all
 * the pairs of its literal parts, and that rules out most of many rules at a glance. */
struct tfh_pairs {
    uint64_t bits[8];
};

/* A resource, readied to be held against many rules. */
struct tfh_candidate {
    struct tfh_str type, address;
    struct tfh_bare_address bare;
    struct tfh_pairs pairs;
};

struct tfh_candidate tfh_candidate(struct tfh_arena *arena, struct tfh_str type,
                                   struct tfh_str address);
struct tfh_pairs tfh_rule_pairs(const struct tfh_rule *rule);

static inline bool tfh_pairs_within(const struct tfh_pairs *few, const struct tfh_pairs *many)
{
    uint64_t lacking = 0;
    for (size_t i = 0; i < TFH_COUNT(few->bits); i++)
        lacking |= few->bits[i] & ~many->bits[i];
    return lacking == 0;
}

/* An address pattern that leaves out the instance keys, or the last one, fits every instance. */
bool tfh_rule_applies(const struct tfh_rule *rule, const struct tfh_candidate *candidate);

#endif
