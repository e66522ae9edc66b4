/* derived.c - values that a provider derives from others: those that an update makes unknown, maps
 * that merge a resource's entries with the provider's, and what a new object is known to get. */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

bool tfh_is_known_when_new(const struct tfh_planner *planner, const struct tfh_cursor *scope,
                           const struct tfh_member *member)
{
    struct tfh_edit_of none = {scope, member, member->absent, member->absent};
    return member->facts->known_only.any == NULL ||
           tfh_holds(planner, member->facts->known_only, none);
}

const struct tfh_value *tfh_worked_out_by_provider(struct tfh_planner *planner,
                                                   const struct tfh_cursor *scope,
                                                   const struct tfh_member *member)
{
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    tfh_planner_doubt(planner, &cursor, TFH_WORKED_OUT);
    return tfh_marked(planner->arena, tfh_unknown(planner->arena, member->type),
                      TFH_UNSURE_RESOURCE);
}

bool tfh_is_recomputed(struct tfh_planner *planner, const struct tfh_cursor *scope,
                       const struct tfh_member *member, const struct tfh_value *prior)
{
    const struct tfh_facts *facts = member->facts;
    if (planner->edited == NULL)
        return false;
    bool is_recomputed =
        tfh_holds(planner, facts->recomputed, (struct tfh_edit_of){scope, member, prior, prior});
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    if (facts->doubts.value || (is_recomputed && facts->is_recomputed_at_once)) {
        tfh_planner_doubt(planner, &cursor, TFH_WORKED_OUT);
        return false;
    }
    if (is_recomputed && facts->replaces_if_recomputed)
        tfh_planner_force(planner, &cursor);
    /* The older SDK computes a collection that the state does not have at all. */
    return is_recomputed ||
           (planner->is_legacy && scope->outer == NULL && tfh_is_null(prior) &&
            !tfh_kind_is_primitive(member->type->kind) && facts->mirrors == NULL &&
            !planner->request->prior_misfits && (member->flags & TFH_MEMBER_COMPUTED));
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

static void add_entries(const struct tfh_planner *planner, struct tfh_field_list *fields,
                        const struct tfh_value *map, const struct tfh_value *except)
{
    for (size_t i = 0; tfh_kind_is_keyed(map->kind) && i < map->len; i++)
        if (!tfh_is_null(map->items[i]) && tfh_value_get(except, map->keys[i]) == NULL &&
            !is_ignored_tag(planner, map->keys[i]))
            TFH_PUSH(planner->arena, fields, (struct tfh_field){map->keys[i], map->items[i]});
}

static const struct tfh_value *item_or_null(const struct tfh_value *object,
                                            const struct tfh_value *name)
{
    const struct tfh_value *item =
        object != NULL && name != NULL ? tfh_value_get(object, tfh_text(name)) : NULL;
    return item != NULL ? item : &tfh_null_value;
}

static const struct tfh_value *argument_named(const struct tfh_planner *planner,
                                              const struct tfh_value *name)
{
    return name != NULL ? provider_argument(planner, tfh_text(name)) : &tfh_null_value;
}

/* The entries that the provider gives each new object, and keeps on those that have them. */
static const struct tfh_value *stamp_of(struct tfh_planner *planner, const struct tfh_cursor *scope,
                                        const struct tfh_member *member)
{
    const struct tfh_value *stamp = member->facts->stamp;
    if (stamp == NULL)
        return &tfh_null_value;
    const struct tfh_value *entries = tfh_value_get(stamp, TFH_STR("entries"));
    const struct tfh_value *flag = argument_named(planner, tfh_value_get(stamp, TFH_STR("flag")));
    if (tfh_is_zero(tfh_is_null(flag) ? tfh_value_get(stamp, TFH_STR("default")) : flag))
        return &tfh_null_value;
    if (planner->is_create)
        return entries;
    for (size_t i = 0; scope->prior != NULL && i < scope->shape->len; i++)
        if (scope->shape->items[i].facts->stamp != NULL &&
            tfh_value_get(scope->prior->items[i], entries->keys[0]) != NULL)
            return entries;
    const struct tfh_value *settings = tfh_value_get(stamp, TFH_STR("unsure-with"));
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    for (size_t i = 0; i < settings->len; i++)
        if (!tfh_is_null(argument_named(planner, settings->items[i])))
            tfh_planner_doubt(planner, &cursor, "The provider may add entries of its own.");
    return &tfh_null_value;
}

static const struct tfh_value *merge(struct tfh_planner *planner, const struct tfh_cursor *scope,
                                     const struct tfh_member *member,
                                     const struct tfh_value *planned, const struct tfh_value *prior)
{
    struct tfh_arena *arena = planner->arena;
    const struct tfh_facts *facts = member->facts;
    const struct tfh_value *own = item_or_null(planned, facts->mirrors);
    const struct tfh_value *defaults = argument_named(planner, facts->provider_entries);
    /* A state from before the provider had this map says nothing about it. */
    if (prior != NULL && tfh_is_null(prior) && defaults->len == 0 &&
        own == item_or_null(scope->prior, facts->mirrors))
        return prior;
    if (defaults->len > 0 &&
        tfh_holds(planner, facts->maybe_dropped, (struct tfh_edit_of){scope, member, own, own})) {
        const struct tfh_value *unsure = tfh_worked_out_by_provider(planner, scope, member);
        return prior != NULL ? prior : unsure;
    }
    if (prior != NULL && tfh_holds_unknown(defaults) && (defaults->deep & TFH_UNSURE)) {
        struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
        tfh_planner_doubt(planner, &cursor,
                          "The provider's default entries cannot be known offline.");
        return prior;
    }
    if (tfh_holds_unknown(defaults) || tfh_holds_unknown(own))
        return tfh_marked(arena, tfh_unknown(arena, member->type),
                          tfh_why_unknown(defaults) | tfh_why_unknown(own));
    const struct tfh_value *stamp = stamp_of(planner, scope, member);
    if (prior != NULL && defaults->len + stamp->len == 0 && tfh_same_but_for_zero(own, prior))
        return prior;

    struct tfh_field_list fields = {0};
    if (prior != NULL && facts->ledger != NULL)
        add_entries(planner, &fields, prior, item_or_null(scope->prior, facts->ledger));
    add_entries(planner, &fields, defaults, &tfh_null_value);
    add_entries(planner, &fields, stamp, &tfh_null_value);
    add_entries(planner, &fields, own, &tfh_null_value);
    const struct tfh_value *merged = tfh_from_fields(arena, member->type, fields.items, fields.len);
    if (prior != NULL && tfh_same_but_for_zero(merged, prior))
        return prior;
    bool is_unknown =
        prior == NULL && (facts->is_unknown_if_new || (merged->len == 0 && planner->is_legacy));
    for (size_t i = 0; facts->is_unknown_if_blank && i < merged->len; i++)
        is_unknown |= tfh_is_zero(merged->items[i]);
    return is_unknown ? tfh_unknown(arena, member->type) : merged;
}

/* A template has texts, and in a list each argument that stands between them. */
static const struct tfh_value *fill_template(struct tfh_planner *planner,
                                             const struct tfh_cursor *scope,
                                             const struct tfh_member *member,
                                             const struct tfh_value *planned)
{
    const struct tfh_value *template = member->facts->template;
    struct tfh_buf text = {.arena = planner->arena};
    bool is_sure = true;
    for (size_t i = 0; i < template->len; i++) {
        const struct tfh_value *part = template->items[i];
        if (part->kind != TFH_STRING) {
            const struct tfh_value *written = item_or_null(scope->config, part->items[0]);
            if (tfh_is_unknown(written) && (written->marks & TFH_UNSURE) == 0)
                return tfh_unknown(planner->arena, member->type);
            part = item_or_null(planned, part->items[0]);
        }
        if (part->kind == TFH_STRING && tfh_is_present(part))
            tfh_buf_add(&text, tfh_text(part));
        else
            is_sure = false; /* The provider may have it from the environment. */
    }
    return is_sure ? tfh_string_normalised(planner->arena, tfh_buf_str(&text))
                   : tfh_worked_out_by_provider(planner, scope, member);
}

/* The fact names a collection, and the member of each object that holds its element. */
static const struct tfh_value *one_for_each(struct tfh_planner *planner,
                                            const struct tfh_cursor *scope,
                                            const struct tfh_member *member,
                                            const struct tfh_value *planned)
{
    struct tfh_arena *arena = planner->arena;
    const struct tfh_value *const *names = member->facts->one_for_each->items;
    const struct tfh_value *source = item_or_null(planned, names[0]);
    const struct tfh_shape *shape = member->shape;
    if (!tfh_is_present(source) || tfh_holds_unknown(source) || shape == NULL)
        return tfh_worked_out_by_provider(planner, scope, member);
    const struct tfh_value **objects = TFH_ARRAY(arena, const struct tfh_value *, source->len);
    for (size_t i = 0; i < source->len; i++) {
        const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, shape->len);
        for (size_t j = 0; j < shape->len; j++)
            items[j] = tfh_str_eq(shape->items[j].name, tfh_text(names[1]))
                           ? source->items[i]
                           : tfh_unknown(arena, shape->items[j].type);
        objects[i] = tfh_container(arena, shape->type, shape->type->names, items, shape->len);
    }
    return tfh_container(arena, member->type, NULL, objects, source->len);
}

/* The provider makes the objects anew whenever their collection is not written as it is stored. */
static bool is_out_of_step(const struct tfh_cursor *scope, const struct tfh_member *member,
                           const struct tfh_value *objects)
{
    if (member->facts->one_for_each == NULL)
        return false;
    const struct tfh_value *name = member->facts->one_for_each->items[0];
    const struct tfh_value *written = item_or_null(scope->config, name);
    const struct tfh_value *stored = item_or_null(scope->prior, name);
    return tfh_is_present(written) && written->len != stored->len && objects->len != stored->len;
}

static const struct tfh_value *derive_within(struct tfh_planner *planner,
                                             const struct tfh_cursor *scope, size_t index,
                                             const struct tfh_value *blocks)
{
    const struct tfh_member *member = &scope->shape->items[index];
    const struct tfh_value *prior = scope->prior != NULL ? scope->prior->items[index] : NULL;
    struct tfh_cursor outer = tfh_cursor_member(scope, member->name);
    struct tfh_edited derived = {blocks};
    for (size_t i = 0; blocks->kind == TFH_LIST && i < blocks->len; i++) {
        struct tfh_cursor at = tfh_cursor_item(&outer, blocks, i);
        const struct tfh_value *before = tfh_counterpart(blocks, i, prior);
        at.shape = member->shape;
        at.config = blocks->items[i];
        at.prior = before != NULL && tfh_fits_shape(before, at.shape) ? before : NULL;
        if (tfh_fits_shape(at.config, at.shape))
            tfh_edit_item(planner->arena, &derived, i, tfh_derive(planner, &at, at.config));
    }
    return tfh_edited_value(planner->arena, derived);
}

static const struct tfh_value *derive(struct tfh_planner *planner, const struct tfh_cursor *scope,
                                      const struct tfh_value *planned, size_t index)
{
    const struct tfh_member *member = &scope->shape->items[index];
    if (member->facts->mirrors != NULL)
        return merge(planner, scope, member, planned,
                     scope->prior != NULL ? scope->prior->items[index] : NULL);
    if (!tfh_is_null(scope->config->items[index]) || !tfh_is_known_when_new(planner, scope, member))
        return planned->items[index];
    if (!planner->is_create) {
        if (is_out_of_step(scope, member, planned->items[index]))
            tfh_worked_out_by_provider(planner, scope, member);
        return planned->items[index];
    }
    return member->facts->template != NULL ? fill_template(planner, scope, member, planned)
                                           : one_for_each(planner, scope, member, planned);
}

const struct tfh_value *tfh_derive(struct tfh_planner *planner, const struct tfh_cursor *scope,
                                   const struct tfh_value *planned)
{
    const struct tfh_shape *shape = scope->shape;
    struct tfh_edited derived = {planned};
    for (size_t i = 0; (shape->deep_flags & TFH_MEMBER_DERIVED) && i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        if (member->flags & TFH_MEMBER_DERIVED)
            tfh_edit_item(planner->arena, &derived, i, derive(planner, scope, planned, i));
        else if (member->shape != NULL && (member->shape->deep_flags & TFH_MEMBER_DERIVED))
            tfh_edit_item(planner->arena, &derived, i,
                          derive_within(planner, scope, i, planned->items[i]));
    }
    return tfh_edited_value(planner->arena, derived);
}
