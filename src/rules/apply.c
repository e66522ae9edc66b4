/* apply.c - put the prior value back wherever a rule covers a difference. */
#include "rules/apply.h"

#include "changes/document.h"
#include "changes/pairing.h"
#include "plan/object/equivalence.h"
#include "rules/noise.h"
#include "rules/unsure.h"

struct hidden {
    struct tfh_suppressed entry;
    bool is_noise;
};

struct applier {
    struct tfh_arena *arena;
    const struct tfh_source *source;
    struct tfh_path path;
    struct TFH_VEC(struct hidden) hidden;
    bool ignores_order; /* in a document whose lists the provider takes as sets */
};

/* One part of the object.  Each `reconcile` returns what is left of `after`; NULL for nothing. */
struct sides {
    const struct tfh_value *before, *after;
    struct tfh_reach reach;
    struct tfh_place place;
    unsigned marks;     /* inherited */
    size_t shown_steps; /* where the path reaches a key that is itself secret; else 0 */
};

static const struct tfh_value *reconcile(struct applier *walk, struct sides part);

static unsigned secret_marks(struct sides part)
{
    return part.marks | tfh_side_secrecy(part.before) | tfh_side_secrecy(part.after);
}

static const struct tfh_value *suppress(struct applier *walk, struct sides part,
                                        const struct tfh_rule_path *by)
{
    struct tfh_arena *arena = walk->arena;
    struct hidden hidden = {{.by = TFH_BY_RULE, .source = walk->source, .span = by->span},
                            tfh_is_noise(arena, part.place, part.before, part.after)};
    size_t steps = part.shown_steps > 0 ? part.shown_steps : walk->path.len;
    hidden.entry.path = tfh_path_copy(arena, tfh_path_prefix(walk->path, steps));
    if (part.before != NULL)
        hidden.entry.before = tfh_marked(arena, part.before, part.marks);
    if (part.after != NULL)
        hidden.entry.after = tfh_marked(arena, part.after, part.marks);
    TFH_PUSH(arena, &walk->hidden, hidden);
    return tfh_value_marked_like(arena, part.before, part.after);
}

/* An element that was added or removed is hidden only if a rule covers all of it. */
static const struct tfh_value *reconcile_item(struct applier *walk, struct sides outer,
                                              struct tfh_step step, struct sides item)
{
    if (tfh_sides_same(item.before, item.after))
        return item.after;
    item.reach = tfh_reach_step(walk->arena, outer.reach, step, item.before, item.after);
    bool is_lone = !tfh_step_has_text(&step) && (item.before == NULL || item.after == NULL);
    if (item.reach.len == 0 || (is_lone && tfh_reach_whole(item.reach) == NULL))
        return item.after;

    item.marks = secret_marks(outer);
    item.shown_steps = outer.shown_steps;
    if (item.shown_steps == 0 && item.marks != 0 && tfh_step_has_text(&step) &&
        tfh_place_member(&item.place) == NULL && !tfh_reach_names(outer.reach, step.text))
        item.shown_steps = walk->path.len;
    TFH_PUSH(walk->arena, &walk->path, step);
    const struct tfh_value *left =
        is_lone ? suppress(walk, item, tfh_reach_whole(item.reach)) : reconcile(walk, item);
    walk->path.len--;
    return left;
}

/* By key, or by position. */
static const struct tfh_value *reconcile_in_order(struct applier *walk, struct sides part)
{
    struct tfh_arena *arena = walk->arena;
    const struct tfh_value *like = tfh_is_container(part.after) ? part.after : part.before;
    bool is_keyed = tfh_has_keys(like);
    struct tfh_place elements = is_keyed ? part.place : tfh_elements_place(arena, part.place);
    size_t first = walk->hidden.len;
    struct tfh_strs keys = {TFH_ARRAY(arena, struct tfh_str, is_keyed ? like->len : 0), 0,
                            is_keyed ? like->len : 0};
    struct tfh_values items = {TFH_ARRAY(arena, const struct tfh_value *, like->len), 0, like->len};
    for (struct tfh_zip zip = {part.before, part.after}; tfh_zip_next(&zip);) {
        struct tfh_step step = tfh_zip_step(&zip);
        struct sides item = {zip.before, zip.after,
                             .place = is_keyed ? tfh_place_within(&part.place, step) : elements};
        const struct tfh_value *left = reconcile_item(walk, part, step, item);
        if (left != NULL && is_keyed)
            TFH_PUSH(arena, &keys, step.text);
        if (left != NULL)
            TFH_PUSH(arena, &items, left);
    }
    if (walk->hidden.len == first)
        return part.after;
    if (items.len == 0 && tfh_is_absent(part.before))
        return part.before;
    return tfh_value_refill(arena, like, keys.items, items.items, items.len);
}

struct elements {
    struct applier *walk;
    struct sides part;
    struct tfh_place place;
};

static uint64_t hash_of(void *context, const struct tfh_value *container, size_t index)
{
    const struct elements *elements = context;
    struct tfh_arena *arena = elements->walk->arena;
    const struct tfh_value *element = container->items[index];
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct tfh_reach reach =
        tfh_reach_step(arena, elements->part.reach, tfh_step_to(container, index), element, NULL);
    uint64_t hash = tfh_pairing_hash(arena, elements->place, reach, element,
                                     tfh_flags_in_doubt(elements->part.after));
    tfh_arena_rewind(arena, mark);
    return hash;
}

static const struct tfh_value *reconcile_element(const struct elements *elements, size_t in_before,
                                                 size_t in_after)
{
    struct sides part = elements->part, item = {.place = elements->place};
    item.before = in_before != TFH_NOT_FOUND ? part.before->items[in_before] : NULL;
    item.after = in_after != TFH_NOT_FOUND ? part.after->items[in_after] : NULL;
    struct tfh_step step = item.after != NULL ? tfh_step_to(part.after, in_after)
                                              : tfh_step_to(part.before, in_before);
    return reconcile_item(elements->walk, part, step, item);
}

static bool reconciles_fully(void *context, size_t in_before, size_t in_after)
{
    const struct elements *elements = context;
    struct applier *walk = elements->walk;
    size_t first = walk->hidden.len;
    const struct tfh_value *left = reconcile_element(elements, in_before, in_after);
    if (tfh_is_noise(walk->arena, elements->place, elements->part.before->items[in_before], left))
        return true;
    walk->hidden.len = first;
    return false;
}

/* An old and a new element count as one edited element only if rules cover every difference. */
static const struct tfh_value *reconcile_by_pairing(struct applier *walk, struct sides part,
                                                    bool *keeps_order)
{
    struct tfh_arena *arena = walk->arena;
    size_t first = walk->hidden.len, next = 0;
    struct elements elements = {walk, part, tfh_elements_place(arena, part.place)};
    struct tfh_pairing pairing = tfh_pairing_new(arena, part.before, part.after);
    tfh_pairing_extend(arena, &pairing,
                       (struct tfh_pairing_test){hash_of, reconciles_fully, &elements});

    struct tfh_values items = {0};
    *keeps_order = true;
    for (size_t i = 0; i < pairing.n_before; i++) {
        size_t partner = pairing.of_before[i];
        const struct tfh_value *left;
        if (partner == TFH_NOT_FOUND) {
            left = reconcile_element(&elements, i, partner);
        } else {
            left = tfh_value_marked_like(arena, part.before->items[i], part.after->items[partner]);
            *keeps_order &= partner >= next;
            next = partner;
        }
        if (left != NULL)
            TFH_PUSH(arena, &items, left);
    }
    for (size_t i = 0; i < pairing.n_after; i++)
        if (pairing.of_after[i] == TFH_NOT_FOUND &&
            reconcile_element(&elements, TFH_NOT_FOUND, i) != NULL)
            TFH_PUSH(arena, &items, part.after->items[i]);
    if (walk->hidden.len == first)
        return part.after;
    return tfh_value_refill(arena, pairing.n_after > 0 ? part.after : part.before, NULL,
                            items.items, items.len);
}

/* Compares by position.  If adding or removing a covered element shifted the rest, by pairing. */
static const struct tfh_value *reconcile_list(struct applier *walk, struct sides part)
{
    size_t first = walk->hidden.len;
    const struct tfh_value *left = reconcile_in_order(walk, part);
    if (!tfh_has_elements(part.before) || !tfh_has_elements(part.after) ||
        (part.before->len == part.after->len && !walk->ignores_order) ||
        tfh_is_noise(walk->arena, part.place, part.before, left))
        return left;

    size_t second = walk->hidden.len;
    bool keeps_order;
    const struct tfh_value *paired = reconcile_by_pairing(walk, part, &keeps_order);
    size_t n_found = walk->hidden.len - second;
    if (n_found == 0 || !(keeps_order || walk->ignores_order) ||
        !tfh_is_noise(walk->arena, part.place, part.before, paired)) {
        walk->hidden.len = second;
        return left;
    }
    memmove(walk->hidden.items + first, walk->hidden.items + second,
            n_found * sizeof *walk->hidden.items);
    walk->hidden.len = first + n_found;
    return paired;
}

/* A block cannot be half there, so one that is added or removed is hidden whole or not at all. */
static const struct tfh_value *reconcile_keyed(struct applier *walk, struct sides part)
{
    size_t first = walk->hidden.len;
    const struct tfh_value *left = reconcile_in_order(walk, part);
    if (tfh_place_object(&part.place) == NULL ||
        (tfh_has_keys(part.before) && tfh_has_keys(part.after)))
        return left;
    if (tfh_is_noise(walk->arena, part.place, part.before, left))
        return part.before;
    walk->hidden.len = first;
    return part.after;
}

typedef const struct tfh_value *opener(struct tfh_arena *arena, const struct tfh_value *value);

/* What is left of the opened `after`, or NULL if a side does not open. */
static const struct tfh_value *reconcile_opened(struct applier *walk, struct sides part,
                                                opener *open)
{
    struct sides opened = {open(walk->arena, part.before), open(walk->arena, part.after),
                           part.reach, .marks = secret_marks(part),
                           .shown_steps = part.shown_steps};
    return opened.before != NULL && opened.after != NULL ? reconcile(walk, opened) : NULL;
}

/* In YAML, no and "no" are the same as written, and differ once decoded. */
static bool is_undone_when_decoded(struct applier *walk, struct sides part)
{
    size_t first = walk->hidden.len;
    const struct tfh_value *left = reconcile_opened(walk, part, tfh_document_decode);
    walk->hidden.len = first;
    return left != NULL && tfh_sides_same(tfh_document_decode(walk->arena, part.before), left);
}

static const struct tfh_value *reconcile_text(struct applier *walk, struct sides part)
{
    size_t first = walk->hidden.len;
    unsigned spellings =
        part.place.member != NULL ? part.place.member->facts->spellings & TFH_JSON_SPELLINGS : 0;
    bool ignored_order = walk->ignores_order;
    walk->ignores_order = (spellings & (TFH_SPELL_POLICY | TFH_SPELL_JSON_UNORDERED)) != 0;
    const struct tfh_value *left = reconcile_opened(walk, part, tfh_document_open);
    walk->ignores_order = ignored_order;
    if (walk->hidden.len == first)
        return part.after;
    const struct tfh_value *text = tfh_document_blend(walk->arena, part.before, part.after, left);
    /* State holds the provider's own form, such as a container with its defaults filled in. */
    if (text != NULL && spellings != 0 &&
        tfh_same_json(walk->arena, spellings, tfh_text(text), tfh_text(part.before)))
        return tfh_value_marked_like(walk->arena, part.before, part.after);
    if (text != NULL && text != part.before)
        return tfh_marked(walk->arena, text, secret_marks(part));
    if (text != NULL && is_undone_when_decoded(walk, part))
        return tfh_value_marked_like(walk->arena, part.before, part.after);
    walk->hidden.len = first;
    return part.after;
}

static bool are_both(bool (*is_kind)(const struct tfh_value *), struct sides part)
{
    return is_kind(part.before) ? is_kind(part.after) || tfh_is_absent(part.after)
                                : tfh_is_absent(part.before) && is_kind(part.after);
}

static const struct tfh_value *reconcile(struct applier *walk, struct sides part)
{
    bool is_keyed = are_both(tfh_has_keys, part), is_sequence = are_both(tfh_has_elements, part);
    bool is_set =
        is_sequence && (tfh_is_absent(part.after) ? part.before : part.after)->kind == TFH_SET;
    const struct tfh_rule_path *by = tfh_reach_whole(part.reach);
    if (by != NULL) {
        size_t first = walk->hidden.len;
        if ((is_keyed || is_sequence) && !is_set && secret_marks(part) == 0)
            reconcile_in_order(walk, part); /* only to list the leaves */
        return walk->hidden.len > first
                   ? tfh_value_marked_like(walk->arena, part.before, part.after)
                   : suppress(walk, part, by);
    }
    bool keeps_order;
    if (is_keyed)
        return reconcile_keyed(walk, part);
    if (is_sequence)
        return is_set ? reconcile_by_pairing(walk, part, &keeps_order) : reconcile_list(walk, part);

    if (part.after == NULL || !tfh_is_unknown(part.after))
        return reconcile_text(walk, part);
    bool has_parts =
        tfh_is_container(part.before) || tfh_document_open(walk->arena, part.before) != NULL;
    by = has_parts ? tfh_reach_every_item(part.reach) : NULL;
    return by != NULL ? suppress(walk, part, by) : part.after;
}

/* Null against empty is not worth listing, unless the rules hid nothing else. */
static void list_hidden(const struct applier *walk, struct tfh_suppressions *list)
{
    bool has_edit = false;
    TFH_EACH (hidden, walk->hidden)
        has_edit |= !hidden->is_noise;
    list->cap = list->len;
    TFH_EACH (hidden, walk->hidden)
        if (!has_edit || !hidden->is_noise)
            TFH_PUSH(walk->arena, list, hidden->entry);
}

const struct tfh_value *tfh_rules_revert(struct tfh_arena *arena, struct tfh_matcher matcher,
                                         const struct tfh_change *change,
                                         struct tfh_suppressions *covered)
{
    struct applier walk = {arena, matcher.source};
    struct sides whole = {change->before, change->after,
                          tfh_reach_start(arena, matcher, TFH_IGNORES, change),
                          tfh_change_place(change)};
    if (whole.reach.len == 0 || !tfh_has_keys(change->before) || !tfh_has_keys(change->after))
        return change->after;
    const struct tfh_value *left = reconcile_in_order(&walk, whole);
    list_hidden(&walk, covered);
    return left;
}

void tfh_rules_apply(struct tfh_arena *arena, struct tfh_matcher matcher, struct tfh_change *change)
{
    if (matcher.len == 0 || !tfh_action_keeps(change->action) || !tfh_has_keys(change->before) ||
        !tfh_has_keys(change->after))
        return;
    struct applier walk = {arena, matcher.source};
    struct sides whole = {change->before, change->after,
                          tfh_reach_start(arena, matcher, TFH_IGNORES | TFH_WRITES_ONLY, change),
                          tfh_change_place(change)};
    if (whole.reach.len == 0)
        return;
    tfh_rules_settle_unsure(arena, matcher.source, whole.reach, change);
    if (change->action != TFH_ACTION_UPDATE)
        return;
    const struct tfh_value *left = reconcile_in_order(&walk, whole);
    if (walk.hidden.len == 0)
        return;

    list_hidden(&walk, &change->suppressed);
    change->after = left;
    if (tfh_is_noise(arena, whole.place, change->before, left)) {
        change->action = TFH_ACTION_NONE;
        change->after = tfh_value_marked_like(arena, change->before, left);
    }
    if (change->action == TFH_ACTION_NONE && change->may_replace) {
        struct tfh_unsure doubt = {
            .why = TFH_STR("A rule hides its update, but nothing is known of which changes replace "
                           "this type, and no rule may hide a replacement.")};
        change->unsure.cap = change->unsure.len;
        TFH_PUSH(arena, &change->unsure, doubt);
        change->may_replace = false;
    }
}
