/* review.c - `tfhush review`: report a plan that Terraform made. */
#include "run/review.h"
#include "cli/planning.h"
#include "cli/terraform/program.h"

static const struct tfh_option review_options[] = {
    {"dir", "DIR", "The root module that was planned (default: beside the plan, or else here)"},
    {"workspace", "NAME", "The workspace that was planned, for terraform.workspace"},
    {"schema", "FILE", "Use this output of `terraform providers schema -json`"},
    {0},
};

static enum tfh_status run_review(struct tfh_cli *cli)
{
    struct tfh_source *json =
        tfh_cli_read_plan(cli, cli->operands.items[0], tfh_cli_value(cli, "dir"));
    struct tfh_review_options options = {tfh_cli_value(cli, "dir"),
                                         tfh_cli_value(cli, "workspace")};
    return tfh_cli_print_report(
        cli,
        json != NULL ? tfh_run_review(cli->run, json, options, tfh_cli_report_request(cli)) : NULL);
}

const struct tfh_command tfh_review_command = {
    .name = "review",
    .operands = "PLAN",
    .summary = "Report Terraform's plan, saved or as JSON, under the rules and masks",
    .example = "terraform show -json tfplan | tfhush review - --detailed-exitcode",
    .min_operands = 1,
    .max_operands = 1,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON | TFH_FORMAT_MARKDOWN,
    .groups = {tfh_report_options, tfh_rules_options, review_options, tfh_executable_options},
    .run = run_review,
};
