/* attribute.c - plan one attribute: fill it in if it is not written, and see if it really differs.
 */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

static const struct tfh_value *default_of(struct tfh_planner *planner,
                                          const struct tfh_member *member)
{
    return member->facts & TFH_FACT_DEFAULT ? tfh_member_detail(planner->arena, member, "default")
                                            : NULL;
}

const struct tfh_value *tfh_setting(struct tfh_planner *planner, const struct tfh_cursor *scope,
                                    struct tfh_str path)
{
    size_t wanted = 0;
    struct tfh_str name = tfh_str_cut(&path, '.');
    for (; path.len > 0; wanted++)
        name = tfh_str_cut(&path, '.');
    size_t depth = 0;
    for (const struct tfh_cursor *at = scope->outer; at != NULL; at = at->outer)
        depth += at->shape != NULL;
    for (; depth > wanted; depth -= scope->shape != NULL)
        scope = scope->outer;

    const struct tfh_member *member = tfh_shape_member(scope->shape, name);
    if (member == NULL)
        return &tfh_null_value;
    size_t index = (size_t)(member - scope->shape->items);
    const struct tfh_value *value = scope->config->items[index];
    if (!tfh_is_null(value))
        return value;
    if ((member->flags & TFH_MEMBER_COMPUTED) && scope->prior != NULL)
        return scope->prior->items[index];
    const struct tfh_value *fallback = default_of(planner, member);
    return fallback != NULL ? fallback : value;
}

/* Whether another argument makes the provider drop every edit to this one. */
static bool is_inert(struct tfh_planner *planner, const struct tfh_cursor *scope,
                     const struct tfh_member *member)
{
    if (member->facts & TFH_FACT_INERT_WITH) {
        const struct tfh_value *rival = tfh_member_detail(planner->arena, member, "inert-with");
        return rival != NULL && !tfh_is_zero(tfh_setting(planner, scope, tfh_text(rival)));
    }
    const struct tfh_value *switches = member->facts & TFH_FACT_INERT_IF
                                           ? tfh_member_detail(planner->arena, member, "inert-if")
                                           : NULL;
    for (size_t i = 0; switches != NULL && i < switches->len; i++)
        if (tfh_detail_lists(switches->items[i], tfh_setting(planner, scope, switches->keys[i])))
            return true;
    return false;
}

/* Whether the provider drops this very edit. */
static bool is_dropped(struct tfh_planner *planner, const struct tfh_member *member,
                       const struct tfh_value *wanted, const struct tfh_value *prior)
{
    if ((member->facts & TFH_FACT_INERT_BETWEEN) &&
        tfh_detail_lists_move(tfh_member_detail(planner->arena, member, "inert-between"), prior,
                              wanted))
        return true;
    /* The older SDK reads false and 0 from state as they are, and only "" as nothing. */
    if (!tfh_is_null(prior) && !(prior->kind == TFH_STRING && tfh_is_zero(prior)))
        return false;
    return (member->facts & TFH_FACT_INERT_IF_BLANK) ||
           ((member->facts & TFH_FACT_BLANK_MEANS) &&
            tfh_detail_lists(tfh_member_detail(planner->arena, member, "blank-means"), wanted));
}

static bool has_other_kind(const struct tfh_member *member, const struct tfh_value *prior)
{
    return tfh_is_present(prior) && member->type->kind != TFH_DYNAMIC &&
           prior->kind != member->type->kind;
}

/* A provider that reads JSON into a structure of its own drops only what that has no room for. */
static bool is_edited_document(struct tfh_planner *planner, const struct tfh_value *wanted,
                               const struct tfh_value *prior)
{
    return wanted->kind == TFH_STRING && !tfh_is_zero(wanted) && !tfh_is_zero(prior) &&
           tfh_json_departs(planner->arena, tfh_text(wanted), tfh_text(prior));
}

/* Why a difference may be none, or NULL if it is sure. */
static const char *doubt(struct tfh_planner *planner, const struct tfh_member *member,
                         const struct tfh_value *config, const struct tfh_value *wanted,
                         const struct tfh_value *prior)
{
    if (tfh_holds_unknown(wanted))
        return NULL;
    if (has_other_kind(member, prior) || (planner->request->prior_misfits && tfh_is_null(prior)))
        return "The state was written by another version of the provider, which would upgrade it.";
    if (tfh_is_null(config) && tfh_is_null(prior))
        return "The state lacks this argument's default. Another version of the provider may not "
               "have it.";
    if ((member->facts & TFH_FACT_LOOSE) && !is_edited_document(planner, wanted, prior))
        return "The provider drops some edits to this argument, by a rule that is not known here.";
    if ((member->facts & TFH_FACT_STORED_OTHERWISE) && !tfh_is_zero(wanted) && !tfh_is_zero(prior))
        return "The provider stores this argument in a form that cannot be reproduced here.";
    if (tfh_planner_knows(planner, member))
        return NULL;
    if (tfh_is_null(wanted))
        return "It is not set, and the value in state may be the provider's default.";
    if (tfh_same_but_for_spelling(planner->arena, TFH_COMMON_SPELLINGS, wanted, prior))
        return "Only the spelling differs, and the provider may take both to be the same.";
    return NULL;
}

static const struct tfh_value *provider_setting(const struct tfh_planner *planner,
                                                const struct tfh_member *member)
{
    const struct tfh_value *provider = planner->request->provider;
    const struct tfh_value *value = provider != NULL ? tfh_value_get(provider, member->name) : NULL;
    return value != NULL && tfh_is_present(value) && value->kind == member->type->kind ? value
                                                                                       : NULL;
}

static const struct tfh_value *plan_computed(struct tfh_planner *planner,
                                             const struct tfh_cursor *scope,
                                             const struct tfh_member *member,
                                             const struct tfh_value *prior)
{
    const struct tfh_value *value = NULL;
    if (prior != NULL && !tfh_is_recomputed(planner, scope, member, prior))
        return prior;
    /* In a block that an update adds to a list, the older SDK plans no computed primitive. */
    if (prior == NULL && planner->is_legacy && !planner->is_create && !scope->is_in_set &&
        tfh_kind_is_primitive(member->type->kind))
        return member->absent;
    if (prior == NULL &&
        (member->facts & (TFH_FACT_INITIAL_FROM_PROVIDER | TFH_FACT_FROM_PROVIDER)))
        value = provider_setting(planner, member);
    if (prior == NULL && (member->facts & TFH_FACT_INITIAL))
        value = tfh_member_detail(planner->arena, member, "initial");
    return value != NULL ? value : tfh_unknown(planner->arena, member->type);
}

static const struct tfh_value *with_addition(struct tfh_planner *planner,
                                             const struct tfh_cursor *scope,
                                             const struct tfh_member *member,
                                             const struct tfh_value *collection)
{
    const struct tfh_value *name = tfh_member_detail(planner->arena, member, "includes");
    const struct tfh_value *added =
        name != NULL ? tfh_setting(planner, scope, tfh_text(name)) : &tfh_null_value;
    if (tfh_is_null(added) || !tfh_is_present(collection))
        return collection;
    struct TFH_VEC(const struct tfh_value *) items = {0};
    for (size_t i = 0; i < collection->len; i++) {
        if (tfh_value_same(collection->items[i], added))
            return collection;
        TFH_PUSH(planner->arena, &items, collection->items[i]);
    }
    TFH_PUSH(planner->arena, &items, added);
    return tfh_container(planner->arena, member->type, NULL, items.items, items.len);
}

static const struct tfh_value *borrowed_default(struct tfh_planner *planner,
                                                const struct tfh_cursor *scope,
                                                const struct tfh_member *member)
{
    const struct tfh_value *name = tfh_member_detail(planner->arena, member, "default-from");
    const struct tfh_value *written =
        name != NULL ? tfh_value_get(scope->config, tfh_text(name)) : NULL;
    return written != NULL && !tfh_is_null(written) ? written : default_of(planner, member);
}

static bool is_kept(struct tfh_planner *planner, const struct tfh_member *member,
                    const struct tfh_value *prior)
{
    return (member->facts & TFH_FACT_KEPT) ||
           ((member->facts & TFH_FACT_KEPT_IF) &&
            tfh_detail_lists(tfh_member_detail(planner->arena, member, "kept-if"), prior));
}

const struct tfh_value *tfh_plan_attribute(struct tfh_planner *planner,
                                           const struct tfh_cursor *scope,
                                           const struct tfh_member *member,
                                           const struct tfh_value *config,
                                           const struct tfh_value *prior)
{
    struct tfh_arena *arena = planner->arena;
    bool is_computed = member->flags & TFH_MEMBER_COMPUTED;
    if (member->flags & TFH_MEMBER_WRITE_ONLY)
        return prior != NULL && tfh_is_null(prior) ? prior : member->absent;
    if (planner->is_legacy && is_computed && config->kind == TFH_STRING && tfh_is_zero(config))
        config = member->absent;

    const struct tfh_value *wanted = config;
    if (tfh_is_null(config)) {
        if (prior != NULL && is_kept(planner, member, prior))
            return prior;
        const struct tfh_value *filled = default_of(planner, member);
        if (member->facts & TFH_FACT_DEFAULT_FROM)
            filled = borrowed_default(planner, scope, member);
        if (prior != NULL && !tfh_is_null(prior) && (member->facts & TFH_FACT_FROM_PROVIDER))
            filled = provider_setting(planner, member);
        if (filled != NULL)
            wanted = filled;
        else if (is_computed && (prior == NULL || (member->facts & TFH_FACT_CLEARED) == 0))
            return plan_computed(planner, scope, member, prior);
    }
    if (member->facts & TFH_FACT_INCLUDES)
        wanted = with_addition(planner, scope, member, wanted);
    if (prior == NULL)
        return tfh_stored_form(arena, member->facts, wanted);

    uint64_t spellings =
        (member->facts & TFH_SPELLING_FACTS) | (member->facts & TFH_FACT_LOOSE ? TFH_FACT_JSON : 0);
    if (planner->is_legacy ? tfh_same_but_for_spelling(arena, spellings, wanted, prior)
                           : tfh_same_exactly(arena, member->type, wanted, prior))
        return prior;
    if (is_inert(planner, scope, member) || is_dropped(planner, member, wanted, prior))
        return prior;
    const char *why = doubt(planner, member, config, wanted, prior);
    if (why == NULL)
        return tfh_stored_form(arena, member->facts, wanted);
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    tfh_planner_doubt(planner, &cursor, why);
    return prior;
}
