/* loader.h - the folders of a project while it is loaded. */
#ifndef TFH_LOADER_H
#define TFH_LOADER_H

#include "config/lock_file.h"
#include "config/project.h"

#define TFH_MANIFEST_NAME "modules.json"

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

/* A folder, and the module in it. */
struct tfh_module_folder {
    struct tfh_module module;
    struct tfh_folder_id id;
    struct tfh_folder listing;
    int listing_error;
    struct tfh_strs file_names; /* those of the module: ordinary files, then overrides */
    bool is_listed, is_queued, is_linked, is_operand, is_called, is_installed, has_tofu_files;
    struct tfh_target *targets; /* by call index */
    struct tfh_lock_file lock;  /* these two are read for operands only */
    struct tfh_manifest manifest;
    struct tfh_link *link; /* the one that callers share, or that is open */
};
struct tfh_module_folders TFH_VEC(struct tfh_module_folder *);

struct tfh_loader {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_project_request *request;
    struct tfh_table by_id;
    struct tfh_module_folders queue; /* every module, in the order found */
    struct tfh_listed_folders searched;
    bool has_skipped;
    size_t n_read;            /* of those */
    struct tfh_table noticed; /* the module sources and providers that had their notice */
};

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
/* Queues the modules that the request names, and returns whether all went well. */
bool tfh_find_operands(struct tfh_loader *loader);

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
bool tfh_is_opentofu(const struct tfh_loader *loader, const struct tfh_module_folder *root,
                     const struct tfh_module_folder *folder);

#endif
