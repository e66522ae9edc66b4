/* plan.c - `tfhush plan`: the configuration against its state, with no provider. */
#include "cli/planning.h"

/* These are taken so that a command line for Terraform works as it is. */
static void check_switches(struct tfh_cli *cli)
{
    static const char *const switches[] = {"input", "lock", "refresh"};
    for (size_t i = 0; i < TFH_COUNT(switches); i++)
        if (tfh_cli_has(cli, switches[i]) && !tfh_str_is(tfh_cli_value(cli, switches[i]), "false"))
            tfh_fail(cli->diags, "Invalid option",
                     "-%s can only be false: tfhush never prompts, locks or refreshes. For a plan "
                     "that does, run \"tfhush terraform plan\".",
                     switches[i]);
}

static enum tfh_status run(struct tfh_cli *cli)
{
    check_switches(cli);
    if (cli->diags->len > 0)
        return tfh_cli_fail(cli);
    struct tfh_plan_options options = tfh_cli_plan_options(cli);
    options.targets = tfh_cli_values(cli, "target");
    return tfh_cli_print_report(cli, tfh_run_plan(cli->run, &options, tfh_cli_report_request(cli)));
}

static const struct tfh_option options[] = {
    {"replace", "ADDRESS", "Plan to replace this resource instance"},
    {"target", "ADDRESS", "Plan only this resource or module, and what it needs"},
    {"input", "false", "As in Terraform; tfhush never prompts"},
    {"lock", "false", "As in Terraform; tfhush never locks"},
    {"refresh", "false", "As in Terraform; tfhush never refreshes"},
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
