/* use.c - note what each rule reaches, and warn of those that reach nothing. */
#include "rules/use.h"

#include "changes/parts.h"

static bool is_open(const enum tfh_rule_use *uses, const struct tfh_compiled_rule *rule)
{
    return rule->bundled.len > 0 || uses[rule->index] != TFH_RULE_REACHES_VALUE;
}

bool tfh_rule_uses_are_open(const enum tfh_rule_use *uses, struct tfh_matcher matcher)
{
    TFH_EACH (compiled, matcher)
        if (is_open(uses, compiled))
            return true;
    return false;
}

static void note_use(struct tfh_arena *arena, enum tfh_rule_use *uses,
                     const struct tfh_compiled_rule *rule, const struct tfh_change *change)
{
    enum tfh_rule_use *use = &uses[rule->index];
    if (rule->rule->state != TFH_RULE_HOLDS || rule->rule->prevent_destroy != NULL) {
        *use = TFH_RULE_REACHES_VALUE;
        return;
    }
    if (*use == TFH_RULE_UNUSED) {
        *use = TFH_RULE_FITS_OBJECT;
        TFH_EACH (member, rule->bundled)
            uses[member->index] = TFH_RULE_FITS_OBJECT;
    }
    const struct tfh_value *sides[] = {change->after, change->before, change->configured};
    struct tfh_reach reach = tfh_reach_start(arena, (struct tfh_matcher){NULL, rule, 1},
                                             TFH_IGNORES | TFH_WRITES_ONLY | TFH_HIDES, change);
    for (size_t i = 0; i < TFH_COUNT(sides) && is_open(uses, rule); i++) {
        if (!tfh_has_keys(sides[i]))
            continue;
        if (rule->bundled.len > 0) {
            struct tfh_indices reached = tfh_reach_rules(arena, reach, sides[i]);
            TFH_EACH (index, reached)
                uses[*index] = TFH_RULE_REACHES_VALUE;
        } else if (tfh_reach_select(arena, reach, sides[i]).len > 0) {
            *use = TFH_RULE_REACHES_VALUE;
        }
    }
}

void tfh_rule_uses_note(struct tfh_arena *scratch, enum tfh_rule_use *uses,
                        struct tfh_matcher matcher, const struct tfh_change *change)
{
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    TFH_EACH (compiled, matcher)
        if (is_open(uses, compiled))
            note_use(scratch, uses, compiled, change);
    tfh_arena_rewind(scratch, mark);
}

void tfh_rule_uses_report(struct tfh_diags *diags, const enum tfh_rule_use *uses,
                          struct tfh_matcher matcher)
{
    TFH_EACH (compiled, matcher) {
        if (uses[compiled->index] == TFH_RULE_REACHES_VALUE ||
            compiled->rule->state != TFH_RULE_HOLDS)
            continue;
        const char *cause =
            uses[compiled->index] == TFH_RULE_UNUSED
                ? "No resource here passes the filters of"
                : "The resources that pass its filters hold nothing at the paths of";
        tfh_diag(diags, TFH_WARNING, matcher.source, compiled->rule->span, "Rule matched nothing",
                 "%s rule \"%.*s\".", cause, TFH_ARG(compiled->rule->name))
            ->rule = "unmatched-rule";
    }
}
