/* walk.c - replace the parts of a value that must not be shown. */
#include "secrets/values/walk.h"

#include "base/ascii.h"
#include "changes/document.h"
#include "changes/pairing.h"
#include "value/value_json.h"

static const struct tfh_value *masked_as(struct tfh_arena *arena, const struct tfh_value *value,
                                         struct tfh_masking masking)
{
    struct tfh_value masked = {.presence = TFH_MASKED,
                               .marks = TFH_DECLARED_SECRET,
                               .deep = TFH_DECLARED_SECRET,
                               .type = &tfh_dynamic_type,
                               .digest = tfh_hash_mix(tfh_value_hash(value), masking.reason),
                               .masking = tfh_copy(arena, &masking, sizeof masking)};
    return tfh_copy(arena, &masked, sizeof masked);
}

const struct tfh_value *tfh_masked_new(struct tfh_arena *arena, const struct tfh_value *value,
                                       enum tfh_mask_reason reason)
{
    return masked_as(arena, value, (struct tfh_masking){reason});
}

const struct tfh_cover_paths *tfh_cover_paths_keep(struct tfh_arena *arena,
                                                   const struct tfh_cover_paths *paths)
{
    size_t alive = paths->hidden.len + paths->write_only.len + paths->ignored_by_rule.len +
                   paths->ignored_by_entry.len;
    if (alive == 0)
        return NULL;
    struct tfh_cover_paths *kept = tfh_copy(arena, paths, sizeof *paths);
    kept->key_bits = paths->hidden.key_bits | paths->write_only.key_bits |
                     paths->ignored_by_rule.key_bits | paths->ignored_by_entry.key_bits;
    return kept;
}

static bool leaves_paths(const struct tfh_cover *cover, const struct tfh_step *step)
{
    return cover->paths == NULL || tfh_step_passes_by(step, cover->paths->key_bits);
}

static void take_step(struct tfh_arena *arena, const struct tfh_reach *outer,
                      const struct tfh_step *step, const struct tfh_value *item,
                      struct tfh_reach *inner)
{
    if (outer->len > 0 && !tfh_step_passes_by(step, outer->key_bits))
        *inner = tfh_reach_step(arena, *outer, *step, item, NULL);
}

struct tfh_cover tfh_cover_step(struct tfh_arena *arena, const struct tfh_cover *cover,
                                struct tfh_step step, const struct tfh_value *item)
{
    struct tfh_cover inner = {tfh_place_within(&cover->place, step), .marks = cover->marks,
                              .is_in_text = cover->is_in_text, .is_read_only = cover->is_read_only};
    inner.is_read_only |= tfh_place_is_read_only(&inner.place);
    if (tfh_place_is_flagged(&inner.place, TFH_MEMBER_SENSITIVE))
        inner.marks |= TFH_SENSITIVE;
    if (tfh_place_is_flagged(&inner.place, TFH_MEMBER_WRITE_ONLY))
        inner.marks |= TFH_EPHEMERAL;
    if (leaves_paths(cover, &step))
        return inner;

    static const struct tfh_cover_paths nowhere;
    const struct tfh_cover_paths *outer = cover->paths;
    struct tfh_cover_paths paths = nowhere;
    take_step(arena, &outer->hidden, &step, item, &paths.hidden);
    take_step(arena, &outer->write_only, &step, item, &paths.write_only);
    /* `all` is no reason to hide what nobody can configure, or which object this is. */
    bool is_id = tfh_place_member(&inner.place) != NULL &&
                 tfh_str_is(tfh_place_member(&inner.place)->name, "id") &&
                 tfh_place_is_flagged(&inner.place, TFH_MEMBER_COMPUTED);
    if (!is_id && !tfh_place_is_read_only(&inner.place)) {
        take_step(arena, &outer->ignored_by_rule, &step, item, &paths.ignored_by_rule);
        take_step(arena, &outer->ignored_by_entry, &step, item, &paths.ignored_by_entry);
    }
    inner.paths = tfh_cover_paths_keep(arena, &paths);
    return inner;
}

static bool knows_kept(const struct tfh_masker *masker)
{
    return masker->gathering == NULL && masker->exposure != TFH_READS_NOTHING_KEPT &&
           masker->mask->kept.by_text.len > 0;
}

static bool knows_secrets(const struct tfh_masker *masker)
{
    return (masker->gathering == NULL && masker->mask->known.by_text.len > 0) || knows_kept(masker);
}

static bool search(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                   struct tfh_str text)
{
    return tfh_secret_in(known, text) || tfh_secret_in(known, tfh_text_decode(arena, text));
}

static bool is_copy(const struct tfh_masker *masker, const struct tfh_known_secrets *known,
                    struct tfh_str text)
{
    if (known->by_text.len == 0 || text.len < TFH_SHORTEST_WHOLE)
        return false;
    if (masker->searched == NULL)
        return search(masker->arena, known, text);
    size_t hash = text.len + 3 * (size_t)(uint8_t)text.ptr[0] +
                  7 * (size_t)(uint8_t)text.ptr[text.len - 1] + (known == &masker->mask->kept);
    struct tfh_search *last = &masker->searched[hash % TFH_SEARCHES_KEPT];
    if (last->known != known || !tfh_str_eq(last->text, text))
        *last = (struct tfh_search){text, known, search(masker->arena, known, text)};
    return last->is_copy;
}

/* A kept value is often a plain word, such as a tag's, and masking it everywhere would hide real
 * edits.  So where the block is gone, only an unchanged or a deleted value is taken for a copy. */
static bool is_kept_copy(const struct tfh_masker *masker, struct tfh_str text,
                         const struct tfh_value *value, const struct tfh_value *other)
{
    if (!knows_kept(masker))
        return false;
    if (masker->exposure == TFH_READS_KEPT || tfh_sides_same(value, other))
        return is_copy(masker, &masker->mask->kept, text);
    return masker->is_deleted && tfh_secret_equals(&masker->mask->kept, text);
}

static const struct tfh_value *mask_copy(const struct tfh_masker *masker,
                                         const struct tfh_value *value)
{
    return tfh_masked_new(masker->arena, value,
                          masker->mask->shows_sensitive ? TFH_MASK_WRITE_ONLY : TFH_MASK_SENSITIVE);
}

typedef const struct tfh_value *opener(struct tfh_arena *arena, const struct tfh_value *text);
typedef const struct tfh_rule_path *covering(struct tfh_reach reach);

/* Gathering leaves out what is only suspected: its marks follow it, and it is often a plain word.
 */
static unsigned hiding_marks(const struct tfh_masker *masker)
{
    const struct tfh_mask *mask = masker->mask;
    unsigned marks = TFH_EPHEMERAL |
                     (mask->shows_sensitive ? 0 : TFH_SENSITIVE | TFH_MAY_BE_SECRET) |
                     (mask->shows_suppressed ? 0 : TFH_KEPT);
    return masker->gathering != NULL || masker->masks_only_declared ? marks & TFH_DECLARED_SECRET
                                                                    : marks;
}

/* The mask for the whole part, or NULL if it needs none.  Adds to `*marks` what the rules say. */
static const struct tfh_value *mask_whole(const struct tfh_masker *masker,
                                          const struct tfh_cover *cover, covering *covers,
                                          const struct tfh_value *value,
                                          const struct tfh_value *other, unsigned *marks)
{
    unsigned hiding = hiding_marks(masker), own = *marks;
    bool is_ignored = false;
    if (cover->paths != NULL) {
        *marks |= (covers(cover->paths->write_only) != NULL ? TFH_EPHEMERAL : 0) |
                  (covers(cover->paths->hidden) != NULL ? TFH_SENSITIVE : 0);
        bool by_entry = covers(cover->paths->ignored_by_entry) != NULL;
        is_ignored = (by_entry && masker->hides_changed_ignored) ||
                     ((by_entry || covers(cover->paths->ignored_by_rule) != NULL) &&
                      tfh_sides_same(value, other));
    }
    if (!(*marks & hiding))
        return is_ignored ? tfh_masked_new(masker->arena, value, TFH_MASK_IGNORED) : NULL;
    if (masker->gathering == NULL)
        return tfh_masked_new(masker->arena, value,
                              *marks & TFH_EPHEMERAL          ? TFH_MASK_WRITE_ONLY
                              : (*marks & hiding) == TFH_KEPT ? TFH_MASK_IGNORED
                                                              : TFH_MASK_SENSITIVE);
    tfh_secrets_add(masker->gathering, value, !((own | value->deep) & hiding));
    return value;
}

/* Whether masking the parts of JSON `text`, which holds a secret, has failed to hide that. */
static bool shows_through(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                          const struct tfh_value *text, const struct tfh_value *masked)
{
    return !tfh_holds_masked(masked) || tfh_secret_equals(known, tfh_text(text)) ||
           tfh_secret_within(known, tfh_value_json(arena, masked));
}

/* Text is masked part by part when a rule leads into it, or it is JSON that holds a copy.  So is
 * JSON with escapes: they hide a copy from the search, and the report would print it without them.
 */
static const struct tfh_value *mask_primitive(const struct tfh_masker *masker,
                                              const struct tfh_cover *cover,
                                              const struct tfh_value *value,
                                              const struct tfh_value *other, unsigned marks)
{
    struct tfh_arena *arena = masker->arena;
    const struct tfh_known_secrets *known = &masker->mask->known;
    if (cover->is_read_only && masker->masks_read_only_documents &&
        tfh_document_open(arena, value) != NULL)
        return tfh_masked_new(arena, value, TFH_MASK_SENSITIVE);
    struct tfh_str text =
        knows_secrets(masker) ? tfh_primitive_text(arena, value) : (struct tfh_str){0};
    /* Where a secret takes the place of other text, that is likely the old secret. */
    bool holds_copy =
        is_copy(masker, known, text) || (text.len > 0 && !tfh_sides_same(value, other) &&
                                         is_copy(masker, known, tfh_primitive_text(arena, other)));
    bool holds_kept = is_kept_copy(masker, text, value, other);
    bool may_open =
        !cover->is_in_text &&
        (holds_copy || holds_kept || (text.len > 0 && memchr(text.ptr, '\\', text.len) != NULL));
    opener *open_text = cover->paths != NULL ? tfh_document_open : tfh_value_open_text;
    const struct tfh_value *opened =
        may_open || cover->paths != NULL ? open_text(arena, value) : NULL;
    if (opened == NULL) {
        const struct tfh_value *whole =
            cover->paths != NULL ? mask_whole(masker, cover, tfh_reach_leaf, value, other, &marks)
                                 : NULL;
        if (whole != NULL)
            return whole;
        if (holds_copy)
            return mask_copy(masker, value);
        return holds_kept ? tfh_masked_new(arena, value, TFH_MASK_IGNORED)
                          : tfh_marked(arena, value, marks);
    }

    struct tfh_cover inside = {.paths = cover->paths, .marks = cover->marks, .is_in_text = true};
    const struct tfh_value *masked =
        tfh_mask_value(masker, &inside, opened, open_text(arena, other));
    if (holds_copy && shows_through(arena, known, value, masked))
        return mask_copy(masker, value);
    if (holds_kept && shows_through(arena, &masker->mask->kept, value, masked))
        return tfh_masked_new(arena, value, TFH_MASK_IGNORED);
    if (tfh_holds_masked(masked))
        return masked_as(
            arena, value,
            (struct tfh_masking){TFH_MASK_IN_PART, masked,
                                 !tfh_is_among(tfh_str_trim(tfh_text(value)).ptr[0], "{[")});
    return tfh_marked(arena, value, marks | (masked->deep & TFH_SENSITIVE));
}

/* Whether only a copy of a secret could hide anything in the item at `step`. */
static bool is_uncovered(const struct tfh_masker *masker, const struct tfh_cover *cover,
                         const struct tfh_step *step, const struct tfh_value *item,
                         const struct tfh_value *other)
{
    if (!leaves_paths(cover, step) || cover->marks != 0 || masker->masks_read_only_documents ||
        (item->deep | (other != NULL ? other->deep : 0)) & TFH_SECRET)
        return false;
    const struct tfh_shape *shape = cover->place.shape;
    if (!tfh_shape_has_secrets(shape))
        return true;
    const struct tfh_member *member =
        tfh_place_object(&cover->place) != NULL && tfh_step_has_text(step)
            ? tfh_shape_member(shape, step->text)
            : NULL;
    return member != NULL && !(member->flags & (TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY)) &&
           !tfh_shape_has_secrets(member->shape);
}

const struct tfh_value *tfh_mask_item(const struct tfh_masker *masker,
                                      const struct tfh_cover *cover, const struct tfh_step *step,
                                      const struct tfh_value *item, const struct tfh_value *other)
{
    static const struct tfh_cover plain, in_text = {.is_in_text = true};
    if (is_uncovered(masker, cover, step, item, other)) {
        if (!knows_secrets(masker) || (item->len == 0 && item->kind != TFH_NUMBER))
            return item;
        if (!tfh_is_container(item))
            return tfh_mask_value(masker, cover->is_in_text ? &in_text : &plain, item, other);
    }
    struct tfh_cover inner = tfh_cover_step(masker->arena, cover, *step, item);
    return tfh_mask_value(masker, &inner, item, other);
}

static const struct tfh_value *mask_keys(struct tfh_arena *arena,
                                         const struct tfh_known_secrets *known,
                                         const struct tfh_value *map)
{
    struct tfh_field *fields = NULL;
    for (size_t i = 0; known->by_text.len > 0 && i < map->len; i++) {
        struct tfh_str key = tfh_scrub_key(arena, known, map->keys[i]);
        if (key.ptr == map->keys[i].ptr)
            continue;
        if (fields == NULL) {
            fields = TFH_ARRAY(arena, struct tfh_field, map->len);
            for (size_t j = 0; j < map->len; j++)
                fields[j] = (struct tfh_field){map->keys[j], map->items[j]};
        }
        fields[i].key = key;
    }
    if (fields == NULL)
        return map;
    return tfh_marked(
        arena, tfh_from_fields(arena, map->kind == TFH_MAP ? map->type : NULL, fields, map->len),
        map->marks);
}

static const struct tfh_value *mask_items(const struct tfh_masker *masker,
                                          const struct tfh_cover *cover,
                                          const struct tfh_value *value,
                                          const struct tfh_value *other)
{
    struct tfh_arena *arena = masker->arena;
    struct tfh_pairing pairing = {0};
    if (value->kind == TFH_SET && other != NULL && value != other)
        pairing = tfh_pairing_new(arena, value, other);
    struct tfh_edited edited = {value};
    for (struct tfh_zip zip = {value, other}; zip.next_left < value->len && tfh_zip_next(&zip);) {
        if (zip.before == NULL)
            continue;
        size_t index = zip.next_left - 1;
        const struct tfh_value *twin = zip.after;
        if (other != NULL && pairing.n_before > 0)
            twin = pairing.of_before[index] != TFH_NOT_FOUND
                       ? other->items[pairing.of_before[index]]
                       : NULL;
        struct tfh_step step = tfh_has_keys(value)
                                   ? (struct tfh_step){TFH_STEP_KEY, .text = value->keys[index]}
                                   : tfh_step_to(value, index);
        tfh_edit_item(arena, &edited, index, tfh_mask_item(masker, cover, &step, zip.before, twin));
    }
    return tfh_edited_value(arena, edited);
}

const struct tfh_value *tfh_mask_value(const struct tfh_masker *masker,
                                       const struct tfh_cover *cover, const struct tfh_value *value,
                                       const struct tfh_value *other)
{
    struct tfh_arena *arena = masker->arena;
    unsigned marks =
        (cover->marks | value->marks | (other != NULL ? other->marks : 0)) & TFH_SECRET;
    if (!tfh_is_present(value))
        return tfh_marked(arena, tfh_unmarked(arena, value, TFH_EPHEMERAL),
                          marks & TFH_DECLARED_SECRET ? TFH_SENSITIVE : 0);
    unsigned other_deep = other != NULL ? other->deep & TFH_SECRET : 0;
    if (marks == 0 && other_deep == 0 && !(value->deep & TFH_SECRET) && cover->paths == NULL &&
        !knows_secrets(masker) && !masker->masks_read_only_documents &&
        !tfh_shape_has_secrets(cover->place.shape))
        return value;

    if (tfh_has_keys(value) != tfh_has_keys(other) ||
        tfh_has_elements(value) != tfh_has_elements(other)) {
        marks |= other_deep; /* the parts cannot be told apart */
        other = NULL;
    }
    /* In `diff`, one expression may stand for objects that have a secret member. */
    if (!tfh_is_container(value) && tfh_shape_has_secrets(cover->place.shape))
        marks |= TFH_MAY_BE_SECRET;
    const struct tfh_value *whole =
        mask_whole(masker, cover, tfh_reach_whole, value, other, &marks);
    if (whole != NULL)
        return whole;
    if (!tfh_is_container(value))
        return mask_primitive(masker, cover, value, other, marks);
    const struct tfh_value *masked = mask_items(masker, cover, value, other);
    if (masker->gathering == NULL && tfh_has_keys(value) &&
        tfh_place_object(&cover->place) == NULL) {
        masked = mask_keys(arena, &masker->mask->known, masked);
        if (masker->exposure == TFH_READS_KEPT)
            masked = mask_keys(arena, &masker->mask->kept, masked);
    }
    return tfh_marked(arena, masked, marks);
}
