/* git.h - ask the git program about a repository.  For base/ and cli/.  It never checks out. */
#ifndef TFH_GIT_H
#define TFH_GIT_H

#include "base/buf.h"
#include "base/vec.h"

/* For a diagnostic.  The detail names the cure. */
struct tfh_git_failure {
    const char *summary;
    struct tfh_str detail;
};

struct tfh_git {
    struct tfh_arena *arena;
    struct tfh_str root; /* of the working tree; absolute, and free of links */
    bool is_shallow;
    struct tfh_git_failure *failure; /* filled in by a function that fails */
    struct tfh_git_reader *reader;
};

/* What a commit has at a path. */
enum tfh_git_kind {
    TFH_GIT_NOTHING,
    TFH_GIT_FILE,
    TFH_GIT_LINK,
    TFH_GIT_SUBMODULE,
};

struct tfh_git_change {
    struct tfh_str path;   /* from the root; ends in a NUL */
    struct tfh_str object; /* as the commit has it */
    enum tfh_git_kind old;
};
struct tfh_git_changes TFH_VEC(struct tfh_git_change);

/* The repository that holds `folder`, or NULL.  Close it. */
struct tfh_git *tfh_git_open(struct tfh_arena *arena, const char *folder,
                             struct tfh_git_failure *failure);
void tfh_git_close(struct tfh_git *git);

/* The id of the commit to compare with: the one named, or for a branch its merge base with HEAD.
 * Before the first commit, HEAD is the empty tree.  Empty after a failure. */
struct tfh_str tfh_git_base(struct tfh_git *git, const char *revision);
/* Where the working tree differs from `commit`, whether that is committed, staged or neither.  A
 * new file counts, unless git ignores it or `terraform init` makes it. */
bool tfh_git_changes(struct tfh_git *git, struct tfh_str commit, struct tfh_git_changes *changes);
/* Adds the old text to `into` as a checkout would write it, with its line ends and filters.  Any
 * thread may ask.  Returns 0 or an errno value. */
int tfh_git_read(struct tfh_git *git, const struct tfh_git_change *change, size_t limit,
                 struct tfh_buf *into);

#endif
