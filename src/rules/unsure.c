/* unsure.c - drop the doubts whose every outcome a rule would hide. */
#include "rules/unsure.h"

#include "changes/difference.h"

static bool may_force(const struct tfh_member *member)
{
    return member->flags & TFH_MEMBER_UNMEASURED || tfh_may_replace(member->facts);
}

static bool any_may_force(const struct tfh_shape *shape)
{
    for (size_t i = 0; shape != NULL && i < shape->len; i++)
        if (may_force(&shape->items[i]) || any_may_force(shape->items[i].shape))
            return true;
    return false;
}

/* Whether the provider surely makes an edit at `path` in place. */
static bool is_updatable(const struct tfh_change *change, struct tfh_path path)
{
    const struct tfh_resource_schema *schema = change->schema;
    if (schema != NULL && tfh_str_is(change->provider_name, TFH_BUILTIN_PROVIDER))
        return tfh_str_is(path.items[0].text, "input");
    if (schema == NULL || !schema->facts->is_measured || schema->facts->doubts.all)
        return false;
    TFH_EACH (member, *schema->shape)
        if (member->facts->replaces_if_recomputed)
            return false;
    struct tfh_place place = tfh_change_place(change);
    TFH_EACH (step, path) {
        bool names_member = tfh_place_object(&place) != NULL;
        place = tfh_place_within(&place, *step);
        if (names_member &&
            (tfh_place_member(&place) == NULL || may_force(tfh_place_member(&place))))
            return false;
    }
    return !any_may_force(place.shape);
}

static const struct tfh_rule_path *covering(struct tfh_arena *arena, struct tfh_reach reach,
                                            const struct tfh_change *change, struct tfh_path path)
{
    const struct tfh_value *before = change->before, *configured = change->configured;
    TFH_EACH (step, path) {
        before = tfh_value_step(before, step);
        configured = tfh_value_step(configured, step);
        if (tfh_reach_whole(reach) == NULL && before == NULL && configured == NULL)
            return NULL;
        reach = tfh_reach_step(arena, reach, *step, before, configured);
    }
    return tfh_reach_whole(reach);
}

void tfh_rules_settle_unsure(struct tfh_arena *arena, const struct tfh_source *rules,
                             struct tfh_reach reach, struct tfh_change *change)
{
    struct tfh_unsures left = {0};
    change->suppressed.cap = change->suppressed.len;
    TFH_EACH (doubt, change->unsure) {
        const struct tfh_rule_path *by = doubt->path.len > 0 && !doubt->outlasts_rules
                                             ? covering(arena, reach, change, doubt->path)
                                             : NULL;
        if (by == NULL || !is_updatable(change, doubt->path))
            TFH_PUSH(arena, &left, *doubt);
        else
            TFH_PUSH(arena, &change->suppressed,
                     (struct tfh_suppressed){doubt->path, TFH_BY_RULE, rules, by->span,
                                             tfh_value_at(arena, change->before, doubt->path),
                                             tfh_value_at(arena, change->configured, doubt->path)});
    }
    change->unsure = left;
}
