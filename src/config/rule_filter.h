/* rule_filter.h - the patterns in a rule, and the resources that it speaks of. */
#ifndef TFH_RULE_FILTER_H
#define TFH_RULE_FILTER_H

#include "config/rules_file.h"

/* Whether `text` fits `pattern`, in which `*` is any run of characters and all else is literal. */
bool tfh_pattern_matches(struct tfh_str pattern, struct tfh_str text);

struct tfh_bare_address {
    struct tfh_str without_any, without_last;
};
/* `address` less all its instance keys, written into `room`, which is as long; and less only a key
 * at its end. */
struct tfh_bare_address tfh_address_without_keys(char *room, struct tfh_str address);

/* An address pattern that leaves out the instance keys, or the last one, fits every instance. */
bool tfh_rule_applies(const struct tfh_rule *rule, struct tfh_str type, struct tfh_str address);

#endif
