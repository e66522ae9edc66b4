/* link.c - join modules to what they call, choose their providers, and so make the units.
 *
 * Terraform runs one release of a provider for a root module and all below it, so the choice is
 * made for each root.  Units that come out the same under two roots are one unit.
 */
#include "base/limits.h"
#include "config/load/loader.h"

/* A module with its calls resolved.  Callers share one, unless a manifest lists it for each. */
struct tfh_link {
    const struct tfh_module_folder *folder;
    struct tfh_link **callees; /* by call index; NULL when not installed */
    bool is_open;              /* its callees are being linked */
    const struct tfh_module_folder *gathered_for, *built_for;
    const struct tfh_unit *unit; /* for `built_for` */
};

/* What one root's modules ask of one provider. */
struct demand {
    struct tfh_buf constraints;
    struct tfh_table seen;
    const struct tfh_provider_choice *choice;
};

struct linker {
    struct tfh_loader *loader;
    struct tfh_arena *arena;
    struct tfh_project *project;
    struct tfh_table choices, units; /* by what they are made from */
    struct tfh_table noticed;        /* the module sources and providers that had their notice */
    struct tfh_buf key;

    struct tfh_module_folder *root;
    struct tfh_unit *root_unit;
    struct tfh_table demands; /* by provider source */
};

static bool is_first_notice(struct linker *linker, struct tfh_str subject)
{
    return tfh_table_add(linker->arena, &linker->noticed, subject, linker) == NULL;
}

static void notice_not_installed(struct linker *linker, const struct tfh_module_call *call,
                                 bool is_stale)
{
    if (call->source_attribute == NULL || call->is_local ||
        !is_first_notice(linker, call->module_source))
        return;
    tfh_diag(linker->loader->diags, TFH_NOTICE, call->decl.source, call->decl.span,
             "Module is not installed",
             "%s, so the inputs of %.*s and of other calls with its source are not checked, and "
             "their outputs are unknown. \"terraform get\" installs it.",
             is_stale ? "The copy in .terraform is of another source or version"
                      : "There is no copy in .terraform",
             TFH_ARG(call->decl.address))
        ->rule = "module-not-installed";
}

static struct tfh_link *link_folder(struct linker *linker, struct tfh_module_folder *folder,
                                    struct tfh_str key, bool is_listed, size_t depth);

/* `is_listed` says that the root's manifest knows the caller, by `key`. */
static struct tfh_link *link_call(struct linker *linker, const struct tfh_module_folder *caller,
                                  const struct tfh_module_call *call, struct tfh_str key,
                                  bool is_listed, size_t depth)
{
    const struct tfh_installed *installed = NULL;
    if (is_listed) {
        key = tfh_join_address(linker->arena, key, call->decl.name);
        installed = tfh_table_get(&linker->root->manifest.by_key, key);
    }
    struct tfh_module_folder *callee = caller->targets[call->index].folder;
    if (!call->is_local && installed != NULL &&
        tfh_installed_suits(linker->arena, installed, call->module_source, call->constraints))
        callee = installed->folder;
    if (callee == NULL) {
        notice_not_installed(linker, call, installed != NULL && installed->folder != NULL);
        return NULL;
    }
    if (depth >= TFH_MAX_NESTING || (callee->link != NULL && callee->link->is_open)) {
        tfh_error(linker->loader->diags, call->decl.source, call->decl.span,
                  "Module calls never end",
                  depth >= TFH_MAX_NESTING ? "Modules are nested more than %d deep here."
                                           : "This call leads back to a module that made it, so "
                                             "the nesting would pass its limit of %d.",
                  TFH_MAX_NESTING);
        return NULL;
    }
    return link_folder(linker, callee, key, installed != NULL, depth + 1);
}

static struct tfh_link *link_folder(struct linker *linker, struct tfh_module_folder *folder,
                                    struct tfh_str key, bool is_listed, size_t depth)
{
    if (!is_listed && folder->link != NULL)
        return folder->link;
    struct tfh_link *link = TFH_NEW(linker->arena, struct tfh_link);
    *link = (struct tfh_link){folder,
                              TFH_ZEROS(linker->arena, struct tfh_link *, folder->module.calls.len),
                              .is_open = true};
    if (!is_listed)
        folder->link = link;
    TFH_EACH (call, folder->module.calls)
        link->callees[(*call)->index] = link_call(linker, folder, *call, key, is_listed, depth);
    link->is_open = false;
    folder->is_linked = true;
    return link;
}

static struct demand *demand_for(struct linker *linker, struct tfh_str source)
{
    void **slot = tfh_table_slot(linker->arena, &linker->demands, source);
    if (*slot == NULL)
        *slot = tfh_copy(linker->arena, &(struct demand){.constraints.arena = linker->arena},
                         sizeof(struct demand));
    return *slot;
}

static void gather_constraints(struct linker *linker, struct tfh_link *link)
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
    }
    for (size_t i = 0; i < module->calls.len; i++)
        gather_constraints(linker, link->callees[i]);
}

static const struct tfh_provider_choice *choose(struct linker *linker, struct tfh_str source)
{
    struct demand *demand = demand_for(linker, source);
    if (demand->choice != NULL)
        return demand->choice;
    struct tfh_provider_need need = {source, tfh_lock_file_version(&linker->root->lock, source),
                                     tfh_buf_str(&demand->constraints)};
    struct tfh_str key = tfh_format(linker->arena, "%.*s\n%.*s\n%.*s", TFH_ARG(source),
                                    TFH_ARG(need.locked), TFH_ARG(need.constraints));
    void **slot = tfh_table_slot(linker->arena, &linker->choices, key);
    if (*slot == NULL) {
        struct tfh_provider_choice choice = tfh_catalog_choose(
            linker->loader->request->catalog, linker->arena, linker->loader->diags, need);
        *slot = tfh_copy(linker->arena, &choice, sizeof choice);
    }
    demand->choice = *slot;
    return demand->choice;
}

static void add_to_key(struct linker *linker, uintptr_t word)
{
    tfh_buf_add(&linker->key, (struct tfh_str){(const char *)&word, sizeof word});
}

static bool is_opentofu(const struct linker *linker, const struct tfh_module_folder *folder)
{
    enum tfh_dialect dialect = linker->loader->request->dialect;
    if (dialect != TFH_DIALECT_DETECT)
        return dialect == TFH_DIALECT_OPENTOFU;
    return folder->has_tofu_files || folder->lock.is_opentofu || linker->root->has_tofu_files ||
           linker->root->lock.is_opentofu;
}

/* All that a unit's checks depend on. */
static struct tfh_str unit_key(struct linker *linker, const struct tfh_link *link)
{
    const struct tfh_module *module = &link->folder->module;
    linker->key.len = 0;
    add_to_key(linker, (uintptr_t)module);
    add_to_key(linker, is_opentofu(linker, link->folder));
    TFH_EACH (requirement, module->requirements) {
        const struct tfh_provider_choice *choice = choose(linker, requirement->provider_source);
        add_to_key(linker, (uintptr_t)choice->provider);
        add_to_key(linker, choice->fit);
        add_to_key(linker, choice->alternatives.len);
    }
    for (size_t i = 0; i < module->calls.len; i++)
        add_to_key(linker, link->callees[i] != NULL ? (uintptr_t)link->callees[i]->unit : 0);
    return tfh_buf_str(&linker->key);
}

static void notice_no_schema(struct linker *linker, const struct tfh_unit *unit)
{
    TFH_EACH (entry, unit->module->resources) {
        const struct tfh_resource *resource = *entry;
        struct tfh_str source =
            unit->module->requirements.items[resource->requirement].provider_source;
        if (unit->providers[resource->requirement].provider == NULL && source.len > 0 &&
            is_first_notice(linker, source))
            tfh_diag(linker->loader->diags, TFH_NOTICE, resource->decl.source, resource->decl.span,
                     "No schema for the provider",
                     "The arguments of resources from %.*s are not checked. To add its schema, "
                     "run: terraform providers schema -json | tfhush schema import -",
                     TFH_ARG(source))
                ->rule = "no-schema";
    }
}

static void fill_unit(struct linker *linker, const struct tfh_link *link, struct tfh_unit *unit)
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
        .is_installed = link->folder->is_installed,
        .is_opentofu = is_opentofu(linker, link->folder),
        .providers = providers,
        .callees = callees,
    };
    TFH_PUSH(linker->arena, &linker->project->units, unit);
    notice_no_schema(linker, unit);
}

static void build_unit(struct linker *linker, struct tfh_link *link, bool is_root)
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

static void link_root(struct linker *linker, struct tfh_module_folder *root)
{
    linker->root = root;
    linker->root_unit = TFH_NEW(linker->arena, struct tfh_unit);
    linker->demands = (struct tfh_table){0};
    struct tfh_link *link =
        link_folder(linker, root, TFH_STR(""), root->manifest.entries.len > 0, 0);
    gather_constraints(linker, link);
    build_unit(linker, link, true);
    TFH_PUSH(linker->arena, &linker->project->roots, linker->root_unit);
}

static void find_schemas_job(void *context, size_t index, struct tfh_worker *worker)
{
    struct tfh_unit *unit = (struct tfh_unit *)((struct tfh_project *)context)->units.items[index];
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

static int compare_folders(const void *a, const void *b)
{
    return tfh_str_cmp((*(struct tfh_module_folder *const *)a)->module.folder,
                       (*(struct tfh_module_folder *const *)b)->module.folder);
}

void tfh_link_units(struct tfh_loader *loader, struct tfh_project *project)
{
    struct linker linker = {
        .loader = loader, .arena = loader->arena, .project = project, .key.arena = loader->arena};
    TFH_SORT(loader->queue, compare_folders);
    TFH_EACH (folder, loader->queue)
        if ((*folder)->is_operand && !(*folder)->is_called)
            link_root(&linker, *folder);
    /* Modules that only call each other are still checked. */
    TFH_EACH (folder, loader->queue)
        if ((*folder)->is_operand && !(*folder)->is_linked)
            link_root(&linker, *folder);
    tfh_pool_run(project->pool, "Finding schemas", project->units.len, find_schemas_job, project);
}
