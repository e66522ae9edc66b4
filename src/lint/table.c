/* table.c - find a lint rule by its id. */
#include "lint/table.h"
#include "base/suggest.h"

#define LIST(name) &tfh_lint_##name,
static const struct tfh_lint_rule *const rules[] = {TFH_LINT_RULES(LIST)};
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
