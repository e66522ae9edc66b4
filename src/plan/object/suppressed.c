/* suppressed.c - list what ignore_changes and write-only arguments really kept out of a diff. */
#include "base/table.h"
#include "plan/object/planner.h"

struct ignored_lister {
    const struct tfh_planner *unignored;
    struct tfh_change *change;
    struct tfh_table targets, paths; /* seen so far: entries may repeat or hold each other */
    struct tfh_table forcing, forced_within; /* replace_paths, and all that leads to them */
};

static struct tfh_str prefix_text(struct tfh_arena *arena, struct tfh_path path, size_t len)
{
    return tfh_path_format(arena, tfh_path_prefix(path, len));
}

static bool would_replace(const struct ignored_lister *listing, struct tfh_path path)
{
    struct tfh_arena *arena = listing->unignored->arena;
    for (size_t len = 1; listing->forcing.len > 0 && len <= path.len; len++)
        if (tfh_table_get(len < path.len ? &listing->forcing : &listing->forced_within,
                          prefix_text(arena, path, len)))
            return true;
    return false;
}

static void list_entry(struct ignored_lister *listing, const struct tfh_ignore_entry *entry,
                       const struct tfh_value *planned, const struct tfh_value *unignored)
{
    struct tfh_arena *arena = listing->unignored->arena;
    bool may_overlap = listing->unignored->request->resource->lifecycle.ignore_changes.len > 1;
    struct tfh_path target = entry->path;
    if (!entry->is_valid ||
        (listing->unignored->request->schema != NULL &&
         !tfh_entry_walk(&target, unignored, planned, false)) ||
        (may_overlap &&
         tfh_table_add(arena, &listing->targets, tfh_path_format(arena, target), entry)))
        return;
    struct tfh_differences found = {0};
    tfh_differences_find(arena, target, tfh_value_at(arena, planned, target),
                         tfh_value_at(arena, unignored, target), &found);
    TFH_EACH (hidden, found) {
        if (may_overlap &&
            tfh_table_add(arena, &listing->paths, tfh_path_format(arena, hidden->path), entry))
            continue;
        const struct tfh_value *written =
            tfh_value_at(arena, listing->unignored->request->configured, hidden->path);
        TFH_PUSH(arena, &listing->change->suppressed,
                 (struct tfh_suppressed){hidden->path, TFH_BY_IGNORE_CHANGES, entry->source,
                                         entry->expr->span, hidden->before, hidden->after,
                                         would_replace(listing, hidden->path),
                                         written != NULL && !tfh_is_null(written)});
    }
}

void tfh_list_ignored(const struct tfh_planner *unignored_planner, const struct tfh_value *planned,
                      const struct tfh_value *unignored, struct tfh_change *change)
{
    struct tfh_arena *arena = unignored_planner->arena;
    struct ignored_lister listing = {unignored_planner, change};
    TFH_EACH (path, unignored_planner->replace_paths) {
        tfh_table_add(arena, &listing.forcing, tfh_path_format(arena, *path), path);
        for (size_t len = 1; len <= path->len; len++)
            tfh_table_add(arena, &listing.forced_within, prefix_text(arena, *path, len), path);
    }
    TFH_EACH (entry, unignored_planner->request->resource->lifecycle.ignore_changes)
        list_entry(&listing, entry, planned, unignored);
}

static void add_write_only(const struct tfh_planner *planner, const struct tfh_cursor *cursor,
                           struct tfh_change *change)
{
    const struct tfh_resource *resource = planner->request->resource;
    struct tfh_suppressed hidden = {tfh_cursor_path(planner->arena, cursor), TFH_BY_WRITE_ONLY,
                                    resource->decl.source, resource->decl.span};
    const struct tfh_attribute *written =
        tfh_body_attribute(&resource->body, hidden.path.items[0].text);
    if (written != NULL) {
        hidden.source = written->source;
        hidden.span = written->name_span;
    }
    TFH_PUSH(planner->arena, &change->suppressed, hidden);
}

static void find_write_only(const struct tfh_planner *planner, const struct tfh_cursor *cursor,
                            const struct tfh_shape *shape, const struct tfh_value *config,
                            struct tfh_change *change)
{
    bool is_body = tfh_fits_shape(config, shape);
    for (size_t i = 0; tfh_is_container(config) && i < config->len; i++) {
        struct tfh_cursor at = tfh_cursor_item(cursor, config, i);
        const struct tfh_shape *inner = is_body ? shape->items[i].shape : shape;
        if (is_body && (shape->items[i].flags & TFH_MEMBER_WRITE_ONLY)) {
            if (!tfh_is_null(config->items[i]))
                add_write_only(planner, &at, change);
        } else if (inner != NULL && (inner->deep_flags & TFH_MEMBER_WRITE_ONLY)) {
            find_write_only(planner, &at, inner, config->items[i], change);
        }
    }
}

void tfh_list_write_only(const struct tfh_planner *planner, struct tfh_change *change)
{
    struct tfh_cursor root = {0};
    find_write_only(planner, &root, planner->request->schema->shape, planner->request->configured,
                    change);
}
