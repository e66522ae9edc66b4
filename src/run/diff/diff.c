/* diff.c - load both sides of an edit, and plan the roots that it reaches. */
#include "run/diff/diff.h"

#include <time.h>

#include "base/limits.h"
#include "config/validate.h"
#include "lint/exclusion.h"
#include "plan/edit/edit.h"
#include "plan/inputs/workspace.h"
#include "rules/when.h"
#include "run/diff/survey.h"

/* One side, with all its roots loaded at once, so that a shared module is read once. */
struct loaded_side {
    struct tfh_run run;
    struct tfh_diags diags;
    const struct tfh_project *project; /* may be NULL */
    size_t n_load_diags;               /* validation's come after these */
    bool is_validated;
};

struct differ {
    struct tfh_run *run;
    const struct tfh_diff_options *options;
    struct tfh_survey survey;
    struct tfh_exclusions exclusions; /* without those that the rules file has for lint */
    struct loaded_side edited, base;
    struct tfh_table base_units; /* by folder */
    struct tfh_table broken;     /* the real names of modules that do not parse */
    struct tfh_diff_roots *roots;
    int64_t time;
};

static const struct tfh_rules no_rules;

enum reach {
    NOT_REACHED,
    PERHAPS_REACHED, /* through a file that a function may read: only planning tells */
    REACHED
};

/* A root with all that it calls. */
struct closure {
    struct tfh_table folders;
    struct TFH_VEC(const struct tfh_module *) modules;
};

static void load_side(struct differ *differ, struct loaded_side *side, const struct tfh_fs *fs,
                      struct tfh_strs paths)
{
    struct tfh_run *run = differ->run;
    side->diags.arena = run->arena;
    side->run = *run;
    side->run.fs = fs;
    side->run.diags = &side->diags;
    side->project = paths.len > 0 ? tfh_run_load(&side->run, paths, false) : NULL;
    side->n_load_diags = side->diags.len;
    run->secrecy = side->run.secrecy;
}

/* A module that is not edited, and calls none that is, has no new errors. */
static void validate_side(const struct differ *differ, struct loaded_side *side)
{
    if (side->project == NULL || side->is_validated)
        return;
    struct tfh_project touched = *side->project;
    touched.units.items = NULL;
    touched.units.len = touched.units.cap = 0;
    TFH_EACH (unit, side->project->units) {
        const struct tfh_surveyed *folder =
            tfh_survey_find(differ->run, &differ->survey, (*unit)->module);
        if (folder == NULL || folder->is_edited || folder->may_call_edit ||
            folder->may_call_anything)
            TFH_PUSH(differ->run->arena, &touched.units, *unit);
    }
    tfh_validate(&touched, &side->diags, (struct tfh_observer){0});
    side->is_validated = true;
}

static void close_over(struct tfh_arena *arena, struct closure *closure,
                       const struct tfh_unit *unit)
{
    if (tfh_table_add(arena, &closure->folders, unit->module->folder, unit) != NULL)
        return;
    TFH_PUSH(arena, &closure->modules, unit->module);
    for (size_t i = 0; unit->callees != NULL && i < unit->module->calls.len; i++)
        if (unit->callees[i] != NULL)
            close_over(arena, closure, unit->callees[i]);
}

/* The side's errors from `first` up to `end` that lie in the closure. */
static struct tfh_diags errors_in(struct tfh_arena *arena, const struct loaded_side *side,
                                  const struct closure *closure, size_t first, size_t end)
{
    struct tfh_diags errors = {arena};
    for (size_t i = first; i < end; i++) {
        const struct tfh_diag *diag = &side->diags.items[i];
        if (diag->severity == TFH_ERROR &&
            (diag->source == NULL ||
             tfh_table_get(&closure->folders, tfh_filename_folder(arena, diag->source->path))))
            TFH_PUSH(arena, &errors, *diag);
    }
    return errors;
}

static enum reach reach_of(struct differ *differ, const struct closure *closure, bool is_broken)
{
    enum reach reach = NOT_REACHED;
    TFH_EACH (module, closure->modules) {
        const struct tfh_surveyed *folder = tfh_survey_find(differ->run, &differ->survey, *module);
        bool is_root = module == closure->modules.items;
        if (folder != NULL && (folder->is_edited || (is_root && folder->has_edited_inputs)))
            return REACHED;
        if (folder != NULL && folder->may_read_edit)
            reach = PERHAPS_REACHED;
    }
    /* What it calls may be deleted, or out of sight behind the fault. */
    if (!is_broken)
        return reach;
    const struct tfh_surveyed *root =
        tfh_survey_find(differ->run, &differ->survey, closure->modules.items[0]);
    return root != NULL && root->may_call_edit ? REACHED : reach;
}

static bool says_anything(const struct tfh_change_set *changes)
{
    TFH_EACH_CHANGE (change, changes->resources)
        if (tfh_change_acts(change) || tfh_change_has_remarks(change))
            return true;
    return changes->outputs.len + changes->unsure_blocks.len > 0;
}

/* One --var may be meant for only some of the roots, and a base may be older than a --var-file. */
static struct tfh_variable_options variables_for(const struct differ *differ,
                                                 const struct tfh_unit *root,
                                                 struct tfh_str var_file, bool is_strict)
{
    struct tfh_arena *arena = differ->run->arena;
    const struct tfh_fs *fs = root->module->fs;
    struct tfh_variable_options options = {0};
    if (var_file.len > 0)
        TFH_PUSH(arena, &options, (struct tfh_variable_option){var_file, true});
    TFH_EACH (option, differ->options->variables) {
        struct tfh_str rest = option->text;
        bool applies =
            option->is_file
                ? fs == differ->run->fs ||
                      tfh_file_kind(fs, arena, option->text.ptr) != TFH_FILE_MISSING
                : tfh_module_find(root->module, TFH_STR("var"), tfh_str_cut(&rest, '=')) != NULL;
        if (applies || is_strict)
            TFH_PUSH(arena, &options, *option);
    }
    return options;
}

static void report_base_failure(struct tfh_run *run, struct tfh_diff_root *root,
                                const struct tfh_diags *errors)
{
    const struct tfh_diag *first = errors->items;
    while (first + 1 < errors->items + errors->len && first->severity != TFH_ERROR)
        first++;
    struct tfh_lines lines = {run->arena};
    root->failure = "The base does not load, so there is nothing to compare it with.";
    struct tfh_str place =
        first->source != NULL
            ? tfh_format(run->arena, " at %s:%u", first->source->path.ptr,
                         tfh_source_position(&lines, first->source, first->span.start).line)
            : TFH_STR("");
    tfh_diag(run->diags, TFH_WARNING, NULL, (struct tfh_span){0, 0}, "The base does not load",
             "Nothing can be said of \"%s\". Before the edit, it had this error%s: %.*s.",
             root->path.ptr, place.ptr, TFH_ARG(first->summary));
}

/* The base was applied, so an error of validation that it has too is not reported. */
static struct tfh_diags new_errors_in(struct differ *differ, const struct closure *closure)
{
    struct tfh_arena *arena = differ->run->arena;
    struct loaded_side *edited = &differ->edited, *base = &differ->base;
    validate_side(differ, edited);
    struct tfh_diags errors =
        errors_in(arena, edited, closure, edited->n_load_diags, edited->diags.len);
    struct tfh_diags news = {arena};
    if (errors.len > 0) {
        validate_side(differ, base);
        tfh_add_new_faults(&news, &errors, &base->diags);
    }
    return news;
}

/* A condition that cannot be decided leaves its rule out, and is not reported. */
static const struct tfh_rules *decided_rules(struct tfh_run *run, const struct tfh_unit *root,
                                             struct tfh_variable_options options,
                                             struct tfh_str workspace)
{
    struct tfh_diags unheard = {run->arena};
    if (run->rules->rules.len == 0)
        return run->rules;
    const struct tfh_value *const *values =
        tfh_variables_read(run->arena, &unheard, root->module, options, true, NULL);
    struct tfh_when_inputs inputs = {
        root->module, values != NULL ? tfh_when_variables(run->arena, root->module, values) : NULL,
        workspace, root->is_opentofu};
    return tfh_rules_decide(run->arena, &unheard, run->rules, inputs);
}

static void plan_root(struct differ *differ, const struct tfh_unit *unit,
                      const struct closure *closure, struct tfh_diff_root *root,
                      struct tfh_run *run)
{
    struct tfh_arena *arena = run->arena;
    bool is_alone = !differ->options->recursive && differ->edited.project->roots.len == 1;
    struct tfh_diags errors =
        errors_in(arena, &differ->edited, closure, 0, differ->edited.n_load_diags);
    if (errors.len == 0)
        errors = new_errors_in(differ, closure);
    tfh_diags_append(run->diags, &errors);
    root->failure = "The working tree does not load.";
    if (tfh_diags_failed(&errors, 0) || !tfh_run_read_rules(run, root->path))
        return;
    struct tfh_variable_options variables = variables_for(differ, unit, root->var_file, is_alone);
    struct tfh_str workspace =
        tfh_workspace_selected(arena, run->diags, unit->module, differ->options->workspace);
    root->rules = decided_rules(run, unit, variables, workspace);

    const struct tfh_unit *base = tfh_table_get(&differ->base_units, unit->module->folder);
    struct closure base_closure = {0};
    if (base != NULL)
        close_over(arena, &base_closure, base);
    struct tfh_diags base_errors = errors_in(arena, &differ->base, &base_closure, 0,
                                             base != NULL ? differ->base.n_load_diags : 0);
    struct tfh_edit_request request = {{differ->base.project, base},
                                       {differ->edited.project, unit, variables},
                                       {.workspace = workspace, .time = differ->time}};
    tfh_plan_request_hide(arena, &request.shared, root->rules);
    if (base != NULL)
        request.base.variables = variables_for(differ, base, root->var_file, false);
    root->is_new = base == NULL;
    const struct tfh_change_set *changes =
        base_errors.len == 0 ? tfh_plan_edit(arena, run->diags, &base_errors, &request) : NULL;
    if (base_errors.len > 0)
        report_base_failure(run, root, &base_errors);
    if (changes != NULL) {
        root->changes = changes;
        root->failure = NULL;
    }
}

static void add_root(struct differ *differ, const struct tfh_unit *unit,
                     const struct closure *closure, struct tfh_str var_file, enum reach reach)
{
    static const struct tfh_change_set nothing = {.is_offline = true};
    struct tfh_diags diags = {differ->run->arena};
    struct tfh_run run = *differ->run;
    struct tfh_diff_root root = {unit->module->folder, var_file, .changes = &nothing};
    struct tfh_project *alone = tfh_copy(run.arena, differ->edited.project, sizeof *alone);
    alone->roots.items = NULL;
    alone->roots.len = alone->roots.cap = 0;
    TFH_PUSH(run.arena, &alone->roots, unit);
    root.project = alone;
    run.diags = &diags;
    plan_root(differ, unit, closure, &root, &run);
    if (reach != REACHED &&
        (root.failure != NULL || (!tfh_diags_failed(&diags, 0) && !says_anything(root.changes))))
        return;
    TFH_PUSH(run.arena, &differ->run->secrecy.configurations,
             (struct tfh_configuration){differ->edited.project, root.rules});
    tfh_diags_append(differ->run->diags, &diags);
    TFH_PUSH(run.arena, differ->roots, root);
}

static bool has_var_file_option(const struct tfh_diff_options *options)
{
    TFH_EACH (option, options->variables)
        if (option->is_file)
            return true;
    return false;
}

/* A module that does not parse calls nothing, so what it names would pass for a root. */
static bool has_broken_caller(const struct differ *differ, const struct tfh_surveyed *folder)
{
    TFH_EACH (caller, folder->callers)
        if (*caller != folder && tfh_table_get(&differ->broken, (*caller)->real) != NULL)
            return true;
    return false;
}

static void visit_root(struct differ *differ, const struct tfh_unit *unit)
{
    struct tfh_run *run = differ->run;
    const struct tfh_surveyed *folder = tfh_survey_find(run, &differ->survey, unit->module);
    if (tfh_is_excluded(&differ->exclusions, unit->module->folder) ||
        (folder != NULL && !unit->module->is_broken && has_broken_caller(differ, folder)))
        return;
    struct closure closure = {0};
    close_over(run->arena, &closure, unit);
    bool is_broken =
        errors_in(run->arena, &differ->edited, &closure, 0, differ->edited.n_load_diags).len > 0;
    enum reach reach = differ->options->recursive ? reach_of(differ, &closure, is_broken) : REACHED;
    if (reach != NOT_REACHED)
        add_root(differ, unit, &closure, TFH_STR(""), reach);
    if (folder == NULL || is_broken || has_var_file_option(differ->options))
        return;
    /* An edit to envs/prod.tfvars is meant for a plan with that file. */
    TFH_EACH (file, folder->var_files)
        if (tfh_file_kind(run->fs, run->arena, file->ptr) == TFH_FILE_REGULAR &&
            tfh_file_kind(differ->options->base, run->arena, file->ptr) == TFH_FILE_REGULAR)
            add_root(differ, unit, &closure, *file, PERHAPS_REACHED);
}

static void report_deleted_roots(struct differ *differ)
{
    TFH_EACH (root, differ->base.project->roots) {
        const struct tfh_module *module = (*root)->module;
        const struct tfh_surveyed *folder = tfh_survey_find(differ->run, &differ->survey, module);
        if (folder != NULL && !folder->has_configuration &&
            module->resources.len + module->calls.len > 0 &&
            !tfh_is_excluded(&differ->exclusions, module->folder))
            tfh_diag(differ->run->diags, TFH_WARNING, NULL, (struct tfh_span){0, 0},
                     "Root module is deleted",
                     "\"%s\" is gone, so no plan will destroy what it made. Destroy that first, "
                     "unless its state has moved.",
                     module->folder.ptr);
    }
}

static bool has_edited_var_file(const struct tfh_run *run, const struct tfh_diff_options *options)
{
    TFH_EACH (option, options->variables) {
        struct tfh_str now = {0}, old = {0};
        if (!option->is_file)
            continue;
        tfh_file_read(run->fs, run->arena, option->text.ptr, TFH_MAX_CONFIG_BYTES, &now);
        tfh_file_read(options->base, run->arena, option->text.ptr, TFH_MAX_CONFIG_BYTES, &old);
        if (!tfh_str_eq(now, old))
            return true;
    }
    return false;
}

/* The folders that the paths stand for.  None after an error. */
static struct tfh_strs folders_of(struct tfh_run *run, struct tfh_strs paths)
{
    struct tfh_strs folders = {0};
    if (paths.len == 0)
        TFH_PUSH(run->arena, &folders, TFH_STR("."));
    TFH_EACH (path, paths) {
        struct tfh_file_info info = run->fs->info(run->fs, run->arena, path->ptr);
        if (info.kind == TFH_FILE_MISSING) {
            tfh_fail(run->diags, "Cannot find the path", "\"%s\": %s.", path->ptr,
                     tfh_file_error(info.error));
            return (struct tfh_strs){0};
        }
        TFH_PUSH(run->arena, &folders,
                 info.kind == TFH_FILE_FOLDER ? *path : tfh_filename_folder(run->arena, *path));
    }
    return folders;
}

static bool had_configuration(const struct differ *differ, const struct tfh_surveyed *folder)
{
    const struct tfh_fs *base = differ->options->base;
    struct tfh_folder listing = {0};
    base->list(base, differ->run->arena, folder->path.ptr, &listing);
    TFH_EACH (entry, listing)
        if (entry->kind != TFH_FILE_FOLDER && tfh_is_configuration_file(entry->name))
            return true;
    return false;
}

bool tfh_run_diff(struct tfh_run *run, const struct tfh_diff_options *options,
                  struct tfh_diff_roots *roots)
{
    struct differ differ = {run, options, .roots = roots, .time = time(NULL)};
    struct tfh_strs folders = folders_of(run, options->paths), paths = {0}, base_paths = {0};
    differ.exclusions = (struct tfh_exclusions){run->fs, run->arena, options->excluded, &no_rules};
    run->variables = options->variables;
    run->workspace = options->workspace;
    run->catalog = folders.len > 0 ? tfh_run_catalog(run) : NULL;
    if (run->catalog == NULL)
        return false;
    differ.survey = tfh_survey_take(run, folders, options->recursive,
                                    options->changed == NULL ? options->base : NULL);
    tfh_survey_mark(run, &differ.survey,
                    options->changed != NULL ? *options->changed : (struct tfh_strs){0},
                    has_edited_var_file(run, options));
    TFH_EACH (each, differ.survey.folders) {
        const struct tfh_surveyed *folder = *each;
        if (!folder->is_within || (options->recursive && !folder->is_candidate))
            continue;
        if (folder->has_configuration || !options->recursive)
            TFH_PUSH(run->arena, &paths, folder->path);
        if (had_configuration(&differ, folder))
            TFH_PUSH(run->arena, &base_paths, folder->path);
    }
    load_side(&differ, &differ.edited, run->fs, paths);
    if (paths.len > 0 && differ.edited.project == NULL) {
        tfh_diags_append(run->diags, &differ.edited.diags);
        return false;
    }
    load_side(&differ, &differ.base, options->base, base_paths);
    if (differ.base.project != NULL) {
        TFH_EACH (root, differ.base.project->roots)
            tfh_table_add(run->arena, &differ.base_units, (*root)->module->folder, *root);
        TFH_EACH (unit, differ.base.project->units)
            tfh_table_add(run->arena, &differ.base_units, (*unit)->module->folder, *unit);
        report_deleted_roots(&differ);
    }
    if (differ.edited.project == NULL)
        return true;
    TFH_EACH (module, differ.edited.project->modules) {
        const struct tfh_surveyed *folder =
            (*module)->is_broken ? tfh_survey_find(run, &differ.survey, *module) : NULL;
        if (folder != NULL)
            tfh_table_add(run->arena, &differ.broken, folder->real, folder);
    }
    TFH_EACH (root, differ.edited.project->roots)
        visit_root(&differ, *root);
    return true;
}

const struct tfh_report *tfh_run_diff_report(struct tfh_run *run, const struct tfh_diff_root *root,
                                             struct tfh_report_request request)
{
    struct tfh_run own = *run;
    own.diags = &(struct tfh_diags){run->arena};
    own.rules = root->rules != NULL ? root->rules : &no_rules;
    own.pool = tfh_pool_new(run->arena, 1, (struct tfh_progress){0});
    own.project = root->project;
    request.outlasts_errors = true;
    const struct tfh_report *report = tfh_run_report(&own, root->changes, request);
    /* A rule that matches nothing in this root is not the edit's fault. */
    TFH_EACH (diag, *own.diags)
        if (diag->rule != NULL && strcmp(diag->rule, "prevent-destroy") == 0)
            TFH_PUSH(run->arena, run->diags, *diag);
    tfh_pool_close(own.pool);
    run->secrecy = own.secrecy;
    return report;
}
