/* callers.c - load the modules around a project, and follow their calls into it. */
#include "rules/expand/callers.h"

#include "base/limits.h"
#include "rules/rules_file.h"

struct call_search {
    struct tfh_arena *arena;
    struct tfh_callers **into; /* by unit index in the repository; NULL outside our project */
    bool *leads_in;            /* it is ours, or calls one that is */
    size_t budget;             /* calls of calls can multiply without end */
    struct tfh_caller root;
};

static struct tfh_str real_folder(struct tfh_arena *arena, const struct tfh_module *module)
{
    return module->fs->real_name(module->fs, arena, module->folder.ptr);
}

static bool lies_in(struct tfh_str name, struct tfh_str folder)
{
    return folder.len <= 1 || (tfh_str_starts(name, folder) &&
                               (name.len == folder.len || name.ptr[folder.len] == '/'));
}

static struct tfh_str surroundings(struct tfh_arena *arena, const struct tfh_project *project,
                                   struct tfh_str root_folder)
{
    struct tfh_str top = root_folder;
    TFH_EACH (unit, project->units) {
        struct tfh_str folder = real_folder(arena, (*unit)->module);
        while (!(*unit)->is_installed && !lies_in(folder, top))
            top = tfh_filename_folder(arena, top);
    }
    for (struct tfh_str above = top; above.len > 1; above = tfh_filename_folder(arena, above))
        if (tfh_folder_holds(project->fs, arena, above, ".git"))
            return above;
    return top.len > 1 ? top : root_folder;
}

static void follow_calls(struct call_search *search, const struct tfh_unit *unit,
                         struct tfh_str address)
{
    TFH_EACH (entry, unit->module->calls) {
        const struct tfh_unit *callee = unit->callees[(*entry)->index];
        if (callee == NULL || !search->leads_in[callee->index] || search->budget == 0)
            continue;
        search->budget--;
        struct tfh_caller caller = search->root;
        caller.address = tfh_format(search->arena, "%.*s%s%.*s", TFH_ARG(address),
                                    address.len > 0 ? "." : "", TFH_ARG((*entry)->decl.address));
        if (search->into[callee->index] != NULL)
            TFH_PUSH(search->arena, search->into[callee->index], caller);
        follow_calls(search, callee, caller.address);
    }
}

static void find_ways_in(struct call_search *search, const struct tfh_project *around,
                         const struct tfh_table *ours)
{
    struct tfh_arena *arena = search->arena;
    search->into = TFH_ZEROS(arena, struct tfh_callers *, around->units.len);
    search->leads_in = TFH_ZEROS(arena, bool, around->units.len);
    TFH_EACH (entry, around->units) {
        const struct tfh_unit *unit = *entry;
        search->into[unit->index] = tfh_table_get(ours, real_folder(arena, unit->module));
        search->leads_in[unit->index] = search->into[unit->index] != NULL;
        for (size_t i = 0; i < unit->module->calls.len; i++)
            if (unit->callees[i] != NULL && search->leads_in[unit->callees[i]->index])
                search->leads_in[unit->index] = true;
    }
}

const struct tfh_callers *tfh_other_callers(struct tfh_arena *arena,
                                            const struct tfh_project *project,
                                            const struct tfh_unit *root, struct tfh_str rules_path)
{
    struct tfh_callers *callers = TFH_ZEROS(arena, struct tfh_callers, project->units.len);
    const struct tfh_fs *fs = project->fs;
    struct tfh_table ours = {0};
    TFH_EACH (unit, project->units)
        tfh_table_add(arena, &ours, real_folder(arena, (*unit)->module), &callers[(*unit)->index]);

    struct tfh_str root_folder = real_folder(arena, root->module);
    struct tfh_str top = surroundings(arena, project, root_folder);
    struct tfh_project_request request = {.paths = &top,
                                          .n_paths = 1,
                                          .recursive = true,
                                          .catalog = root->catalog,
                                          .pool = project->pool,
                                          .fs = fs};
    struct tfh_diags not_ours = {.arena = arena};
    const struct tfh_project *around = tfh_project_load(arena, &not_ours, &request);
    if (around == NULL)
        return callers;

    struct call_search search = {arena};
    find_ways_in(&search, around, &ours);
    rules_path = fs->real_name(fs, arena, tfh_cstr(arena, rules_path));
    TFH_EACH (other, around->roots) {
        struct tfh_str folder = real_folder(arena, (*other)->module);
        if (!search.leads_in[(*other)->index] || tfh_str_eq(folder, root_folder))
            continue;
        search.budget = TFH_MAX_INSTANCES;
        search.root.root_folder = lies_in(folder, top) && folder.len > top.len
                                      ? tfh_str_slice(folder, top.len + 1, folder.len)
                                      : tfh_filename_base(folder);
        search.root.shares_rules = tfh_str_eq(
            fs->real_name(
                fs, arena,
                tfh_cstr(arena, tfh_rules_find(fs, arena, &(struct tfh_table){0}, folder))),
            rules_path);
        follow_calls(&search, *other, (struct tfh_str){0});
    }
    TFH_EACH (unit, project->units)
        callers[(*unit)->index] =
            *(const struct tfh_callers *)tfh_table_get(&ours, real_folder(arena, (*unit)->module));
    return callers;
}
