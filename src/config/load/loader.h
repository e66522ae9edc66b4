/* loader.h - the folders of a project while it is loaded. */
#ifndef TFH_LOADER_H
#define TFH_LOADER_H

#include "config/lock_file.h"
#include "config/project.h"

#define TFH_MANIFEST_NAME "modules.json"
#define TFH_RULE_NOT_INSTALLED "module-not-installed"
#define TFH_RULE_NO_SCHEMA "no-schema"

/* One entry of the manifest. */
struct tfh_installed {
    struct tfh_str key, source, version, path;
    struct tfh_module_folder *folder; /* NULL when the folder is gone */
};

struct tfh_manifest {
    struct TFH_VEC(struct tfh_installed *) entries;
    struct tfh_table by_key; /* such as "network.subnets" */
};

/* Where a call with a local source leads. */
struct tfh_target {
    struct tfh_str path;
    struct tfh_folder_id id;
    struct tfh_module_folder *folder; /* NULL when there is no such folder */
};

/* A module with its calls resolved.  Callers share one, unless a manifest lists it for each or a
 * source below it is computed. */
struct tfh_link {
    const struct tfh_module_folder *folder;
    struct tfh_link **callees;       /* by call index; NULL when not installed */
    struct tfh_call_source *sources; /* by call index */
    bool is_open;                    /* its callees are being linked */
    bool is_computed;
    const struct tfh_module_folder *gathered_for, *built_for;
    const struct tfh_unit *unit; /* for `built_for` */
};

/* The part of a module that several parts of a batch call. */
#define TFH_SHARED 0

/* A folder, and the module in it. */
struct tfh_module_folder {
    struct tfh_module module;
    struct tfh_folder_id id;
    struct tfh_folder listing;
    int listing_error;
    struct tfh_strs file_names;  /* those of the module: ordinary files, then overrides */
    struct tfh_source **sources; /* of those; each is NULL until it has been read */
    uint32_t rank;               /* among the modules that were found, by path */
    uint32_t batch, part;        /* these count from 1 */
    bool is_listed, is_queued, is_linked, is_operand, is_called, is_installed, has_tofu_files;
    struct tfh_target *targets;       /* by call index */
    struct tfh_table guessed_targets; /* by source */
    struct tfh_lock_file lock;        /* these two are read for operands only */
    struct tfh_manifest manifest;
    struct tfh_link *link; /* the one that callers share, or that is open */
};
struct tfh_module_folders TFH_VEC(struct tfh_module_folder *);

/* A module source or a provider that has had its one notice. */
struct tfh_notice {
    struct tfh_str about;
    const struct tfh_source *source;
    struct tfh_span span;
    uint32_t rank; /* of the root */
};
struct tfh_notices TFH_VEC(struct tfh_notice);

struct tfh_loader {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_project_request *request;
    struct tfh_str here; /* the working folder */
    struct tfh_table by_id;
    struct tfh_module_folders queue; /* every module, in the order found */
    size_t n_read;                   /* of those */
    struct tfh_listed_folders searched;
    bool has_skipped;
    struct tfh_unit_maker *unit_maker;
    uint32_t rank; /* of the root in hand */
    struct tfh_notices notices;
    struct tfh_table noticed;

    /* These are for a batch. */
    const struct tfh_loader *finder; /* that searched the folders */
    uint32_t batch;
    struct tfh_pool *part_pool; /* if it has several parts: holds the modules that are not shared */
    bool is_guess_wrong;
};

struct tfh_batch {
    struct tfh_module_folders operands;
    uint32_t n_parts, number;
    size_t size, last_part_size; /* in bytes of text */
};
struct tfh_batch_list TFH_VEC(struct tfh_batch);

/* folders.c */

/* The one entry for that folder; `path` names it if it is new. */
struct tfh_module_folder *tfh_module_folder_at(struct tfh_loader *loader, struct tfh_str path,
                                               struct tfh_folder_id id);
/* Lists the folder and picks the module's files, once. */
void tfh_module_folder_list(struct tfh_arena *arena, const struct tfh_project_request *request,
                            struct tfh_module_folder *folder);
bool tfh_module_folder_holds(const struct tfh_module_folder *folder, struct tfh_str name);
void tfh_module_folder_queue(struct tfh_loader *loader, struct tfh_module_folder *folder);
bool tfh_is_override_file(struct tfh_str name);
int tfh_module_folder_compare(const void *a, const void *b); /* by path, for TFH_SORT */
/* Queues the modules that the request names, and returns whether all went well. */
bool tfh_find_operands(struct tfh_loader *loader);

/* guess.c */

/* Reads the files of the queued modules, and sorts those into batches.  The largest is first. */
struct tfh_batch_list tfh_batches_guess(struct tfh_loader *loader);

/* salvage.c */

/* Gives each broken file a body that holds only its sound blocks. */
void tfh_module_salvage(struct tfh_arena *arena, struct tfh_arena *scratch,
                        struct tfh_module *module);

/* manifest.c */

struct tfh_manifest tfh_manifest_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_module *root);
/* Whether what was installed is still what the call asks for. */
bool tfh_installed_suits(struct tfh_arena *arena, const struct tfh_installed *installed,
                         struct tfh_str source, struct tfh_str constraints);

/* read.c */

/* Once.  The source outlasts any batch. */
struct tfh_source *tfh_read_module_file(struct tfh_worker *worker, struct tfh_diags *diags,
                                        const struct tfh_module_folder *folder, size_t index);
/* Where a local `source` leads, without its `folder`. */
struct tfh_target tfh_find_target(struct tfh_arena *arena, const struct tfh_module_folder *folder,
                                  struct tfh_str source);
void tfh_read_queued(struct tfh_loader *loader);
/* Reads the local module that a computed `source` names.  NULL if it is missing. */
struct tfh_module_folder *tfh_read_callee(struct tfh_loader *loader, struct tfh_diags *diags,
                                          const struct tfh_module_folder *caller,
                                          const struct tfh_module_call *call,
                                          struct tfh_str source);

/* link.c */

/* Joins `root` to all that it calls. */
struct tfh_link *tfh_link_root(struct tfh_loader *loader, struct tfh_diags *diags,
                               struct tfh_module_folder *root);
/* Whether no notice has been given `about` it.  From now on, one has. */
bool tfh_needs_notice(struct tfh_loader *loader, struct tfh_str about, const struct tfh_decl *at);
bool tfh_is_opentofu(const struct tfh_loader *loader, const struct tfh_module_folder *root,
                     const struct tfh_module_folder *folder);

/* project.c */

/* Reads and links what has been queued since the last call.  NULL if the guess is wrong. */
const struct tfh_project *tfh_load_queued(struct tfh_loader *loader);

#endif
