/* spell.c - follow the rules down the configuration and the state, as far as Terraform can. */
#include "rules/expand/spell.h"

#include "changes/difference.h"
#include "changes/document.h"

struct speller {
    struct tfh_arena *arena;
    const struct tfh_change *change;
    struct tfh_path path;
    struct tfh_spelled_paths found;
};

struct part {
    const struct tfh_value *prior, *configured; /* either may be NULL */
    struct tfh_reach reach;
    struct tfh_place place;
    bool is_secret;
};

static void spell_part(struct speller *speller, struct part part);

static void add(struct speller *speller, const struct tfh_rule_path *by, enum tfh_obstacle obstacle)
{
    struct tfh_spelled_path spelling = {tfh_path_copy(speller->arena, speller->path), by, obstacle};
    TFH_PUSH(speller->arena, &speller->found, spelling);
}

/* An obstacle is reported only if a rule matches something behind it. */
static void add_obstacle(struct speller *speller, struct part part, enum tfh_obstacle obstacle)
{
    struct tfh_matches matches = tfh_reach_select(speller->arena, part.reach, part.prior);
    if (matches.len == 0)
        matches = tfh_reach_select(speller->arena, part.reach, part.configured);
    if (matches.len > 0)
        add(speller, matches.items[0].by, obstacle);
}

/* Terraform walks by the configured type.  An untyped null has the prior value's. */
static enum tfh_kind kind_of(struct part part)
{
    if (part.configured != NULL && part.configured->kind != TFH_DYNAMIC)
        return part.configured->kind;
    if (tfh_place_member(&part.place) != NULL &&
        tfh_place_member(&part.place)->type->kind != TFH_DYNAMIC)
        return tfh_place_member(&part.place)->type->kind;
    bool is_unknown = part.configured != NULL && tfh_is_unknown(part.configured);
    return part.prior != NULL && !is_unknown ? part.prior->kind : TFH_DYNAMIC;
}

static struct part part_within(struct tfh_arena *arena, struct part outer, struct tfh_step step)
{
    struct part item = {tfh_value_step(outer.prior, &step), tfh_value_step(outer.configured, &step),
                        .place = tfh_place_within(&outer.place, step)};
    item.reach = tfh_reach_step(arena, outer.reach, step, item.prior, item.configured);
    item.is_secret = outer.is_secret || tfh_side_is_secret(item.prior) ||
                     tfh_side_is_secret(item.configured) ||
                     tfh_place_is_flagged(&item.place, TFH_MEMBER_SENSITIVE);
    return item;
}

static enum tfh_obstacle obstacle_at(const struct speller *speller, struct part outer,
                                     struct tfh_step step, struct part item)
{
    if (speller->path.len == 0)
        return TFH_NO_OBSTACLE;
    if (tfh_step_has_text(&step) && outer.is_secret && tfh_place_member(&item.place) == NULL &&
        !tfh_reach_names(outer.reach, step.text))
        return TFH_OBSTACLE_SECRET_KEY;
    if (step.kind == TFH_STEP_KEY)
        return TFH_NO_OBSTACLE;
    if (step.kind == TFH_STEP_NAME && !tfh_is_identifier(step.text))
        return TFH_OBSTACLE_ODD_NAME;
    bool is_gone = item.configured == NULL && tfh_is_container(outer.configured);
    return is_gone ? TFH_OBSTACLE_ONE_SIDED : TFH_NO_OBSTACLE;
}

static void spell_item(struct speller *speller, struct part outer, struct tfh_step step)
{
    struct part item = part_within(speller->arena, outer, step);
    if (item.reach.len == 0 || tfh_place_is_read_only(&item.place) ||
        tfh_place_is_flagged(&item.place, TFH_MEMBER_WRITE_ONLY))
        return;
    enum tfh_obstacle obstacle = obstacle_at(speller, outer, step, item);
    if (obstacle != TFH_NO_OBSTACLE) {
        add_obstacle(speller, item, obstacle);
        return;
    }
    TFH_PUSH(speller->arena, &speller->path, step);
    spell_part(speller, item);
    speller->path.len--;
}

/* An entry for a key of `tags` settles that key of tags_all too. */
static void spell_items(struct speller *speller, struct part part, enum tfh_kind kind)
{
    bool is_mirror =
        speller->path.len == 1 &&
        tfh_shape_mirrored(speller->change->schema->shape, speller->path.items[0].text).len > 0;
    const struct tfh_value *other = part.configured;
    if (is_mirror)
        other = tfh_value_at(speller->arena, speller->change->after, speller->path);
    for (struct tfh_zip zip = {part.prior, other}; tfh_zip_next(&zip);) {
        struct tfh_step step = tfh_zip_step(&zip);
        if (tfh_step_has_text(&step) != tfh_kind_is_keyed(kind))
            continue;
        if (tfh_step_has_text(&step))
            step.kind = kind == TFH_MAP ? TFH_STEP_KEY : TFH_STEP_NAME;
        bool is_id = speller->path.len == 0 && tfh_str_is(step.text, "id");
        if (!is_id && !tfh_reach_mirrors(part.reach, step))
            spell_item(speller, part, step);
    }
    if (kind != TFH_MAP || is_mirror)
        return;
    struct tfh_strs named = tfh_reach_keys(speller->arena, part.reach);
    TFH_EACH (key, named)
        spell_item(speller, part, tfh_key_step(*key));
}

static const struct tfh_rule_path *covering_all(struct tfh_reach reach, enum tfh_kind kind)
{
    const struct tfh_rule_path *by = tfh_reach_whole(reach);
    return by == NULL && kind >= TFH_LIST ? tfh_reach_every_item(reach) : by;
}

static bool holds_document(struct tfh_arena *arena, struct part part)
{
    return tfh_document_open(arena, part.prior) != NULL ||
           tfh_document_open(arena, part.configured) != NULL;
}

static void spell_part(struct speller *speller, struct part part)
{
    enum tfh_kind kind = kind_of(part);
    const struct tfh_rule_path *by = covering_all(part.reach, kind);
    if (by != NULL)
        add(speller, by, TFH_NO_OBSTACLE);
    else if (speller->change->schema == NULL && speller->path.len > 0)
        add_obstacle(speller, part, TFH_OBSTACLE_NO_SCHEMA);
    else if (kind == TFH_SET)
        add_obstacle(speller, part, TFH_OBSTACLE_SET);
    else if (holds_document(speller->arena, part))
        add_obstacle(speller, part, TFH_OBSTACLE_TEXT);
    else if (kind >= TFH_LIST)
        spell_items(speller, part, kind);
}

static struct part whole_of(struct tfh_arena *arena, struct tfh_matcher matcher,
                            const struct tfh_change *change)
{
    return (struct part){change->before, change->configured,
                         tfh_reach_start(arena, matcher, TFH_IGNORES, change),
                         tfh_change_place(change)};
}

struct tfh_spelled_paths tfh_rules_spell(struct tfh_arena *arena, struct tfh_matcher matcher,
                                         const struct tfh_change *change)
{
    struct speller speller = {arena, change};
    struct part whole = whole_of(arena, matcher, change);
    if (whole.reach.len > 0)
        spell_part(&speller, whole);
    return speller.found;
}

bool tfh_rules_cover_entry(struct tfh_arena *arena, struct tfh_matcher matcher,
                           const struct tfh_change *change, struct tfh_path entry)
{
    struct part part = whole_of(arena, matcher, change);
    for (size_t i = 0; i < entry.len; i++) {
        enum tfh_kind kind = part.configured != NULL ? kind_of(part) : TFH_MAP;
        if (tfh_entry_move(entry, i, kind) == TFH_ENTRY_KEEPS_WHOLE)
            break;
        part = part_within(arena, part, entry.items[i]);
    }
    return covering_all(part.reach, kind_of(part)) != NULL;
}
