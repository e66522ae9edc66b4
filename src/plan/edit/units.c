/* units.c - give both sides the same schemas, and the same installed modules. */
#include "plan/edit/comparison.h"

struct aligner {
    struct tfh_arena *arena;
    struct tfh_table choices; /* the working tree's, by provider source */
    struct tfh_table visited, noted;
    struct tfh_unsure_blocks *releases;
};

struct choice_in {
    const struct tfh_provider_choice *choice;
    const struct tfh_requirement *requirement;
};

struct unit_pair {
    const struct tfh_unit *base, *edited; /* `edited` is NULL for a module that is called no more */
};

static void gather_choices(struct aligner *aligner, const struct tfh_unit *unit)
{
    struct tfh_arena *arena = aligner->arena;
    if (tfh_table_add(arena, &aligner->visited, TFH_KEY(unit->index), unit) != NULL)
        return;
    for (size_t i = 0; i < unit->module->requirements.len; i++) {
        struct choice_in found = {&unit->providers[i], &unit->module->requirements.items[i]};
        tfh_table_add(arena, &aligner->choices, found.requirement->provider_source,
                      tfh_copy(arena, &found, sizeof found));
    }
    for (size_t i = 0; i < unit->module->calls.len; i++)
        if (unit->callees[i] != NULL)
            gather_choices(aligner, unit->callees[i]);
}

static void note_release(struct aligner *aligner, const struct choice_in *now)
{
    const struct tfh_requirement *requirement = now->requirement;
    if (tfh_table_add(aligner->arena, &aligner->noted, requirement->provider_source, now) != NULL)
        return;
    TFH_PUSH(aligner->arena, aligner->releases,
             (struct tfh_unsure_block){
                 tfh_format(aligner->arena, "provider.%.*s", TFH_ARG(requirement->name)),
                 TFH_STR("It moves to another release, which may plan the same arguments "
                         "differently. Both sides are planned as for the new one."),
                 {requirement->source, requirement->span}});
}

static void take_schemas(struct aligner *aligner, struct tfh_unit *base)
{
    size_t len = base->module->requirements.len;
    struct tfh_provider_choice *choices = NULL;
    for (size_t i = 0; i < len; i++) {
        const struct choice_in *now =
            tfh_table_get(&aligner->choices, base->module->requirements.items[i].provider_source);
        if (now == NULL || now->choice->provider == base->providers[i].provider)
            continue;
        if (choices == NULL)
            choices = tfh_copy(aligner->arena, base->providers, len * sizeof *choices);
        choices[i] = *now->choice;
        note_release(aligner, now);
    }
    if (choices == NULL)
        return;
    const struct tfh_resource_schema **schemas =
        tfh_copy(aligner->arena, base->schemas, base->module->decls.len * sizeof *schemas);
    TFH_EACH (resource, base->module->resources) {
        const struct tfh_provider *provider = choices[(*resource)->requirement].provider;
        schemas[(*resource)->decl.index] =
            provider != NULL ? tfh_provider_schema(provider, (*resource)->mode, (*resource)->type)
                             : NULL;
    }
    base->providers = choices;
    base->schemas = schemas;
}

static struct tfh_unit *copy_of(struct tfh_arena *arena, const struct tfh_unit *unit,
                                const struct tfh_unit ***callees)
{
    struct tfh_unit *copy = tfh_copy(arena, unit, sizeof *unit);
    copy->callees = *callees =
        tfh_copy(arena, unit->callees, unit->module->calls.len * sizeof *unit->callees);
    return copy;
}

/* What `terraform init` left is of one version, and cannot stand for both. */
static bool is_installed_for_both(const struct tfh_call_source *base,
                                  const struct tfh_call_source *edited, struct unit_pair callees)
{
    if (callees.base == NULL || callees.edited == NULL)
        return false;
    return base->is_local || edited->is_local ||
           (tfh_str_eq(base->text, edited->text) &&
            tfh_str_eq(base->constraints, edited->constraints));
}

static struct unit_pair align(struct aligner *aligner, struct unit_pair pair)
{
    struct tfh_arena *arena = aligner->arena;
    const struct unit_pair *done = tfh_table_get(&aligner->visited, TFH_KEY(pair));
    if (done != NULL)
        return *done;
    const struct tfh_unit **base_callees, **edited_callees = NULL;
    struct tfh_unit *base = copy_of(arena, pair.base, &base_callees);
    struct unit_pair aligned = {base,
                                pair.edited ? copy_of(arena, pair.edited, &edited_callees) : NULL};
    take_schemas(aligner, base);
    TFH_EACH (each, base->module->calls) {
        const struct tfh_module_call *call = *each;
        const struct tfh_module_call *twin =
            pair.edited != NULL ? (const struct tfh_module_call *)tfh_module_find(
                                      pair.edited->module, TFH_STR("module"), call->decl.name)
                                : NULL;
        struct unit_pair callees = {base_callees[call->index],
                                    twin != NULL ? edited_callees[twin->index] : NULL};
        if (twin != NULL && !is_installed_for_both(&pair.base->sources[call->index],
                                                   &pair.edited->sources[twin->index], callees))
            callees = (struct unit_pair){0};
        if (callees.base != NULL)
            callees = align(aligner, callees);
        base_callees[call->index] = callees.base;
        if (twin != NULL)
            edited_callees[twin->index] = callees.edited;
    }
    tfh_table_add(arena, &aligner->visited,
                  (struct tfh_str){tfh_copy(arena, &pair, sizeof pair), sizeof pair},
                  tfh_copy(arena, &aligned, sizeof aligned));
    return aligned;
}

void tfh_units_align(struct tfh_arena *arena, const struct tfh_unit **base,
                     const struct tfh_unit **edited, struct tfh_unsure_blocks *releases)
{
    struct aligner aligner = {arena, .releases = releases};
    gather_choices(&aligner, *edited);
    struct unit_pair aligned = align(&aligner, (struct unit_pair){*base, *edited});
    *base = aligned.base;
    *edited = aligned.edited;
}
