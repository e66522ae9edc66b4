/* fingerprint.h - what `plan` does with the file that `fingerprint` writes. */
#ifndef TFH_CLI_FINGERPRINT_H
#define TFH_CLI_FINGERPRINT_H

#include "cli/cli.h"
#include "plan/plan.h"

/* --fingerprints. */
extern const struct tfh_option tfh_fingerprint_options[];

/* Adds the rotations that the recorded fingerprints show, if there are any.  It may report errors.
 */
void tfh_cli_check_fingerprints(struct tfh_cli *cli, struct tfh_plan *plan);

#endif
