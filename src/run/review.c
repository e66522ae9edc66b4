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
                       const struct tfh_diags *faults, struct tfh_str workspace, bool hides_no_ops,
                       struct tfh_change_set *changes)
{
    tfh_run_decide_rules(run, diags, changes, workspace);
    bool is_sound = tfh_changes_find_unseen(run->arena, run->pool, order, faults, changes);
    if (order != NULL)
        tfh_changes_link_blocks(run->arena, run->pool, order, NULL, changes);
    if (is_sound)
        tfh_run_complete_plan(run, order, workspace, hides_no_ops, changes);
    else if (order != NULL)
        tfh_changes_suspect_unevaluated(run->arena, order, run->rules, false, changes);
}

struct configuration {
    struct tfh_str folder;         /* empty if there is none */
    const struct tfh_order *order; /* may be NULL */
    struct tfh_diags faults;
};

/* A plan is often saved far from its configuration, so the working folder is tried too. */
static struct configuration find_configuration(struct tfh_run *run, struct tfh_catalog *catalog,
                                               struct tfh_str folder, bool is_named)
{
    struct configuration found = {TFH_STR(""), .faults = {run->arena}};
    if (!load(run, catalog, folder, &found.faults) && !is_named && !tfh_str_is(folder, "."))
        load(run, catalog, folder = TFH_STR("."), &found.faults);
    if (run->project != NULL && run->project->roots.len > 0) {
        found.folder = folder;
        found.order = tfh_order_build(run->arena, &(struct tfh_diags){run->arena},
                                      run->project->roots.items[0]);
    }
    return found;
}

struct tfh_change_set *tfh_run_read_plan(struct tfh_run *run, struct tfh_source *json,
                                         struct tfh_review_options options)
{
    bool is_named = options.folder.len > 0;
    struct tfh_str folder = is_named ? options.folder : tfh_filename_folder(run->arena, json->path);
    bool has_rules = tfh_rules_find(run->fs, run->arena, &(struct tfh_table){0}, folder).len > 0;
    struct tfh_catalog *catalog =
        tfh_run_read_rules(run, has_rules ? folder : TFH_STR(".")) ? tfh_run_catalog(run) : NULL;
    json->is_secret = true;
    if (catalog == NULL)
        return NULL;
    run->workspace = options.workspace;
    struct tfh_reading_ahead *started = tfh_plan_json_start(run->arena, json, run->pool);
    struct configuration found = find_configuration(run, catalog, folder, is_named);
    struct tfh_change_set *changes =
        tfh_plan_json_read(run->arena, run->diags, started, catalog, false);
    if (changes == NULL)
        return NULL;
    if (run->project == NULL && is_named) {
        tfh_diags_append(run->diags, &found.faults);
        return NULL;
    }
    changes->configuration = found.folder;
    tfh_run_link_plan(run, run->diags, found.order, &found.faults,
                      tfh_run_workspace(run, options.workspace), options.hides_no_ops, changes);
    return changes;
}

const struct tfh_report *tfh_run_review(struct tfh_run *run, struct tfh_source *json,
                                        struct tfh_review_options options,
                                        struct tfh_report_request request)
{
    options.hides_no_ops = !request.format->lists_no_ops && !request.audits;
    const struct tfh_change_set *changes = tfh_run_read_plan(run, json, options);
    return changes != NULL ? tfh_run_report(run, changes, request) : NULL;
}
