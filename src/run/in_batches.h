/* in_batches.h - check a tree of modules a batch at a time, and keep only what was found. */
#ifndef TFH_RUN_IN_BATCHES_H
#define TFH_RUN_IN_BATCHES_H

#include "lint/exclusion.h"
#include "run/check.h"

/* Validates or lints the modules, and fills in the digest.  The sources of the diagnostics then
 * know their secrets.  Returns the folders that were searched, or NULL when there is nothing to
 * work on. */
const struct tfh_listed_folders *tfh_check_in_batches(struct tfh_run *run,
                                                      struct tfh_check_run *check,
                                                      struct tfh_exclusions *exclusions);

#endif
