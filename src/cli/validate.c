/* validate.c - `tfhush validate`. */
#include "cli/findings.h"

static void print_verdict(struct tfh_cli *cli, const struct tfh_check_run *check,
                          struct tfh_masked_diags diags, bool is_valid)
{
    size_t n_modules = check->digest.n_modules;
    tfh_buf_format(cli->out, "%s: %zu module%s checked", is_valid ? "Valid" : "Not valid",
                   n_modules, tfh_plural(n_modules));
    if (diags.len > 0) {
        tfh_buf_text(cli->out, ", ");
        tfh_report_counts(cli->out, diags);
    }
    tfh_buf_char(cli->out, '.');
    tfh_cli_mention_unlisted(cli, cli->out, check, diags);
    tfh_buf_char(cli->out, '\n');
}

static enum tfh_status run(struct tfh_cli *cli)
{
    struct tfh_check_run check = {.only_validates = true};
    if (!tfh_cli_check(cli, &check))
        return tfh_cli_fail(cli);
    struct tfh_masked_diags diags = tfh_run_diags(cli->run);
    bool is_valid = diags.counts[TFH_ERROR] == 0;
    if (tfh_cli_report_findings(cli, diags))
        print_verdict(cli, &check, diags, is_valid);
    return is_valid ? TFH_EXIT_OK : TFH_EXIT_ERROR;
}

const struct tfh_command tfh_validate_command = {
    .name = "validate",
    .operands = "[PATH...]",
    .summary = "Check modules as Terraform does, with no init",
    .example = "tfhush validate -r infra",
    .max_operands = SIZE_MAX,
    .formats = TFH_FINDINGS_FORMATS,
    .groups = {tfh_recursive_options, tfh_findings_options, tfh_project_options},
    .run = run,
};
