/* batches.h - load a large project a little at a time, and give the memory back as it goes.
 *
 * A batch is a set of modules that call no others.  Batches are loaded side by side.  A large one
 * is loaded in parts, each with some of its roots, and keeps only the modules that parts share.
 * The units are those that tfh_project_load makes, and so are the diagnostics.
 */
#ifndef TFH_BATCHES_H
#define TFH_BATCHES_H

#include "config/project.h"

/* The modules that a request names, not yet read. */
struct tfh_found {
    struct tfh_listed_folders searched;
    struct tfh_strs folders;
    struct tfh_loader *loader;
};

/* `visit` is called for each part, from any thread.  It is given what it returned for the part
 * before in that batch, or NULL.  When it returns, only `lasting` and the sources of the modules'
 * files are left.  A batch may be started again, and then its earlier result is dropped. */
struct tfh_part_visitor {
    void *(*visit)(void *context, void *result, struct tfh_arena *lasting, struct tfh_diags *diags,
                   const struct tfh_project *part);
    void *context;
};

/* The last result of each batch. */
struct tfh_batch_results {
    void **items;
    size_t len, cap;
    struct tfh_table repeated;
};

/* NULL when there is nothing to work on, as with tfh_project_load. */
const struct tfh_found *tfh_modules_find(struct tfh_arena *arena, struct tfh_diags *diags,
                                         const struct tfh_project_request *request);
struct tfh_batch_results tfh_batches_visit(const struct tfh_found *found,
                                           struct tfh_part_visitor visitor);
/* Of the diagnostics of all parts, drops the notices that another batch has given first. */
void tfh_batches_drop_repeats(const struct tfh_batch_results *results, struct tfh_diags *diags);

#endif
