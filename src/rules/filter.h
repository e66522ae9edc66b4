/* filter.h - the patterns in a rule, and the resources that it applies to. */
#ifndef TFH_RULES_FILTER_H
#define TFH_RULES_FILTER_H

#include "config/address.h"
#include "rules/rules_file.h"

/* Whether `text` fits `pattern`, in which `*` is any run of characters and all else is literal. */
bool tfh_pattern_matches(struct tfh_str pattern, struct tfh_str text);

/* A resource, readied to be held against many rules. */
struct tfh_candidate {
    struct tfh_str type, address;
    struct tfh_bare_address bare;
};

struct tfh_candidate tfh_candidate(struct tfh_arena *arena, struct tfh_str type,
                                   struct tfh_str address);

/* An address pattern that leaves out the instance keys, or the last one, fits every instance. */
bool tfh_rule_applies(const struct tfh_rule *rule, const struct tfh_candidate *candidate);

#endif
