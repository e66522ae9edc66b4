/* ignore.c - apply ignore_changes as Terraform does: by copying prior values into the
 * configuration.
 *
 * The entries go down the value together, so that each container is rebuilt at most once.
 */
#include "plan/object/planner.h"

struct route {
    size_t position; /* of the item that its next step picks */
    struct tfh_path path;
};

static const struct tfh_value *apply(struct tfh_arena *arena, struct route *routes, size_t len,
                                     size_t depth, const struct tfh_value *config,
                                     const struct tfh_value *prior);

static int compare_routes(const void *left, const void *right)
{
    size_t a = ((const struct route *)left)->position;
    size_t b = ((const struct route *)right)->position;
    return (a > b) - (a < b);
}

static bool is_alike(const struct tfh_value *config, const struct tfh_value *prior)
{
    if (config == NULL || prior == NULL)
        return config == prior;
    return ((config->deep | prior->deep) & TFH_SECRET) == 0 && !tfh_holds_unknown(config) &&
           config->kind == prior->kind && tfh_value_same(config, prior);
}

static const struct tfh_value *inherit(struct tfh_arena *arena, const struct tfh_value *item,
                                       const struct tfh_value *from, const struct tfh_value *into)
{
    return tfh_marked(arena, item, from->marks & ~into->marks & TFH_SENSITIVE);
}

/* `config` with the prior entry, or the lack of one, under each of `keys`. */
static const struct tfh_value *copy_keys(struct tfh_arena *arena, struct tfh_strs keys,
                                         const struct tfh_value *config,
                                         const struct tfh_value *prior)
{
    TFH_SORT(keys, tfh_str_compare);
    struct TFH_VEC(struct tfh_field) fields = {0};
    for (size_t i = 0; i < config->len; i++)
        if (tfh_str_search(keys.items, keys.len, config->keys[i]) == TFH_NOT_FOUND)
            TFH_PUSH(arena, &fields, (struct tfh_field){config->keys[i], config->items[i]});
    TFH_EACH (key, keys) {
        const struct tfh_value *kept = tfh_value_get(prior, *key);
        if (kept != NULL)
            TFH_PUSH(arena, &fields, (struct tfh_field){*key, inherit(arena, kept, prior, config)});
    }
    if (fields.len == 0 && tfh_is_null(config))
        return config;
    const struct tfh_type *type = config->kind == TFH_MAP ? config->type : NULL;
    return tfh_marked(arena, tfh_from_fields(arena, type, fields.items, fields.len), config->marks);
}

static const struct tfh_value *descend(struct tfh_arena *arena, struct route *routes, size_t len,
                                       size_t depth, const struct tfh_value *config,
                                       const struct tfh_value *prior)
{
    for (size_t i = 0; i < len; i++)
        routes[i].position =
            tfh_entry_move(routes[i].path, depth, config->kind) == TFH_ENTRY_GOES_ON
                ? tfh_step_find(&routes[i].path.items[depth], config)
                : TFH_NOT_FOUND;
    tfh_sort(routes, len, sizeof *routes, compare_routes);
    struct tfh_edited edited = {config};
    for (size_t start = 0, end = 0; start < len && routes[start].position != TFH_NOT_FOUND;
         start = end) {
        size_t position = routes[start].position;
        while (end < len && routes[end].position == position)
            end++;
        size_t twin = tfh_step_find(&routes[start].path.items[depth], prior);
        if (twin == TFH_NOT_FOUND)
            continue;
        const struct tfh_value *item =
            apply(arena, routes + start, end - start, depth + 1, config->items[position],
                  inherit(arena, prior->items[twin], prior, config));
        tfh_edit_item(arena, &edited, position, item);
    }
    return tfh_edited_value(arena, edited);
}

/* All `routes` have come `depth` steps, to `config` and `prior`. */
static const struct tfh_value *apply(struct tfh_arena *arena, struct route *routes, size_t len,
                                     size_t depth, const struct tfh_value *config,
                                     const struct tfh_value *prior)
{
    if (config->kind == TFH_MAP && tfh_is_unknown(config))
        return config;
    struct tfh_strs keys = {0};
    for (size_t i = 0; i < len; i++) {
        enum tfh_entry_move move = tfh_entry_move(routes[i].path, depth, config->kind);
        if (move == TFH_ENTRY_GOES_ON)
            continue;
        if (move == TFH_ENTRY_KEEPS_WHOLE)
            return is_alike(config, prior) ? config : prior;
        struct tfh_str key = routes[i].path.items[depth].text;
        if (!is_alike(tfh_value_get(config, key), tfh_value_get(prior, key)))
            TFH_PUSH(arena, &keys, key);
    }
    config = descend(arena, routes, len, depth, config, prior);
    /* Terraform crashes on entries of another type; we ignore the whole value. */
    if (keys.len > 0 && tfh_is_present(prior) &&
        (prior->kind != TFH_MAP || !tfh_type_equal(config->type, prior->type)))
        return prior;
    return keys.len > 0 ? copy_keys(arena, keys, config, prior) : config;
}

const struct tfh_value *tfh_ignore_apply(const struct tfh_planner *planner,
                                         const struct tfh_value *config)
{
    const struct tfh_ignore_changes *entries =
        &planner->request->resource->lifecycle.ignore_changes;
    struct route *routes = TFH_ARRAY(planner->arena, struct route, entries->len);
    size_t len = 0;
    TFH_EACH (entry, *entries)
        if (entry->is_valid)
            routes[len++].path = entry->path;
    return len > 0 ? apply(planner->arena, routes, len, 0, config, planner->request->prior)
                   : config;
}
