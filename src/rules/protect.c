/* protect.c - hold each delete and replacement against the rules that forbid it. */
#include "rules/protect.h"

static const struct tfh_rule *protector_at(struct tfh_arena *arena, struct tfh_matcher matcher,
                                           const struct tfh_change *change, struct tfh_str address)
{
    struct tfh_matcher fitting =
        tfh_matcher_for(arena, matcher, &(struct tfh_change){address, .type = change->type});
    TFH_EACH (compiled, fitting)
        if (compiled->rule->prevent_destroy != NULL)
            return compiled->rule;
    return NULL;
}

/* An object that this plan moves is still protected under its old address. */
static const struct tfh_rule *protector_of(struct tfh_arena *arena, struct tfh_matcher matcher,
                                           const struct tfh_change *change)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    const struct tfh_rule *rule = protector_at(arena, matcher, change, change->address);
    if (rule == NULL && tfh_change_is_move(change))
        rule = protector_at(arena, matcher, change, change->previous_address);
    tfh_arena_rewind(arena, mark);
    return rule;
}

void tfh_rules_protect(struct tfh_arena *arena, struct tfh_diags *diags, struct tfh_matcher matcher,
                       const struct tfh_change_set *changes)
{
    TFH_EACH_CHANGE (change, changes->resources) {
        bool destroys = change->action == TFH_ACTION_DELETE ||
                        change->action == TFH_ACTION_DELETE_CREATE ||
                        change->action == TFH_ACTION_CREATE_DELETE;
        bool may_destroy = change->may_replace || change->unsure.len > 0;
        if (change->mode != TFH_MODE_MANAGED ||
            !(destroys || (may_destroy && tfh_action_keeps(change->action))))
            continue;
        const struct tfh_rule *rule = protector_of(arena, matcher, change);
        if (rule == NULL)
            continue;
        struct tfh_diag *diag =
            destroys
                ? tfh_error(diags, matcher.source, rule->prevent_destroy->name_span,
                            "Protected object would be destroyed",
                            "The plan %s %.*s, and rule \"%.*s\" forbids that. To go ahead, "
                            "change the rule.%s%.*s",
                            change->action == TFH_ACTION_DELETE ? "deletes" : "replaces",
                            TFH_ARG(change->address), TFH_ARG(rule->name),
                            rule->reason.len > 0 ? " Its reason: " : "", TFH_ARG(rule->reason))
                : tfh_diag(diags, TFH_WARNING, matcher.source, rule->prevent_destroy->name_span,
                           "Protected object may be replaced",
                           "Whether %.*s stays cannot be told offline. Review Terraform's own "
                           "plan before you apply.",
                           TFH_ARG(change->address));
        diag->rule = "prevent-destroy";
    }
}
