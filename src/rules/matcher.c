/* matcher.c - make rules ready for matching, and pick those that speak of an object. */
#include "rules/match.h"
#include "rules/tree.h"

/* With fewer, walking each rule's own tree is as quick. */
#define SMALLEST_BUNDLE 8

struct compiled_rules TFH_VEC(struct tfh_compiled_rule);

/* The rules with one type and address. */
struct filter_group {
    struct compiled_rules rules, to_bundle;
};

struct tfh_rule_filters {
    struct TFH_VEC(struct filter_group *) groups;
    const struct tfh_sieve *sieve; /* of the groups */
};

struct grower {
    struct tfh_arena *arena;
    bool has_patterns;
    struct TFH_VEC(struct tfh_rule_node *) with_edges;
};

static bool takes_every_item(const struct tfh_step *step)
{
    return step->kind == TFH_STEP_EVERY || (tfh_step_has_text(step) && tfh_str_is(step->text, "*"));
}

static struct tfh_rule_node *add_step(struct grower *grower, struct tfh_rule_node *node,
                                      const struct tfh_step *step)
{
    struct tfh_arena *arena = grower->arena;
    bool is_key =
        tfh_step_has_text(step) &&
        !(grower->has_patterns && tfh_str_find(step->text, TFH_STR("*")) != TFH_NOT_FOUND);
    if (is_key || step->kind == TFH_STEP_INDEX) {
        void **slot = is_key ? tfh_table_slot(arena, &node->by_key, step->text)
                             : tfh_table_slot(arena, &node->by_index, TFH_KEY(step->index));
        if (*slot == NULL && is_key) {
            TFH_PUSH(arena, &node->keys, step->text);
            node->key_bits |= tfh_key_bit(step->text);
        }
        if (*slot == NULL)
            *slot = TFH_NEW(arena, struct tfh_rule_node);
        return *slot;
    }
    if (step->kind == TFH_STEP_EVERY && node->edges.len > 0 &&
        node->edges.items[node->edges.len - 1].step.kind == TFH_STEP_EVERY)
        return node->edges.items[node->edges.len - 1].node;
    if (node->edges.len == 0)
        TFH_PUSH(arena, &grower->with_edges, node);
    struct tfh_rule_edge edge = {*step, TFH_NEW(arena, struct tfh_rule_node)};
    TFH_PUSH(arena, &node->edges, edge);
    if (takes_every_item(step))
        TFH_PUSH(arena, &node->for_every_item, edge.node);
    return edge.node;
}

static void add_path(struct grower *grower, struct tfh_rule_node *node,
                     const struct tfh_rule_path *path, size_t rule)
{
    unsigned effect = 1U << path->effect;
    TFH_EACH (step, path->path) {
        node->longer[path->effect] = path;
        node->below |= effect;
        node->below_text |= tfh_step_has_text(step) ? effect : 0;
        node->below_index |= step->kind == TFH_STEP_INDEX ? effect : 0;
        node = add_step(grower, node, step);
    }
    if (node->ends[path->effect] == NULL)
        node->ends[path->effect] = path;
    TFH_PUSH(grower->arena, &node->rules, (uint32_t)rule);
}

static const struct tfh_rule_node *grow_tree(struct tfh_arena *arena,
                                             const struct tfh_compiled_rule *rules, size_t len,
                                             bool has_patterns)
{
    struct grower grower = {arena, has_patterns};
    struct tfh_rule_node *root = TFH_NEW(arena, struct tfh_rule_node);
    for (size_t i = 0; i < len; i++)
        TFH_EACH (path, rules[i].rule->paths)
            add_path(&grower, root, path, rules[i].index);
    TFH_EACH (node, grower.with_edges) {
        struct tfh_strs patterns = {0};
        TFH_EACH (edge, (*node)->edges)
            TFH_PUSH(arena, &patterns,
                     tfh_step_has_text(&edge->step) ? edge->step.text : TFH_STR(""));
        (*node)->sieve = tfh_sieve_new(arena, patterns);
    }
    return root;
}

/* Such rules do together what one rule with all their paths would do. */
static bool only_ignores_parts(const struct tfh_rule *rule)
{
    TFH_EACH (path, rule->paths)
        if (path->effect != TFH_EFFECT_IGNORE || path->path.len == 0)
            return false;
    return rule->when == NULL && rule->prevent_destroy == NULL;
}

static void bundle(struct tfh_arena *arena, struct filter_group *group)
{
    struct compiled_rules members = group->to_bundle;
    if (members.len < SMALLEST_BUNDLE) {
        TFH_EACH (member, members)
            TFH_PUSH(arena, &group->rules, *member);
        return;
    }
    TFH_PUSH(arena, &group->rules,
             (struct tfh_compiled_rule){members.items->rule,
                                        grow_tree(arena, members.items, members.len, true),
                                        members.items->index,
                                        {members.items, members.len}});
}

static const struct tfh_rule_filters *group_by_filter(struct tfh_arena *arena,
                                                      struct tfh_matcher matcher)
{
    struct tfh_rule_filters *filters = TFH_NEW(arena, struct tfh_rule_filters);
    struct tfh_table by_filter = {0};
    struct tfh_strs patterns = {0};
    TFH_EACH (compiled, matcher) {
        const struct tfh_rule *rule = compiled->rule;
        struct tfh_str both =
            tfh_format(arena, "%.*s*%.*s", TFH_ARG(rule->type), TFH_ARG(rule->address));
        void **slot = tfh_table_slot(arena, &by_filter,
                                     tfh_format(arena, "%zu %s", rule->type.len, both.ptr));
        if (*slot == NULL) {
            *slot = TFH_NEW(arena, struct filter_group);
            TFH_PUSH(arena, &filters->groups, *slot);
            TFH_PUSH(arena, &patterns, both);
        }
        struct filter_group *group = *slot;
        struct compiled_rules *list = only_ignores_parts(rule) ? &group->to_bundle : &group->rules;
        TFH_PUSH(arena, list, *compiled);
    }
    TFH_EACH (group, filters->groups)
        bundle(arena, *group);
    filters->sieve = tfh_sieve_new(arena, patterns);
    return filters;
}

struct tfh_matcher tfh_matcher_new(struct tfh_arena *arena, const struct tfh_rules *rules)
{
    struct tfh_compiled_rule *items = TFH_ARRAY(arena, struct tfh_compiled_rule, rules->rules.len);
    for (size_t i = 0; i < rules->rules.len; i++) {
        items[i] = (struct tfh_compiled_rule){&rules->rules.items[i], .index = i};
        items[i].root = grow_tree(arena, &items[i], 1, true);
    }
    struct tfh_matcher matcher = {rules->source, items, rules->rules.len};
    matcher.filters = group_by_filter(arena, matcher);
    return matcher;
}

struct tfh_matcher tfh_matcher_of_paths(struct tfh_arena *arena, struct tfh_paths paths)
{
    struct tfh_rule *rule = TFH_NEW(arena, struct tfh_rule);
    TFH_EACH (path, paths)
        TFH_PUSH(arena, &rule->paths, (struct tfh_rule_path){TFH_EFFECT_IGNORE, *path});
    struct tfh_compiled_rule compiled = {rule};
    compiled.root = grow_tree(arena, &compiled, 1, false);
    return (struct tfh_matcher){NULL, tfh_copy(arena, &compiled, sizeof compiled), paths.len > 0};
}

static int compare_rules(const void *a, const void *b)
{
    const struct tfh_compiled_rule *left = a, *right = b;
    return (left->index > right->index) - (left->index < right->index);
}

struct tfh_matcher tfh_matcher_for(struct tfh_arena *arena, struct tfh_matcher matcher,
                                   const struct tfh_change *change)
{
    if (matcher.len == 0 || matcher.filters == NULL)
        return matcher;
    struct tfh_candidate candidate = tfh_candidate(arena, change->type, change->address);
    const struct tfh_str texts[] = {candidate.type, candidate.address, candidate.bare.without_any};
    struct tfh_indices passed =
        tfh_sieve_pass(arena, matcher.filters->sieve, texts, TFH_COUNT(texts));
    struct compiled_rules kept = {0};
    TFH_EACH (index, passed) {
        const struct filter_group *group = matcher.filters->groups.items[*index];
        if (tfh_rule_applies(group->rules.items->rule, &candidate))
            TFH_EACH (compiled, group->rules)
                if (compiled->rule->state != TFH_RULE_OFF)
                    TFH_PUSH(arena, &kept, *compiled);
    }
    TFH_SORT(kept, compare_rules);
    return (struct tfh_matcher){matcher.source, kept.items, kept.len};
}
