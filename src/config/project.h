/* project.h - the modules that a run is about: found, parsed once each, and linked to their
 * callers. */
#ifndef TFH_PROJECT_H
#define TFH_PROJECT_H

#include "base/pool.h"
#include "config/module.h"
#include "schema/catalog.h"

struct tfh_rules;

/* The files of one `tfhush terraform plan`.  They are never part of a module. */
#define TFH_RUNNING_PREFIX "~tfhush_running_"
#define TFH_RUNNING_OVERRIDE_NAME TFH_RUNNING_PREFIX "override.tf"

enum tfh_dialect {
    TFH_DIALECT_DETECT,
    TFH_DIALECT_TERRAFORM,
    TFH_DIALECT_OPENTOFU
};

/* A module with its schemas and callees.  One that is called many times is one unit, unless its
 * callers differ in provider releases or in the modules that its calls lead to. */
struct tfh_unit {
    const struct tfh_module *module;
    const struct tfh_unit *root; /* the first that reaches it; itself, if nothing calls it */
    struct tfh_catalog *catalog;
    uint32_t index;    /* in the project's units */
    uint32_t rank;     /* of its root; it rises from root to root, also from batch to batch */
    bool is_installed; /* `init` put it there, so it is not the user's to edit */
    bool is_opentofu;
    bool configures_providers; /* it or a module below it has a provider block that is not empty */
    const struct tfh_provider_choice *providers;      /* by requirement */
    const struct tfh_resource_schema *const *schemas; /* by decl index; NULL where we have none */
    const struct tfh_unit *const *callees;            /* by call index; NULL when not installed */
    const struct tfh_call_source *sources;            /* by call index */
};

/* What a root module is given.  The variables are by decl index, or NULL if they cannot be read. */
struct tfh_root_inputs {
    const struct tfh_value *const *variables;
    struct tfh_str workspace;
};

struct tfh_listed_folder {
    struct tfh_str path;
    const struct tfh_folder *listing;
};
struct tfh_listed_folders TFH_VEC(struct tfh_listed_folder);

/* What loading may skip.  The zero value skips nothing. */
struct tfh_leniency {
    bool salvages; /* a broken module is decoded without its damaged blocks, and not left empty */
    /* Asked of each folder in a recursive search; may be NULL. */
    bool (*skips)(void *context, struct tfh_str folder, struct tfh_listed_folder above);
    void *context;
};

struct tfh_project_request {
    const struct tfh_str *paths; /* folders, or files that stand for their folder */
    size_t n_paths;
    bool recursive;
    enum tfh_dialect dialect;
    struct tfh_catalog *catalog;
    struct tfh_pool *pool;
    const struct tfh_fs *fs;
    /* Asked, from any thread, if a module's source needs them.  When it is NULL, they are unknown.
     */
    struct tfh_root_inputs (*root_inputs)(void *context, struct tfh_arena *arena,
                                          const struct tfh_module *root);
    void *context;
    struct tfh_leniency leniency;
};

struct tfh_project {
    struct TFH_VEC(const struct tfh_unit *) units; /* callees before their callers */
    struct TFH_VEC(const struct tfh_unit *) roots; /* those that nothing calls, in path order */
    struct TFH_VEC(const struct tfh_module *) modules;
    struct tfh_listed_folders searched; /* for modules, so that nothing need list them again */
    struct tfh_pool *pool;
    const struct tfh_fs *fs;
    /* In a later part of a batch (batches.h), the units up to here have been checked, and `roots`
     * and `modules` are only the new ones. */
    size_t n_earlier_units;
};

/* Reports what is wrong with the files and their blocks.  Returns NULL when there is nothing to
 * work on: a path that does not exist, or no configuration file. */
const struct tfh_project *tfh_project_load(struct tfh_arena *arena, struct tfh_diags *diags,
                                           const struct tfh_project_request *request);

/* Where `init` keeps what it installs and records: .terraform, or $TF_DATA_DIR. */
struct tfh_str tfh_data_folder(struct tfh_arena *arena, const struct tfh_module *root);

#endif
