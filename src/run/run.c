/* run.c - the steps that all runs share. */
#include "run/run.h"

#include "config/validate.h"
#include "plan/inputs/find_state.h"

struct tfh_masked_diags tfh_run_diags(const struct tfh_run *run)
{
    return tfh_diags_mask(run->diags, run->pool, run->secrecy);
}

struct tfh_str tfh_run_scrub(const struct tfh_run *run, struct tfh_str text)
{
    TFH_EACH (known, run->secrecy.values)
        text = tfh_scrub_text(run->arena, known, text);
    return text;
}

struct tfh_mask tfh_run_mask(struct tfh_run *run, const struct tfh_change_set *changes,
                             bool with_no_ops)
{
    struct tfh_mask mask = {.matcher = tfh_matcher_new(run->arena, run->rules),
                            .shows_sensitive = run->shows_sensitive,
                            .shows_suppressed = run->shows_suppressed || run->shows_sensitive};
    tfh_mask_gather(run->arena, run->pool, changes, with_no_ops, &mask);
    TFH_PUSH(run->arena, &run->secrecy.values, mask.known);
    TFH_PUSH(run->arena, &run->secrecy.values, mask.kept);
    return mask;
}

struct tfh_catalog *tfh_run_catalog(struct tfh_run *run)
{
    if (run->catalog != NULL)
        return run->catalog;
    struct tfh_catalog *catalog = tfh_catalog_open(run->fs, run->arena);
    TFH_EACH (file, run->schema_files)
        if (!tfh_catalog_add_file(catalog, run->diags, *file))
            return NULL;
    return catalog;
}

bool tfh_run_read_rules(struct tfh_run *run, struct tfh_str folder)
{
    struct tfh_str path = run->rules_file;
    if (path.ptr == NULL)
        path = tfh_rules_find(run->fs, run->arena, &(struct tfh_table){0}, folder);
    run->rules = tfh_rules_read(run->fs, run->arena, run->diags, path);
    return run->rules != NULL;
}

/* What is wrong with them is reported by the commands that plan. */
static struct tfh_root_inputs root_inputs(void *context, struct tfh_arena *arena,
                                          const struct tfh_module *root)
{
    const struct tfh_run *run = context;
    struct tfh_diags dropped = {.arena = arena};
    struct tfh_str workspace = tfh_state_workspace(
        arena, &dropped, root, (struct tfh_state_request){run->state, run->workspace});
    if (workspace.len == 0)
        workspace = run->state.ptr != NULL ? TFH_STR("") : TFH_STR("default");
    return (struct tfh_root_inputs){
        tfh_variables_read(arena, &dropped, root, run->variables, true, NULL), workspace};
}

struct tfh_project_request tfh_run_request(struct tfh_run *run, struct tfh_strs paths,
                                           bool recursive)
{
    static const struct tfh_str here = TFH_STR_INIT(".");
    return (struct tfh_project_request){
        .paths = paths.len > 0 ? paths.items : &here,
        .n_paths = paths.len > 0 ? paths.len : 1,
        .recursive = recursive,
        .dialect = run->dialect,
        .catalog = tfh_run_catalog(run),
        .pool = run->pool,
        .fs = run->fs,
        .root_inputs = root_inputs,
        .context = run,
        .leniency = run->leniency,
    };
}

const struct tfh_project *tfh_run_load(struct tfh_run *run, struct tfh_strs paths, bool recursive)
{
    struct tfh_project_request request = tfh_run_request(run, paths, recursive);
    run->project =
        request.catalog != NULL ? tfh_project_load(run->arena, run->diags, &request) : NULL;
    if (run->project != NULL)
        TFH_PUSH(run->arena, &run->secrecy.configurations,
                 (struct tfh_configuration){run->project, run->rules});
    return run->project;
}

bool tfh_run_validate(struct tfh_run *run, struct tfh_strs paths, bool recursive)
{
    if (tfh_run_load(run, paths, recursive) != NULL)
        tfh_validate(run->project, run->diags, (struct tfh_observer){0});
    return run->project != NULL;
}
