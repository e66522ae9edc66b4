/* findings.h - the formats for programs that `validate` and `lint` share. */
#ifndef TFH_FINDINGS_H
#define TFH_FINDINGS_H

#include "cli/cli.h"

#define TFH_FINDINGS_FORMATS \
    (TFH_FORMAT_TEXT | TFH_FORMAT_JSON | TFH_FORMAT_SARIF | TFH_FORMAT_GITHUB)

/* Prints JSON, SARIF or annotations.  For text it prints nothing, and returns false. */
bool tfh_cli_report_findings(struct tfh_cli *cli, struct tfh_masked_diags diags);

#endif
