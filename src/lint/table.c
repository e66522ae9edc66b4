/* table.c - every lint rule, in the order of the manual. */
#include "lint/table.h"
#include "base/suggest.h"

/* clang-format off */
#define RULES(X) \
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
    X(no_schema)
/* clang-format on */

#define DECLARE(name) extern const struct tfh_lint_rule tfh_lint_##name;
#define LIST(name) &tfh_lint_##name,

RULES(DECLARE) /* NOLINT(readability-redundant-declaration): table.h names some of them */
static const struct tfh_lint_rule *const rules[] = {RULES(LIST)};
const struct tfh_lint_rules tfh_lint_rules = {rules, TFH_COUNT(rules)};

size_t tfh_lint_rule_find(struct tfh_str id)
{
    for (size_t i = 0; i < TFH_COUNT(rules); i++)
        if (tfh_str_is(id, rules[i]->id))
            return i;
    return TFH_NOT_FOUND;
}

const char *tfh_lint_rule_unknown(struct tfh_arena *arena, struct tfh_str id)
{
    struct tfh_suggestion near = {.given = id};
    TFH_EACH (rule, tfh_lint_rules)
        tfh_suggest(&near, tfh_str_of((*rule)->id));
    return tfh_format(arena,
                      "There is no lint rule \"%.*s\".%s `tfhush lint --explain all` lists them.",
                      TFH_ARG(id), tfh_suggestion_text(arena, &near))
        .ptr;
}
