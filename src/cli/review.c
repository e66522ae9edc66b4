/* review.c - `tfhush review`: report a plan that Terraform made. */
#include "base/limits.h"
#include "changes/json/plan_json.h"
#include "cli/change_report.h"
#include "plan/reads.h"

static const struct tfh_option review_options[] = {
    {"schema", "FILE", "Use this output of `terraform providers schema -json`"},
    {0},
};

/* A plan is often saved far from its configuration, so the working directory is tried too. */
static struct tfh_str rules_folder(struct tfh_arena *arena, struct tfh_str plan)
{
    struct tfh_str folder = tfh_filename_folder(arena, plan);
    return tfh_rules_find(&tfh_disk, arena, folder).len > 0 ? folder : TFH_STR(".");
}

/* NULL unless `folder` holds a sound configuration.  Its faults are not this command's matter. */
static const struct tfh_order *read_configuration(struct tfh_cli *cli, struct tfh_catalog *catalog,
                                                  struct tfh_str folder)
{
    struct tfh_diags unheard = {.arena = cli->arena};
    struct tfh_project_request request = {&folder, 1, .catalog = catalog, .pool = cli->pool,
                                          .fs = cli->fs};
    const struct tfh_project *project = tfh_project_load(cli->arena, &unheard, &request);
    if (project == NULL || tfh_diags_failed(&unheard, 0))
        return NULL;
    return tfh_order_build(cli->arena, &unheard, project->roots.items[0]);
}

/* A plan's JSON does not list ignore_changes, whose values must stay hidden. */
static void link_configuration(struct tfh_cli *cli, struct tfh_catalog *catalog,
                               struct tfh_str plan, struct tfh_change_set *changes)
{
    struct tfh_str folder = tfh_filename_folder(cli->arena, plan);
    const struct tfh_order *order = read_configuration(cli, catalog, folder);
    if (order == NULL && !tfh_str_is(folder, "."))
        order = read_configuration(cli, catalog, TFH_STR("."));
    if (order != NULL)
        tfh_changes_link_blocks(cli->arena, order, changes);
}

static enum tfh_status run_review(struct tfh_cli *cli)
{
    struct tfh_str path = cli->operands.items[0];
    const struct tfh_rules *rules = tfh_cli_rules(cli, rules_folder(cli->arena, path));
    struct tfh_catalog *catalog = rules != NULL ? tfh_cli_catalog(cli) : NULL;
    struct tfh_source *source =
        catalog != NULL
            ? tfh_source_read_operand(cli->fs, cli->arena, cli->diags, path, TFH_MAX_STATE_BYTES)
            : NULL;
    if (source == NULL)
        return tfh_cli_fail(cli);
    source->is_secret = true;
    struct tfh_change_set *changes =
        tfh_plan_json_read(cli->arena, cli->diags, source, catalog, cli->pool);
    if (changes == NULL)
        return tfh_cli_fail(cli);
    if (!tfh_cli_shows_suppressed(cli))
        link_configuration(cli, catalog, path, changes);
    return tfh_cli_report_changes(cli, changes);
}

const struct tfh_command tfh_review_command = {
    .name = "review",
    .operands = "PLAN.json",
    .summary = "Report the output of `terraform show -json`, under the rules and masks",
    .example = "terraform show -json tfplan | tfhush review - --detailed-exitcode",
    .min_operands = 1,
    .max_operands = 1,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON | TFH_FORMAT_MARKDOWN,
    .groups = {tfh_report_options, tfh_rules_options, review_options},
    .run = run_review,
};
