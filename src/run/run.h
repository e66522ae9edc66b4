/* run.h - one run of lint, plan or review: what it works with, and what it has learned.
 *
 * A run remembers each configuration and change set that it meets, so its diagnostics come out
 * masked whichever step made them.  Nothing outlives its arena: a long-lived caller starts a new
 * run for each request.  A function here that returns NULL or false has reported an error.
 */
#ifndef TFH_RUN_H
#define TFH_RUN_H

#include "base/buffers.h"
#include "plan/inputs/variables.h"
#include "secrets/diagnostics.h"
#include "secrets/mask.h"

struct tfh_run {
    const struct tfh_fs *fs;
    struct tfh_arena *arena;
    struct tfh_diags *diags; /* not masked */
    struct tfh_pool *pool;
    struct tfh_catalog *catalog; /* when NULL, each load opens one with `schema_files` */
    struct tfh_strs schema_files;
    enum tfh_dialect dialect;
    struct tfh_str rules_file; /* when `ptr` is NULL, the nearest .tfhush.hcl */
    bool shows_sensitive, shows_suppressed;
    struct tfh_variable_options variables; /* these are for module sources that use them */
    struct tfh_str workspace, state;
    struct tfh_leniency leniency;

    /* These start zeroed. */
    const struct tfh_project *project; /* the last one loaded */
    const struct tfh_rules *rules;     /* the last ones read */
    struct tfh_secrecy secrecy;
};

struct tfh_masked_diags tfh_run_diags(const struct tfh_run *run);
/* Another program's text, with the secrets masked that the run has met. */
struct tfh_str tfh_run_scrub(const struct tfh_run *run, struct tfh_str text);
/* Finds the secrets of a change set, and masks them in the run's diagnostics from now on.
 * `with_no_ops` is whether the values of unchanged objects will be printed. */
struct tfh_mask tfh_run_mask(struct tfh_run *run, const struct tfh_change_set *changes,
                             bool with_no_ops);

struct tfh_catalog *tfh_run_catalog(struct tfh_run *run);
/* Sets `run->rules` to those for `folder`.  With no rules file, they are empty. */
bool tfh_run_read_rules(struct tfh_run *run, struct tfh_str folder);

/* Its catalog is NULL after an error. */
struct tfh_project_request tfh_run_request(struct tfh_run *run, struct tfh_strs paths,
                                           bool recursive);
/* These take the working folder if there are no `paths`.  They fail only when there is nothing to
 * work on, so there may be errors in any case. */
const struct tfh_project *tfh_run_load(struct tfh_run *run, struct tfh_strs paths, bool recursive);
bool tfh_run_validate(struct tfh_run *run, struct tfh_strs paths, bool recursive);

/* Adds to the `secrets` of files that were read by themselves, and may be broken or piped in. */
void tfh_run_find_secrets(const struct tfh_run *run, struct tfh_source *const *sources, size_t len);

#endif
