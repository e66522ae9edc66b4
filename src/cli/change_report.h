/* change_report.h - the end that `plan` and `review` share: apply the rules, mask, and print. */
#ifndef TFH_CHANGE_REPORT_H
#define TFH_CHANGE_REPORT_H

#include "cli/cli.h"
#include "config/rules_file.h"
#include "plan/change_set.h"
#include "report/known_secrets.h"

/* --rules; and --detailed-exitcode, --show-sensitive, --show-suppressed and --suggest. */
extern const struct tfh_option tfh_rules_options[], tfh_report_options[];

/* The file that --rules names, else the one found from `folder` upward, else no rules.  NULL when
 * it is broken. */
const struct tfh_rules *tfh_cli_rules(struct tfh_cli *cli, struct tfh_str folder);

/* The secrets in `changes`, which are then masked in the diagnostics so far.  For a command that
 * ends without a report.  `rules` may be NULL. */
struct tfh_known_secrets tfh_cli_hide_copies(struct tfh_cli *cli, const struct tfh_rules *rules,
                                             const struct tfh_change_set *changes);

/* Prints the report with the diagnostics so far, or only them if one is an error.  Returns the exit
 * status. */
enum tfh_status tfh_cli_report_changes(struct tfh_cli *cli, const struct tfh_rules *rules,
                                       struct tfh_change_set *changes);

#endif
