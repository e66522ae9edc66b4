/* entries.c - choose the ignore_changes entries that take the covered differences out of a plan.
 *
 * An entry holds for every instance of its block.  So it is written only if, in each of them, it
 * hides no difference that the rules do not.
 */
#include "rules/expand/override_file.h"
#include "rules/expand/spell.h"
#include "rules/obey/round.h"

struct chooser {
    struct tfh_obeyer *obeyer;
    struct tfh_arena *arena;
    const struct tfh_obeyed_round *round;
    const struct tfh_obeyed_object *object;
    struct tfh_path path;
    size_t n_added;
};

/* One part of the object, in which the rules cover something. */
struct covered_part {
    const struct tfh_value *before, *after, *left;
    struct tfh_place typed; /* as Terraform walks an entry, with dynamic types where we know them */
    struct tfh_place place;
    size_t safer_len; /* if not 0, an entry of this many steps is surer to work than a longer one */
};

static bool hides_only_covered(struct tfh_arena *arena, const struct tfh_obeyed_object *object,
                               struct tfh_path path)
{
    const struct tfh_value *before = object->change.before, *left = object->left;
    struct tfh_place place = tfh_change_place(&object->change);
    TFH_EACH (step, path) {
        if (left != NULL && tfh_is_unknown(left))
            return tfh_rules_cover_entry(arena, object->matcher, &object->change, path);
        before = tfh_value_step(before, step);
        left = tfh_value_step(left, step);
        place = tfh_step_has_text(step) ? tfh_place_within(&place, *step)
                                        : tfh_elements_place(arena, place);
    }
    return tfh_is_noise(arena, place, before, left);
}

static bool suits_all_instances(const struct chooser *chooser, struct tfh_path path)
{
    struct tfh_arena *arena = chooser->arena;
    const struct tfh_obeyed_objects *edited =
        tfh_table_get(&chooser->round->edited_by_block, TFH_KEY(chooser->object->block));
    TFH_EACH (object, *edited) {
        tfh_obeyed_open(arena, chooser->round, *object);
        struct tfh_arena_mark mark = tfh_arena_mark(arena);
        bool suits = hides_only_covered(arena, *object, path);
        tfh_arena_rewind(arena, mark);
        if (!suits)
            return false;
    }
    return true;
}

enum outcome {
    WRITTEN,
    TOO_WIDE,
    HAD_NO_EFFECT
};

static enum outcome try_entry(struct chooser *chooser, size_t len)
{
    struct tfh_arena *arena = chooser->arena;
    struct tfh_obeyed_block *block = chooser->object->block;
    struct tfh_path path = tfh_path_prefix(chooser->path, len);
    struct tfh_obeyed_entry entry = {.text = tfh_path_format(arena, path),
                                     .round = chooser->obeyer->rounds.len - 1};
    const size_t *round = tfh_table_get(&block->rounds_by_text, entry.text);
    if (round != NULL)
        return *round == entry.round ? WRITTEN : HAD_NO_EFFECT;
    if (!suits_all_instances(chooser, path))
        return TOO_WIDE;
    entry.path = tfh_path_copy(arena, path);
    TFH_PUSH(arena, &block->entries, entry);
    tfh_table_add(arena, &block->rounds_by_text, entry.text,
                  tfh_copy(arena, &entry.round, sizeof entry.round));
    chooser->n_added++;
    return WRITTEN;
}

/* Terraform skips an entry whose path the configuration lacks.  Then a shorter one may work. */
static void choose_entry(struct chooser *chooser, size_t safer_len)
{
    if (safer_len > 0 && try_entry(chooser, safer_len) == WRITTEN)
        return;
    for (size_t len = chooser->path.len; len > 0 && try_entry(chooser, len) == HAD_NO_EFFECT;)
        len--;
}

/* Where the kind is not known, a dot is the safe guess: on a map it does nothing. */
static bool spell_step(struct covered_part outer, struct covered_part item, struct tfh_step *step)
{
    if (tfh_step_has_text(step))
        step->kind = outer.typed.kind == TFH_MAP ? TFH_STEP_KEY : TFH_STEP_NAME;
    if (step->kind == TFH_STEP_KEY)
        return true;
    return item.before != NULL && item.after != NULL &&
           (step->kind == TFH_STEP_INDEX || tfh_is_identifier(step->text));
}

/* An entry cannot step into a set or a string, nor follow elements that have shifted. */
static bool can_enter(struct covered_part part)
{
    if (part.after != NULL && tfh_has_elements(part.after))
        return part.after->kind != TFH_SET && part.typed.kind != TFH_SET && part.left != NULL &&
               tfh_has_elements(part.left) && part.left->len == part.after->len;
    return tfh_has_keys(part.after) || (tfh_is_absent(part.after) && tfh_has_keys(part.left));
}

/* The provider makes tags_all from tags, so an entry for `tags` settles it. */
static bool is_mirrored_key(const struct chooser *chooser, struct tfh_step key)
{
    const struct tfh_change *change = &chooser->object->change;
    if (chooser->path.len != 1 || !tfh_step_has_text(&key))
        return false;
    struct tfh_step source = tfh_name_step(tfh_shape_mirrored(
        change->schema != NULL ? change->schema->shape : NULL, chooser->path.items[0].text));
    return tfh_value_step(tfh_value_step(change->before, &source), &key) != NULL ||
           tfh_value_step(tfh_value_step(change->after, &source), &key) != NULL;
}

static void search_items(struct chooser *chooser, struct covered_part part);

static void search_item(struct chooser *chooser, struct covered_part outer, struct tfh_zip zip)
{
    struct tfh_step step = tfh_zip_step(&zip);
    struct covered_part item = {tfh_value_step(outer.before, &step), zip.before, zip.after,
                                .safer_len = outer.safer_len};
    item.place = tfh_step_has_text(&step) ? tfh_place_within(&outer.place, step)
                                          : tfh_elements_place(chooser->arena, outer.place);
    if (tfh_place_is_read_only(&item.place) || is_mirrored_key(chooser, step) ||
        (item.after != NULL && tfh_is_unknown(item.after) && tfh_is_left_to_provider(&item.place)))
        return;
    if (!spell_step(outer, item, &step) && chooser->path.len > 0) {
        choose_entry(chooser, outer.safer_len);
        return;
    }
    item.typed = tfh_place_enter(&outer.typed, &step);
    TFH_PUSH(chooser->arena, &chooser->path, step);
    if (can_enter(item))
        search_items(chooser, item);
    else
        choose_entry(chooser, item.safer_len);
    chooser->path.len--;
}

static void search_items(struct chooser *chooser, struct covered_part part)
{
    /* Keys taken out of a map leave {}, which is not null. */
    if (part.safer_len == 0 && (part.typed.kind == TFH_DYNAMIC || tfh_is_absent(part.left)))
        part.safer_len = chooser->path.len;
    for (struct tfh_zip zip = {part.after, part.left}; tfh_zip_next(&zip);)
        if (!tfh_sides_same(zip.before, zip.after))
            search_item(chooser, part, zip);
}

/* Many providers plan a whole map as unknown when one of its values is.  Keys still work there. */
static void search_unknown_maps(struct chooser *chooser, struct tfh_place root)
{
    struct tfh_matches matches = tfh_obeyed_under_unknown(chooser->arena, chooser->object);
    TFH_EACH (match, matches) {
        struct tfh_place place = root;
        bool is_spelled = true;
        TFH_EACH (step, match->path) {
            is_spelled &= tfh_step_suits(step, place.kind);
            place = tfh_place_enter(&place, step);
        }
        chooser->path = match->path;
        if (is_spelled)
            try_entry(chooser, match->path.len);
    }
    chooser->path = (struct tfh_path){0};
}

/* Terraform applies no entry to a replacement, so entries help only if they prevent it. */
static bool may_help(const struct tfh_obeyed_object *object, bool is_errored)
{
    const struct tfh_change *change = &object->change;
    TFH_EACH (own, object->block->resource->lifecycle.ignore_changes)
        if (own->is_valid && own->path.len == 0)
            return false; /* nothing can be added to `all` */
    if (change->action == TFH_ACTION_UPDATE)
        return !is_errored;
    TFH_EACH (path, change->replace_paths) {
        struct tfh_step *first = &path->items[0];
        if (tfh_sides_same(tfh_value_step(change->after, first),
                           tfh_value_step(object->left, first)))
            return false;
    }
    return change->replace_paths.len > 0;
}

static void search_object(struct chooser *chooser)
{
    const struct tfh_obeyed_object *object = chooser->object;
    const struct tfh_change *change = &object->change;
    struct tfh_place root =
        tfh_place_root(change->schema != NULL ? change->schema->shape : NULL,
                       tfh_table_get(&chooser->round->plan.configured, change->address));
    search_items(chooser, (struct covered_part){change->before, change->after, object->left, root,
                                                tfh_change_place(change)});
    search_unknown_maps(chooser, root);
}

bool tfh_obeyer_take(struct tfh_obeyer *obeyer, struct tfh_real_plan plan, bool may_add)
{
    struct tfh_obeyed_round *round = tfh_obeyed_round_new(obeyer, plan);
    TFH_PUSH(obeyer->arena, &obeyer->rounds, round);
    struct chooser chooser = {obeyer, obeyer->arena, round};
    TFH_EACH (entry, round->objects) {
        struct tfh_obeyed_object *object = *entry;
        if (!may_add || object->block == NULL || !tfh_action_edits(object->planned->action) ||
            !tfh_matcher_has(tfh_matcher_for(obeyer->arena, plan.matcher, object->planned),
                             TFH_IGNORES))
            continue;
        tfh_obeyed_open(obeyer->arena, round, object);
        chooser.object = object;
        if (may_help(object, plan.is_errored))
            search_object(&chooser);
    }
    return chooser.n_added > 0;
}

struct tfh_override_files tfh_obeyer_files(struct tfh_obeyer *obeyer)
{
    struct tfh_arena *arena = obeyer->arena;
    struct tfh_table texts = {0};
    struct tfh_strs folders = {0};
    TFH_EACH (entry, obeyer->blocks) {
        const struct tfh_obeyed_block *block = *entry;
        struct tfh_strs added = {0};
        TFH_EACH (chosen, block->entries)
            TFH_PUSH(arena, &added, chosen->text);
        if (added.len == 0)
            continue;
        void **text = tfh_table_slot(arena, &texts, block->module->folder);
        if (*text == NULL) {
            *text = tfh_copy(arena, &(struct tfh_buf){.arena = arena}, sizeof(struct tfh_buf));
            tfh_buf_text(*text, "# Written by tfhush for one plan.\n");
            TFH_PUSH(arena, &folders, block->module->folder);
        }
        TFH_SORT(added, tfh_str_compare);
        tfh_override_check_order(obeyer->diags, block->resource, TFH_RUNNING_OVERRIDE_NAME);
        tfh_override_add(*text, block->resource, added);
    }
    struct tfh_override_files files = {0};
    TFH_EACH (folder, folders)
        TFH_PUSH(arena, &files,
                 (struct tfh_override_file){
                     tfh_filename_join(arena, *folder, TFH_STR(TFH_RUNNING_OVERRIDE_NAME)),
                     tfh_buf_str(tfh_table_get(&texts, *folder))});
    return files;
}
