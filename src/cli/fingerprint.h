/* fingerprint.h - what `plan` does with the file that `fingerprint` writes. */
#ifndef TFH_CLI_FINGERPRINT_H
#define TFH_CLI_FINGERPRINT_H

#include "cli/cli.h"
#include "config/rules_file.h"
#include "plan/plan.h"

/* --fingerprints. */
extern const struct tfh_option tfh_fingerprint_options[];

/* Adds the rotations that the recorded fingerprints show, if there are any.  False after an error.
 */
bool tfh_cli_check_fingerprints(struct tfh_cli *cli, const struct tfh_rules *rules,
                                struct tfh_plan *plan);

#endif
