/* plan.c - from a folder and options to a plan, and from there to each command's result. */
#include "run/plan.h"

#include <time.h>

#include "plan/inputs/cli_args.h"
#include "plan/inputs/find_state.h"
#include "rules/when.h"
#include "secrets/unmarked.h"

/* The options of TF_CLI_ARGS that change a plan, other than its variables. */
static void take_cli_args(struct tfh_run *run, struct tfh_plan_request *request,
                          struct tfh_state_request *state)
{
    static const char *const modes[] = {"destroy", "refresh-only", NULL};
    static const char *const filters[] = {"target-file", "exclude", "exclude-file", NULL};
    static const char *const falses[] = {"false", "False", "FALSE", "f", "F", "0", NULL};
    struct tfh_cli_args args = tfh_cli_args_read(run->fs, run->arena, run->diags);
    bool has_state = state->path.ptr != NULL;
    TFH_EACH (arg, args) {
        if (tfh_str_is(arg->name, "state") && !has_state)
            state->path = tfh_filename_join(run->arena, request->root->module->folder, arg->value);
        else if (state->may_lack)
            continue;
        else if (tfh_str_is(arg->name, "replace"))
            TFH_PUSH(run->arena, &request->replace, arg->value);
        else if (tfh_str_is(arg->name, "target") && !request->lifts_protection)
            TFH_PUSH(run->arena, &request->targets, arg->value);
        else if (tfh_str_among(arg->name, modes) && !tfh_str_among(arg->value, falses))
            tfh_fail(
                run->diags, "Unsupported planning mode",
                "%s has -%.*s, so Terraform would make another kind of plan. Unset it, or give "
                "Terraform's own plan to \"tfhush review\".",
                arg->variable, TFH_ARG(arg->name));
        else if (tfh_str_among(arg->name, filters))
            tfh_diag(run->diags, TFH_WARNING, NULL, (struct tfh_span){0, 0},
                     "The plan is not narrowed",
                     "%s has -%.*s, so Terraform would plan only a part of what is shown here.",
                     arg->variable, TFH_ARG(arg->name));
    }
}

struct tfh_plan *tfh_run_make_plan(struct tfh_run *run, const struct tfh_plan_options *options)
{
    struct tfh_str folder = options->folder.len > 0 ? options->folder : TFH_STR(".");
    run->variables = options->variables;
    run->workspace = options->workspace;
    run->state = options->state;
    if (tfh_run_read_rules(run, folder))
        tfh_run_validate(run, (struct tfh_strs){&folder, 1}, false);
    /* Validation's notices say what it could not check.  A plan reports that as unsure. */
    TFH_KEEP(diag, *run->diags, diag->severity != TFH_NOTICE);
    if (tfh_diags_failed(run->diags, 0))
        return NULL;
    const struct tfh_unit *root = run->project->roots.items[0];
    struct tfh_plan_request request = {run->project, root, .replace = options->replace,
                                       .targets = options->targets, .time = time(NULL)};
    request.lifts_protection = options->is_for_values || options->lifts_protection;
    request.variables = tfh_variables_read(run->arena, run->diags, root->module, options->variables,
                                           options->is_for_values, NULL);
    struct tfh_state_request state = {options->state, options->workspace, options->command,
                                      options->is_for_values, run->pool};
    take_cli_args(run, &request, &state);
    request.state = tfh_state_find(run->arena, run->diags, root, state, &request.workspace);
    if (tfh_diags_failed(run->diags, 0))
        return NULL;

    run->rules = tfh_rules_decide(
        run->arena, run->diags, run->rules,
        (struct tfh_when_inputs){root->module,
                                 tfh_when_variables(run->arena, root->module, request.variables),
                                 request.workspace, root->is_opentofu});
    /* A rule may look at any value. */
    request.use = options->use == TFH_USES_REMARKS && run->rules->rules.len > 0 ? TFH_USES_CHANGES
                                                                                : options->use;
    tfh_plan_request_hide(run->arena, &request, run->rules);
    struct tfh_plan *plan = tfh_plan(run->arena, run->diags, &request);
    if (!tfh_diags_failed(run->diags, 0)) {
        tfh_changes_suspect_unevaluated(run->arena, plan->order, run->rules, true, &plan->changes);
        return plan;
    }
    tfh_run_mask(run, &plan->changes, false);
    return NULL;
}

const struct tfh_report *tfh_run_plan(struct tfh_run *run, const struct tfh_plan_options *options,
                                      struct tfh_report_request request)
{
    struct tfh_plan_options own = *options;
    own.use = request.format->lists_no_ops || request.audits ? TFH_USES_CHANGES : TFH_USES_REMARKS;
    struct tfh_plan *plan = tfh_run_make_plan(run, &own);
    if (plan == NULL)
        return NULL;
    tfh_run_check_fingerprints(run, options, plan);
    return tfh_run_report(run, &plan->changes, request);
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
