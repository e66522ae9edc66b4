/* rules_test.c - no rule hides a difference outside its paths, or inside its `except`. */
#include "unit.h"

#include "changes/document.h"
#include "changes/parts.h"
#include "eval/functions/yaml.h"
#include "rules/apply.h"
#include "value/value_json.h"

#define ROUNDS 6000
#define MOST_ITEMS 4
#define MOST_DEPTH 5
#define MOST_EDITS 3
#define MOST_RULES 2

static const char *const names[MOST_ITEMS] = {"a", "ab", "b", "c"};
static const char *const words[] = {"x", "y"};

enum form {
    WORD,
    OBJECT,
    MAP,
    LIST,
    SET
};
enum wrapping {
    PLAIN,
    JSON,
    YAML
};

/* A value on both sides of a change. */
struct tree {
    enum form form;
    enum wrapping wrapping;
    const char *word[2]; /* NULL on a side that lacks it */
    struct tree *items[MOST_ITEMS], *parent;
    size_t len, position;
};

struct trial {
    struct tfh_arena *arena;
    uint64_t *seed;
    struct TFH_VEC(struct tree *) leaves;
    struct tfh_rules rules;
};

static size_t roll(const struct trial *trial, size_t bound)
{
    return bound > 0 ? unit_random(trial->seed, bound) : 0;
}

static struct tree *grow(struct trial *trial, struct tree *parent, size_t depth, bool is_in_text)
{
    struct tree *tree = TFH_NEW(trial->arena, struct tree);
    tree->parent = parent;
    if (depth + roll(trial, MOST_DEPTH - 1) >= MOST_DEPTH - 1 && depth > 0) {
        tree->word[0] = tree->word[1] = words[roll(trial, TFH_COUNT(words))];
        TFH_PUSH(trial->arena, &trial->leaves, tree);
        return tree;
    }
    tree->wrapping = depth > 0 && roll(trial, 3) == 0 ? JSON + roll(trial, 2) : PLAIN;
    is_in_text |= tree->wrapping != PLAIN;
    tree->form = depth == 0 ? OBJECT : OBJECT + roll(trial, is_in_text ? 3 : 4);
    tree->len = 1 + roll(trial, MOST_ITEMS - 1);
    for (size_t i = 0; i < tree->len; i++) {
        tree->items[i] = grow(trial, tree, depth + 1, is_in_text);
        tree->items[i]->position = i;
    }
    return tree;
}

static bool is_keyed(const struct tree *tree)
{
    return tree->form == OBJECT || tree->form == MAP;
}

static const struct tfh_value *value_of(struct tfh_arena *arena, const struct tree *tree, int side)
{
    if (tree->form == WORD)
        return tree->word[side] != NULL ? tfh_string(arena, tfh_str_of(tree->word[side])) : NULL;
    struct tfh_strs keys = {0};
    struct tfh_values items = {0};
    for (size_t i = 0; i < tree->len; i++) {
        const struct tfh_value *item = value_of(arena, tree->items[i], side);
        if (item != NULL) {
            TFH_PUSH(arena, &keys, tfh_str_of(names[i]));
            TFH_PUSH(arena, &items, item);
        }
    }
    static const enum tfh_kind kinds[] = {
        [OBJECT] = TFH_OBJECT, [MAP] = TFH_MAP, [LIST] = TFH_TUPLE, [SET] = TFH_SET};
    const struct tfh_value like = {.kind = kinds[tree->form], .type = &tfh_dynamic_type};
    const struct tfh_value *value =
        tfh_value_refill(arena, &like, keys.items, items.items, items.len);
    if (tree->wrapping == YAML)
        return tfh_string(arena, tfh_yaml_write(arena, value));
    struct tfh_buf text = {.arena = arena};
    if (tree->wrapping == JSON)
        tfh_value_write(&text, value);
    return tree->wrapping == JSON ? tfh_string(arena, tfh_buf_str(&text)) : value;
}

/* Changes a word, or adds or removes an item beside it.  Returns what was edited. */
static struct tree *edit(struct trial *trial, size_t number)
{
    struct tree *leaf = trial->leaves.items[roll(trial, trial->leaves.len)], *parent = leaf->parent;
    if (leaf->word[0] != leaf->word[1])
        return leaf;
    if (roll(trial, 3) == 0 && parent->len < MOST_ITEMS &&
        parent->items[parent->len - 1]->word[0] == parent->items[parent->len - 1]->word[1]) {
        leaf = parent->items[parent->len] = TFH_NEW(trial->arena, struct tree);
        *leaf = (struct tree){.parent = parent, .position = parent->len++};
    }
    leaf->word[roll(trial, 2)] = tfh_format(trial->arena, "edit%zu", number).ptr;
    return leaf;
}

struct route TFH_VEC(const struct tree *);

/* From an attribute of the object down to `tree`. */
static struct route route_to(struct tfh_arena *arena, const struct tree *tree)
{
    if (tree->parent == NULL)
        return (struct route){0};
    struct route route = route_to(arena, tree->parent);
    TFH_PUSH(arena, &route, tree);
    return route;
}

/* Mostly a step that leads to `item`, so that rules often match. */
static void write_step(struct trial *trial, struct tfh_buf *out, const struct tree *item)
{
    size_t position = roll(trial, 6) == 0 ? roll(trial, MOST_ITEMS) : item->position;
    size_t choice = roll(trial, 8);
    if (item->parent->parent == NULL)
        tfh_buf_text(out, names[position]);
    else if (choice < 4 && is_keyed(item))
        tfh_buf_format(out, "[{ %s = \"%s\" }]", names[roll(trial, item->len)],
                       words[roll(trial, TFH_COUNT(words))]);
    else if (choice % 4 == 0 || (item->parent->form == SET && choice < 7))
        tfh_buf_text(out, "[*]");
    else if (!is_keyed(item->parent))
        tfh_buf_format(out, "[%zu]", position);
    else
        tfh_buf_format(out, choice == 5 ? "[\"%.1s*\"]" : ".%s", names[position]);
}

static void write_paths(struct trial *trial, struct tfh_buf *out, struct tree *const *edits,
                        size_t n_edits, size_t n_paths)
{
    tfh_buf_char(out, '[');
    for (size_t i = 0; i < n_paths; i++) {
        const struct tree *aim = roll(trial, 4) > 0
                                     ? edits[roll(trial, n_edits)]
                                     : trial->leaves.items[roll(trial, trial->leaves.len)];
        struct route route = route_to(trial->arena, aim);
        route.len = 1 + roll(trial, route.len);
        TFH_EACH (item, route)
            write_step(trial, out, *item);
        tfh_buf_text(out, ", ");
    }
    tfh_buf_text(out, "]\n");
}

static size_t count_picked_sides(const struct tfh_value *selector, const struct tree *item)
{
    size_t count = 0;
    for (size_t i = 0; is_keyed(item) && i < item->len; i++)
        for (int side = 0; side < 2 && tfh_str_is(selector->keys[0], names[i]); side++)
            count += item->items[i]->word[side] != NULL &&
                     tfh_str_is(tfh_text(selector->items[0]), item->items[i]->word[side]);
    return count;
}

/* The manual's words, with none of the product's code but the patterns. */
static bool leads_to(const struct tfh_rule_path *path, struct route route)
{
    for (size_t i = 0; i < path->path.len; i++) {
        if (i == route.len)
            return false;
        const struct tfh_step *step = &path->path.items[i];
        const struct tree *item = route.items[i];
        /* In a set, an edited element is also one that goes and one that comes. */
        size_t enough = path->effect == TFH_EFFECT_EXCEPT || item->parent->form == SET ? 1 : 2;
        bool fits = step->kind == TFH_STEP_EVERY;
        if (step->kind == TFH_STEP_PICK)
            fits = count_picked_sides(step->value, item) >= enough;
        else if (step->kind == TFH_STEP_INDEX)
            fits = item->parent->form == LIST && step->index == item->position;
        else if (tfh_step_has_text(step))
            fits = is_keyed(item->parent) &&
                   tfh_pattern_matches(step->text, tfh_str_of(names[item->position]));
        if (!fits)
            return false;
    }
    return true;
}

enum standing {
    OUTSIDE,
    EXCEPTED,
    COVERED
};

static enum standing standing_of(const struct trial *trial, const struct tree *edited)
{
    struct route route = route_to(trial->arena, edited);
    enum standing best = OUTSIDE;
    TFH_EACH (rule, trial->rules.rules) {
        bool leads[TFH_EFFECT_EXCEPT + 1] = {0};
        TFH_EACH (path, rule->paths)
            leads[path->effect] |= leads_to(path, route);
        if (leads[TFH_EFFECT_IGNORE] && best != COVERED)
            best = leads[TFH_EFFECT_EXCEPT] ? EXCEPTED : COVERED;
    }
    return best;
}

static const char *make_rules(struct trial *trial, struct tree *const *edits, size_t n_edits)
{
    struct tfh_buf text = {.arena = trial->arena};
    for (size_t i = 0, n_rules = 1 + roll(trial, MOST_RULES); i < n_rules; i++) {
        tfh_buf_format(&text, "rule \"r%zu\" {\n  ignore_changes = ", i);
        write_paths(trial, &text, edits, n_edits, 1 + roll(trial, 3));
        tfh_buf_text(&text, "  except = ");
        write_paths(trial, &text, edits, n_edits, roll(trial, 2));
        tfh_buf_text(&text, "}\n");
    }
    struct tfh_diags diags = {.arena = trial->arena};
    const struct tfh_rules *rules = tfh_rules_parse(
        trial->arena, &diags, tfh_source_new(trial->arena, TFH_STR("rules"), tfh_buf_str(&text)));
    assert_non_null(rules);
    trial->rules = *rules;
    return text.ptr;
}

static const char *json_of(struct tfh_arena *arena, const struct tfh_value *value)
{
    struct tfh_buf text = {.arena = arena};
    tfh_value_write(&text, value);
    return tfh_buf_str(&text).ptr;
}

static bool lies_in_set(const struct tree *tree)
{
    return tree != NULL && (tree->form == SET || lies_in_set(tree->parent));
}

static void no_difference_outside_a_rule_is_hidden(void **state)
{
    struct tfh_arena *arena = *state;
    uint64_t seed = 1;
    size_t n_hidden = 0, n_by_standing[COVERED + 1] = {0};
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    for (int round = 0; round < ROUNDS; round++, tfh_arena_rewind(arena, mark)) {
        struct trial trial = {arena, &seed};
        struct tree *whole = grow(&trial, NULL, 0, false), *edits[MOST_EDITS];
        size_t n_edits = 1 + roll(&trial, MOST_EDITS);
        for (size_t i = 0; i < n_edits; i++)
            edits[i] = edit(&trial, i);
        const char *rules = make_rules(&trial, edits, n_edits);
        struct tfh_change change = {.action = TFH_ACTION_UPDATE,
                                    .before = value_of(arena, whole, 0),
                                    .after = value_of(arena, whole, 1)};
        tfh_rules_apply(arena, tfh_matcher_new(arena, &trial.rules), &change);

        const char *left = json_of(arena, change.after);
        n_hidden += change.action == TFH_ACTION_NONE;
        for (size_t i = 0; i < n_edits; i++) {
            enum standing standing = standing_of(&trial, edits[i]);
            n_by_standing[standing]++;
            const char *old = edits[i]->word[0], *new = edits[i]->word[1];
            bool is_new_mark = new != NULL &&new[0] == 'e';
            bool shows = (strstr(left, is_new_mark ? new : old) != NULL) == is_new_mark;
            if (standing != COVERED &&
                (change.action != TFH_ACTION_UPDATE || !(shows || lies_in_set(edits[i]))))
                fail_msg("round %d hides %s\n%sbefore %s\nafter  %s\nleft   %s", round,
                         is_new_mark ? new : old, rules, json_of(arena, change.before),
                         json_of(arena, value_of(arena, whole, 1)), left);
        }
    }
    /* The rounds do try each outcome. */
    assert_true(n_hidden > ROUNDS / 10);
    assert_true(n_by_standing[OUTSIDE] > ROUNDS / 10 && n_by_standing[EXCEPTED] > ROUNDS / 10);
}

static void aliases_cannot_make_a_document_huge(void **state)
{
    struct tfh_buf text = {.arena = *state};
    tfh_buf_text(&text, "k0: &k0 [x, x]\n");
    for (int i = 1; i < 40; i++)
        tfh_buf_format(&text, "k%d: &k%d [*k%d, *k%d]\n", i, i, i - 1, i - 1);
    assert_null(tfh_document_open(*state, tfh_string(*state, tfh_buf_str(&text))));
    assert_non_null(tfh_document_open(*state, tfh_string(*state, TFH_STR("a: &a [x]\nb: *a\n"))));
}

static size_t count_steps_passed_by(struct tfh_arena *arena, struct tfh_reach reach,
                                    const struct tfh_value *value)
{
    size_t count = 0;
    struct tfh_reach unfiltered = reach;
    unfiltered.key_bits = UINT64_MAX;
    for (size_t i = 0; reach.len > 0 && tfh_is_container(value) && i < value->len; i++) {
        struct tfh_step step = tfh_step_to(value, i);
        struct tfh_reach inner = tfh_reach_step(arena, unfiltered, step, value->items[i], NULL);
        bool passes_by = tfh_step_passes_by(&step, reach.key_bits);
        assert_true(!passes_by || inner.len == 0);
        count += passes_by + count_steps_passed_by(arena, inner, value->items[i]);
    }
    return count;
}

static void a_step_that_passes_by_would_lead_nowhere(void **state)
{
    struct tfh_arena *arena = *state;
    uint64_t seed = 2;
    size_t count = 0;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    for (int round = 0; round < ROUNDS; round++, tfh_arena_rewind(arena, mark)) {
        struct trial trial = {arena, &seed};
        struct tree *whole = grow(&trial, NULL, 0, false), *edited = edit(&trial, 0);
        make_rules(&trial, &edited, 1);
        struct tfh_change change = {.before = value_of(arena, whole, 0)};
        struct tfh_reach reach =
            tfh_reach_start(arena, tfh_matcher_new(arena, &trial.rules), TFH_IGNORES, &change);
        reach.is_mask = round % 2 == 0;
        count += count_steps_passed_by(arena, reach, change.before);
    }
    assert_true(count > ROUNDS / 10);
}

static void text_opens_whenever_yaml_reads_a_collection(void **state)
{
    static const char *const pieces[] = {"a",  "b",     ":",        "-",           "?", " ",  "\n",
                                         "\t", "\r",    "\"",       "'",           "#", "&a", "*a",
                                         "|",  "---",   "\xC2\x85", "[",           "]", "{",  "}",
                                         ",",  "!!map", "!!seq",    "\xE2\x80\xA8"};
    uint64_t seed = 1;
    size_t n_opened = 0;
    struct tfh_arena_mark mark = tfh_arena_mark(*state);
    for (int round = 0; round < 20000; round++, tfh_arena_rewind(*state, mark)) {
        struct tfh_buf text = {.arena = *state};
        for (size_t n = 1 + unit_random(&seed, 5); n > 0; n--)
            tfh_buf_text(&text, pieces[unit_random(&seed, TFH_COUNT(pieces))]);
        bool is_collection = tfh_is_container(tfh_yaml_read(
            *state, tfh_buf_str(&text), (struct tfh_yaml_reading){.keeps_spelling = true}));
        if (is_collection &&
            tfh_document_open(*state, tfh_string(*state, tfh_buf_str(&text))) == NULL)
            fail_msg("%s", text.ptr);
        n_opened += is_collection;
    }
    assert_true(n_opened > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(no_difference_outside_a_rule_is_hidden),
        ARENA_TEST(a_step_that_passes_by_would_lead_nowhere),
        ARENA_TEST(text_opens_whenever_yaml_reads_a_collection),
        ARENA_TEST(aliases_cannot_make_a_document_huge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
