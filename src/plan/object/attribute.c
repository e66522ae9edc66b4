/* attribute.c - plan one attribute: fill it in if it is not written, and see if it really differs.
 */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

#define MAY_BE_DEFAULT "It is not set, and the value in state may be the provider's default."

static bool has_other_kind(const struct tfh_member *member, const struct tfh_value *prior)
{
    return tfh_is_present(prior) && member->type->kind != TFH_DYNAMIC &&
           prior->kind != member->type->kind;
}

/* A provider that decodes JSON into its own struct drops only the members that it lacks. */
static bool is_edited_document(struct tfh_planner *planner, const struct tfh_value *wanted,
                               const struct tfh_value *prior)
{
    return wanted->kind == TFH_STRING && !tfh_is_zero(wanted) && !tfh_is_zero(prior) &&
           tfh_json_departs(planner->arena, tfh_text(wanted), tfh_text(prior));
}

/* `value` as the provider records it, or NULL if that is not known. */
static const struct tfh_value *stored_form(struct tfh_arena *arena, const struct tfh_facts *facts,
                                           const struct tfh_value *value)
{
    if (facts->doubts.stored_form && tfh_is_present(value) && !tfh_is_zero(value))
        return NULL;
    if (facts->json_names != NULL)
        value = tfh_with_json_names(arena, facts->json_names, value);
    return value != NULL ? tfh_stored_form(arena, facts->spellings, value) : NULL;
}

/* Why the provider may ignore the difference, or NULL if it surely does not. */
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
    if (tfh_is_null(config) && TFH_DOUBTS(planner, member, unset))
        return MAY_BE_DEFAULT;
    if (TFH_DOUBTS(planner, member, edit) && !is_edited_document(planner, wanted, prior))
        return TFH_MAY_DROP;
    if (!tfh_is_zero(prior) && stored_form(planner->arena, member->facts, wanted) == NULL)
        return "The provider stores this argument in a form that cannot be reproduced here.";
    bool is_measured = tfh_planner_knows(planner, member);
    if (!is_measured && tfh_is_null(wanted))
        return MAY_BE_DEFAULT;
    if ((!is_measured || member->facts->doubts.spelling) &&
        tfh_same_but_for_spelling(planner->arena, TFH_COMMON_SPELLINGS, wanted, prior))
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
    const struct tfh_facts *facts = member->facts;
    if (prior != NULL)
        return tfh_is_recomputed(planner, scope, member, prior)
                   ? tfh_unknown(planner->arena, member->type)
                   : prior;
    /* In a block that an update adds to a list, the older SDK plans no computed primitive. */
    if (planner->is_legacy && !planner->is_create && !scope->is_in_set &&
        tfh_kind_is_primitive(member->type->kind))
        return member->absent;
    if (!tfh_is_known_when_new(planner, scope, member) && !facts->doubts.value)
        return tfh_unknown(planner->arena, member->type);
    if (facts->is_known_if_new || facts->doubts.value)
        return tfh_worked_out_by_provider(planner, scope, member);
    const struct tfh_value *value = facts->is_null_if_new ? member->absent : facts->initial;
    if (facts->starts_from_provider || facts->follows_provider)
        value = provider_setting(planner, member);
    return value != NULL ? value : tfh_unknown(planner->arena, member->type);
}

static const struct tfh_value *with_addition(struct tfh_planner *planner,
                                             const struct tfh_cursor *scope,
                                             const struct tfh_member *member,
                                             const struct tfh_value *collection)
{
    const struct tfh_value *added = tfh_setting(scope, tfh_text(member->facts->includes));
    if (tfh_is_unknown(added))
        return tfh_marked(planner->arena, tfh_unknown(planner->arena, member->type), added->deep);
    if (tfh_is_zero(added) || !tfh_is_present(collection))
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

/* What takes the place of an argument that is not written, or NULL. */
static const struct tfh_value *default_of(const struct tfh_planner *planner,
                                          const struct tfh_cursor *scope,
                                          const struct tfh_member *member,
                                          const struct tfh_value *prior)
{
    const struct tfh_facts *facts = member->facts;
    bool is_computed = member->flags & TFH_MEMBER_COMPUTED;
    if (prior == NULL && is_computed && facts->is_unknown_if_new)
        return NULL;
    bool has_prior = prior != NULL && !tfh_is_null(prior);
    if (has_prior && facts->follows_provider)
        return provider_setting(planner, member);
    /* A computed value falls back to a default only from another value, as false is. */
    if (prior != NULL && is_computed && planner->is_legacy && !facts->follows_provider &&
        tfh_is_zero(prior) && !(has_prior && prior->kind == TFH_BOOL))
        return NULL;
    const struct tfh_value *name = facts->fallback_from;
    const struct tfh_value *written =
        name != NULL ? tfh_value_get(scope->config, tfh_text(name)) : NULL;
    return written != NULL && !tfh_is_null(written) ? written : facts->fallback;
}

/* The older SDK takes an empty value for a computed one as not written, unless it first finds no
 * difference: in a list, or by a rule of spelling.  It has no collection of which only a part is
 * unknown.  We keep the other keys of a map that exists, as a rule may name one. */
static const struct tfh_value *as_legacy(const struct tfh_planner *planner,
                                         const struct tfh_member *member,
                                         const struct tfh_value *config)
{
    struct tfh_arena *arena = planner->arena;
    bool is_empty =
        tfh_is_zero(config) &&
        (config->kind == TFH_STRING
             ? !planner->is_create || (member->facts->spellings & TFH_COMPARED_LOOSELY) == 0
             : planner->is_create && (config->kind == TFH_SET || config->kind == TFH_MAP) &&
                   member->shape == NULL);
    if ((member->flags & TFH_MEMBER_COMPUTED) && is_empty)
        return member->absent;
    if (config->kind == TFH_MAP && !planner->is_create)
        return config;
    for (size_t i = 0; tfh_holds_unknown(config) && i < config->len; i++)
        if (tfh_is_unknown(config->items[i]) && (config->items[i]->marks & TFH_UNSURE) == 0)
            return tfh_marked(arena, tfh_unknown(arena, member->type), config->deep & ~TFH_UNSURE);
    return config;
}

static const struct tfh_value *unaliased(struct tfh_arena *arena, const struct tfh_value *aliases,
                                         const struct tfh_value *value)
{
    if (!tfh_is_present(value))
        return value;
    if (value->kind == TFH_STRING) {
        const struct tfh_value *stored = tfh_value_get(aliases, tfh_text(value));
        return stored != NULL ? stored : value;
    }
    struct tfh_edited edited = {value};
    for (size_t i = 0; tfh_kind_is_sequence(value->kind) && i < value->len; i++)
        tfh_edit_item(arena, &edited, i, unaliased(arena, aliases, value->items[i]));
    return tfh_edited_value(arena, edited);
}

/* Unless `why` is NULL, keeping the prior value is reported as unsure. */
static const struct tfh_value *keep(struct tfh_planner *planner, struct tfh_edit_of edit,
                                    const char *why)
{
    if (why != NULL) {
        struct tfh_cursor cursor = tfh_cursor_member(edit.scope, edit.member->name);
        tfh_planner_doubt(planner, &cursor, why);
    }
    return edit.before;
}

static const struct tfh_value *new_value(struct tfh_planner *planner, struct tfh_edit_of edit)
{
    const struct tfh_facts *facts = edit.member->facts;
    const struct tfh_value *stored = stored_form(planner->arena, facts, edit.after);
    if (facts->doubts.value || stored == NULL)
        keep(planner, edit, TFH_WORKED_OUT);
    return stored != NULL ? stored : edit.after;
}

static const struct tfh_value *plan_first_value(struct tfh_planner *planner,
                                                struct tfh_edit_of edit)
{
    const struct tfh_member *member = edit.member;
    edit.before = member->absent;
    bool may_drop = planner->is_create ? member->facts->is_dropped_if_new : !edit.scope->is_in_set;
    if (may_drop && tfh_holds(planner, member->facts->dropped, edit))
        return member->flags & TFH_MEMBER_COMPUTED
                   ? plan_computed(planner, edit.scope, member, NULL)
                   : member->absent;
    return new_value(planner, edit);
}

/* A provider that drops an unknown value puts its own setting there, which may be a change. */
static bool may_revert_to_provider(struct tfh_planner *planner, struct tfh_edit_of edit)
{
    const struct tfh_facts *facts = edit.member->facts;
    if (!(facts->starts_from_provider || facts->follows_provider) ||
        !tfh_holds(planner, facts->dropped, edit))
        return false;
    const struct tfh_value *setting = provider_setting(planner, edit.member);
    return setting == NULL || !tfh_value_same(setting, edit.before);
}

/* The older SDK plans no update for a zero that is written over a null, or over a computed value.
 * It does hash it into a set's element, and show it to the provider as a change, who may then
 * recompute something or put its own setting or default there. */
static bool may_count_zero(const struct tfh_planner *planner, const struct tfh_cursor *scope,
                           const struct tfh_member *member, const struct tfh_value *written,
                           const struct tfh_value *prior)
{
    if (!planner->is_legacy || prior == NULL || !tfh_is_present(written) ||
        !tfh_kind_is_primitive(written->kind) || !tfh_is_zero(written) ||
        planner->request->prior_misfits)
        return false;
    bool is_text = written->kind == TFH_STRING;
    if (is_text ? (member->flags & TFH_MEMBER_COMPUTED) == 0 || tfh_is_zero(prior)
                : !tfh_is_null(prior))
        return false;
    const struct tfh_value *setting =
        member->facts->starts_from_provider ? provider_setting(planner, member) : NULL;
    bool counts = (is_text && (scope->is_in_set || member->facts->fallback != NULL)) ||
                  (setting != NULL && !tfh_value_same(setting, prior));
    counts |= is_text && tfh_holds(planner, member->facts->maybe_dropped,
                                   (struct tfh_edit_of){scope, member, prior, written});
    struct tfh_str top = member->name;
    for (; scope->outer != NULL; scope = scope->outer)
        top = scope->step.text;
    for (size_t i = 0; i < scope->shape->len; i++)
        counts |= tfh_watches(scope->shape->items[i].facts->recomputed, top);
    return counts;
}

static const struct tfh_value *plan_edit(struct tfh_planner *planner, struct tfh_edit_of edit,
                                         const struct tfh_value *config)
{
    struct tfh_arena *arena = planner->arena;
    const struct tfh_member *member = edit.member;
    const struct tfh_facts *facts = member->facts;
    const struct tfh_value *wanted = edit.after, *prior = edit.before;
    if (planner->is_legacy ? tfh_same_but_for_zero(wanted, prior)
                           : tfh_same_exactly(arena, member->type, wanted, prior))
        return prior;
    if (tfh_holds_unknown(wanted) &&
        (TFH_DOUBTS(planner, member, unknown) || may_revert_to_provider(planner, edit)))
        return keep(planner, edit, TFH_MAY_SKIP_UNKNOWN);
    unsigned spellings = facts->spellings | (facts->doubts.edit ? TFH_SPELL_JSON : 0);
    bool is_doubted = TFH_DOUBTS(planner, member, drop);
    if (planner->is_legacy && spellings != 0 &&
        tfh_same_but_for_spelling(arena, spellings, wanted, prior))
        return keep(planner, edit, is_doubted ? TFH_MAY_DROP : NULL);
    /* What one object alone showed does not hide a value that is written. */
    is_doubted |= !planner->of_type->is_confirmed && !tfh_is_null(config);
    /* The older SDK lets an unknown through some rules that would drop any value. */
    is_doubted |=
        tfh_holds_unknown(wanted) && !facts->starts_from_provider && !facts->follows_provider;
    if (tfh_holds(planner, facts->dropped, edit))
        return keep(planner, edit, is_doubted ? TFH_MAY_DROP : NULL);
    /* The older SDK usually keeps a computed set when the new one is unknown. */
    if (planner->is_legacy && tfh_is_unknown(config) && member->type->kind == TFH_SET &&
        (member->flags & TFH_MEMBER_COMPUTED) && !tfh_is_zero(prior) && !edit.scope->is_in_set)
        return keep(planner, edit, TFH_MAY_SKIP_UNKNOWN);
    const char *why = tfh_holds(planner, facts->maybe_dropped, edit)
                          ? TFH_MAY_DROP
                          : doubt(planner, member, config, wanted, prior);
    return why != NULL ? keep(planner, edit, why) : new_value(planner, edit);
}

const struct tfh_value *tfh_plan_attribute(struct tfh_planner *planner,
                                           const struct tfh_cursor *scope,
                                           const struct tfh_member *member,
                                           const struct tfh_value *config,
                                           const struct tfh_value *prior)
{
    const struct tfh_facts *facts = member->facts;
    if (member->flags & TFH_MEMBER_WRITE_ONLY)
        return prior != NULL && tfh_is_null(prior) ? prior : member->absent;
    const struct tfh_value *written = config;
    if (planner->is_legacy)
        config = as_legacy(planner, member, config);

    struct tfh_edit_of edit = {scope, member, prior, config};
    if (may_count_zero(planner, scope, member, written, prior))
        return keep(planner, edit, "The provider may count this empty value as a change.");
    if (tfh_is_null(config)) {
        if (facts->lacks_default.any != NULL &&
            tfh_holds(planner, facts->lacks_default,
                      (struct tfh_edit_of){scope, member, config, config}))
            return prior != NULL ? prior : config;
        const struct tfh_value *filled = default_of(planner, scope, member, prior);
        bool is_computed = filled == NULL &&
                           ((member->flags & TFH_MEMBER_COMPUTED) ||
                            (facts->is_unknown_if_new && member->form != TFH_FORM_BLOCK)) &&
                           (prior == NULL || !facts->is_cleared || tfh_is_zero(prior));
        if (prior != NULL && (is_computed || tfh_holds(planner, facts->kept, edit))) {
            bool is_usual = tfh_same_but_for_zero(filled != NULL ? filled : config, prior);
            if (is_computed && facts->fallback != NULL && !tfh_is_zero(facts->fallback) &&
                prior->kind == TFH_STRING && tfh_is_present(prior))
                return keep(planner, edit,
                            "It is not set, and the provider may put its default there.");
            if (!is_usual && (facts->doubts.unset || (!is_computed && facts->doubts.drop)))
                return keep(planner, edit, MAY_BE_DEFAULT);
            if (!is_computed)
                return prior;
        }
        if (is_computed && prior == NULL && facts->includes != NULL)
            filled = tfh_container(planner->arena, member->type, NULL, NULL, 0);
        else if (is_computed)
            return plan_computed(planner, scope, member, prior);
        edit.after = filled != NULL ? filled : config;
    }
    if (facts->aliases != NULL && (prior == NULL || !tfh_same_but_for_zero(edit.after, prior)))
        edit.after = unaliased(planner->arena, facts->aliases, edit.after);
    if (facts->includes != NULL)
        edit.after = with_addition(planner, scope, member, edit.after);
    return prior == NULL ? plan_first_value(planner, edit)
                         : plan_edit(planner, edit, tfh_is_null(config) ? config : written);
}
