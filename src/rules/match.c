/* match.c - the walk along a value and the trees of its rules. */
#include "rules/match.h"

#include "changes/difference.h"
#include "changes/document.h"
#include "rules/tree.h"
#include "value/convert.h"

#define EXCEPTS (1U << TFH_EFFECT_EXCEPT)

struct nodes TFH_VEC(const struct tfh_rule_node *);

/* One rule's state: what covers the part in hand, and the paths that go on. */
struct tfh_rule_cursor {
    const struct tfh_rule_path *cover;
    struct nodes nodes;
    /* In a map that mirrors another: the paths that end at the other.  They hold for its keys. */
    struct nodes mirrored;
};

/* What it takes to tell that a map mirrors another, as tags_all does tags, and in which keys. */
struct tfh_reach_context {
    struct tfh_place place;
    /* The object in hand, before, after and as configured.  In a mirror, the map that it mirrors.
     */
    const struct tfh_value *sides[3];
    bool is_root;
};

static const struct tfh_rule_path *first_with(const struct tfh_rule_path *const *by_effect,
                                              unsigned effects)
{
    for (unsigned effect = 0; effect < TFH_EFFECT_EXCEPT; effect++)
        if (effects & 1U << effect && by_effect[effect] != NULL)
            return by_effect[effect];
    return NULL;
}

static const struct tfh_rule_path *ending_at(const struct tfh_rule_node *node, unsigned effects)
{
    return first_with(node->ends, effects);
}

bool tfh_matcher_has(struct tfh_matcher matcher, unsigned effects)
{
    TFH_EACH (compiled, matcher)
        if (compiled->root->below & effects || ending_at(compiled->root, effects) != NULL)
            return true;
    return false;
}

/* The state of one step: the cursor being built, and what it is built for. */
struct arrival {
    struct tfh_arena *arena;
    unsigned effects;
    struct tfh_rule_cursor cursor;
    struct tfh_indices *ended;
    bool is_excepted, may_cover;
};
struct rule_cursors TFH_VEC(struct tfh_rule_cursor);

/* Of two paths that ignore a part, the one that is written first gets the credit. */
static const struct tfh_rule_path *credited(const struct tfh_rule_path *found,
                                            const struct tfh_rule_path *other)
{
    if (found == NULL || other == NULL)
        return found != NULL ? found : other;
    bool both_ignore = found->effect == TFH_EFFECT_IGNORE && other->effect == TFH_EFFECT_IGNORE;
    return both_ignore && other->span.start < found->span.start ? other : found;
}

static void take_ends(struct arrival *arrival, const struct tfh_rule_node *node)
{
    arrival->is_excepted |= node->ends[TFH_EFFECT_EXCEPT] != NULL;
    arrival->cursor.cover = credited(arrival->cursor.cover, ending_at(node, arrival->effects));
    if (arrival->ended != NULL)
        TFH_EACH (rule, node->rules)
            TFH_PUSH(arrival->arena, arrival->ended, *rule);
}

static void arrive(struct arrival *arrival, const struct tfh_rule_node *node, bool is_mirrored)
{
    if (node == NULL)
        return;
    if (is_mirrored) {
        TFH_PUSH(arrival->arena, &arrival->cursor.mirrored, node);
        arrival->may_cover |= ending_at(node, arrival->effects) != NULL;
    } else {
        take_ends(arrival, node);
    }
    arrival->may_cover |= (node->below & arrival->effects) != 0;
    if (node->below & (arrival->effects | EXCEPTS))
        TFH_PUSH(arrival->arena, &arrival->cursor.nodes, node);
}

static void keep_if_alive(const struct arrival *arrival, struct rule_cursors *cursors)
{
    if (!arrival->is_excepted && (arrival->cursor.cover != NULL || arrival->may_cover))
        TFH_PUSH(arrival->arena, cursors, arrival->cursor);
}

static uint64_t mirror_bits(const struct tfh_reach_context *context)
{
    const struct tfh_shape *shape = tfh_place_object(&context->place);
    uint64_t bits = tfh_key_bit(TFH_STR(TFH_USUAL_MIRROR));
    for (size_t i = 0; shape != NULL && i < shape->len; i++)
        if (shape->items[i].facts->mirrors != NULL)
            bits |= tfh_key_bit(shape->items[i].name);
    return bits;
}

static uint64_t key_bits_of(const struct tfh_reach *reach)
{
    uint64_t bits = 0;
    TFH_EACH (cursor, *reach) {
        if (cursor->cover != NULL || cursor->mirrored.len > 0)
            return UINT64_MAX;
        TFH_EACH (node, cursor->nodes)
            bits |= (*node)->sieve != NULL || (*node)->below_index != 0 ? UINT64_MAX
                                                                        : (*node)->key_bits;
    }
    return reach->context != NULL ? bits | mirror_bits(reach->context) : bits;
}

struct tfh_reach tfh_reach_start(struct tfh_arena *arena, struct tfh_matcher matcher,
                                 unsigned effects, const struct tfh_change *change)
{
    struct rule_cursors cursors = {0};
    TFH_EACH (compiled, matcher) {
        if (effects & TFH_IGNORES && compiled->rule->state != TFH_RULE_HOLDS)
            continue;
        struct arrival arrival = {arena, effects};
        arrive(&arrival, compiled->root, false);
        keep_if_alive(&arrival, &cursors);
    }
    struct tfh_reach reach = {cursors.items, cursors.len, NULL, effects, !(effects & TFH_IGNORES)};
    if (reach.len > 0 && change != NULL) {
        struct tfh_reach_context whole = {
            tfh_change_place(change), {change->before, change->after, change->configured}, true};
        reach.context = tfh_copy(arena, &whole, sizeof whole);
    }
    reach.key_bits = key_bits_of(&reach);
    return reach;
}

enum answer {
    NO,
    MAYBE,
    YES
};

/* 22 picks "22", since a user cannot always tell which of them a provider stores. */
static enum answer picks(struct tfh_arena *arena, const struct tfh_value *wanted,
                         const struct tfh_value *value)
{
    if (tfh_is_absent(value))
        return tfh_is_null(wanted) ? YES : NO;
    if (tfh_has_keys(wanted)) {
        value = tfh_is_container(value) ? value : tfh_document_open(arena, value);
        enum answer all = tfh_has_keys(value) ? YES : MAYBE;
        for (size_t i = 0; tfh_has_keys(value) && i < wanted->len; i++) {
            enum answer one = picks(arena, wanted->items[i], tfh_value_get(value, wanted->keys[i]));
            all = one < all ? one : all;
        }
        return all;
    }
    if (tfh_holds_unknown(value))
        return MAYBE;
    if (wanted->kind != value->kind && tfh_kind_is_primitive(value->kind))
        wanted = tfh_convert(arena, wanted, tfh_type_of(arena, value), NULL);
    return wanted != NULL && tfh_value_same(wanted, value) ? YES : NO;
}

/* One step of a walk, to an item that has a value on each side that is not NULL. */
struct move {
    struct tfh_step step;
    const struct tfh_value *sides[2];
    bool is_mask, is_mirrored;
};

/* When in doubt, mask the value and show the change.  So a selector that masks, or that makes an
 * exception to ignoring, applies if it may match either side.  Others must surely match both. */
static bool is_picked(struct tfh_arena *arena, const struct tfh_rule_edge *edge,
                      const struct move *move)
{
    bool is_exception = edge->node->ends[TFH_EFFECT_EXCEPT] != NULL || edge->node->below & EXCEPTS;
    bool is_eager = is_exception != move->is_mask;
    const struct tfh_value *wanted = edge->step.value;
    for (size_t i = 0; i < TFH_COUNT(move->sides); i++) {
        const struct tfh_value *side = move->sides[i];
        if (side == NULL)
            continue;
        /* One object may stand for a list of one, as a policy's Statement does. */
        bool may_be_attribute = tfh_step_has_text(&move->step) && tfh_has_keys(side) &&
                                tfh_value_get(side, wanted->keys[0]) == NULL;
        enum answer answer = may_be_attribute ? MAYBE : picks(arena, wanted, side);
        if (answer != (is_eager ? NO : YES))
            return is_eager;
    }
    return is_eager == (move->sides[0] == NULL && move->sides[1] == NULL);
}

static bool follows(struct tfh_arena *arena, const struct tfh_rule_edge *edge,
                    const struct move *move)
{
    if (edge->step.kind == TFH_STEP_PICK)
        return is_picked(arena, edge, move);
    if (tfh_step_has_text(&edge->step))
        return tfh_step_has_text(&move->step) &&
               tfh_pattern_matches(edge->step.text, move->step.text);
    return edge->step.kind == TFH_STEP_EVERY;
}

/* An element that an edit takes into or out of an exception's selector gains or loses all that the
 * exception names in it. */
static bool crosses_exception(struct tfh_arena *arena, const struct tfh_rule_edge *edge,
                              const struct move *move)
{
    return !move->is_mask && edge->step.kind == TFH_STEP_PICK && edge->node->below & EXCEPTS &&
           move->sides[0] != NULL && move->sides[1] != NULL &&
           picks(arena, edge->step.value, move->sides[0]) !=
               picks(arena, edge->step.value, move->sides[1]);
}

static void leave(struct arrival *arrival, const struct tfh_rule_node *node,
                  const struct move *move)
{
    const struct tfh_step *step = &move->step;
    if (tfh_step_has_text(step))
        arrive(arrival, tfh_table_get(&node->by_key, step->text), move->is_mirrored);
    else if (step->kind == TFH_STEP_INDEX)
        arrive(arrival, tfh_table_get(&node->by_index, TFH_KEY(step->index)), false);
    struct tfh_indices passed = {0};
    if (node->sieve != NULL)
        passed = tfh_sieve_pass(arrival->arena, node->sieve, &step->text, tfh_step_has_text(step));
    TFH_EACH (index, passed) {
        const struct tfh_rule_edge *edge = &node->edges.items[*index];
        if (crosses_exception(arrival->arena, edge, move))
            arrival->is_excepted = true;
        else if (follows(arrival->arena, edge, move))
            arrive(arrival, edge->node, move->is_mirrored);
    }

    /* A name cannot be followed into a list, nor a position into anything else. */
    unsigned stuck = (tfh_step_has_text(step) ? 0 : node->below_text) |
                     (step->kind == TFH_STEP_INDEX ? 0 : node->below_index);
    if (!move->is_mask)
        arrival->is_excepted |= (stuck & EXCEPTS) != 0;
    else if (arrival->cursor.cover == NULL)
        arrival->cursor.cover = first_with(node->longer, stuck & arrival->effects);
}

/* The name of the map that the item at `step` mirrors, or empty. */
static struct tfh_str mirrored_by(const struct tfh_reach_context *context, struct tfh_step step)
{
    bool is_member = context != NULL && tfh_step_has_text(&step) &&
                     (context->is_root || tfh_place_object(&context->place) != NULL);
    return is_member ? tfh_shape_mirrored(tfh_place_object(&context->place), step.text)
                     : TFH_STR("");
}

static const struct tfh_reach_context *context_within(struct tfh_arena *arena,
                                                      const struct tfh_reach_context *outer,
                                                      struct tfh_step step, bool is_mirror)
{
    if (outer == NULL)
        return NULL;
    struct tfh_reach_context inner = {tfh_place_within(&outer->place, step)};
    if (!is_mirror && inner.place.shape == NULL)
        return NULL;
    for (size_t i = 0; i < TFH_COUNT(inner.sides); i++)
        inner.sides[i] = tfh_value_step(outer->sides[i], &step);
    return tfh_copy(arena, &inner, sizeof inner);
}

bool tfh_reach_mirrors(struct tfh_reach reach, struct tfh_step key)
{
    const struct tfh_reach_context *context = reach.context;
    if (context == NULL || context->is_root || context->place.shape != NULL)
        return false;
    for (size_t i = 0; i < TFH_COUNT(context->sides); i++)
        if (tfh_value_step(context->sides[i], &key) != NULL)
            return true;
    return false;
}

struct tfh_reach tfh_reach_step(struct tfh_arena *arena, struct tfh_reach reach,
                                struct tfh_step step, const struct tfh_value *before,
                                const struct tfh_value *after)
{
    if (reach.len == 0 || tfh_step_passes_by(&step, reach.key_bits))
        return (struct tfh_reach){NULL,          0,          reach.context, reach.effects,
                                  reach.is_mask, reach.ended};
    struct move move = {step, {before, after}, reach.is_mask};
    struct move twin = {
        tfh_name_step(mirrored_by(reach.context, step)), {before, after}, reach.is_mask, true};
    bool is_mirror = twin.step.text.len > 0;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct rule_cursors cursors = {TFH_ARRAY(arena, struct tfh_rule_cursor, reach.len), 0,
                                   reach.len};
    TFH_EACH (cursor, reach) {
        struct arrival arrival = {arena, reach.effects, {cursor->cover}, reach.ended};
        TFH_EACH (node, cursor->nodes) {
            leave(&arrival, *node, &move);
            if (is_mirror)
                leave(&arrival, *node, &twin);
        }
        if (cursor->mirrored.len > 0 && tfh_reach_mirrors(reach, step))
            TFH_EACH (node, cursor->mirrored)
                take_ends(&arrival, *node);
        keep_if_alive(&arrival, &cursors);
    }
    reach.items = cursors.items;
    reach.len = cursors.len;
    if (reach.len > 0)
        reach.context =
            context_within(arena, reach.context, is_mirror ? twin.step : step, is_mirror);
    else if (reach.ended == NULL)
        tfh_arena_rewind(arena, mark); /* many steps lead nowhere */
    reach.key_bits = reach.len > 0 ? key_bits_of(&reach) : 0;
    return reach;
}

static bool has_exceptions(const struct tfh_rule_cursor *cursor)
{
    TFH_EACH (node, cursor->nodes)
        if ((*node)->below & EXCEPTS)
            return true;
    TFH_EACH (node, cursor->mirrored)
        if ((*node)->ends[TFH_EFFECT_EXCEPT] != NULL)
            return true;
    return false;
}

const struct tfh_rule_path *tfh_reach_whole(struct tfh_reach reach)
{
    const struct tfh_rule_path *found = NULL;
    TFH_EACH (cursor, reach)
        if (cursor->cover != NULL && !has_exceptions(cursor))
            found = credited(found, cursor->cover);
    return found;
}

const struct tfh_rule_path *tfh_reach_every_item(struct tfh_reach reach)
{
    TFH_EACH (cursor, reach) {
        if (has_exceptions(cursor))
            continue;
        TFH_EACH (node, cursor->nodes)
            TFH_EACH (every, (*node)->for_every_item)
                if (ending_at(*every, reach.effects) != NULL)
                    return ending_at(*every, reach.effects);
    }
    return NULL;
}

const struct tfh_rule_path *tfh_reach_leaf(struct tfh_reach reach)
{
    if (!reach.is_mask)
        return tfh_reach_whole(reach);
    TFH_EACH (cursor, reach) {
        if (cursor->cover != NULL)
            return cursor->cover;
        TFH_EACH (node, cursor->nodes)
            if ((*node)->below & reach.effects)
                return first_with((*node)->longer, reach.effects);
    }
    return NULL;
}

struct tfh_strs tfh_reach_keys(struct tfh_arena *arena, struct tfh_reach reach)
{
    struct tfh_strs keys = {0};
    TFH_EACH (cursor, reach)
        TFH_EACH (node, cursor->nodes)
            TFH_EACH (key, (*node)->keys)
                TFH_PUSH(arena, &keys, *key);
    return keys;
}

bool tfh_reach_names(struct tfh_reach reach, struct tfh_str key)
{
    TFH_EACH (cursor, reach)
        TFH_EACH (node, cursor->nodes)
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
    const struct tfh_rule_path *by = reach.ended == NULL ? tfh_reach_whole(reach) : NULL;
    const struct tfh_value *container = value;
    if (by == NULL && !tfh_is_container(value))
        container = tfh_document_open(arena, value);
    if (by != NULL) {
        struct tfh_match match = {tfh_path_copy(arena, selection->path),
                                  tfh_marked(arena, value, marks), by, shown_steps};
        TFH_PUSH(arena, &selection->matches, match);
        return;
    }
    for (size_t i = 0; container != NULL && i < container->len; i++) {
        if (tfh_has_keys(container) && !(reach.key_bits & tfh_key_bit(container->keys[i])))
            continue;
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

struct tfh_indices tfh_reach_rules(struct tfh_arena *arena, struct tfh_reach reach,
                                   const struct tfh_value *value)
{
    struct tfh_indices ended = {0};
    reach.ended = &ended;
    tfh_reach_select(arena, reach, value);
    return ended;
}

struct tfh_matches tfh_rules_select(struct tfh_arena *arena, struct tfh_matcher matcher,
                                    unsigned effects, const struct tfh_change *change,
                                    const struct tfh_value *object)
{
    struct tfh_reach reach =
        tfh_reach_start(arena, tfh_matcher_for(arena, matcher, change), effects, change);
    reach.is_mask = false;
    return tfh_reach_select(arena, reach, tfh_has_keys(object) ? object : NULL);
}
