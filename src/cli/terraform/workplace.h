/* workplace.h - all that `tfhush terraform plan` puts on the disk, and the locks that guard it.
 *
 * Folders are locked with flock(2), which leaves nothing behind.  An override is a link to a file
 * that only this process holds open.  So if we are killed, Terraform stops at a file that it cannot
 * read, and never ignores more in silence.  The next run removes what is left.
 *
 * A function that returns false has reported an error, or was stopped by a signal.
 */
#ifndef TFH_WORKPLACE_H
#define TFH_WORKPLACE_H

#include "cli/cli.h"
#include "rules/expand/expand.h"

struct tfh_descriptors TFH_VEC(int);

/* Start with `{cli}`. */
struct tfh_workplace {
    struct tfh_cli *cli;
    struct tfh_folder_id root;
    struct tfh_str scratch; /* a private folder, for plans */
    struct tfh_descriptors run_locks, module_locks, override_texts;
    struct tfh_strs overrides;
};

/* Waits until no other run plans in `root`, and makes the scratch folder. */
bool tfh_workplace_open(struct tfh_workplace *place, struct tfh_str root);
/* Waits until no other run has an override in a module of `project`, which may be NULL, nor plans
 * with a module that gets one of `files`.  Then it puts those in place. */
bool tfh_workplace_prepare(struct tfh_workplace *place, const struct tfh_project *project,
                           struct tfh_override_files files);
/* Removes the overrides, and lets other runs at the modules. */
void tfh_workplace_restore(struct tfh_workplace *place);
void tfh_workplace_close(struct tfh_workplace *place);

#endif
