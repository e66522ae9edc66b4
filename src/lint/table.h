/* table.h - every lint rule. */
#ifndef TFH_LINT_TABLE_H
#define TFH_LINT_TABLE_H

#include "lint/rule.h"

/* In the order of the manual. */
/* clang-format off */
#define TFH_LINT_RULES(X) \
    X(map_key_by_dot) \
    X(attribute_by_key) \
    X(invalid_index) \
    X(index_out_of_range) \
    X(not_written) \
    X(key_case) \
    X(key_in_sibling) \
    X(key_wildcard) \
    X(overridden_list) \
    X(hides_too_much) \
    X(legacy_path) \
    X(all_spelling) \
    X(wildcard_path) \
    X(not_static) \
    X(address_prefix) \
    X(unknown_name) \
    X(missing_index) \
    X(path_into_set) \
    X(path_into_text) \
    X(rule_in_lifecycle) \
    X(quoted_path) \
    X(duplicate_entry) \
    X(subsumed_entry) \
    X(computed_only) \
    X(write_only_entry) \
    X(empty_list) \
    X(trigger_fails) \
    X(trigger_never_fires) \
    X(rotating_trigger) \
    X(perpetual_diff) \
    X(two_owners) \
    X(autoscaled_count) \
    X(stored_differently) \
    X(deferred_read) \
    X(order_overruled) \
    X(name_collision) \
    X(never_read_secret) \
    X(ignored_secret) \
    X(ignored_wo_version) \
    X(write_only_twin) \
    X(ignore_all) \
    X(wrong_tag_map) \
    X(crlf_heredoc) \
    X(rule_path) \
    X(unknown_suppression) \
    X(module_not_installed) \
    X(no_schema) \
    X(syntax) \
    X(undeclared) \
    X(terragrunt_generated) \
    X(declared_twice) \
    X(missing_module) \
    X(unknown_type) \
    X(unsupported_argument) \
    X(missing_argument) \
    X(unsupported_attribute) \
    X(wrong_value) \
    X(invalid_expression) \
    X(quoted_reference) \
    X(validate)
/* clang-format on */

#define TFH_LINT_DECLARE(name) extern const struct tfh_lint_rule tfh_lint_##name;
TFH_LINT_RULES(TFH_LINT_DECLARE)

extern const struct tfh_lint_rules tfh_lint_rules;

/* The index of the rule, or TFH_NOT_FOUND. */
size_t tfh_lint_rule_find(struct tfh_str id);
/* Sentences for an id that no rule has, with "did you mean". */
const char *tfh_lint_rule_unknown(struct tfh_arena *arena, struct tfh_str id);

#endif
