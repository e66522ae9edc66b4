/* notes.c - what there is to say of one change besides its values. */
#include "changes/difference.h"
#include "changes/write_only.h"
#include "plan/edit/comparison.h"

#define MOST_LINES_OF_AN_ARGUMENT 8

static const struct tfh_repetition *repetition_of(const struct tfh_instance_group *group)
{
    return group->resource != NULL
               ? &group->resource->repetition
               : &((const struct tfh_module_call *)group->task->decl)->repetition;
}

static const struct tfh_attribute *decider_of(const struct tfh_instance_group *group)
{
    const struct tfh_repetition *repetition = repetition_of(group);
    return repetition->enabled != NULL ? repetition->enabled : tfh_repeats(repetition);
}

struct tfh_edit_place tfh_place_of_existence(struct tfh_comparison *comparison,
                                             const struct tfh_instance_group *group,
                                             const struct tfh_value *key, bool is_in_base)
{
    const struct tfh_walk *other_side = is_in_base ? comparison->walk : comparison->base;
    const struct tfh_instance_group *other = NULL;
    if (other_side != NULL)
        tfh_walk_find(other_side->root, group->address, true, &other);
    if (other != NULL && other->address.len == group->address.len) {
        const struct tfh_instance_group *edited = is_in_base ? other : group;
        const struct tfh_instance_group *base = is_in_base ? group : other;
        struct tfh_edit_place place =
            tfh_edit_trace(comparison,
                           (struct tfh_written_pair){edited->module, base->module,
                                                     decider_of(edited), decider_of(base)},
                           (struct tfh_path){0}, key)
                .place;
        return place.source != NULL ? place : tfh_place_of_decl(edited->task->decl, false);
    }
    /* The block comes or goes by itself if its module instance is on both sides. */
    const struct tfh_module_instance *module = group->module;
    if (module->call == NULL ||
        (other_side != NULL &&
         tfh_walk_find(other_side->root, module->address, false, &other) == TFH_IS_DECLARED))
        return tfh_place_of_decl(group->task->decl, is_in_base);
    return tfh_place_of_existence(comparison, module->call, tfh_address_last(module->address)->key,
                                  is_in_base);
}

static bool is_symbolically_repeated(const struct tfh_instance_group *group)
{
    return group->expansion.layout != NULL || group->module->n_symbolic_callers > 0;
}

static struct tfh_edit_place protection_of(const struct tfh_resource *resource, bool is_in_base)
{
    if (resource == NULL || !resource->lifecycle.prevent_destroy)
        return (struct tfh_edit_place){0};
    const struct tfh_block *block = resource->lifecycle.block;
    const struct tfh_attribute *written =
        block != NULL ? tfh_body_attribute(&block->body, TFH_STR("prevent_destroy")) : NULL;
    return written != NULL
               ? (struct tfh_edit_place){written->source, written->name_span, is_in_base}
               : tfh_place_of_decl(&resource->decl, is_in_base);
}

static const struct tfh_module_instance *provider_module(const struct tfh_walk *walk,
                                                         const struct tfh_instance_group *group,
                                                         const struct tfh_body **body)
{
    static const struct tfh_body nothing;
    *body = &nothing;
    const struct tfh_task_notes *task = group->task->resource->provider_block;
    if (task == NULL)
        return walk->root;
    *body = &((const struct tfh_provider_block *)task->decl)->body;
    return tfh_module_around(group->module, task->site);
}

static bool is_written(const struct tfh_instance *instance, struct tfh_str name)
{
    const struct tfh_value *value = tfh_value_get(instance->symbolic->written, name);
    return !tfh_is_absent(value) && !(tfh_is_container(value) && value->len == 0);
}

static struct tfh_edited_line line_of(struct tfh_comparison *comparison,
                                      const struct tfh_instance *instance, struct tfh_path path)
{
    const struct tfh_instance *base = tfh_base_of(instance);
    const struct tfh_instance_group *group = instance->group;
    struct tfh_str name = path.items[0].text;
    struct tfh_written_pair pair = {group->module,          base->group->module,
                                    decider_of(group),      decider_of(base->group),
                                    &group->resource->body, &base->group->resource->body};
    if (!tfh_sides_same(tfh_value_get(instance->symbolic->written, name),
                        tfh_value_get(base->symbolic->written, name)) ||
        is_written(instance, name))
        return tfh_edit_trace(comparison, pair, path, instance->change.index);
    /* A map that the provider merges, such as tags_all, may differ by the provider's block. */
    struct tfh_str own =
        group->schema != NULL ? tfh_shape_mirrored(group->schema->shape, name) : TFH_STR("");
    if (own.len == 0 || tfh_sides_same(instance->symbolic->provider, base->symbolic->provider))
        return (struct tfh_edited_line){0};
    pair = (struct tfh_written_pair){0};
    pair.module = provider_module(comparison->walk, group, &pair.body);
    pair.base_module = provider_module(comparison->base, base->group, &pair.base_body);
    struct tfh_edited_line line = tfh_edit_trace(comparison, pair, (struct tfh_path){0}, NULL);
    line.argument = name;
    return line;
}

static void add_line(struct tfh_comparison *comparison, struct tfh_listed listed,
                     struct tfh_path path, bool is_ignored)
{
    size_t n_alike = 0;
    TFH_EACH (line, listed.notes->lines)
        n_alike += path.len > 0 && tfh_str_eq(line->argument, path.items[0].text);
    if (path.len == 0 || n_alike >= MOST_LINES_OF_AN_ARGUMENT)
        return;
    struct tfh_edited_line added = line_of(comparison, listed.instance, path);
    added.is_ignored = is_ignored;
    TFH_EACH (line, listed.notes->lines)
        if (line->place.source == added.place.source && line->is_ignored == is_ignored &&
            line->place.span.start == added.place.span.start &&
            tfh_str_eq(line->argument, added.argument))
            return;
    if (added.place.source != NULL)
        TFH_PUSH(comparison->arena, &listed.notes->lines, added);
}

static void add_lines(struct tfh_comparison *comparison, struct tfh_listed listed)
{
    const struct tfh_change *change = listed.change;
    struct tfh_differences found = {0};
    TFH_EACH (path, change->replace_paths)
        add_line(comparison, listed, *path, false);
    if (change->action == TFH_ACTION_UPDATE)
        tfh_differences_find(comparison->arena, (struct tfh_path){0}, change->before, change->after,
                             &found);
    for (size_t i = 0, n_alike = 0; i < found.len; i++) {
        struct tfh_path path = found.items[i].path;
        bool is_alike = i > 0 && path.len > 0 && found.items[i - 1].path.len > 0 &&
                        tfh_str_eq(path.items[0].text, found.items[i - 1].path.items[0].text);
        n_alike = is_alike ? n_alike + 1 : 0;
        if (n_alike < MOST_LINES_OF_AN_ARGUMENT)
            add_line(comparison, listed, path, false);
    }
    TFH_EACH (doubt, change->unsure)
        add_line(comparison, listed, doubt->path, false);
    TFH_EACH (entry, change->suppressed)
        add_line(comparison, listed, entry->path, true);
    TFH_EACH (rotation, change->rotations)
        add_line(comparison, listed, rotation->path, true);
    TFH_EACH (line, listed.notes->lines)
        if (!line->is_ignored && listed.notes->place.source == NULL)
            listed.notes->place = line->place;
}

/* An entry for what only the provider sets hid nothing. */
static bool could_hide(const struct tfh_instance_group *group, struct tfh_path path)
{
    if (path.len == 0 || group->schema == NULL)
        return true;
    const struct tfh_member *member = tfh_shape_member(group->schema->shape, path.items[0].text);
    return member != NULL && tfh_member_is_settable(member);
}

static void add_removed_entries(struct tfh_arena *arena, struct tfh_listed listed)
{
    const struct tfh_instance_group *group = listed.instance->group;
    TFH_EACH (old, tfh_base_of(listed.instance)->group->resource->lifecycle.ignore_changes) {
        bool stays = !old->is_valid || !could_hide(group, old->path);
        TFH_EACH (entry, group->resource->lifecycle.ignore_changes)
            stays = stays || (entry->is_valid && tfh_path_starts(old->path, entry->path));
        if (!stays)
            TFH_PUSH(arena, &listed.notes->removed_entries,
                     (struct tfh_removed_entry){
                         old->path.len > 0 ? tfh_path_format(arena, old->path) : TFH_STR("all"),
                         {old->source, old->expr->span, true}});
    }
}

/* Terraform sends a write-only value only when its version changes. */
static void add_unsent_values(struct tfh_arena *arena, struct tfh_listed listed)
{
    struct tfh_change *change = listed.change;
    const struct tfh_value *written = listed.instance->symbolic->written;
    const struct tfh_value *old = tfh_base_of(listed.instance)->symbolic->written;
    struct tfh_write_onlys found = tfh_write_only_arguments(arena, change->schema, written);
    TFH_EACH (argument, found) {
        if (tfh_is_absent(argument->value) ||
            tfh_sides_same(argument->value, tfh_value_at(arena, old, argument->path)))
            continue;
        bool has_version = argument->version.len > 0;
        if (has_version ? !tfh_sides_same(tfh_value_at(arena, change->before, argument->version),
                                          tfh_value_at(arena, change->after, argument->version))
                        : change->action == TFH_ACTION_UPDATE)
            continue;
        const char *verb =
            tfh_symbol_within(argument->value, TFH_SYMBOL_DOUBTED) ? "may change" : "changes";
        TFH_PUSH(
            arena, &change->rotations,
            (struct tfh_rotation){
                argument->path,
                has_version
                    ? tfh_format(arena, "It %s and %s does not, so Terraform will not send it.",
                                 verb, tfh_path_format(arena, argument->version).ptr)
                    : tfh_format(arena,
                                 "It %s and nothing else does, so Terraform will not send it.",
                                 verb)});
    }
}

static void note_pair(struct tfh_comparison *comparison, struct tfh_listed listed)
{
    const struct tfh_instance *instance = listed.instance, *base = tfh_base_of(instance);
    const struct tfh_instance_group *group = instance->group;
    struct tfh_change *change = listed.change;
    if (change->mode != TFH_MODE_MANAGED) {
        struct tfh_written_pair pair = {group->module,          base->group->module,
                                        decider_of(group),      decider_of(base->group),
                                        &group->resource->body, &base->group->resource->body};
        listed.notes->place =
            tfh_edit_trace(comparison, pair, (struct tfh_path){0}, change->index).place;
        return;
    }
    listed.notes->may_be_same = instance->symbolic->may_be_same;
    if (tfh_action_keeps(change->action)) {
        /* An argument was write-only before the edit too, so that is not reported. */
        TFH_KEEP(entry, change->suppressed, entry->by != TFH_BY_WRITE_ONLY);
        add_removed_entries(comparison->arena, listed);
        if (instance->symbolic->prior != NULL)
            add_unsent_values(comparison->arena, listed);
    }
    add_lines(comparison, listed);
}

/* The moved block that leads to the group, or to a module that holds it. */
static struct tfh_edit_place place_of_move(struct tfh_comparison *comparison,
                                           const struct tfh_instance_group *group)
{
    struct tfh_arena *arena = comparison->arena;
    if (comparison->move_targets.len == 0)
        TFH_EACH (move, comparison->walk->placement.moves)
            *tfh_table_slot(arena, &comparison->move_targets,
                            tfh_address_at_site(arena, move->site, move->to)) = move;
    for (size_t len = group->address.len; len > 0; len--) {
        const struct tfh_move *move = tfh_table_get(
            &comparison->move_targets,
            tfh_address_format(arena, tfh_address_slice(group->address, 0, len), TFH_WITHOUT_KEYS));
        if (move != NULL)
            return (struct tfh_edit_place){move->written->to.source, move->written->to.span};
    }
    return (struct tfh_edit_place){0};
}

void tfh_notes_add(struct tfh_comparison *comparison, struct tfh_listed listed)
{
    const struct tfh_instance *instance = listed.instance, *base = tfh_base_of(instance);
    const struct tfh_instance_group *group = instance->group;
    struct tfh_edit_notes *notes = listed.notes;
    enum tfh_action action = listed.change->action;
    bool is_orphan = instance->symbolic == NULL;
    notes->is_where_it_exists = is_symbolically_repeated(is_orphan ? base->group : group);
    if (is_orphan)
        notes->place = tfh_place_of_existence(comparison, base->group, base->change.index, true);
    else if (base == NULL)
        notes->place = tfh_place_of_existence(comparison, group, instance->change.index, false);
    else
        note_pair(comparison, listed);
    if (notes->place.source == NULL && tfh_change_is_move(listed.change))
        notes->place = place_of_move(comparison, group);
    if (notes->place.source == NULL)
        notes->place = tfh_place_of_decl(&group->resource->decl, false);
    if (base == NULL || (action != TFH_ACTION_DELETE && action != TFH_ACTION_DELETE_CREATE &&
                         action != TFH_ACTION_CREATE_DELETE))
        return;
    notes->protection = protection_of(group->resource, false);
    if (notes->protection.source == NULL)
        notes->protection = protection_of(base->group->resource, true);
}
