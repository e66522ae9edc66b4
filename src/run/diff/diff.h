/* diff.h - plan each root that an edit reaches against the state that the base would have left. */
#ifndef TFH_RUN_DIFF_H
#define TFH_RUN_DIFF_H

#include "plan/inputs/variables.h"
#include "run/report.h"

struct tfh_diff_options {
    struct tfh_strs paths;
    bool recursive;
    struct tfh_strs excluded; /* patterns for roots to leave out */
    struct tfh_variable_options variables;
    struct tfh_str workspace;
    const struct tfh_fs *base;
    const struct tfh_strs *changed; /* real names; NULL to compare the two sides file by file */
};

struct tfh_diff_root {
    struct tfh_str path;
    struct tfh_str var_file; /* an edited one that we add by ourselves; or empty */
    const char *failure;     /* why nothing can be said of it, or NULL */
    bool is_new;
    const struct tfh_change_set *changes; /* not masked; empty after a failure */
    const struct tfh_rules *rules;
    const struct tfh_project *project; /* the edited side, with this as its only root; or NULL */
};
struct tfh_diff_roots TFH_VEC(struct tfh_diff_root);

/* In path order.  A fault in the working tree is an error, and one in the base a warning; the other
 * roots go on.  False if there is nothing to work on. */
bool tfh_run_diff(struct tfh_run *run, const struct tfh_diff_options *options,
                  struct tfh_diff_roots *roots);

/* As tfh_run_report, but it outlasts errors, and gives the format each change in order, on this
 * thread.
 */
const struct tfh_report *tfh_run_diff_report(struct tfh_run *run, const struct tfh_diff_root *root,
                                             struct tfh_report_request request);

#endif
