/* veil.c - replace the parts of a value that must not be shown. */
#include "secrets/veil.h"

#include "changes/pairing.h"
#include "value/number.h"
#include "value/value_json.h"

#define VEIL_BITS 3U

/* A veil is a number with the ephemeral mark, which no printer shows under any flag. */
static const struct tfh_value *new_veil(struct tfh_arena *arena, const struct tfh_value *value,
                                        enum tfh_veil veil)
{
    uint64_t hash = tfh_value_hash(value) >> 1 & ~(uint64_t)VEIL_BITS;
    return tfh_marked(arena, tfh_integer(arena, (int64_t)(hash | veil)), TFH_SECRET);
}

enum tfh_veil tfh_veil_of(const struct tfh_value *masked)
{
    bool is_veil = masked != NULL && (masked->marks & TFH_EPHEMERAL) != 0;
    return is_veil ? (enum tfh_veil)(masked->small & VEIL_BITS) : TFH_NO_VEIL;
}

/* The wrapper is a list of one, and the only list whose type is string. */
static const struct tfh_value *wrap_text(struct tfh_arena *arena, const struct tfh_value *opened)
{
    static const struct tfh_value like = {.kind = TFH_LIST, .type = &tfh_string_type};
    return tfh_value_refill(arena, &like, NULL, tfh_copy(arena, &opened, sizeof(void *)), 1);
}

const struct tfh_value *tfh_veiled_text(const struct tfh_value *masked)
{
    return tfh_has_elements(masked) && masked->type == &tfh_string_type ? masked->items[0] : NULL;
}

const struct tfh_value *tfh_masked_json(struct tfh_arena *arena, const struct tfh_value *masked)
{
    const struct tfh_value *wrapped = tfh_veiled_text(masked);
    return wrapped != NULL ? wrapped : tfh_value_open_text(arena, masked);
}

const struct tfh_cover_paths *tfh_cover_paths_keep(struct tfh_arena *arena,
                                                   const struct tfh_cover_paths *paths)
{
    size_t alive = paths->hidden.len + paths->write_only.len + paths->ignored_by_rule.len +
                   paths->ignored_by_entry.len;
    return alive > 0 ? tfh_copy(arena, paths, sizeof *paths) : NULL;
}

static bool has_rules(const struct tfh_cover *cover)
{
    return cover->paths != NULL;
}

struct tfh_cover tfh_cover_step(struct tfh_arena *arena, const struct tfh_cover *cover,
                                struct tfh_step step, const struct tfh_value *item)
{
    struct tfh_cover inner = {tfh_layout_step(cover->layout, step), .marks = cover->marks,
                              .is_in_text = cover->is_in_text};
    if (tfh_layout_has(inner.layout, TFH_MEMBER_SENSITIVE))
        inner.marks |= TFH_SENSITIVE;
    if (tfh_layout_has(inner.layout, TFH_MEMBER_WRITE_ONLY))
        inner.marks |= TFH_EPHEMERAL;
    if (!has_rules(cover))
        return inner;

    const struct tfh_cover_paths *outer = cover->paths;
    struct tfh_cover_paths paths = {tfh_reach_step(arena, outer->hidden, step, item, NULL),
                                    tfh_reach_step(arena, outer->write_only, step, item, NULL)};
    /* `all` is no reason to hide what nobody can configure, or which object this is. */
    bool is_id = inner.layout.member != NULL && tfh_str_is(inner.layout.member->name, "id") &&
                 tfh_layout_has(inner.layout, TFH_MEMBER_COMPUTED);
    if (!is_id && !tfh_layout_is_read_only(inner.layout)) {
        paths.ignored_by_rule = tfh_reach_step(arena, outer->ignored_by_rule, step, item, NULL);
        paths.ignored_by_entry = tfh_reach_step(arena, outer->ignored_by_entry, step, item, NULL);
    }
    inner.paths = tfh_cover_paths_keep(arena, &paths);
    return inner;
}

static bool knows_kept(const struct tfh_veiler *veiler)
{
    return veiler->gathering == NULL && veiler->exposure != TFH_READS_NOTHING_KEPT &&
           veiler->mask->kept.by_text.len > 0;
}

static bool knows_secrets(const struct tfh_veiler *veiler)
{
    return (veiler->gathering == NULL && veiler->mask->known.by_text.len > 0) || knows_kept(veiler);
}

/* Of a string or a number; else empty. */
static struct tfh_str text_of(struct tfh_arena *arena, const struct tfh_value *value)
{
    if (value->kind != TFH_NUMBER)
        return value->kind == TFH_STRING ? tfh_text(value) : (struct tfh_str){0};
    struct tfh_buf digits = {.arena = arena};
    tfh_number_print(&digits, value);
    return tfh_buf_str(&digits);
}

static bool is_copy(const struct tfh_known_secrets *known, struct tfh_str text)
{
    return tfh_secret_equals(known, text) || tfh_secret_within(known, text);
}

/* A kept value is often a plain word, such as a tag's.  So where no block tells that it is read,
 * it counts only in what stays as it is, and as the whole of a value that goes. */
static bool is_kept_copy(const struct tfh_veiler *veiler, struct tfh_str text,
                         const struct tfh_value *value, const struct tfh_value *other)
{
    if (!knows_kept(veiler))
        return false;
    if (veiler->exposure == TFH_READS_KEPT || tfh_sides_same(value, other))
        return is_copy(&veiler->mask->kept, text);
    return veiler->is_going && tfh_secret_equals(&veiler->mask->kept, text);
}

static const struct tfh_value *veil_copy(const struct tfh_veiler *veiler,
                                         const struct tfh_value *value)
{
    return new_veil(veiler->arena, value,
                    veiler->mask->shows_sensitive ? TFH_VEIL_WRITE_ONLY : TFH_VEIL_SENSITIVE);
}

typedef const struct tfh_rule_path *covering(struct tfh_reach reach);

/* The veil for the whole part, or NULL if it needs none.  Adds to `*marks` what the rules say. */
static const struct tfh_value *veil_whole(const struct tfh_veiler *veiler,
                                          const struct tfh_cover *cover, covering *covers,
                                          const struct tfh_value *value,
                                          const struct tfh_value *other, unsigned *marks)
{
    unsigned hiding = veiler->mask->shows_sensitive ? TFH_EPHEMERAL : TFH_SECRET, own = *marks;
    bool is_ignored = false;
    if (has_rules(cover)) {
        *marks |= (covers(cover->paths->write_only) != NULL ? TFH_EPHEMERAL : 0) |
                  (covers(cover->paths->hidden) != NULL ? TFH_SENSITIVE : 0);
        bool by_entry = covers(cover->paths->ignored_by_entry) != NULL;
        is_ignored = (by_entry && veiler->hides_changed_ignored) ||
                     ((by_entry || covers(cover->paths->ignored_by_rule) != NULL) &&
                      tfh_sides_same(value, other));
    }
    if (!(*marks & hiding))
        return is_ignored ? new_veil(veiler->arena, value, TFH_VEIL_IGNORED) : NULL;
    if (veiler->gathering == NULL)
        return new_veil(veiler->arena, value,
                        *marks & TFH_EPHEMERAL ? TFH_VEIL_WRITE_ONLY : TFH_VEIL_SENSITIVE);
    tfh_secrets_add(veiler->gathering->arena, &veiler->gathering->secrets, value,
                    !((own | value->deep) & hiding));
    return value;
}

/* Whether masking the parts of JSON `text`, which holds a secret, has failed to hide that. */
static bool shows_through(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                          const struct tfh_value *text, const struct tfh_value *masked)
{
    struct tfh_buf rest = {.arena = arena};
    tfh_value_write(&rest, masked);
    return !(masked->deep & TFH_EPHEMERAL) || tfh_secret_equals(known, tfh_text(text)) ||
           tfh_secret_within(known, tfh_buf_str(&rest));
}

/* JSON text is opened for rules that lead into it, for a copy that would hide all the rest, and
 * for escapes, which a report undoes and a search does not see through. */
static const struct tfh_value *veil_primitive(const struct tfh_veiler *veiler,
                                              const struct tfh_cover *cover,
                                              const struct tfh_value *value,
                                              const struct tfh_value *other, unsigned marks)
{
    struct tfh_arena *arena = veiler->arena;
    struct tfh_str text = knows_secrets(veiler) ? text_of(arena, value) : (struct tfh_str){0};
    bool holds_copy = is_copy(&veiler->mask->known, text);
    bool holds_kept = is_kept_copy(veiler, text, value, other);
    bool may_open = has_rules(cover) ||
                    (knows_secrets(veiler) && !cover->is_in_text && value->kind == TFH_STRING &&
                     (holds_copy || holds_kept ||
                      tfh_str_find(tfh_text(value), TFH_STR("\\")) != TFH_NOT_FOUND));
    const struct tfh_value *opened = may_open ? tfh_value_open_text(arena, value) : NULL;
    if (opened == NULL) {
        const struct tfh_value *veil =
            has_rules(cover) ? veil_whole(veiler, cover, tfh_reach_leaf, value, other, &marks)
                             : NULL;
        if (veil != NULL)
            return veil;
        if (holds_copy)
            return veil_copy(veiler, value);
        return holds_kept ? new_veil(arena, value, TFH_VEIL_IGNORED)
                          : tfh_marked(arena, value, marks);
    }

    struct tfh_cover inside = *cover;
    inside.layout = (struct tfh_layout){0};
    inside.is_in_text = true;
    const struct tfh_value *masked =
        tfh_veil(veiler, &inside, opened, tfh_value_open_text(arena, other));
    if (holds_copy && shows_through(arena, &veiler->mask->known, value, masked))
        return veil_copy(veiler, value);
    if (holds_kept && shows_through(arena, &veiler->mask->kept, value, masked))
        return new_veil(arena, value, TFH_VEIL_IGNORED);
    if (masked->deep & TFH_EPHEMERAL)
        return wrap_text(arena, masked);
    return tfh_marked(arena, value, marks | (masked->deep & TFH_SENSITIVE));
}

static bool has_key_in(const struct tfh_known_secrets *known, const struct tfh_cover *cover,
                       const struct tfh_value *value)
{
    if (known->by_text.len == 0 || !tfh_has_keys(value) || cover->layout.shape != NULL)
        return false;
    for (size_t i = 0; i < value->len; i++)
        if (tfh_secret_within(known, value->keys[i]))
            return true;
    return false;
}

static const struct tfh_value *veil_items(const struct tfh_veiler *veiler,
                                          const struct tfh_cover *cover,
                                          const struct tfh_value *value,
                                          const struct tfh_value *other)
{
    struct tfh_arena *arena = veiler->arena;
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
        struct tfh_cover inner = tfh_cover_step(arena, cover, step, zip.before);
        tfh_edit_item(arena, &edited, index, tfh_veil(veiler, &inner, zip.before, twin));
    }
    return tfh_edited_value(arena, edited);
}

const struct tfh_value *tfh_veil(const struct tfh_veiler *veiler, const struct tfh_cover *cover,
                                 const struct tfh_value *value, const struct tfh_value *other)
{
    struct tfh_arena *arena = veiler->arena;
    unsigned marks =
        (cover->marks | value->marks | (other != NULL ? other->marks : 0)) & TFH_SECRET;
    if (!tfh_is_present(value))
        return tfh_marked(arena, tfh_unmarked(arena, value, TFH_EPHEMERAL),
                          marks != 0 ? TFH_SENSITIVE : 0);
    unsigned other_deep = other != NULL ? other->deep & TFH_SECRET : 0;
    if (marks == 0 && other_deep == 0 && !(value->deep & TFH_SECRET) && !has_rules(cover) &&
        !knows_secrets(veiler) && !tfh_layout_has_secrets(cover->layout))
        return value;

    if (tfh_has_keys(value) != tfh_has_keys(other) ||
        tfh_has_elements(value) != tfh_has_elements(other)) {
        marks |= other_deep; /* the parts cannot be told apart */
        other = NULL;
    }
    const struct tfh_value *veil = veil_whole(veiler, cover, tfh_reach_whole, value, other, &marks);
    if (veil != NULL)
        return veil;
    if (!tfh_is_container(value))
        return veil_primitive(veiler, cover, value, other, marks);
    if (has_key_in(&veiler->mask->known, cover, value))
        return veil_copy(veiler, value);
    if (veiler->exposure == TFH_READS_KEPT && has_key_in(&veiler->mask->kept, cover, value))
        return new_veil(arena, value, TFH_VEIL_IGNORED);
    return tfh_marked(arena, veil_items(veiler, cover, value, other), marks);
}
