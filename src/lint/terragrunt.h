/* terragrunt.h - tell whether Terragrunt runs a module, and so may add files to it. */
#ifndef TFH_TERRAGRUNT_H
#define TFH_TERRAGRUNT_H

#include "config/project.h"

/* Set the first three.  A repository is searched once, when it is first asked about. */
struct tfh_terragrunt {
    const struct tfh_fs *fs;
    struct tfh_arena *arena;
    struct tfh_listed_folders listed;

    struct tfh_str here;       /* the working folder */
    struct tfh_table listings; /* those of `listed`, by absolute folder */
    struct tfh_table answers;  /* by folder */
    struct tfh_table searched; /* by the folder at the top */
    struct tfh_table targets;  /* absolute folders; or the ends of ones whose start is computed */
};

/* `folder` is absolute. */
bool tfh_terragrunt_runs(struct tfh_terragrunt *terragrunt, struct tfh_str folder);

#endif
