/* expand.c - expand the rules against our own plan, or against Terraform's. */
#include "run/expand.h"

#include "base/buffers.h"
#include "run/replan.h"

static bool is_secret(const void *known, struct tfh_str text)
{
    return tfh_secret_within(known, text);
}

/* The files are made afresh from the blocks' own entries, which ours would replace. */
static void hide_overrides(struct tfh_run *run)
{
    struct tfh_buffers *unexpanded = tfh_buffers_over(run->fs, run->arena);
    unexpanded->hidden = TFH_OVERRIDE_NAME;
    run->fs = &unexpanded->fs;
}

static bool expand(struct tfh_run *run, const struct tfh_plan *plan,
                   const struct tfh_change_set *secrets_from, struct tfh_expand_options how,
                   struct tfh_override_files *files)
{
    struct tfh_mask mask = tfh_run_mask(run, secrets_from, false);
    struct tfh_expand_request request = {run->project, plan,      run->rules,
                                         how,          is_secret, &mask.known};
    *files = tfh_expand(run->arena, run->diags, &request);
    return !tfh_diags_failed(run->diags, 0);
}

bool tfh_run_expand(struct tfh_run *run, struct tfh_plan_options options,
                    struct tfh_expand_options how, struct tfh_override_files *files)
{
    hide_overrides(run);
    options.lifts_protection = true;
    const struct tfh_plan *plan = tfh_run_make_plan(run, &options);
    return plan != NULL && expand(run, plan, &plan->changes, how, files);
}

bool tfh_run_expand_plan(struct tfh_run *run, struct tfh_source *json,
                         struct tfh_review_options options, struct tfh_expand_options how,
                         struct tfh_override_files *files)
{
    hide_overrides(run);
    const struct tfh_change_set *changes = tfh_run_read_plan(run, json, options);
    if (changes == NULL)
        return false;
    /* Unlike a review, this needs all of the configuration, so its faults are told. */
    struct tfh_str folder = changes->configuration.len > 0 ? changes->configuration : TFH_STR(".");
    tfh_run_load(run, (struct tfh_strs){&folder, 1}, false);
    const struct tfh_order *order =
        tfh_diags_failed(run->diags, 0)
            ? NULL
            : tfh_order_build(run->arena, run->diags, run->project->roots.items[0]);
    if (order == NULL)
        return false;
    bool *wanted = TFH_ARRAY(run->arena, bool, order->tasks.len);
    memset(wanted, true, order->tasks.len);
    const struct tfh_plan *plan =
        tfh_run_replan(run, &(struct tfh_diags){run->arena}, changes, order, wanted,
                       tfh_run_workspace(run, options.workspace));
    return expand(run, plan, changes, how, files);
}
