/* findings.c - pick the writer for --format. */
#include "cli/findings.h"

#include "report/diagnostics.h"
#include "report/github.h"
#include "report/sarif.h"

bool tfh_cli_report_findings(struct tfh_cli *cli, struct tfh_masked_diags diags)
{
    struct tfh_repository repository = {&tfh_disk, cli->arena, cli->start,
                                        cli->operands.len > 0 ? cli->operands.items[0]
                                                              : TFH_STR(".")};
    if (cli->format == TFH_FORMAT_JSON)
        tfh_report_verdict_json(cli->out, diags);
    else if (cli->format == TFH_FORMAT_SARIF)
        tfh_report_sarif(cli->out, &repository, diags);
    else if (cli->format == TFH_FORMAT_GITHUB)
        tfh_report_github(cli->out, &repository, diags);
    return cli->format != TFH_FORMAT_TEXT;
}
