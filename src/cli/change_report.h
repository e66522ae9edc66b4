/* change_report.h - the end that `plan` and `review` share: apply the rules, mask, and print. */
#ifndef TFH_CHANGE_REPORT_H
#define TFH_CHANGE_REPORT_H

#include "cli/cli.h"
#include "config/rules_file.h"
#include "plan/change_set.h"

/* --rules; and --detailed-exitcode, --show-sensitive, --show-suppressed and --suggest. */
extern const struct tfh_option tfh_rules_options[], tfh_report_options[];

/* The file that --rules names, else the one found from `folder` upward, else no rules.  NULL when
 * it is broken. */
const struct tfh_rules *tfh_cli_rules(struct tfh_cli *cli, struct tfh_str folder);

/* Prints the report with the diagnostics so far, and returns the exit status. */
enum tfh_status tfh_cli_report_changes(struct tfh_cli *cli, const struct tfh_rules *rules,
                                       struct tfh_change_set *changes);

#endif
