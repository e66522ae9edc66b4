/* plan.c - from a folder and options to a plan, and from there to each command's result. */
#include "run/plan.h"

#include <time.h>

#include "base/limits.h"
#include "plan/inputs/state.h"
#include "plan/inputs/workspace.h"
#include "rules/when.h"

/* Validation's notices say what it could not check.  A plan reports that as unsure. */
static void drop_notices(struct tfh_diags *diags)
{
    size_t kept = 0;
    TFH_EACH (diag, *diags)
        if (diag->severity != TFH_NOTICE)
            diags->items[kept++] = *diag;
    diags->len = kept;
}

static const struct tfh_state *read_state(struct tfh_run *run,
                                          const struct tfh_plan_options *options,
                                          const struct tfh_unit *root, struct tfh_str workspace)
{
    static const struct tfh_state no_state;
    struct tfh_str path = options->state;
    struct tfh_source *source;
    if (path.ptr != NULL) {
        source =
            tfh_source_read_operand(run->fs, run->arena, run->diags, path, TFH_MAX_STATE_BYTES);
    } else if (tfh_state_is_remote(root->module)) {
        if (options->is_for_values)
            return &no_state;
        const struct tfh_block *backend = root->module->backend;
        tfh_error(
            run->diags, backend->source, backend->header, "State is in a backend",
            "tfhush does not contact backends, and without the state everything would look new. "
            "Pipe it in:\n%s state pull | tfhush %s --state -",
            root->is_opentofu ? "tofu" : "terraform", options->command);
        return NULL;
    } else {
        path = tfh_workspace_state_file(run->arena, run->diags, root->module, workspace);
        if (path.len == 0)
            return NULL;
        if (tfh_file_kind(run->fs, run->arena, path.ptr) == TFH_FILE_MISSING) {
            if (!options->is_for_values)
                tfh_diag(run->diags, TFH_NOTICE, NULL, (struct tfh_span){0, 0}, "No state",
                         "There is no %s, so everything is new. If the state lies elsewhere, name "
                         "it with --state.",
                         path.ptr);
            return &no_state;
        }
        source = tfh_source_read(run->fs, run->arena, run->diags, path, TFH_MAX_STATE_BYTES);
    }
    return source != NULL ? tfh_state_read(run->arena, run->diags, source) : NULL;
}

struct tfh_plan *tfh_run_make_plan(struct tfh_run *run, const struct tfh_plan_options *options)
{
    struct tfh_str folder = options->folder.len > 0 ? options->folder : TFH_STR(".");
    if (tfh_run_read_rules(run, folder))
        tfh_run_validate(run, (struct tfh_strs){&folder, 1}, false);
    drop_notices(run->diags);
    if (tfh_diags_failed(run->diags, 0))
        return NULL;
    const struct tfh_unit *root = run->project->roots.items[0];
    struct tfh_plan_request request = {run->project, root, .replace = options->replace,
                                       .time = time(NULL)};
    request.lifts_protection = options->is_for_values || options->lifts_protection;
    request.variables = tfh_variables_read(run->arena, run->diags, root->module, options->variables,
                                           options->is_for_values);
    request.workspace =
        tfh_workspace_choose(run->arena, run->diags, root->module, options->workspace);
    if (request.workspace.len > 0)
        request.state = read_state(run, options, root, request.workspace);
    if (request.variables == NULL || request.state == NULL)
        return NULL;

    run->rules = tfh_rules_decide(
        run->arena, run->diags, run->rules,
        (struct tfh_when_inputs){root->module,
                                 tfh_when_variables(run->arena, root->module, request.variables),
                                 request.workspace, root->is_opentofu});
    struct tfh_plan *plan = tfh_plan(run->arena, run->diags, &request);
    if (!tfh_diags_failed(run->diags, 0))
        return plan;
    tfh_run_mask(run, &plan->changes, false);
    return NULL;
}

const struct tfh_report *tfh_run_plan(struct tfh_run *run, const struct tfh_plan_options *options,
                                      struct tfh_report_request request)
{
    struct tfh_plan *plan = tfh_run_make_plan(run, options);
    if (plan == NULL)
        return NULL;
    tfh_run_check_fingerprints(run, options, plan);
    return tfh_run_report(run, &plan->changes, request);
}

static bool is_secret(const void *known, struct tfh_str text)
{
    return tfh_secret_within(known, text);
}

bool tfh_run_expand(struct tfh_run *run, struct tfh_plan_options options,
                    struct tfh_expand_options how, struct tfh_override_files *files)
{
    struct tfh_buffers *unexpanded = tfh_buffers_over(run->fs, run->arena);
    unexpanded->hidden = TFH_OVERRIDE_NAME;
    run->fs = &unexpanded->fs;
    options.lifts_protection = true;
    const struct tfh_plan *plan = tfh_run_make_plan(run, &options);
    if (plan == NULL)
        return false;
    struct tfh_mask mask = tfh_run_mask(run, &plan->changes, false);
    struct tfh_expand_request request = {run->project, plan,      run->rules,
                                         how,          is_secret, &mask.known};
    *files = tfh_expand(run->arena, run->diags, &request);
    return !tfh_diags_failed(run->diags, 0);
}

bool tfh_run_enter_module(struct tfh_run *run, const struct tfh_plan_options *options,
                          struct tfh_eval *eval)
{
    const struct tfh_plan *plan = tfh_run_make_plan(run, options);
    if (plan == NULL)
        return false;
    eval->scope = tfh_masked_scope(run->arena, plan, tfh_run_mask(run, &plan->changes, true));
    eval->root_folder = plan->scope->root_folder;
    eval->is_opentofu = plan->scope->unit->is_opentofu;
    return true;
}
