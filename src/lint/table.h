/* table.h - every lint rule. */
#ifndef TFH_LINT_TABLE_H
#define TFH_LINT_TABLE_H

#include "lint/rule.h"

/* Every rule, in the order of the manual. */
extern const struct tfh_lint_rules tfh_lint_rules;
/* Those that the lint run names itself. */
extern const struct tfh_lint_rule tfh_lint_perpetual_diff, tfh_lint_rule_path, tfh_lint_two_owners,
    tfh_lint_autoscaled_count, tfh_lint_stored_differently, tfh_lint_deferred_read,
    tfh_lint_order_overruled, tfh_lint_name_collision;

/* The index of the rule, or TFH_NOT_FOUND. */
size_t tfh_lint_rule_find(struct tfh_str id);
/* Sentences for an id that no rule has, with "did you mean". */
const char *tfh_lint_rule_unknown(struct tfh_arena *arena, struct tfh_str id);

#endif
