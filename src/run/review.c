/* review.c - read Terraform's plan, and find the configuration and rules that go with it. */
#include "run/review.h"

#include "base/file.h"
#include "changes/json/plan_json.h"
#include "plan/reads.h"

/* NULL unless `folder` holds a sound configuration.  Its faults are not this run's matter. */
static const struct tfh_order *read_configuration(struct tfh_run *run, struct tfh_catalog *catalog,
                                                  struct tfh_str folder)
{
    struct tfh_diags unheard = {.arena = run->arena};
    struct tfh_run quiet = *run;
    quiet.diags = &unheard;
    quiet.catalog = catalog;
    run->project = tfh_run_load(&quiet, (struct tfh_strs){&folder, 1}, false);
    if (run->project == NULL || tfh_diags_failed(&unheard, 0))
        return NULL;
    return tfh_order_build(run->arena, &unheard, run->project->roots.items[0]);
}

/* A plan is often saved far from its configuration, so the working folder is tried too. */
struct tfh_change_set *tfh_run_read_plan(struct tfh_run *run, struct tfh_source *json)
{
    struct tfh_str folder = tfh_filename_folder(run->arena, json->path), here = TFH_STR(".");
    bool has_rules = tfh_rules_find(run->fs, run->arena, &(struct tfh_table){0}, folder).len > 0;
    struct tfh_catalog *catalog =
        tfh_run_read_rules(run, has_rules ? folder : here) ? tfh_run_catalog(run) : NULL;
    json->is_secret = true;
    struct tfh_change_set *changes =
        catalog != NULL ? tfh_plan_json_read(run->arena, run->diags, json, catalog, run->pool)
                        : NULL;
    if (changes == NULL)
        return NULL;
    const struct tfh_order *order = read_configuration(run, catalog, folder);
    if (order == NULL && !tfh_str_eq(folder, here))
        order = read_configuration(run, catalog, here);
    if (order != NULL)
        tfh_changes_link_blocks(run->arena, order, changes);
    return changes;
}

const struct tfh_report *tfh_run_review(struct tfh_run *run, struct tfh_source *json,
                                        struct tfh_report_request request)
{
    const struct tfh_change_set *changes = tfh_run_read_plan(run, json);
    return changes != NULL ? tfh_run_report(run, changes, request) : NULL;
}
