/* digest.h - what the last steps of a check need to know about modules that may be gone by then. */
#ifndef TFH_LINT_DIGEST_H
#define TFH_LINT_DIGEST_H

#include "config/project.h"
#include "lint/suppression.h"

/* A file of a module, which a diagnostic points into. */
struct tfh_file_digest {
    const struct tfh_source *source;
    struct tfh_str folder;    /* absolute; empty if no root reaches the module */
    struct tfh_str root_name; /* of the folder of the first that does */
    bool is_own;              /* the user may edit it */
    bool is_broken, is_in_broken_module;
    bool lacks_requirements; /* a syntax error took them from the module or its root */
    struct tfh_ignore_comments comments;
    struct TFH_VEC(struct tfh_block_place) blocks;
};

struct tfh_schema_use {
    uint64_t order; /* of its first use */
    const struct tfh_resource_schema *schema;
};

/* Start with `{arena}`. */
struct tfh_digest {
    struct tfh_arena *arena;
    struct tfh_catalog *catalog; /* NULL until there is a unit */
    size_t n_modules;
    struct tfh_strs own_folders;
    struct TFH_VEC(struct tfh_file_digest *) files;
    struct tfh_table by_source;
    struct tfh_strs lost_calls; /* the lines of damaged blocks that name a local source */
    struct TFH_VEC(struct tfh_schema_use) schemas; /* a schema may be there twice */
};

/* Takes in the project's new modules and units, and the files that `diags` point into.  Of the
 * project, it borrows only their sources. */
void tfh_digest_add(struct tfh_digest *digest, const struct tfh_project *project,
                    const struct tfh_diags *diags);
/* It borrows from `other`. */
void tfh_digest_merge(struct tfh_digest *digest, const struct tfh_digest *other);

/* NULL unless `source` is a module's file. */
const struct tfh_file_digest *tfh_digest_file(const struct tfh_digest *digest,
                                              const struct tfh_source *source);
/* The header of the top-level block that holds `offset`; empty if there is none. */
struct tfh_str tfh_digest_block_at(const struct tfh_file_digest *file, uint32_t offset);

#endif
