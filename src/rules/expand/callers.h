/* callers.h - find who else calls a module, since an override file in it reaches them all. */
#ifndef TFH_CALLERS_H
#define TFH_CALLERS_H

#include "config/project.h"

/* One call of a module from another root module. */
struct tfh_caller {
    struct tfh_str root_folder, address; /* "module.a.module.b" */
    bool shares_rules;                   /* that root module is under the same rules file */
};
struct tfh_callers TFH_VEC(struct tfh_caller);

/* By the index of each of `project`'s units.  It reads the whole repository around `root`; outside
 * one, the nearest folder that holds all of the project.  `rules_path` may be empty. */
const struct tfh_callers *tfh_other_callers(struct tfh_arena *arena,
                                            const struct tfh_project *project,
                                            const struct tfh_unit *root, struct tfh_str rules_path);

#endif
