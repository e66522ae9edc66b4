/* attribute.c - plan one attribute: fill it in if it is not written, and see if it really differs.
 */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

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
    if (member->facts->doubts.edit && !is_edited_document(planner, wanted, prior))
        return "The provider drops some edits to this argument, by a rule that is not known here.";
    if (member->facts->doubts.stored_form && !tfh_is_zero(wanted) && !tfh_is_zero(prior))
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
    if (prior == NULL)
        value = member->facts->starts_from_provider || member->facts->follows_provider
                    ? provider_setting(planner, member)
                    : member->facts->initial;
    return value != NULL ? value : tfh_unknown(planner->arena, member->type);
}

static const struct tfh_value *with_addition(struct tfh_planner *planner,
                                             const struct tfh_cursor *scope,
                                             const struct tfh_member *member,
                                             const struct tfh_value *collection)
{
    const struct tfh_value *added = tfh_setting(scope, tfh_text(member->facts->includes));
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

static const struct tfh_value *default_of(const struct tfh_cursor *scope,
                                          const struct tfh_facts *facts)
{
    const struct tfh_value *name = facts->fallback_from;
    const struct tfh_value *written =
        name != NULL ? tfh_value_get(scope->config, tfh_text(name)) : NULL;
    return written != NULL && !tfh_is_null(written) ? written : facts->fallback;
}

const struct tfh_value *tfh_plan_attribute(struct tfh_planner *planner,
                                           const struct tfh_cursor *scope,
                                           const struct tfh_member *member,
                                           const struct tfh_value *config,
                                           const struct tfh_value *prior)
{
    struct tfh_arena *arena = planner->arena;
    const struct tfh_facts *facts = member->facts;
    bool is_computed = member->flags & TFH_MEMBER_COMPUTED;
    if (member->flags & TFH_MEMBER_WRITE_ONLY)
        return prior != NULL && tfh_is_null(prior) ? prior : member->absent;
    if (planner->is_legacy && is_computed && config->kind == TFH_STRING && tfh_is_zero(config))
        config = member->absent;

    const struct tfh_value *wanted = config;
    struct tfh_edit_of edit = {scope, member, prior, config};
    if (tfh_is_null(config)) {
        if (prior != NULL && tfh_holds(planner, facts->kept, edit))
            return prior;
        const struct tfh_value *filled = default_of(scope, facts);
        if (prior != NULL && !tfh_is_null(prior) && facts->follows_provider)
            filled = provider_setting(planner, member);
        if (filled != NULL)
            wanted = filled;
        else if (is_computed && (prior == NULL || !facts->is_cleared))
            return plan_computed(planner, scope, member, prior);
    }
    if (facts->includes != NULL)
        wanted = with_addition(planner, scope, member, wanted);
    if (prior == NULL)
        return tfh_stored_form(arena, facts->spellings, wanted);

    unsigned spellings = facts->spellings | (facts->doubts.edit ? TFH_SPELL_JSON : 0);
    if (planner->is_legacy ? tfh_same_but_for_spelling(arena, spellings, wanted, prior)
                           : tfh_same_exactly(arena, member->type, wanted, prior))
        return prior;
    edit.after = wanted;
    if (tfh_holds(planner, facts->dropped, edit))
        return prior;
    const char *why = doubt(planner, member, config, wanted, prior);
    if (why == NULL)
        return tfh_stored_form(arena, facts->spellings, wanted);
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    tfh_planner_doubt(planner, &cursor, why);
    return prior;
}
