/* derived.c - values that a provider derives from others: those that an update makes unknown, and
 * maps that merge a resource's own entries with the provider's. */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

struct fields TFH_VEC(struct tfh_field);

bool tfh_is_recomputed(struct tfh_planner *planner, const struct tfh_cursor *scope,
                       const struct tfh_member *member, const struct tfh_value *prior)
{
    const struct tfh_facts *facts = member->facts;
    if (planner->edited == NULL ||
        !tfh_holds(planner, facts->recomputed, (struct tfh_edit_of){scope, member, prior, prior}))
        return false;
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    if (facts->is_recomputed_at_once)
        tfh_planner_doubt(planner, &cursor, "The provider works out its new value while it plans.");
    else if (facts->replaces_if_recomputed)
        tfh_planner_force(planner, &cursor);
    return !facts->is_recomputed_at_once;
}

/* The argument of the provider block at a dotted path. */
static const struct tfh_value *provider_argument(const struct tfh_planner *planner,
                                                 struct tfh_str path)
{
    const struct tfh_value *value = planner->request->provider;
    while (value != NULL && tfh_is_present(value) && path.len > 0) {
        if (tfh_kind_is_sequence(value->kind))
            value = value->len > 0 ? value->items[0] : NULL;
        else
            value = tfh_value_get(value, tfh_str_cut(&path, '.'));
    }
    return value != NULL ? value : &tfh_null_value;
}

static bool matches_any(struct tfh_str key, const struct tfh_value *texts, bool as_prefix)
{
    for (size_t i = 0; tfh_kind_is_sequence(texts->kind) && i < texts->len; i++) {
        const struct tfh_value *text = texts->items[i];
        if (text->kind == TFH_STRING && tfh_is_present(text) &&
            (as_prefix ? tfh_str_starts(key, tfh_text(text)) : tfh_str_eq(key, tfh_text(text))))
            return true;
    }
    return false;
}

static bool is_ignored_tag(const struct tfh_planner *planner, struct tfh_str key)
{
    return matches_any(key, provider_argument(planner, TFH_STR("ignore_tags.keys")), false) ||
           matches_any(key, provider_argument(planner, TFH_STR("ignore_tags.key_prefixes")), true);
}

static void add_entries(const struct tfh_planner *planner, struct fields *fields,
                        const struct tfh_value *map, const struct tfh_value *except)
{
    for (size_t i = 0; tfh_kind_is_keyed(map->kind) && i < map->len; i++)
        if (!tfh_is_null(map->items[i]) && tfh_value_get(except, map->keys[i]) == NULL &&
            !is_ignored_tag(planner, map->keys[i]))
            TFH_PUSH(planner->arena, fields, (struct tfh_field){map->keys[i], map->items[i]});
}

/* The maps that make up a derived one; later ones win. */
struct sources {
    const struct tfh_value *left_over, *withdrawn; /* the first, less the keys of the second */
    const struct tfh_value *defaults, *own;
};

static const struct tfh_value *merge(struct tfh_planner *planner, const struct tfh_cursor *root,
                                     const struct tfh_member *member, struct sources from,
                                     const struct tfh_value *prior)
{
    struct tfh_arena *arena = planner->arena;
    struct tfh_cursor cursor = tfh_cursor_member(root, member->name);
    if (prior != NULL && tfh_holds_unknown(from.defaults) && (from.defaults->deep & TFH_UNSURE)) {
        tfh_planner_doubt(planner, &cursor,
                          "The provider's default entries cannot be known offline.");
        return prior;
    }
    if (tfh_holds_unknown(from.defaults) || tfh_holds_unknown(from.own))
        return tfh_unknown(arena, member->type);
    if (prior != NULL && from.defaults->len + from.left_over->len == 0 &&
        tfh_same_but_for_zero(from.own, prior))
        return prior;

    struct fields fields = {0};
    add_entries(planner, &fields, from.left_over, from.withdrawn);
    add_entries(planner, &fields, from.defaults, &tfh_null_value);
    add_entries(planner, &fields, from.own, &tfh_null_value);
    const struct tfh_value *merged = tfh_from_fields(arena, member->type, fields.items, fields.len);
    if (prior == NULL)
        return merged->len == 0 && planner->is_legacy ? tfh_unknown(arena, member->type) : merged;
    return tfh_same_but_for_zero(merged, prior) ? prior : merged;
}

static const struct tfh_value *item_or_null(const struct tfh_value *object, struct tfh_str name)
{
    const struct tfh_value *item = object != NULL ? tfh_value_get(object, name) : NULL;
    return item != NULL ? item : &tfh_null_value;
}

static const struct tfh_value *derive(struct tfh_planner *planner, const struct tfh_cursor *root,
                                      const struct tfh_value *planned, size_t index)
{
    const struct tfh_member *member = &root->shape->items[index];
    const struct tfh_value *prior = root->prior != NULL ? root->prior->items[index] : NULL;
    struct sources from = {&tfh_null_value, &tfh_null_value};
    struct tfh_str name = tfh_text(member->facts->mirrors);
    if (member->facts->provider_entries != NULL) {
        from.defaults = provider_argument(planner, tfh_text(member->facts->provider_entries));
    } else {
        if (prior == NULL)
            return planned->items[index];
        /* It also holds entries that the provider or the service added, which stay. */
        from.left_over = prior;
        from.withdrawn = item_or_null(root->prior, name);
        from.defaults =
            provider_argument(planner, tfh_format(planner->arena, "default_%.*s", TFH_ARG(name)));
    }
    from.own = item_or_null(planned, name);
    /* A state from before the provider had this map says nothing about it. */
    if (prior != NULL && tfh_is_null(prior) && from.defaults->len == 0 &&
        from.own == item_or_null(root->prior, name))
        return prior;
    return merge(planner, root, member, from, prior);
}

const struct tfh_value *tfh_derive_maps(struct tfh_planner *planner, const struct tfh_cursor *root,
                                        const struct tfh_value *planned)
{
    struct tfh_edited derived = {planned};
    for (size_t i = 0; i < root->shape->len; i++)
        if (root->shape->items[i].facts->mirrors != NULL)
            tfh_edit_item(planner->arena, &derived, i, derive(planner, root, planned, i));
    return tfh_edited_value(planner->arena, derived);
}
