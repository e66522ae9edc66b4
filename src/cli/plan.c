/* plan.c - `tfhush plan`: the configuration against its state, with no provider. */
#include "cli/change_report.h"
#include "cli/fingerprint.h"
#include "cli/planning.h"

static enum tfh_status run(struct tfh_cli *cli)
{
    struct tfh_str folder = cli->operands.len > 0 ? cli->operands.items[0] : TFH_STR(".");
    struct tfh_plan *plan = tfh_cli_plan(cli, folder, TFH_FOR_CHANGES);
    if (plan == NULL)
        return tfh_cli_fail(cli);
    tfh_cli_check_fingerprints(cli, plan);
    return tfh_cli_report_changes(cli, &plan->changes);
}

static const struct tfh_option options[] = {
    {"replace", "ADDRESS", "Plan to replace this resource instance"},
    {0},
};

const struct tfh_command tfh_plan_command = {
    .name = "plan",
    .operands = "[DIR]",
    .summary = "Plan against the recorded state, and show what lifecycle rules hide",
    .example = "terraform state pull | tfhush plan --state - --var-file prod.tfvars",
    .max_operands = 1,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON | TFH_FORMAT_MARKDOWN,
    .groups = {tfh_planning_options, options, tfh_report_options, tfh_rules_options,
               tfh_fingerprint_options, tfh_project_options},
    .run = run,
};
