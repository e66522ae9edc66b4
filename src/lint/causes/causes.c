/* causes.c - choose the modules that are worth a sketch, and search them on all threads. */
#include "lint/causes/inquiry.h"
#include "plan/inputs/variables.h"

#define BOTH_ORDERS (TFH_HAS_CREATE_FIRST | TFH_HAS_DESTROY_FIRST)

bool tfh_inquiry_is_new(struct tfh_inquiry *inquiry, const struct tfh_lint_rule *rule,
                        struct tfh_location location)
{
    struct tfh_arena *arena = inquiry->sketch.arena;
    struct tfh_str key =
        tfh_format(arena, "%s %p %u", rule->id, (const void *)location.source, location.span.start);
    return tfh_table_add(arena, &inquiry->reported, key, inquiry) == NULL ||
           inquiry->causes != NULL;
}

static struct tfh_str address_of(const struct tfh_sketch_instance *instance)
{
    const struct tfh_sketch_module *module = instance->module;
    return module->caller == NULL
               ? instance->decl->address
               : tfh_join_address(module->sketch->arena, address_of(module->caller),
                                  instance->decl->address);
}

void tfh_inquiry_note(struct tfh_inquiry *inquiry, const struct tfh_diag *finding,
                      const struct tfh_sketch_instance *resource, struct tfh_str path,
                      const struct tfh_sketch_instance *data)
{
    if (inquiry->causes == NULL)
        return;
    struct tfh_cause cause = {address_of(resource), tfh_str_cut(&path, '.'),
                              data != NULL ? address_of(data) : TFH_STR(""), *finding};
    TFH_PUSH(inquiry->sketch.arena, inquiry->causes, cause);
}

/* What a called module's callees do with its inputs is left to the search of the root. */
static const struct tfh_headcount *headcount_of(const struct tfh_census *census,
                                                const struct tfh_unit *unit)
{
    return unit->root == unit ? &census[unit->index].with_callees : &census[unit->index].own;
}

static struct tfh_relation_set relations_of(const struct tfh_headcount *count)
{
    return tfh_relations_in_both(count->holders, &count->rivals);
}

static bool needs_sketch(const struct tfh_headcount *count)
{
    return (count->flags & TFH_HAS_DEFERRAL) != 0 ||
           !tfh_relation_set_is_empty(relations_of(count));
}

static void inquire(struct tfh_inquiry *inquiry)
{
    struct tfh_sketch *sketch = &inquiry->sketch;
    const struct tfh_unit *unit = sketch->root;
    const struct tfh_headcount *count = headcount_of(inquiry->census, unit);
    if (unit->root == unit && (count->flags & BOTH_ORDERS) == BOTH_ORDERS)
        tfh_overruled_find(sketch->arena, inquiry->diags, unit);
    if (!needs_sketch(count))
        return;
    struct tfh_diags unheard = {.arena = sketch->arena};
    if (unit->root == unit && sketch->variables == NULL)
        sketch->variables = tfh_variables_read(sketch->arena, &unheard, unit->module,
                                               (struct tfh_variable_options){0}, true, NULL);
    inquiry->root = tfh_sketch_start(sketch);
    tfh_conflicts_find(inquiry, relations_of(count));
    if ((count->flags & TFH_HAS_DEFERRAL) != 0)
        tfh_deferrals_find(inquiry);
}

struct cause_search {
    const struct tfh_census *census;
    struct TFH_VEC(const struct tfh_unit *) units;
    struct tfh_diags *found;        /* by job */
    struct tfh_eval_cache **caches; /* by worker */
};

static void survey_unit(void *context, size_t index, struct tfh_worker *worker)
{
    const struct cause_search *survey = context;
    if (survey->caches[worker->index] == NULL)
        survey->caches[worker->index] = tfh_eval_cache_new();
    struct tfh_diags found = {.arena = worker->scratch};
    inquire(&(struct tfh_inquiry){
        {worker->scratch, survey->units.items[index], NULL, survey->caches[worker->index]},
        .census = survey->census,
        .diags = &found});
    survey->found[index].arena = worker->arena;
    tfh_diags_append(&survey->found[index], &found);
}

void tfh_causes_report(struct tfh_arena *arena, struct tfh_diags *diags,
                       const struct tfh_project *project, const struct tfh_census *census)
{
    struct cause_search survey = {census};
    /* Callers take longest, so they go first. */
    for (size_t i = project->units.len; i-- > project->n_earlier_units;) {
        const struct tfh_unit *unit = project->units.items[i];
        const struct tfh_headcount *count = headcount_of(survey.census, unit);
        if (!unit->is_installed &&
            (needs_sketch(count) || (count->flags & BOTH_ORDERS) == BOTH_ORDERS))
            TFH_PUSH(arena, &survey.units, unit);
    }
    size_t n_workers = tfh_pool_size(project->pool);
    survey.found = TFH_ZEROS(arena, struct tfh_diags, survey.units.len);
    survey.caches = TFH_ZEROS(arena, struct tfh_eval_cache *, n_workers);
    tfh_pool_run(project->pool, "Looking for conflicts", survey.units.len, survey_unit, &survey);
    for (size_t i = 0; i < survey.units.len; i++)
        tfh_diags_append(diags, &survey.found[i]);
    for (size_t i = 0; i < n_workers; i++)
        if (survey.caches[i] != NULL)
            tfh_eval_cache_free(survey.caches[i]);
}

struct tfh_causes tfh_causes_find(struct tfh_arena *arena, const struct tfh_project *project,
                                  const struct tfh_unit *root,
                                  const struct tfh_value *const *variables)
{
    struct tfh_causes causes = {0};
    struct tfh_diags found = {.arena = arena};
    struct tfh_censuses censuses = {0};
    tfh_census_take(arena, project, &censuses);
    inquire(&(struct tfh_inquiry){
        {arena, root, variables}, .census = censuses.items, .diags = &found, .causes = &causes});
    return causes;
}
