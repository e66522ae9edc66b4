/* review.c - read Terraform's plan, and find the configuration and rules that go with it. */
#include "run/review.h"

#include "base/file.h"
#include "changes/json/plan_json.h"
#include "plan/inputs/workspace.h"
#include "plan/link.h"
#include "run/replan.h"
#include "secrets/unmarked.h"
#include "secrets/unseen.h"

/* Sets `run->project`.  Reporting its faults is left to validate. */
static bool load(struct tfh_run *run, struct tfh_catalog *catalog, struct tfh_str folder,
                 struct tfh_diags *faults)
{
    struct tfh_run quiet = *run;
    quiet.diags = faults;
    quiet.catalog = catalog;
    faults->len = 0;
    run->project = tfh_run_load(&quiet, (struct tfh_strs){&folder, 1}, false);
    return run->project != NULL;
}

struct tfh_str tfh_run_workspace(const struct tfh_run *run, struct tfh_str wanted)
{
    if (run->project != NULL && run->project->roots.len > 0)
        return tfh_workspace_selected(run->arena, &(struct tfh_diags){run->arena},
                                      run->project->roots.items[0]->module, wanted);
    const char *named = run->fs->variable("TF_WORKSPACE");
    return wanted.len == 0 && named != NULL ? tfh_str_of(named) : wanted;
}

void tfh_run_link_plan(struct tfh_run *run, struct tfh_diags *diags, const struct tfh_order *order,
                       const struct tfh_diags *faults, struct tfh_str workspace,
                       struct tfh_change_set *changes)
{
    tfh_run_decide_rules(run, diags, changes, workspace);
    bool is_sound = tfh_changes_find_unseen(run->arena, order, faults, changes);
    if (order != NULL)
        tfh_changes_link_blocks(run->arena, order, changes);
    if (is_sound)
        tfh_run_complete_plan(run, order, workspace, changes);
    else if (order != NULL)
        tfh_changes_suspect_unevaluated(run->arena, order, run->rules, false, changes);
}

/* A plan is often saved far from its configuration, so the working folder is tried too. */
static bool link_configuration(struct tfh_run *run, struct tfh_catalog *catalog,
                               struct tfh_str folder, struct tfh_review_options options,
                               struct tfh_change_set *changes)
{
    struct tfh_diags faults = {run->arena};
    changes->configuration = TFH_STR("");
    run->workspace = options.workspace;
    if (!load(run, catalog, folder, &faults) && options.folder.len > 0) {
        tfh_diags_append(run->diags, &faults);
        return false;
    }
    if (run->project == NULL && !tfh_str_is(folder, "."))
        load(run, catalog, folder = TFH_STR("."), &faults);
    const struct tfh_order *order = NULL;
    if (run->project != NULL && run->project->roots.len > 0) {
        changes->configuration = folder;
        order = tfh_order_build(run->arena, &(struct tfh_diags){run->arena},
                                run->project->roots.items[0]);
    }
    tfh_run_link_plan(run, run->diags, order, &faults, tfh_run_workspace(run, options.workspace),
                      changes);
    return true;
}

struct tfh_change_set *tfh_run_read_plan(struct tfh_run *run, struct tfh_source *json,
                                         struct tfh_review_options options)
{
    struct tfh_str folder =
        options.folder.len > 0 ? options.folder : tfh_filename_folder(run->arena, json->path);
    bool has_rules = tfh_rules_find(run->fs, run->arena, &(struct tfh_table){0}, folder).len > 0;
    struct tfh_catalog *catalog =
        tfh_run_read_rules(run, has_rules ? folder : TFH_STR(".")) ? tfh_run_catalog(run) : NULL;
    json->is_secret = true;
    struct tfh_change_set *changes =
        catalog != NULL
            ? tfh_plan_json_read(run->arena, run->diags, json, catalog, run->pool, false)
            : NULL;
    return changes != NULL && link_configuration(run, catalog, folder, options, changes) ? changes
                                                                                         : NULL;
}

const struct tfh_report *tfh_run_review(struct tfh_run *run, struct tfh_source *json,
                                        struct tfh_review_options options,
                                        struct tfh_report_request request)
{
    const struct tfh_change_set *changes = tfh_run_read_plan(run, json, options);
    return changes != NULL ? tfh_run_report(run, changes, request) : NULL;
}
