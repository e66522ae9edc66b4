/* audit.c - hold each entry and each rule, by itself, against every change. */
#include "run/audit.h"

#include "changes/json/plan_json.h"
#include "rules/apply.h"

struct auditor {
    struct tfh_arena *arena, *scratch;
    const struct tfh_mask *mask;
    bool is_obeyed;
    struct tfh_lines lines;
    struct tfh_audit items;
    struct tfh_table first_items; /* by a block's ignore_changes: the index of its first entry */
    size_t first_rule;
};

static void list_entries(struct auditor *auditor, const struct tfh_resource *resource,
                         bool is_unsure)
{
    struct tfh_arena *arena = auditor->arena;
    const struct tfh_ignore_changes *entries = &resource->lifecycle.ignore_changes;
    tfh_table_add(arena, &auditor->first_items, tfh_str_copy(arena, TFH_KEY(entries)),
                  tfh_copy(arena, &auditor->items.len, sizeof auditor->items.len));
    TFH_EACH (entry, *entries) {
        struct tfh_str name = entry->is_valid ? tfh_path_format(arena, entry->path) : TFH_STR("?");
        TFH_PUSH(arena, &auditor->items,
                 (struct tfh_audit_item){resource->decl.address,
                                         tfh_scrub_text(arena, &auditor->mask->known, name),
                                         tfh_source_place(auditor->arena, &auditor->lines,
                                                          entry->source, entry->expr->span.start),
                                         .is_unsure = is_unsure});
    }
}

/* The change's address and the paths of `found` are masked as they are in a report. */
static void add_effects(struct auditor *auditor, struct tfh_audit_item *item, const char *verb,
                        struct tfh_change change, struct tfh_suppressions found)
{
    struct tfh_arena *arena = auditor->arena, *scratch = auditor->scratch;
    change.suppressed = found;
    struct tfh_change masked =
        tfh_mask_change(scratch, auditor->mask,
                        tfh_matcher_for(scratch, auditor->mask->matcher, &change), &change, false);
    struct tfh_table seen = {0};
    TFH_EACH (entry, masked.suppressed) {
        struct tfh_str path =
            entry->path.len > 0 ? tfh_path_format(scratch, entry->path) : TFH_STR("");
        if (tfh_table_add(scratch, &seen, path, item) == NULL)
            TFH_PUSH(arena, &item->effects,
                     (struct tfh_audit_effect){verb, tfh_str_copy(arena, masked.address),
                                               tfh_str_copy(arena, path)});
    }
}

/* A difference is listed under one entry only, though a second may cover it too. */
static bool covers(const struct tfh_ignore_entry *entry, const struct tfh_suppressed *hidden)
{
    if (hidden->source == entry->source && hidden->span.start == entry->expr->span.start)
        return true;
    for (size_t i = 0; entry->is_valid && i < entry->path.len; i++) {
        const struct tfh_step *ours = &entry->path.items[i];
        const struct tfh_step *theirs = i < hidden->path.len ? &hidden->path.items[i] : NULL;
        if (theirs == NULL || theirs->kind != ours->kind ||
            (tfh_step_has_text(ours) ? !tfh_str_eq(ours->text, theirs->text)
                                     : ours->index != theirs->index))
            return false;
    }
    return entry->is_valid;
}

/* Terraform's plan does not say what an entry hid.  We know it if we could evaluate the block. */
static bool is_in_doubt(const struct tfh_change *change)
{
    if (change->stored == NULL || !tfh_action_keeps(change->action))
        return change->unsure.len > 0;
    return change->stored->evaluated == NULL || (change->stored->evaluated->deep & TFH_UNSURE) != 0;
}

static void audit_entries(struct auditor *auditor, const struct tfh_change *change)
{
    const size_t *first = tfh_table_get(&auditor->first_items, TFH_KEY(change->ignore_changes));
    for (size_t i = 0; first != NULL && i < change->ignore_changes->len; i++) {
        struct tfh_audit_item *item = &auditor->items.items[*first + i];
        struct tfh_suppressions found = {0};
        TFH_EACH (hidden, change->suppressed)
            if (hidden->by == TFH_BY_IGNORE_CHANGES &&
                covers(&change->ignore_changes->items[i], hidden))
                TFH_PUSH(auditor->scratch, &found, *hidden);
        item->is_unsure |= is_in_doubt(change);
        if (found.len > 0)
            add_effects(auditor, item, "hides", *change, found);
    }
}

static struct tfh_suppressions hidden_by(struct auditor *auditor, struct tfh_matcher one,
                                         struct tfh_change change)
{
    struct tfh_suppressions obeyed = change.suppressed;
    change.suppressed = (struct tfh_suppressions){0};
    if (!auditor->is_obeyed)
        tfh_rules_apply(auditor->scratch, one, &change);
    TFH_EACH (hidden, obeyed)
        TFH_EACH (path, one.items[0].rule->paths)
            if (hidden->by == TFH_BY_RULE && hidden->span.start == path->span.start)
                TFH_PUSH(auditor->scratch, &change.suppressed, *hidden);
    return change.suppressed;
}

static struct tfh_suppressions masked_by(struct tfh_arena *arena, struct tfh_matcher one,
                                         const struct tfh_change *change)
{
    const struct tfh_value *sides[] = {change->before, change->after};
    struct tfh_suppressions found = {0};
    for (size_t i = 0; i < TFH_COUNT(sides); i++) {
        struct tfh_matches matches =
            tfh_rules_select(arena, one, TFH_HIDES | TFH_WRITES_ONLY, change, sides[i]);
        TFH_EACH (match, matches)
            if (!tfh_is_null(match->value))
                TFH_PUSH(arena, &found,
                         (struct tfh_suppressed){tfh_path_prefix(match->path, match->shown_steps),
                                                 TFH_BY_RULE});
    }
    return found;
}

static void audit_rule(struct auditor *auditor, struct tfh_matcher one,
                       const struct tfh_change *change)
{
    struct tfh_audit_item *item = &auditor->items.items[auditor->first_rule + one.items[0].index];
    const struct tfh_rule *rule = one.items[0].rule;
    item->is_unsure |= change->unsure.len > 0 && tfh_matcher_has(one, TFH_IGNORES);
    add_effects(auditor, item, "hides", *change, hidden_by(auditor, one, *change));
    add_effects(auditor, item, "masks", *change, masked_by(auditor->scratch, one, change));
    if (rule->prevent_destroy != NULL && change->mode == TFH_MODE_MANAGED)
        add_effects(auditor, item, "protects", *change,
                    (struct tfh_suppressions){&(struct tfh_suppressed){.by = TFH_BY_RULE}, 1, 1});
}

struct tfh_audit tfh_audit(const struct tfh_run *run, const struct tfh_mask *mask,
                           const struct tfh_change_set *changes, bool is_obeyed)
{
    struct tfh_arena *arena = run->arena, *scratch = tfh_arena_child(arena);
    struct auditor auditor = {arena, scratch, mask, is_obeyed, {arena}};
    bool lacks_objects = changes->is_partial || changes->unsure_blocks.len > 0;
    for (size_t i = 0; run->project != NULL && i < run->project->modules.len; i++)
        TFH_EACH (resource, run->project->modules.items[i]->resources)
            if ((*resource)->lifecycle.ignore_changes.len > 0)
                list_entries(&auditor, *resource, lacks_objects);
    auditor.first_rule = auditor.items.len;
    TFH_EACH (compiled, mask->matcher) {
        const struct tfh_rule *rule = compiled->rule;
        TFH_PUSH(arena, &auditor.items,
                 (struct tfh_audit_item){.name = rule->name,
                                         tfh_source_place(auditor.arena, &auditor.lines,
                                                          mask->matcher.source, rule->span.start),
                                         rule->state,
                                         lacks_objects});
    }

    if (auditor.items.items == NULL)
        return auditor.items;
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    TFH_EACH_CHANGE (stored, changes->resources) {
        struct tfh_change change = *stored;
        struct tfh_matcher matcher = tfh_matcher_for(scratch, mask->matcher, &change);
        if (matcher.len > 0 || change.suppressed.len > 0) {
            tfh_change_decode(scratch, &change);
            tfh_change_decode_configured(scratch, &change);
        }
        audit_entries(&auditor, &change);
        TFH_EACH (compiled, matcher) {
            if (compiled->bundled.len == 0)
                audit_rule(&auditor, (struct tfh_matcher){matcher.source, compiled, 1}, &change);
            TFH_EACH (member, compiled->bundled)
                audit_rule(&auditor, (struct tfh_matcher){matcher.source, member, 1}, &change);
        }
        tfh_arena_rewind(scratch, mark);
    }
    return auditor.items;
}
