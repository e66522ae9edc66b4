/* change_report.h - the end that `plan` and `review` share: apply the rules, mask, and print. */
#ifndef TFH_CHANGE_REPORT_H
#define TFH_CHANGE_REPORT_H

#include "changes/change_set.h"
#include "cli/cli.h"
#include "rules/rules_file.h"
#include "secrets/mask.h"

/* --rules; and --detailed-exitcode, --show-sensitive, --show-suppressed and --suggest. */
extern const struct tfh_option tfh_rules_options[], tfh_report_options[];

/* The file that --rules names, else the one found from `folder` upward, else no rules.  NULL when
 * it is broken.  It sets `cli->rules`, which the calls below need. */
const struct tfh_rules *tfh_cli_rules(struct tfh_cli *cli, struct tfh_str folder);

bool tfh_cli_shows_suppressed(const struct tfh_cli *cli);

/* The mask for `changes`, which is then put on the diagnostics so far.  For a command that ends
 * without a report. */
struct tfh_mask tfh_cli_mask(struct tfh_cli *cli, const struct tfh_change_set *changes);

/* Prints the report with the diagnostics so far, or only them if one is an error.  Returns the exit
 * status. */
enum tfh_status tfh_cli_report_changes(struct tfh_cli *cli, const struct tfh_change_set *changes);

#endif
