/* workspace.h - which workspace is selected, and where its state lies. */
#ifndef TFH_WORKSPACE_H
#define TFH_WORKSPACE_H

#include "config/module.h"

/* `wanted` if it is not empty; else $TF_WORKSPACE, the one that Terraform has selected in the
 * module's folder, or "default".  Empty after an error. */
struct tfh_str tfh_workspace_choose(struct tfh_arena *arena, struct tfh_diags *diags,
                                    const struct tfh_module *root, struct tfh_str wanted);

/* Whether the state lies in a backend other than the local one. */
bool tfh_state_is_remote(const struct tfh_module *root);

/* The local file that holds the workspace's state, if it has any yet.  Empty after an error. */
struct tfh_str tfh_workspace_state_file(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_module *root, struct tfh_str workspace);

#endif
