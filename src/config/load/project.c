/* project.c - choose the providers of linked modules, and so make the units.
 *
 * Terraform runs one release of a provider for a root module and all below it, so the choice is
 * made for each root.  Units that come out the same under two roots are one unit.
 */
#include "config/load/loader.h"

/* What one root's modules ask of one provider. */
struct demand {
    struct tfh_buf constraints;
    struct tfh_table seen;
    bool is_at_fault;
    const struct tfh_provider_choice *choice;
};

struct tfh_unit_maker {
    struct tfh_loader *loader;
    struct tfh_arena *arena;
    struct tfh_project *project;
    struct tfh_table choices, units; /* by what they are made from */
    struct tfh_buf key;

    struct tfh_module_folder *root;
    struct tfh_unit *root_unit;
    struct tfh_table demands; /* by provider source */
};

static struct demand *demand_for(struct tfh_unit_maker *linker, struct tfh_str source)
{
    void **slot = tfh_table_slot(linker->arena, &linker->demands, source);
    if (*slot == NULL)
        *slot = tfh_copy(linker->arena, &(struct demand){.constraints.arena = linker->arena},
                         sizeof(struct demand));
    return *slot;
}

/* `all` are the constraints so far, of which those of `last` are the newest. */
static bool check_demand(const struct tfh_unit_maker *linker, struct tfh_str all,
                         const struct tfh_requirement *last)
{
    struct tfh_diags *diags = linker->loader->diags;
    struct tfh_str locked = tfh_lock_file_version(&linker->root->lock, last->provider_source);
    if (tfh_constraints_conflict(all))
        tfh_error(
            diags, last->source, last->span, "Version constraints conflict",
            "No release of %.*s meets all that \"%s\" and the modules it calls ask for: %.*s.",
            TFH_ARG(last->provider_source), linker->root->module.folder.ptr, TFH_ARG(all));
    else if (!tfh_constraints_allow(last->constraints, locked, TFH_OF_PROVIDER))
        tfh_diag(diags, TFH_WARNING, last->source, last->span, "Lock file is out of date",
                 "The lock file in \"%s\" has %.*s %.*s, which does not meet \"%.*s\". Init fails "
                 "until it is run with -upgrade.",
                 linker->root->module.folder.ptr, TFH_ARG(last->provider_source), TFH_ARG(locked),
                 TFH_ARG(last->constraints));
    else
        return true;
    return false;
}

static void gather_constraints(struct tfh_unit_maker *linker, struct tfh_link *link)
{
    if (link == NULL || link->gathered_for == linker->root)
        return;
    link->gathered_for = linker->root;
    const struct tfh_module *module = &link->folder->module;
    TFH_EACH (requirement, module->requirements) {
        struct demand *demand = demand_for(linker, requirement->provider_source);
        if (requirement->constraints.len == 0 ||
            tfh_table_add(linker->arena, &demand->seen, requirement->constraints, demand) != NULL)
            continue;
        tfh_buf_text(&demand->constraints, demand->constraints.len > 0 ? ", " : "");
        tfh_buf_add(&demand->constraints, requirement->constraints);
        if (!demand->is_at_fault)
            demand->is_at_fault =
                !check_demand(linker, tfh_buf_str(&demand->constraints), requirement);
    }
    for (size_t i = 0; i < module->calls.len; i++)
        gather_constraints(linker, link->callees[i]);
}

static const struct tfh_provider_choice *choose(struct tfh_unit_maker *linker,
                                                struct tfh_str source)
{
    struct demand *demand = demand_for(linker, source);
    if (demand->choice != NULL)
        return demand->choice;
    struct tfh_str locked = tfh_lock_file_version(&linker->root->lock, source);
    struct tfh_provider_need need = {tfh_str_copy(linker->arena, source),
                                     tfh_str_copy(linker->arena, locked),
                                     tfh_buf_str(&demand->constraints)};
    struct tfh_str key = tfh_format(linker->arena, "%s\n%s\n%s", need.source.ptr, need.locked.ptr,
                                    need.constraints.ptr);
    void **slot = tfh_table_slot(linker->arena, &linker->choices, key);
    if (*slot == NULL) {
        struct tfh_provider_choice choice = tfh_catalog_choose(
            linker->loader->request->catalog, linker->arena, linker->loader->diags, need);
        *slot = tfh_copy(linker->arena, &choice, sizeof choice);
    }
    demand->choice = *slot;
    return demand->choice;
}

static void add_to_key(struct tfh_unit_maker *linker, uintptr_t word)
{
    tfh_buf_add(&linker->key, (struct tfh_str){(const char *)&word, sizeof word});
}

/* All that a unit's checks depend on. */
static struct tfh_str unit_key(struct tfh_unit_maker *linker, const struct tfh_link *link)
{
    const struct tfh_module *module = &link->folder->module;
    linker->key.len = 0;
    add_to_key(linker, (uintptr_t)module);
    add_to_key(linker, tfh_is_opentofu(linker->loader, linker->root, link->folder));
    TFH_EACH (requirement, module->requirements) {
        const struct tfh_provider_choice *choice = choose(linker, requirement->provider_source);
        add_to_key(linker, (uintptr_t)choice->provider);
        add_to_key(linker, choice->fit);
        add_to_key(linker, choice->alternatives.len);
    }
    for (size_t i = 0; i < module->calls.len; i++)
        add_to_key(linker, link->callees[i] != NULL ? (uintptr_t)link->callees[i]->unit : 0);
    TFH_EACH (call, module->calls)
        if ((*call)->is_computed)
            tfh_buf_format(&linker->key, "%.*s\n%.*s\n",
                           TFH_ARG(link->sources[(*call)->index].text),
                           TFH_ARG(link->sources[(*call)->index].constraints));
    return tfh_buf_str(&linker->key);
}

static void notice_no_schema(struct tfh_unit_maker *linker, const struct tfh_unit *unit)
{
    TFH_EACH (entry, unit->module->resources) {
        const struct tfh_resource *resource = *entry;
        struct tfh_str source =
            unit->module->requirements.items[resource->requirement].provider_source;
        if (unit->providers[resource->requirement].provider == NULL && source.len > 0 &&
            tfh_needs_notice(linker->loader, source, &resource->decl))
            tfh_diag(linker->loader->diags, TFH_NOTICE, resource->decl.source, resource->decl.span,
                     "No schema for the provider",
                     "The arguments of resources from %.*s are not checked. To add its schema, "
                     "run: terraform providers schema -json | tfhush schema import -",
                     TFH_ARG(source))
                ->rule = TFH_RULE_NO_SCHEMA;
    }
}

static void fill_unit(struct tfh_unit_maker *linker, const struct tfh_link *link,
                      struct tfh_unit *unit)
{
    const struct tfh_module *module = &link->folder->module;
    struct tfh_provider_choice *providers =
        TFH_ARRAY(linker->arena, struct tfh_provider_choice, module->requirements.len);
    for (size_t i = 0; i < module->requirements.len; i++)
        providers[i] = *choose(linker, module->requirements.items[i].provider_source);
    const struct tfh_unit **callees =
        TFH_ARRAY(linker->arena, const struct tfh_unit *, module->calls.len);
    for (size_t i = 0; i < module->calls.len; i++)
        callees[i] = link->callees[i] != NULL ? link->callees[i]->unit : NULL;
    *unit = (struct tfh_unit){
        .module = module,
        .root = linker->root_unit,
        .catalog = linker->loader->request->catalog,
        .index = (uint32_t)linker->project->units.len,
        .rank = linker->loader->rank,
        .is_installed = link->folder->is_installed,
        .is_opentofu = tfh_is_opentofu(linker->loader, linker->root, link->folder),
        .providers = providers,
        .callees = callees,
        .sources = link->sources,
    };
    TFH_EACH (block, module->providers)
        unit->configures_providers |= !tfh_provider_is_empty(*block);
    for (size_t i = 0; i < module->calls.len; i++)
        unit->configures_providers |= callees[i] != NULL && callees[i]->configures_providers;
    TFH_PUSH(linker->arena, &linker->project->units, unit);
    notice_no_schema(linker, unit);
}

static void build_unit(struct tfh_unit_maker *linker, struct tfh_link *link, bool is_root)
{
    if (link == NULL || link->built_for == linker->root)
        return;
    link->built_for = linker->root;
    for (size_t i = 0; i < link->folder->module.calls.len; i++)
        build_unit(linker, link->callees[i], false);

    struct tfh_str key = unit_key(linker, link);
    link->unit = is_root ? NULL : tfh_table_get(&linker->units, key);
    if (link->unit != NULL)
        return;
    struct tfh_unit *unit = is_root ? linker->root_unit : TFH_NEW(linker->arena, struct tfh_unit);
    if (!is_root)
        tfh_table_add(linker->arena, &linker->units, tfh_str_copy(linker->arena, key), unit);
    fill_unit(linker, link, unit);
    link->unit = unit;
}

static void add_root(struct tfh_unit_maker *linker, struct tfh_module_folder *root, uint32_t rank)
{
    struct tfh_loader *loader = linker->loader;
    loader->is_guess_wrong |= loader->part_pool != NULL && rank < loader->rank;
    loader->rank = rank;
    linker->root = root;
    linker->root_unit = TFH_NEW(linker->arena, struct tfh_unit);
    linker->demands = (struct tfh_table){0};
    struct tfh_link *link = tfh_link_root(linker->loader, linker->loader->diags, root);
    gather_constraints(linker, link);
    build_unit(linker, link, true);
    TFH_PUSH(linker->arena, &linker->project->roots, linker->root_unit);
}

static void find_schemas_job(void *context, size_t index, struct tfh_worker *worker)
{
    const struct tfh_project *project = context;
    struct tfh_unit *unit =
        (struct tfh_unit *)project->units.items[project->n_earlier_units + index];
    const struct tfh_module *module = unit->module;
    const struct tfh_resource_schema **schemas =
        TFH_ZEROS(worker->arena, const struct tfh_resource_schema *, module->decls.len);
    TFH_EACH (resource, module->resources) {
        const struct tfh_provider *provider = unit->providers[(*resource)->requirement].provider;
        if (provider != NULL)
            schemas[(*resource)->decl.index] =
                tfh_provider_schema(provider, (*resource)->mode, (*resource)->type);
    }
    TFH_EACH (block, module->providers) {
        const struct tfh_provider *provider = unit->providers[(*block)->requirement].provider;
        if (provider != NULL)
            schemas[(*block)->decl.index] =
                tfh_provider_schema(provider, TFH_MODE_PROVIDER, TFH_STR(""));
    }
    unit->schemas = schemas;
}

static bool has_computed_calls(const struct tfh_loader *loader, size_t first)
{
    for (size_t i = first; i < loader->queue.len; i++)
        TFH_EACH (call, loader->queue.items[i]->module.calls)
            if ((*call)->is_computed)
                return true;
    return false;
}

/* What a computed source names is no root, but only a trial run shows which modules those are. */
static void find_computed_callees(struct tfh_loader *loader, struct tfh_module_folders operands)
{
    struct tfh_diags dropped = {.arena = loader->arena};
    TFH_EACH (folder, operands)
        if (!(*folder)->is_called)
            tfh_link_root(loader, &dropped, *folder);
    TFH_EACH (folder, loader->queue) {
        (*folder)->link = NULL;
        (*folder)->is_linked = false;
    }
    loader->noticed = (struct tfh_table){0};
    loader->notices.len = 0;
}

/* The units go on from those of the part before, if there was one. */
static struct tfh_unit_maker *start_project(struct tfh_loader *loader)
{
    struct tfh_arena *arena = loader->arena;
    if (loader->unit_maker == NULL) {
        struct tfh_unit_maker first = {loader, arena, TFH_NEW(arena, struct tfh_project),
                                       .key.arena = arena};
        loader->unit_maker = tfh_copy(arena, &first, sizeof first);
    }
    struct tfh_project *project = loader->unit_maker->project;
    project->n_earlier_units = project->units.len;
    project->roots.len = project->modules.len = 0;
    project->searched = loader->searched;
    project->pool = loader->part_pool != NULL ? loader->part_pool : loader->request->pool;
    project->fs = loader->request->fs;
    return loader->unit_maker;
}

const struct tfh_project *tfh_load_queued(struct tfh_loader *loader)
{
    struct tfh_arena *arena = loader->arena;
    size_t first = loader->n_read;
    tfh_read_queued(loader);
    bool is_computed = has_computed_calls(loader, first);
    if (loader->is_guess_wrong || (is_computed && loader->part_pool != NULL))
        return NULL;
    struct tfh_module_folders operands = {0};
    for (size_t i = first; i < loader->queue.len; i++)
        if (loader->queue.items[i]->is_operand)
            TFH_PUSH(arena, &operands, loader->queue.items[i]);
    TFH_SORT(operands, tfh_module_folder_compare);
    if (operands.len > 1 && is_computed)
        find_computed_callees(loader, operands);

    struct tfh_unit_maker *linker = start_project(loader);
    struct tfh_project *project = linker->project;
    TFH_EACH (folder, operands)
        if (!(*folder)->is_called)
            add_root(linker, *folder, (*folder)->rank);
    /* Modules that only call each other are still checked, after all others. */
    TFH_EACH (folder, operands)
        if (!(*folder)->is_linked)
            add_root(linker, *folder, INT32_MAX + (*folder)->rank);
    for (size_t i = first; i < loader->queue.len; i++)
        TFH_PUSH(arena, &project->modules, &loader->queue.items[i]->module);
    tfh_pool_run(loader->request->pool, "Finding schemas",
                 project->units.len - project->n_earlier_units, find_schemas_job, project);
    return loader->is_guess_wrong ? NULL : project;
}

const struct tfh_project *tfh_project_load(struct tfh_arena *arena, struct tfh_diags *diags,
                                           const struct tfh_project_request *request)
{
    struct tfh_loader loader = {arena, diags, request};
    return tfh_find_operands(&loader) ? tfh_load_queued(&loader) : NULL;
}
