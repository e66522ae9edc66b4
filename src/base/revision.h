/* revision.h - the working tree as it was at a git revision, with no checkout.  For cli/.
 *
 * Every path means what it means on the disk.  Only the files that have changed go through git.
 * What git does not track is the same as now: all outside the repository, ignored files, and what
 * `terraform init` made.  Any other new file is missing, even before `git add`.
 */
#ifndef TFH_REVISION_H
#define TFH_REVISION_H

#include "base/file.h"
#include "base/git.h"

struct tfh_revision {
    struct tfh_fs fs;
    struct tfh_str root;   /* of the repository */
    struct tfh_str commit; /* its full id */
    /* Each file or link that was edited, added or deleted since, in submodules too.  Sorted.  Like
     * `root`, they are absolute and lead through no link, so compare them with real names. */
    struct tfh_strs changed;
};

/* Opens `name`, as tfh_git_base takes it, in the repository that holds `folder`.  Returns NULL and
 * fills in `failure`, or else must be closed.  It does not follow later edits. */
struct tfh_revision *tfh_revision_open(struct tfh_arena *arena, const char *folder,
                                       const char *name, struct tfh_git_failure *failure);
void tfh_revision_close(struct tfh_revision *revision);

#endif
