/* plan.c - `tfhush plan`: the configuration against its state, with no provider. */
#include "cli/planning.h"

static enum tfh_status run(struct tfh_cli *cli)
{
    struct tfh_plan_options options = tfh_cli_plan_options(cli);
    return tfh_cli_print_report(cli, tfh_run_plan(cli->run, &options, tfh_cli_report_request(cli)));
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
