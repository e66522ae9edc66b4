/* match.c - rule paths as a tree of steps, and the walk along it. */
#include "rules/match.h"

#include "base/table.h"
#include "changes/parts.h"
#include "rules/filter.h"
#include "value/convert.h"

#define EXCEPTS (1U << TFH_EFFECT_EXCEPT)

/* A step that no table can look up: a key pattern, [*], or an element picked by its values. */
struct edge {
    struct tfh_step step;
    struct tfh_rule_node *node;
};

struct tfh_rule_node {
    const struct tfh_rule_path *ends[TFH_EFFECT_EXCEPT + 1]; /* by effect */
    unsigned below;                                          /* the effects of longer paths */
    struct tfh_table by_key, by_index;
    struct tfh_strs keys;
    struct TFH_VEC(struct edge) edges;
    struct tfh_rule_node *own_tags; /* below tags_all: any key that `tags` has too */
};

/* One rule's state: what covers the part in hand, and the paths that go on. */
struct tfh_strand {
    const struct tfh_rule_path *cover;
    struct TFH_VEC(const struct tfh_rule_node *) nodes;
};

static struct tfh_rule_node *add_step(struct tfh_arena *arena, struct tfh_rule_node *node,
                                      const struct tfh_step *step, bool has_patterns)
{
    bool is_key = tfh_step_has_text(step) &&
                  !(has_patterns && tfh_str_find(step->text, TFH_STR("*")) != TFH_NOT_FOUND);
    if (is_key || step->kind == TFH_STEP_INDEX) {
        void **slot = is_key ? tfh_table_slot(arena, &node->by_key, step->text)
                             : tfh_table_slot(arena, &node->by_index, TFH_KEY(step->index));
        if (*slot == NULL && is_key)
            TFH_PUSH(arena, &node->keys, step->text);
        if (*slot == NULL)
            *slot = TFH_NEW(arena, struct tfh_rule_node);
        return *slot;
    }
    if (step->kind == TFH_STEP_EVERY && node->edges.len > 0 &&
        node->edges.items[node->edges.len - 1].step.kind == TFH_STEP_EVERY)
        return node->edges.items[node->edges.len - 1].node;
    struct edge edge = {*step, TFH_NEW(arena, struct tfh_rule_node)};
    TFH_PUSH(arena, &node->edges, edge);
    return edge.node;
}

static void add_steps(struct tfh_arena *arena, struct tfh_rule_node *node,
                      const struct tfh_rule_path *path, size_t first, bool has_patterns)
{
    for (size_t i = first; i < path->path.len; i++) {
        node->below |= 1U << path->effect;
        node = add_step(arena, node, &path->path.items[i], has_patterns);
    }
    if (node->ends[path->effect] == NULL)
        node->ends[path->effect] = path;
}

static void add_path(struct tfh_arena *arena, struct tfh_rule_node *root,
                     const struct tfh_rule_path *path, bool has_patterns)
{
    static const struct tfh_step tags_all = {TFH_STEP_NAME, .text = TFH_STR_INIT("tags_all")};
    add_steps(arena, root, path, 0, has_patterns);
    if (path->path.len == 0 || !tfh_str_is(path->path.items[0].text, "tags"))
        return;

    struct tfh_rule_node *node = add_step(arena, root, &tags_all, false);
    if (path->path.len == 1) {
        node->below |= 1U << path->effect;
        if (node->own_tags == NULL)
            node->own_tags = TFH_NEW(arena, struct tfh_rule_node);
        node = node->own_tags;
    }
    add_steps(arena, node, path, 1, has_patterns);
}

static struct tfh_matcher compile(struct tfh_arena *arena, const struct tfh_rule *rules, size_t len,
                                  bool has_patterns)
{
    struct tfh_compiled_rule *items = TFH_ARRAY(arena, struct tfh_compiled_rule, len);
    for (size_t i = 0; i < len; i++) {
        struct tfh_rule_node *root = TFH_NEW(arena, struct tfh_rule_node);
        TFH_EACH (path, rules[i].paths)
            add_path(arena, root, path, has_patterns);
        items[i] = (struct tfh_compiled_rule){&rules[i], root, i, tfh_rule_pairs(&rules[i])};
    }
    return (struct tfh_matcher){NULL, items, len};
}

struct tfh_matcher tfh_matcher_new(struct tfh_arena *arena, const struct tfh_rules *rules)
{
    struct tfh_matcher matcher = compile(arena, rules->rules.items, rules->rules.len, true);
    matcher.source = rules->source;
    return matcher;
}

struct tfh_matcher tfh_matcher_of_paths(struct tfh_arena *arena, struct tfh_paths paths)
{
    struct tfh_rule *rule = TFH_NEW(arena, struct tfh_rule);
    TFH_EACH (path, paths)
        TFH_PUSH(arena, &rule->paths, (struct tfh_rule_path){TFH_EFFECT_IGNORE, *path});
    return compile(arena, rule, paths.len > 0, false);
}

struct tfh_matcher tfh_matcher_for(struct tfh_arena *arena, struct tfh_matcher matcher,
                                   const struct tfh_change *change)
{
    if (matcher.len == 0)
        return matcher;
    struct tfh_candidate candidate = tfh_candidate(arena, change->type, change->address);
    struct TFH_VEC(struct tfh_compiled_rule) kept = {0};
    TFH_EACH (compiled, matcher)
        if (tfh_pairs_within(&compiled->pairs, &candidate.pairs) &&
            tfh_rule_applies(compiled->rule, &candidate))
            TFH_PUSH(arena, &kept, *compiled);
    return (struct tfh_matcher){matcher.source, kept.items, kept.len};
}

static const struct tfh_rule_path *ending_at(const struct tfh_rule_node *node, unsigned effects)
{
    for (unsigned effect = 0; effect < TFH_EFFECT_EXCEPT; effect++)
        if (effects & 1U << effect && node->ends[effect] != NULL)
            return node->ends[effect];
    return NULL;
}

bool tfh_matcher_has(struct tfh_matcher matcher, unsigned effects)
{
    TFH_EACH (compiled, matcher)
        if (compiled->root->below & effects || ending_at(compiled->root, effects) != NULL)
            return true;
    return false;
}

/* The state of one step: the strand being built, and what it is built for. */
struct arrival {
    struct tfh_arena *arena;
    unsigned effects;
    struct tfh_strand strand;
    bool is_excepted, may_cover;
};
struct strands TFH_VEC(struct tfh_strand);

static void arrive(struct arrival *arrival, const struct tfh_rule_node *node)
{
    if (node == NULL)
        return;
    arrival->is_excepted |= node->ends[TFH_EFFECT_EXCEPT] != NULL;
    if (arrival->strand.cover == NULL)
        arrival->strand.cover = ending_at(node, arrival->effects);
    arrival->may_cover |= (node->below & arrival->effects) != 0;
    if (node->below & (arrival->effects | EXCEPTS))
        TFH_PUSH(arrival->arena, &arrival->strand.nodes, node);
}

static void keep_if_alive(const struct arrival *arrival, struct strands *strands)
{
    if (!arrival->is_excepted && (arrival->strand.cover != NULL || arrival->may_cover))
        TFH_PUSH(arrival->arena, strands, arrival->strand);
}

struct tfh_reach tfh_reach_start(struct tfh_arena *arena, struct tfh_matcher matcher,
                                 unsigned effects, const struct tfh_change *change)
{
    struct strands strands = {0};
    TFH_EACH (compiled, matcher) {
        struct arrival arrival = {arena, effects};
        arrive(&arrival, compiled->root);
        keep_if_alive(&arrival, &strands);
    }
    return (struct tfh_reach){strands.items, strands.len, change, effects};
}

/* 22 picks "22", since a user cannot always tell which of them a provider stores. */
static bool picks_value(struct tfh_arena *arena, const struct tfh_value *wanted,
                        const struct tfh_value *value)
{
    if (value == NULL)
        return tfh_is_null(wanted);
    if (tfh_has_keys(wanted)) {
        if (!tfh_has_keys(value))
            return false;
        for (size_t i = 0; i < wanted->len; i++)
            if (!picks_value(arena, wanted->items[i], tfh_value_get(value, wanted->keys[i])))
                return false;
        return true;
    }
    if (wanted->kind != value->kind && tfh_is_present(value) && tfh_kind_is_primitive(value->kind))
        wanted = tfh_convert(arena, wanted, tfh_type_of(arena, value), NULL);
    return wanted != NULL && tfh_value_same(wanted, value);
}

static bool follows(struct tfh_arena *arena, const struct edge *along, const struct tfh_step *step,
                    const struct tfh_value *before, const struct tfh_value *after)
{
    const struct tfh_step *edge = &along->step;
    if (edge->kind == TFH_STEP_PICK && before == NULL && after == NULL)
        return along->node->ends[TFH_EFFECT_EXCEPT] == NULL && !(along->node->below & EXCEPTS);
    if (edge->kind == TFH_STEP_PICK)
        return (before == NULL || picks_value(arena, edge->value, before)) &&
               (after == NULL || picks_value(arena, edge->value, after));
    if (tfh_step_has_text(edge))
        return tfh_step_has_text(step) && tfh_pattern_matches(edge->text, step->text);
    return edge->kind == TFH_STEP_EVERY;
}

struct tfh_reach tfh_reach_step(struct tfh_arena *arena, struct tfh_reach reach,
                                struct tfh_step step, const struct tfh_value *before,
                                const struct tfh_value *after)
{
    if (reach.len == 0)
        return reach;
    const struct tfh_change *change = reach.change;
    struct strands strands = {TFH_ARRAY(arena, struct tfh_strand, reach.len), 0, reach.len};
    TFH_EACH (strand, reach) {
        struct arrival arrival = {arena, reach.effects, {strand->cover}};
        TFH_EACH (entry, strand->nodes) {
            const struct tfh_rule_node *node = *entry;
            if (tfh_step_has_text(&step))
                arrive(&arrival, tfh_table_get(&node->by_key, step.text));
            else if (step.kind == TFH_STEP_INDEX)
                arrive(&arrival, tfh_table_get(&node->by_index, TFH_KEY(step.index)));
            if (node->own_tags != NULL && tfh_step_has_text(&step) &&
                tfh_change_has_tag(change, step.text))
                arrive(&arrival, node->own_tags);
            TFH_EACH (edge, node->edges)
                if (follows(arena, edge, &step, before, after))
                    arrive(&arrival, edge->node);
        }
        keep_if_alive(&arrival, &strands);
    }
    return (struct tfh_reach){strands.items, strands.len, change, reach.effects};
}

static bool has_exceptions(const struct tfh_strand *strand)
{
    TFH_EACH (node, strand->nodes)
        if ((*node)->below & EXCEPTS)
            return true;
    return false;
}

const struct tfh_rule_path *tfh_reach_whole(struct tfh_reach reach)
{
    TFH_EACH (strand, reach)
        if (strand->cover != NULL && !has_exceptions(strand))
            return strand->cover;
    return NULL;
}

static bool takes_every_item(const struct tfh_step *step)
{
    return step->kind == TFH_STEP_EVERY || (tfh_step_has_text(step) && tfh_str_is(step->text, "*"));
}

const struct tfh_rule_path *tfh_reach_every_item(struct tfh_reach reach)
{
    TFH_EACH (strand, reach) {
        if (has_exceptions(strand))
            continue;
        TFH_EACH (node, strand->nodes)
            TFH_EACH (edge, (*node)->edges)
                if (takes_every_item(&edge->step) && ending_at(edge->node, reach.effects) != NULL)
                    return ending_at(edge->node, reach.effects);
    }
    return NULL;
}

const struct tfh_rule_path *tfh_reach_leaf(struct tfh_reach reach)
{
    TFH_EACH (strand, reach)
        if (strand->cover != NULL)
            return strand->cover;
    return NULL;
}

struct tfh_strs tfh_reach_keys(struct tfh_arena *arena, struct tfh_reach reach)
{
    struct tfh_strs keys = {0};
    TFH_EACH (strand, reach)
        TFH_EACH (node, strand->nodes)
            TFH_EACH (key, (*node)->keys)
                TFH_PUSH(arena, &keys, *key);
    return keys;
}

bool tfh_reach_names(struct tfh_reach reach, struct tfh_str key)
{
    TFH_EACH (strand, reach)
        TFH_EACH (node, strand->nodes)
            if (tfh_table_get(&(*node)->by_key, key) != NULL)
                return true;
    return false;
}

struct selection {
    struct tfh_arena *arena;
    struct tfh_path path;
    struct tfh_matches matches;
};

static void select_below(struct selection *selection, struct tfh_reach reach,
                         const struct tfh_value *value, unsigned marks, size_t shown_steps)
{
    struct tfh_arena *arena = selection->arena;
    const struct tfh_rule_path *by = tfh_reach_whole(reach);
    const struct tfh_value *container = value;
    if (by == NULL && !tfh_is_container(value)) {
        container = tfh_value_open_text(arena, value);
        by = container == NULL ? tfh_reach_leaf(reach) : NULL;
    }
    if (by != NULL) {
        struct tfh_match match = {tfh_path_copy(arena, selection->path),
                                  tfh_marked(arena, value, marks), by, shown_steps};
        TFH_PUSH(arena, &selection->matches, match);
        return;
    }
    for (size_t i = 0; container != NULL && i < container->len; i++) {
        struct tfh_step step = tfh_step_to(container, i);
        struct tfh_reach inner = tfh_reach_step(arena, reach, step, container->items[i], NULL);
        if (inner.len == 0)
            continue;
        bool is_secret_key = (marks | value->marks) & TFH_SECRET && tfh_step_has_text(&step) &&
                             !tfh_reach_names(reach, step.text);
        bool is_shown = shown_steps == selection->path.len && !is_secret_key;
        TFH_PUSH(arena, &selection->path, step);
        select_below(selection, inner, container->items[i], marks | value->marks,
                     shown_steps + is_shown);
        selection->path.len--;
    }
}

struct tfh_matches tfh_reach_select(struct tfh_arena *arena, struct tfh_reach reach,
                                    const struct tfh_value *value)
{
    struct selection selection = {arena};
    if (reach.len > 0 && value != NULL)
        select_below(&selection, reach, value, 0, 0);
    return selection.matches;
}

struct tfh_matches tfh_rules_select(struct tfh_arena *arena, struct tfh_matcher matcher,
                                    unsigned effects, const struct tfh_change *change,
                                    const struct tfh_value *object)
{
    struct tfh_reach reach =
        tfh_reach_start(arena, tfh_matcher_for(arena, matcher, change), effects, change);
    return tfh_reach_select(arena, reach, tfh_has_keys(object) ? object : NULL);
}
