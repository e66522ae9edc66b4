/* validate.c - `tfhush validate`. */
#include "config/validate.h"
#include "cli/findings.h"
#include "report/diagnostics.h"

static void print_verdict(struct tfh_cli *cli, bool is_valid)
{
    size_t n_modules = cli->project->modules.len;
    tfh_report_diagnostics(cli->out, cli->diags, cli->colour);
    tfh_buf_format(cli->out, "%s: %zu module%s checked", is_valid ? "Valid" : "Not valid",
                   n_modules, tfh_plural(n_modules));
    if (cli->diags->len > 0) {
        tfh_buf_text(cli->out, ", ");
        tfh_report_counts(cli->out, cli->diags);
    }
    tfh_buf_text(cli->out, ".\n");
}

static enum tfh_status run(struct tfh_cli *cli)
{
    const struct tfh_project *project = tfh_cli_load(cli, cli->operands);
    if (project == NULL)
        return tfh_cli_fail(cli);
    tfh_validate(project, cli->diags, (struct tfh_observer){0});
    tfh_cli_settle(cli);
    bool is_valid = !tfh_diags_failed(cli->diags, 0);
    if (!tfh_cli_report_findings(cli))
        print_verdict(cli, is_valid);
    return is_valid ? TFH_EXIT_OK : TFH_EXIT_ERROR;
}

const struct tfh_command tfh_validate_command = {
    .name = "validate",
    .operands = "[PATH...]",
    .summary = "Check modules as Terraform does, with no init",
    .example = "tfhush validate -r infra",
    .max_operands = SIZE_MAX,
    .formats = TFH_FINDINGS_FORMATS,
    .groups = {tfh_recursive_options, tfh_project_options},
    .run = run,
};
