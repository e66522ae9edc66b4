/* findings.h - the options and formats that `validate` and `lint` share. */
#ifndef TFH_FINDINGS_H
#define TFH_FINDINGS_H

#include "cli/cli.h"
#include "run/check.h"

#define TFH_FINDINGS_FORMATS                                                    \
    (TFH_FORMAT_TEXT | TFH_FORMAT_JSON | TFH_FORMAT_SARIF | TFH_FORMAT_GITHUB | \
     TFH_FORMAT_COMPACT | TFH_FORMAT_JUNIT)

/* --since, --exclude and --verbose. */
extern const struct tfh_option tfh_findings_options[];

/* Completes `check` from the command line, and runs it. */
bool tfh_cli_check(struct tfh_cli *cli, struct tfh_check_run *check);

/* Prints the findings in the chosen format.  Returns whether that is text, which the command ends
 * with its verdict. */
bool tfh_cli_report_findings(struct tfh_cli *cli, struct tfh_masked_diags diags);
/* Sentences, each after a blank, on the findings that text does not list. */
void tfh_cli_mention_unlisted(const struct tfh_cli *cli, struct tfh_buf *out,
                              const struct tfh_check_run *check, struct tfh_masked_diags diags);

#endif
