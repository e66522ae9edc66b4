/* verify.c - hold the last plan against the earlier ones, and say what became of each difference.
 *
 * The entries were chosen from earlier plans.  They are sound in the last one only if what they
 * ignore has not changed since, and nothing else went missing with it.
 */
#include "rules/expand/spell.h"
#include "rules/obey/round.h"

#define MOST_PLACES_NAMED 10
#define TRY_AGAIN "No plan was saved. Run the command again."

struct verifier {
    struct tfh_obeyer *obeyer;
    struct tfh_arena *arena;
    const struct tfh_obeyed_round *last;
    const bool *is_downstream; /* by task: it reads, however indirectly, a block with entries */
};

static const bool *find_downstream(struct tfh_arena *arena, const struct tfh_obeyed_round *round)
{
    const struct tfh_order *order = round->plan.order;
    bool *has_entries = TFH_ZEROS(arena, bool, order->tasks.len);
    bool *is_downstream = TFH_ZEROS(arena, bool, order->tasks.len);
    TFH_EACH (object, round->objects)
        if ((*object)->block != NULL && (*object)->block->entries.len > 0)
            has_entries[(*object)->task] = true;
    for (size_t i = 0; i < order->tasks.len; i++) {
        uint32_t task = order->sequence[i];
        TFH_EACH (need, order->needs[task])
            is_downstream[task] |= has_entries[*need] || is_downstream[*need];
    }
    return is_downstream;
}

static void refuse(const struct verifier *verifier, const struct tfh_obeyed_object *object,
                   const char *summary, struct tfh_path path, const char *what)
{
    /* Only the attribute is named, since a key may be a secret. */
    struct tfh_str name = path.len > 0 ? path.items[0].text : TFH_STR("");
    tfh_fail(verifier->obeyer->diags, summary, "%.*s%s%.*s %s " TRY_AGAIN,
             TFH_ARG(object->planned->address), name.len > 0 ? ": " : "", TFH_ARG(name), what)
        ->rule = "plans-disagree";
}

static void check_entries_still_hold(const struct verifier *verifier,
                                     struct tfh_obeyed_object *object)
{
    struct tfh_arena *arena = verifier->arena;
    tfh_obeyed_open(arena, verifier->last, object);
    TFH_EACH (entry, object->block->entries) {
        const struct tfh_obeyed_object *then =
            tfh_obeyed_twin(arena, verifier->obeyer->rounds.items[entry->round], object);
        struct tfh_arena_mark mark = tfh_arena_mark(arena);
        bool holds =
            then != NULL
                ? tfh_sides_same(tfh_value_at(arena, then->change.before, entry->path),
                                 tfh_value_at(arena, object->change.before, entry->path))
                : tfh_rules_cover_entry(arena, object->matcher, &object->change, entry->path);
        tfh_arena_rewind(arena, mark);
        if (holds)
            continue;
        refuse(verifier, object, "An ignored value changed between the plans", entry->path,
               then != NULL
                   ? "was changed outside while Terraform planned, so ignoring it might "
                     "hide more than the rules do."
                   : "was not in the earlier plan, so ignoring it might hide more than the "
                     "rules do.");
        return;
    }
}

static bool lies_under_entry(const struct tfh_obeyed_block *block, struct tfh_path path)
{
    TFH_EACH (entry, block->entries)
        if (tfh_path_starts(path, entry->path))
            return true;
    return false;
}

/* Whether it is the user's edit, and not something that the provider derives from others. */
static bool is_edit(struct tfh_arena *arena, const struct tfh_change *change,
                    const struct tfh_difference *difference)
{
    struct tfh_place place = tfh_change_place(change);
    TFH_EACH (step, difference->path) {
        place = tfh_step_has_text(step) ? tfh_place_within(&place, *step)
                                        : tfh_elements_place(arena, place);
        if (tfh_is_left_to_provider(&place) &&
            (tfh_place_member(&place) != NULL || step == difference->path.items))
            return false;
    }
    return !tfh_is_noise(arena, place, difference->before, difference->after);
}

/* Whether the plan leaves the part at `path` as it is.  A set or a text counts as a whole. */
static bool is_kept(struct tfh_arena *arena, const struct tfh_change *change, struct tfh_path path)
{
    const struct tfh_value *before = change->before, *after = change->after;
    struct tfh_place place = tfh_change_place(change);
    if (!tfh_action_keeps(change->action))
        return false;
    TFH_EACH (step, path) {
        if (step->kind == TFH_STEP_EVERY || !(tfh_is_container(before) || tfh_is_absent(before)) ||
            !(tfh_is_container(after) || tfh_is_absent(after)))
            break;
        before = tfh_value_step(before, step);
        after = tfh_value_step(after, step);
        place = tfh_step_has_text(step) ? tfh_place_within(&place, *step)
                                        : tfh_elements_place(arena, place);
    }
    return tfh_sides_same(before, after) || (tfh_has_elements(before) && tfh_has_elements(after) &&
                                             tfh_is_noise(arena, place, before, after));
}

/* A replacement plans a new object, whose other differences say nothing of an update. */
static bool is_due(const struct tfh_change *change, struct tfh_path path)
{
    TFH_EACH (forcing, change->replace_paths)
        if (tfh_path_starts(path, *forcing) || tfh_path_starts(*forcing, path))
            return true;
    return change->action == TFH_ACTION_UPDATE;
}

/* What reads a block with entries may lose a difference along with that block. */
static void check_nothing_vanished(const struct verifier *verifier,
                                   const struct tfh_obeyed_round *round,
                                   struct tfh_obeyed_object *then)
{
    static const char summary[] = "A change vanished between the plans";
    static const char cause[] =
        "was to change, and no rule covers that, but the last plan lacks it.";
    struct tfh_arena *arena = verifier->arena;
    const struct tfh_obeyed_object *now = tfh_obeyed_twin(arena, verifier->last, then);
    bool is_downstream = then->block != NULL && verifier->is_downstream[then->task];
    enum tfh_action action = then->planned->action;
    tfh_obeyed_open(arena, round, then);
    if (now == NULL || (action != TFH_ACTION_UPDATE && then->change.replace_paths.len == 0)) {
        if (!is_downstream && (now == NULL || now->change.action != action))
            refuse(verifier, then, summary, (struct tfh_path){0}, cause);
        return;
    }
    struct tfh_differences uncovered = {0};
    tfh_differences_find(arena, (struct tfh_path){0}, then->change.before, then->left, &uncovered);
    TFH_EACH (difference, uncovered) {
        if (is_kept(arena, &now->change, difference->path) &&
            is_due(&then->change, difference->path) && is_edit(arena, &then->change, difference) &&
            (!is_downstream || lies_under_entry(then->block, difference->path))) {
            refuse(verifier, then, summary, difference->path, cause);
            return;
        }
    }
}

static void list_obeyed(const struct verifier *verifier, struct tfh_obeyed_object *now)
{
    struct tfh_arena *arena = verifier->arena;
    struct tfh_table listed = {0}; /* by path: the round, since a set's elements share a path */
    struct tfh_suppressions *list = &now->planned->suppressed;
    list->cap = list->len;
    TFH_EACH (round, verifier->obeyer->rounds) {
        const struct tfh_obeyed_object *then =
            tfh_table_get(&(*round)->by_address, now->planned->address);
        if (then == NULL || then == now)
            continue;
        TFH_EACH (covered, then->covered) {
            struct tfh_suppressed entry = *covered;
            tfh_obeyed_open(arena, verifier->last, now);
            if (!is_kept(arena, &now->change, entry.path))
                continue;
            const void *first =
                tfh_table_add(arena, &listed, tfh_path_format(arena, entry.path), then);
            entry.would_replace =
                tfh_action_replaces(then->change.action) && is_due(&then->change, entry.path);
            if (first == NULL || first == then)
                TFH_PUSH(arena, list, entry);
        }
    }
}

/* The places at which one path of a rule is not obeyed. */
struct lapse {
    struct tfh_span span;
    bool is_sure;
    size_t count;
    struct tfh_buf places;
};

struct lapses {
    struct TFH_VEC(struct lapse *) in_order;
    struct tfh_table by_span[2], places;
};

static void note_lapse(struct tfh_arena *arena, struct lapses *lapses, struct lapse kind,
                       const struct tfh_change *change, struct tfh_path path)
{
    struct tfh_str place = tfh_format(
        arena, "\n%.*s: %.*s%s", TFH_ARG(change->address), TFH_ARG(tfh_path_format(arena, path)),
        change->action == TFH_ACTION_UPDATE ? "" : " (the object is replaced)");
    if (tfh_table_add(arena, &lapses->places, place, change) != NULL)
        return;
    struct lapse *lapse = tfh_table_get(&lapses->by_span[kind.is_sure], TFH_KEY(kind.span));
    if (lapse == NULL) {
        kind.places.arena = arena;
        lapse = tfh_copy(arena, &kind, sizeof kind);
        tfh_table_add(arena, &lapses->by_span[kind.is_sure], TFH_KEY(lapse->span), lapse);
        TFH_PUSH(arena, &lapses->in_order, lapse);
    }
    if (lapse->count++ < MOST_PLACES_NAMED)
        tfh_buf_add(&lapse->places, place);
}

static void note_lapses(struct tfh_arena *arena, struct lapses *lapses,
                        const struct tfh_obeyed_object *object)
{
    TFH_EACH (covered, object->covered)
        if (is_edit(arena, &object->change,
                    &(struct tfh_difference){covered->path, covered->before, covered->after}) ||
            (covered->after != NULL && !tfh_holds_unknown(covered->after) &&
             object->change.action == TFH_ACTION_UPDATE && object->covered.len == 1))
            note_lapse(arena, lapses, (struct lapse){covered->span, true}, &object->change,
                       covered->path);
    struct tfh_matches unknown = tfh_obeyed_under_unknown(arena, object);
    TFH_EACH (match, unknown)
        note_lapse(arena, lapses, (struct lapse){match->by->span, false}, &object->change,
                   tfh_path_prefix(match->path, match->shown_steps));
}

static void warn_of_lapses(const struct verifier *verifier)
{
    struct tfh_arena *arena = verifier->arena;
    struct tfh_matcher matcher = verifier->last->plan.matcher;
    struct lapses lapses = {0};
    TFH_EACH (object, verifier->last->objects) {
        if (!tfh_action_edits((*object)->planned->action) ||
            !tfh_matcher_has(tfh_matcher_for(arena, matcher, (*object)->planned), TFH_IGNORES))
            continue;
        tfh_obeyed_open(arena, verifier->last, *object);
        note_lapses(arena, &lapses, *object);
    }
    TFH_EACH (entry, lapses.in_order) {
        struct lapse *lapse = *entry;
        if (lapse->count > MOST_PLACES_NAMED)
            tfh_buf_format(&lapse->places, "\nand %zu more", lapse->count - MOST_PLACES_NAMED);
        tfh_diag(verifier->obeyer->diags, TFH_WARNING, matcher.source, lapse->span,
                 lapse->is_sure ? "The apply will undo what this rule ignores"
                                : "The apply may undo what this rule ignores",
                 "%s%s",
                 lapse->is_sure ? "These stay in the plan. Terraform cannot ignore part of a set "
                                  "or a text, nor tell "
                                  "instances apart, so this happens when something that no rule "
                                  "covers differs there too:"
                                : "These lie in a value that is not known until the apply:",
                 tfh_buf_str(&lapse->places).ptr)
            ->rule = "rule-not-obeyed";
    }
}

/* The copies of a kept value are masked, as they are for a block's own entries. */
static void expose_downstream(const struct verifier *verifier)
{
    const struct tfh_real_plan *plan = &verifier->last->plan;
    const struct tfh_site *root = plan->order->sites.items[0];
    TFH_EACH (object, verifier->last->objects)
        if ((*object)->block != NULL && verifier->is_downstream[(*object)->task])
            (*object)->planned->exposure = TFH_READS_KEPT;
    TFH_EACH (output, plan->changes->outputs) {
        const struct tfh_decl *decl =
            tfh_module_find(root->unit->module, TFH_STR("output"), output->name);
        if (decl != NULL && verifier->is_downstream[root->first_task + decl->index])
            output->exposure = TFH_READS_KEPT;
    }
}

void tfh_obeyer_finish(struct tfh_obeyer *obeyer)
{
    struct verifier verifier = {obeyer, obeyer->arena,
                                obeyer->rounds.items[obeyer->rounds.len - 1]};
    for (size_t i = 0; i + 1 < obeyer->rounds.len; i++) {
        const struct tfh_obeyed_round *round = obeyer->rounds.items[i];
        verifier.is_downstream = find_downstream(obeyer->arena, round);
        TFH_EACH (object, round->objects)
            if ((*object)->planned->action != TFH_ACTION_NONE)
                check_nothing_vanished(&verifier, round, *object);
    }
    TFH_EACH (entry, verifier.last->objects) {
        struct tfh_obeyed_object *object = *entry;
        if (object->block != NULL && object->block->entries.len > 0 &&
            tfh_action_keeps(object->planned->action))
            check_entries_still_hold(&verifier, object);
        list_obeyed(&verifier, object);
    }
    if (obeyer->rounds.len > 1)
        expose_downstream(&verifier);
    warn_of_lapses(&verifier);
}
