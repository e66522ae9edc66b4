/* workspace.h - which workspace is selected, and where its state lies. */
#ifndef TFH_WORKSPACE_H
#define TFH_WORKSPACE_H

#include "config/module.h"

/* `wanted` if it is not empty; else $TF_WORKSPACE, the one that a cloud block names, or the one
 * that Terraform has selected in the module's folder.  Empty if there is none of these. */
struct tfh_str tfh_workspace_selected(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_module *root, struct tfh_str wanted);

struct tfh_backend {
    bool is_initialised;
    bool is_remote;                     /* as it is written, or as `init` last set it up */
    struct tfh_str path, workspace_dir; /* of a local one; empty if they cannot be told */
    bool is_damaged;                    /* what `init` recorded is not JSON */
};

struct tfh_backend tfh_backend_of(struct tfh_arena *arena, const struct tfh_module *root);

#endif
