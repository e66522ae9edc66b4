/* derived.c - values that a provider derives from others: those that an update makes unknown, and
 * maps that merge a resource's own entries with the provider's. */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

struct fields TFH_VEC(struct tfh_field);

static bool was_edited(const struct tfh_planner *planner, struct tfh_str name)
{
    return tfh_value_get(planner->edited, name) != tfh_value_get(planner->request->prior, name);
}

static bool is_triggered(struct tfh_planner *planner, const struct tfh_cursor *scope,
                         const struct tfh_member *member)
{
    const struct tfh_value *causes = tfh_member_detail(planner->arena, member, "recomputed-by");
    bool is_caused = false;
    for (size_t i = 0; causes != NULL && i < causes->len; i++)
        is_caused |= was_edited(planner, tfh_text(causes->items[i]));
    const struct tfh_value *flag = tfh_member_detail(planner->arena, member, "recomputed-only-if");
    return is_caused && (flag == NULL || !tfh_is_zero(tfh_setting(planner, scope, tfh_text(flag))));
}

bool tfh_is_recomputed(struct tfh_planner *planner, const struct tfh_cursor *scope,
                       const struct tfh_member *member, const struct tfh_value *prior)
{
    bool is_blank = planner->is_legacy ? tfh_is_zero(prior) : tfh_is_null(prior);
    if (planner->edited == NULL || ((member->facts & TFH_FACT_RECOMPUTED_IF_SET) && is_blank))
        return false;
    bool is_recomputed =
        (member->facts & TFH_FACT_RECOMPUTED) ||
        ((member->facts & TFH_FACT_RECOMPUTED_BY) && is_triggered(planner, scope, member));
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    if (is_recomputed && (member->facts & TFH_FACT_RECOMPUTED_AT_ONCE)) {
        tfh_planner_doubt(planner, &cursor, "The provider works out its new value while it plans.");
        return false;
    }
    if (is_recomputed && (member->facts & TFH_FACT_REPLACE_IF_RECOMPUTED))
        tfh_planner_force(planner, &cursor);
    return is_recomputed;
}

/* An argument of the provider block, within the block `block` unless that is NULL. */
static const struct tfh_value *provider_argument(const struct tfh_planner *planner,
                                                 const char *block, struct tfh_str name)
{
    const struct tfh_value *value = planner->request->provider;
    if (value != NULL && block != NULL && tfh_is_present(value))
        value = tfh_value_get(value, tfh_str_of(block));
    if (value != NULL && tfh_kind_is_sequence(value->kind) && tfh_is_present(value))
        value = value->len > 0 ? value->items[0] : NULL;
    if (value != NULL && tfh_is_present(value))
        value = tfh_value_get(value, name);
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
    return matches_any(key, provider_argument(planner, "ignore_tags", TFH_STR("keys")), false) ||
           matches_any(key, provider_argument(planner, "ignore_tags", TFH_STR("key_prefixes")),
                       true);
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
    struct tfh_str name = TFH_STR("tags");
    if (member->facts & TFH_FACT_TAGS_ALL) {
        from.defaults = provider_argument(planner, "default_tags", name);
    } else {
        const struct tfh_value *source = tfh_member_detail(planner->arena, member, "mirrors");
        if (prior == NULL || source == NULL)
            return planned->items[index];
        /* It also holds entries that the provider or the service added, which stay. */
        name = tfh_text(source);
        from.left_over = prior;
        from.withdrawn = item_or_null(root->prior, name);
        from.defaults = provider_argument(
            planner, NULL, tfh_format(planner->arena, "default_%.*s", TFH_ARG(name)));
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
        if (root->shape->items[i].facts & (TFH_FACT_TAGS_ALL | TFH_FACT_MIRRORS))
            tfh_edit_item(planner->arena, &derived, i, derive(planner, root, planned, i));
    return tfh_edited_value(planner->arena, derived);
}
