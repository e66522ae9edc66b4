/* repository.h - name a file from the root of its repository, as code hosts need it. */
#ifndef TFH_REPORT_REPOSITORY_H
#define TFH_REPORT_REPOSITORY_H

#include "base/file.h"

struct tfh_repository {
    const struct tfh_fs *fs;
    struct tfh_arena *arena;
    struct tfh_str start;   /* absolute: where the command was started, before any --chdir */
    struct tfh_str subject; /* what it was run on, for a finding that has no place */

    /* These start zeroed, and remember the last answer. */
    struct tfh_str path, name;
};

/* The root is that of the git checkout, or else the CI job's workspace, or else `start`.  A file
 * outside all three is named in full. */
struct tfh_str tfh_repository_name(struct tfh_repository *repository, struct tfh_str path);

/* A file URI for an absolute path, and else a relative one. */
struct tfh_str tfh_uri_of(struct tfh_arena *arena, struct tfh_str path);

#endif
