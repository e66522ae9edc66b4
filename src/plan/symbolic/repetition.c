/* repetition.c - a count or for_each that is a symbol on one side or on both. */
#include "plan/symbolic/symbolic_walk.h"

/* The group of the base that has the same place, or NULL. */
static const struct tfh_instance_group *base_group(const struct tfh_walk *walk,
                                                   const struct tfh_instance_group *group)
{
    const struct tfh_resource_state *state = group->resource_state;
    if (state != NULL && state->objects.len > 0)
        return state->objects.items[0].object->planned->group;
    const struct tfh_baseline *baseline = walk->request->baseline;
    return baseline != NULL ? tfh_table_get(&baseline->groups, group->text) : NULL;
}

/* Whether a moved block gives one of its instances another key. */
static bool is_moved_by_key(const struct tfh_walk *walk, struct tfh_arena *arena,
                            const struct tfh_instance_group *group)
{
    struct tfh_str name = tfh_address_format(arena, group->address, TFH_WITHOUT_KEYS);
    TFH_EACH (move, walk->placement.moves)
        if (!move->is_whole && tfh_str_eq(name, tfh_address_at_site(arena, move->site, move->to)))
            return true;
    return false;
}

static const char *argument_of(const struct tfh_expansion *a, const struct tfh_expansion *b)
{
    if (a->kind == TFH_EXPAND_EACH || b->kind == TFH_EXPAND_EACH)
        return "for_each";
    return a->kind == TFH_EXPAND_COUNT || b->kind == TFH_EXPAND_COUNT ? "count" : "enabled";
}

void tfh_group_compare(const struct tfh_walk *walk, struct tfh_eval *eval,
                       struct tfh_instance_group *group)
{
    const struct tfh_instance_group *base = base_group(walk, group);
    if (base == NULL)
        return;
    const struct tfh_expansion *before = &base->expansion, *after = &group->expansion;
    if (before->len == 0 || after->len == 0 || (before->layout == NULL && after->layout == NULL))
        return;
    bool are_symbols = before->layout != NULL && after->layout != NULL;
    if (are_symbols && before->kind == after->kind && tfh_value_same(before->layout, after->layout))
        return;
    /* Only a resource keeps its object when it gains or loses a count. */
    bool keeps_keys = before->kind == after->kind ||
                      (group->resource != NULL && before->kind != TFH_EXPAND_EACH &&
                       after->kind != TFH_EXPAND_EACH);
    if (!keeps_keys && !is_moved_by_key(walk, eval->arena, group))
        return;
    const struct tfh_symbol *doubted =
        after->layout != NULL ? tfh_symbol_within(after->layout, TFH_SYMBOL_DOUBTED) : NULL;
    group->doubt = doubted != NULL
                       ? tfh_format(eval->arena, "Its %s depends on %.*s, which may change.",
                                    argument_of(before, after), TFH_ARG(doubted->cause))
                       : tfh_format(eval->arena,
                                    "Its %s changes, and is not known offline. Instances may be "
                                    "created or destroyed.",
                                    argument_of(before, after));
    if (!are_symbols || !keeps_keys)
        group->unsure = group->doubt;
}

struct tfh_str tfh_why_maybe_old(const struct tfh_instance_group *group)
{
    while (group != NULL && group->unsure.len == 0)
        group = group->module->call;
    return group != NULL ? group->unsure : (struct tfh_str){0};
}

const struct tfh_value *tfh_symbolic_instances(struct tfh_eval *eval,
                                               const struct tfh_instance_group *group,
                                               const struct tfh_value *value)
{
    const struct tfh_expansion *expansion = &group->expansion;
    const struct tfh_value *const *layout = expansion->layout->items;
    size_t n_risks = eval->n_risks;
    const struct tfh_value *domain = tfh_symbolic(
        eval->arena, &tfh_unknown_value,
        (struct tfh_symbol){TFH_SYMBOL_INSTANCES, group->text, layout, expansion->layout->len,
                            .flags = group->doubt.len > 0 ? TFH_SYMBOL_DOUBTED : 0});
    if (expansion->kind == TFH_EXPAND_SINGLE)
        value = tfh_symbolic_choice(eval, &tfh_unknown_value, layout[0], value, &tfh_null_value);
    else
        value = tfh_symbolic_collection(
            eval, &tfh_unknown_value,
            (struct tfh_any_member){domain, expansion->kind == TFH_EXPAND_EACH ? layout[1] : NULL,
                                    value});
    eval->n_risks = n_risks;
    return value;
}
