/* change.c - mask every part of a change that a report may print. */
#include "changes/ignored.h"
#include "changes/json/plan_json.h"
#include "changes/suspected.h"
#include "secrets/signs.h"
#include "secrets/values/walk.h"

static struct tfh_cover cover_of(struct tfh_arena *arena, struct tfh_matcher matcher,
                                 const struct tfh_change *change)
{
    struct tfh_cover_paths paths = {tfh_reach_start(arena, matcher, TFH_HIDES, change),
                                    tfh_reach_start(arena, matcher, TFH_WRITES_ONLY, change)};
    return (struct tfh_cover){tfh_place_root(tfh_change_place(change).shape, NULL),
                              tfh_cover_paths_keep(arena, &paths)};
}

static void add_ignored(struct tfh_arena *arena, struct tfh_cover *cover,
                        struct tfh_matcher matcher, const struct tfh_change *change)
{
    struct tfh_cover_paths paths =
        cover->paths != NULL ? *cover->paths : (struct tfh_cover_paths){0};
    if (tfh_action_keeps(change->action))
        paths.ignored_by_rule = tfh_reach_start(arena, matcher, TFH_IGNORES, change);
    struct tfh_paths ignored = tfh_ignored_paths(arena, change);
    if (ignored.len > 0)
        paths.ignored_by_entry =
            tfh_reach_start(arena, tfh_matcher_of_paths(arena, ignored), TFH_IGNORES, change);
    cover->paths = tfh_cover_paths_keep(arena, &paths);
}

/* A resource stays an object whatever hides it, so the walk starts at its attributes. */
static const struct tfh_value *mask_object(const struct tfh_masker *masker, struct tfh_cover cover,
                                           const struct tfh_value *object,
                                           const struct tfh_value *other)
{
    if (!tfh_has_keys(object))
        return object != NULL ? tfh_mask_value(masker, &cover, object, NULL) : &tfh_null_value;
    struct tfh_arena *arena = masker->arena;
    other = tfh_has_keys(other) ? other : NULL;
    cover.marks = (object->marks | (other != NULL ? other->marks : 0)) & TFH_SECRET;
    struct tfh_edited edited = {tfh_unmarked(arena, object, TFH_SECRET)};
    for (struct tfh_zip zip = {object, other}; tfh_zip_next(&zip);) {
        if (zip.before == NULL || (tfh_is_null(zip.before) && zip.before->marks == 0))
            continue;
        struct tfh_step step = {TFH_STEP_NAME, .text = object->keys[zip.next_left - 1]};
        tfh_edit_item(arena, &edited, zip.next_left - 1,
                      tfh_mask_item(masker, &cover, &step, zip.before, zip.after));
    }
    return tfh_edited_value(arena, edited);
}

/* A provider may echo an argument in a computed attribute, as terraform_data does.  The echo is
 * masked as the argument is, however short.  Returns NULL if attribute `index` is none. */
static const struct tfh_value *masked_echo(const struct tfh_shape *shape,
                                           const struct tfh_value *object,
                                           const struct tfh_value *masked, size_t index)
{
    if (!tfh_holds_masked(masked) || tfh_mask_reason(masked->items[index]) != TFH_NOT_MASKED ||
        !tfh_may_be_echo(tfh_shape_member(shape, object->keys[index]), object->items[index]))
        return NULL;
    for (size_t i = 0; i < object->len; i++)
        if (i != index && tfh_holds_masked(masked->items[i]) &&
            tfh_value_same(object->items[i], object->items[index]))
            return masked->items[i];
    return NULL;
}

static void mask_echoes(struct tfh_arena *arena, const struct tfh_change *change,
                        struct tfh_change *masked)
{
    const struct tfh_value *before = tfh_has_keys(change->before) ? change->before : NULL;
    const struct tfh_value *after = tfh_has_keys(change->after) ? change->after : NULL;
    if (change->schema == NULL ||
        !(tfh_holds_masked(masked->before) || tfh_holds_masked(masked->after)))
        return;
    const struct tfh_shape *shape = change->schema->shape;
    struct tfh_edited old = {masked->before}, new = {masked->after};
    for (struct tfh_zip zip = {before, after}; tfh_zip_next(&zip);) {
        const struct tfh_value *old_echo = NULL, *new_echo = NULL;
        if (!tfh_is_absent(zip.before))
            old_echo = masked_echo(shape, before, masked->before, zip.next_left - 1);
        if (!tfh_is_absent(zip.after))
            new_echo = masked_echo(shape, after, masked->after, zip.next_right - 1);
        if ((old_echo != NULL || new_echo != NULL) && tfh_sides_same(zip.before, zip.after))
            old_echo = new_echo = old_echo != NULL ? old_echo : new_echo;
        if (old_echo != NULL)
            tfh_edit_item(arena, &old, zip.next_left - 1, old_echo);
        if (new_echo != NULL)
            tfh_edit_item(arena, &new, zip.next_right - 1, new_echo);
    }
    masked->before = tfh_edited_value(arena, old);
    masked->after = tfh_edited_value(arena, new);
}

/* A walk along a path, on both sides of a change. */
struct descent {
    struct tfh_cover cover;
    const struct tfh_value *before, *after;
};

static void descend(struct tfh_arena *arena, struct descent *at, const struct tfh_step *step)
{
    at->before = tfh_value_step(at->before, step);
    at->after = tfh_value_step(at->after, step);
    at->cover = tfh_cover_step(arena, &at->cover, *step, NULL);
    at->cover.marks |= tfh_side_secrecy(at->before) | tfh_side_secrecy(at->after);
}

static struct tfh_cover cover_at(struct tfh_arena *arena, struct tfh_cover whole,
                                 const struct tfh_change *change, struct tfh_path path)
{
    struct descent at = {whole, change->before, change->after};
    TFH_EACH (step, path)
        descend(arena, &at, step);
    return at.cover;
}

static struct tfh_suppressed mask_suppressed(const struct tfh_masker *masker,
                                             struct tfh_cover whole,
                                             const struct tfh_change *change,
                                             struct tfh_suppressed entry)
{
    struct tfh_cover cover = cover_at(masker->arena, whole, change, entry.path);
    const struct tfh_value *before = entry.before, *after = entry.after;
    entry.before = before != NULL ? tfh_mask_value(masker, &cover, before, after) : NULL;
    entry.after = after != NULL ? tfh_mask_value(masker, &cover, after, before) : NULL;
    entry.is_secret = (cover.marks & TFH_DECLARED_SECRET) != 0 || tfh_holds_secret(entry.before) ||
                      tfh_holds_secret(entry.after);
    if (!masker->mask->shows_suppressed)
        entry.before = entry.after = NULL;
    return entry;
}

void tfh_gather_values(const struct tfh_mask *mask, struct tfh_gathering *gathering,
                       const struct tfh_value *before, const struct tfh_value *after)
{
    static const struct tfh_cover nothing;
    struct tfh_masker masker = {gathering->scratch, mask, gathering};
    if (before != NULL)
        tfh_mask_value(&masker, &nothing, before, after);
    if (after != NULL)
        tfh_mask_value(&masker, &nothing, after, before);
}

void tfh_gather_change(const struct tfh_mask *mask, struct tfh_gathering *gathering,
                       struct tfh_matcher matcher, const struct tfh_change *change)
{
    struct tfh_masker masker = {gathering->scratch, mask, gathering};
    struct tfh_cover cover = cover_of(masker.arena, matcher, change);
    gathering->first = gathering->secrets.len;
    mask_object(&masker, cover, change->before, change->after);
    if (change->action != TFH_ACTION_NONE || !tfh_sides_same(change->before, change->after))
        mask_object(&masker, cover, change->after, change->before);
    mask_object(&masker, cover, change->configured, NULL);
    TFH_EACH (entry, change->suppressed)
        mask_suppressed(&masker, cover, change, *entry);
    tfh_gather_values(mask, gathering, change->import_id, NULL);
    for (size_t i = gathering->first; i < gathering->secrets.len; i++) {
        struct tfh_secret *secret = &gathering->secrets.items[i];
        secret->is_own_key = tfh_str_find(change->address, secret->text) != TFH_NOT_FOUND;
    }
}

static struct tfh_path scrub_path(const struct tfh_masker *masker, struct tfh_path path)
{
    const struct tfh_known_secrets *known = &masker->mask->known;
    if (known->by_text.len == 0)
        return path;
    struct tfh_path scrubbed = {0};
    TFH_EACH (step, path) {
        struct tfh_step copy = *step;
        if (step != path.items && tfh_step_has_text(step))
            copy.text = tfh_scrub_key(masker->arena, known, step->text);
        TFH_PUSH(masker->arena, &scrubbed, copy);
    }
    return scrubbed;
}

/* `path`, as far as the first key of a secret map. */
static struct tfh_path mask_path(const struct tfh_masker *masker, struct tfh_cover whole,
                                 const struct tfh_change *change, struct tfh_path path)
{
    struct descent at = {whole, change->before, change->after};
    size_t len = masker->mask->shows_sensitive ? path.len : 0;
    for (; len < path.len; len++) {
        const struct tfh_step *step = &path.items[len];
        if (len > 0 && at.cover.marks != 0 && tfh_place_object(&at.cover.place) == NULL &&
            tfh_step_has_text(step))
            break;
        descend(masker->arena, &at, step);
    }
    return scrub_path(masker, tfh_path_prefix(path, len));
}

static void mask_texts(const struct tfh_masker *masker, struct tfh_cover whole,
                       const struct tfh_change *change, struct tfh_change *masked)
{
    struct tfh_arena *arena = masker->arena;
    const struct tfh_known_secrets *known = &masker->mask->known;
    masked->address = tfh_scrub_address(arena, known, change->address);
    masked->module_address = tfh_scrub_address(arena, known, change->module_address);
    masked->previous_address = tfh_scrub_address(arena, known, change->previous_address);
    if (change->index != NULL && change->index->kind == TFH_STRING)
        masked->index =
            tfh_string(arena, tfh_scrub_instance_key(arena, known, tfh_text(change->index)));
    TFH_EACH (path, change->replace_paths)
        TFH_PUSH(arena, &masked->replace_paths, mask_path(masker, whole, change, *path));
    TFH_EACH (doubt, change->unsure)
        TFH_PUSH(arena, &masked->unsure,
                 (struct tfh_unsure){mask_path(masker, whole, change, doubt->path),
                                     tfh_scrub_text(arena, known, doubt->why)});
    TFH_EACH (rotation, change->rotations)
        TFH_PUSH(arena, &masked->rotations,
                 (struct tfh_rotation){scrub_path(masker, rotation->path), rotation->why});
}

/* An import id that equals the object's id is shown wherever that id is. */
static const struct tfh_value *mask_import_id(const struct tfh_masker *masker,
                                              const struct tfh_change *change)
{
    const struct tfh_value *id = change->import_id,
                           *own = tfh_value_get(change->before, TFH_STR("id"));
    bool is_own = own != NULL && own->marks == 0 && tfh_value_same(own, id);
    bool is_secret =
        (!is_own && tfh_import_id_may_be_secret(change->schema)) ||
        tfh_credentials_in(masker->arena, tfh_primitive_text(masker->arena, id)).len > 0;
    return tfh_mask_value(masker, &(struct tfh_cover){.marks = is_secret ? TFH_SENSITIVE : 0}, id,
                          NULL);
}

/* A provider may repeat its arguments in a document of its own, as helm does in `metadata`. */
static bool has_secret_argument(const struct tfh_change *change, const struct tfh_value *object)
{
    for (size_t i = 0; change->schema != NULL && tfh_has_keys(object) &&
                       object->deep & (TFH_SENSITIVE | TFH_MAY_BE_SECRET) && i < object->len;
         i++) {
        const struct tfh_member *member = tfh_shape_member(change->schema->shape, object->keys[i]);
        if (object->items[i]->deep & (TFH_SENSITIVE | TFH_MAY_BE_SECRET) &&
            object->items[i]->len > 0 && member != NULL && tfh_member_is_settable(member))
            return true;
    }
    return false;
}

/* Terraform's naming rule tells a write-only argument where no schema does. */
static const struct tfh_value *mark_write_only(struct tfh_arena *arena,
                                               const struct tfh_value *object)
{
    struct tfh_edited edited = {object};
    for (size_t i = 0; tfh_has_keys(object) && i < object->len; i++)
        if (tfh_str_ends(object->keys[i], TFH_STR("_wo")))
            tfh_edit_item(arena, &edited, i, tfh_marked(arena, object->items[i], TFH_EPHEMERAL));
    return tfh_edited_value(arena, edited);
}

static struct tfh_change with_suspicions(struct tfh_arena *arena, const struct tfh_change *change)
{
    struct tfh_change marked = *change;
    const struct tfh_value *configured =
        change->stored != NULL ? change->stored->evaluated : change->configured;
    if (configured != NULL && configured->deep & TFH_SUSPECTED_SECRET) {
        marked.before =
            tfh_object_suspected_like(arena, change->schema, change->before, configured);
        marked.after = tfh_object_suspected_like(arena, change->schema, change->after, configured);
    }
    if (change->schema == NULL && change->after != NULL)
        marked.after = mark_write_only(arena, marked.after);
    return marked;
}

static struct tfh_missing_move mask_move(struct tfh_arena *arena, const struct tfh_mask *mask,
                                         struct tfh_missing_move move)
{
    move.from = tfh_scrub_address(arena, &mask->known, move.from);
    move.to = tfh_scrub_address(arena, &mask->known, move.to);
    return move;
}

static const struct tfh_edit_notes *mask_notes(struct tfh_arena *arena, const struct tfh_mask *mask,
                                               const struct tfh_edit_notes *notes)
{
    struct tfh_edit_notes *masked = tfh_copy(arena, notes, sizeof *notes);
    masked->move = mask_move(arena, mask, notes->move);
    masked->lines.len = masked->lines.cap = masked->removed_entries.len =
        masked->removed_entries.cap = 0;
    masked->lines.items = NULL;
    masked->removed_entries.items = NULL;
    TFH_EACH (line, notes->lines)
        TFH_PUSH(arena, &masked->lines,
                 (struct tfh_edited_line){line->argument, line->place,
                                          tfh_scrub_address(arena, &mask->known, line->cause),
                                          line->is_ignored});
    TFH_EACH (entry, notes->removed_entries)
        TFH_PUSH(arena, &masked->removed_entries,
                 (struct tfh_removed_entry){tfh_scrub_text(arena, &mask->known, entry->text),
                                            entry->place});
    return masked;
}

struct tfh_unsure_block tfh_mask_block(struct tfh_arena *arena, const struct tfh_mask *mask,
                                       struct tfh_unsure_block block)
{
    return (struct tfh_unsure_block){tfh_scrub_address(arena, &mask->known, block.address),
                                     tfh_scrub_text(arena, &mask->known, block.why), block.place,
                                     block.is_destroyed, mask_move(arena, mask, block.move)};
}

struct tfh_change tfh_mask_change(struct tfh_arena *arena, const struct tfh_mask *mask,
                                  struct tfh_matcher matcher, const struct tfh_change *change,
                                  bool with_values)
{
    /* Named one by one, so that a new member reaches no report unmasked. */
    struct tfh_change masked = {.deposed = change->deposed,
                                .type = change->type,
                                .name = change->name,
                                .provider_name = change->provider_name,
                                .mode = change->mode,
                                .schema = change->schema,
                                .action = change->action,
                                .reason = change->reason,
                                .is_drift = change->is_drift,
                                .is_import = change->is_import,
                                .may_replace = change->may_replace};
    struct tfh_masker masker = {arena, mask, .exposure = change->exposure,
                                .is_deleted = change->action == TFH_ACTION_DELETE};
    if (change->index != NULL && change->index->kind == TFH_NUMBER)
        masked.index = change->index;
    if (change->notes != NULL)
        masked.notes = mask_notes(arena, mask, change->notes);
    if (change->import_id != NULL)
        masked.import_id = mask_import_id(&masker, change);

    if (masked.import_id != NULL && tfh_is_withheld(mask, change, TFH_STR("id")))
        masked.import_id = tfh_withhold(arena, masked.import_id);
    struct tfh_change marked = with_suspicions(arena, change);
    change = &marked;

    struct tfh_cover cover = cover_of(arena, matcher, change);
    mask_texts(&masker, cover, change, &masked);
    /* With --show-suppressed, only the secrets among these values stay masked. */
    struct tfh_masker for_secrets = {arena, mask, .exposure = TFH_READS_NOTHING_KEPT,
                                     .masks_only_declared = true};
    struct tfh_masker for_values = {arena, mask, .exposure = TFH_READS_NOTHING_KEPT};
    TFH_EACH (entry, change->suppressed) {
        struct tfh_suppressed shown = mask_suppressed(&for_secrets, cover, change, *entry);
        bool is_secret = shown.is_secret;
        if (mask->shows_suppressed)
            shown = mask_suppressed(&for_values, cover, change, *entry);
        if (tfh_is_withheld(mask, change,
                            entry->path.len > 0 ? entry->path.items[0].text : TFH_STR(""))) {
            shown.before = tfh_withhold(arena, shown.before);
            shown.after = tfh_withhold(arena, shown.after);
        }
        shown.is_secret = is_secret;
        shown.path = scrub_path(&masker, entry->path);
        TFH_PUSH(arena, &masked.suppressed, shown);
    }
    if (!with_values)
        return masked;

    if (!mask->shows_suppressed)
        add_ignored(arena, &cover, matcher, change);
    masker.masks_read_only_documents =
        !mask->shows_sensitive &&
        (has_secret_argument(change, change->before) || has_secret_argument(change, change->after));
    masker.hides_changed_ignored = change->is_drift;
    if (mask->known.by_text.len + mask->kept.by_text.len > 0)
        masker.searched = TFH_ZEROS(arena, struct tfh_search, TFH_SEARCHES_KEPT);
    masked.after = mask_object(&masker, cover, change->after, change->before);
    /* A replacement does not obey ignore_changes, but the old value may still be a secret. */
    masker.hides_changed_ignored |= !tfh_action_keeps(change->action);
    masked.before = change->before == change->after && !masker.hides_changed_ignored
                        ? masked.after
                        : mask_object(&masker, cover, change->before, change->after);
    mask_echoes(arena, change, &masked);
    tfh_withhold_attributes(arena, mask, change, &masked);
    return masked;
}

struct tfh_output_change tfh_mask_output(struct tfh_arena *arena, const struct tfh_mask *mask,
                                         struct tfh_output_change output)
{
    static const struct tfh_cover nothing;
    struct tfh_masker masker = {arena, mask, .exposure = output.exposure,
                                .is_deleted = output.action == TFH_ACTION_DELETE};
    const struct tfh_value *before = output.before != NULL ? output.before : &tfh_null_value;
    const struct tfh_value *after = output.after != NULL ? output.after : &tfh_null_value;
    struct tfh_output_change masked = {output.name, output.action,
                                       tfh_mask_value(&masker, &nothing, before, after),
                                       tfh_mask_value(&masker, &nothing, after, before),
                                       tfh_scrub_text(arena, &mask->known, output.unsure)};
    if (output.is_unseen && !mask->shows_suppressed) {
        masked.before = tfh_withhold(arena, masked.before);
        masked.after = tfh_withhold(arena, masked.after);
    }
    return masked;
}
