/* find_state.h - find and read the state that Terraform would plan against. */
#ifndef TFH_FIND_STATE_H
#define TFH_FIND_STATE_H

#include "config/project.h"
#include "plan/inputs/state.h"

struct tfh_state_request {
    struct tfh_str path, workspace; /* as the user gave them; `ptr` is NULL if not */
    const char *command;            /* for advice that names it */
    bool may_lack;                  /* state that lies in a backend is then taken as empty */
    struct tfh_pool *pool;
};

/* The workspace that the state is of.  Empty where that would be a guess. */
struct tfh_str tfh_state_workspace(struct tfh_arena *arena, struct tfh_diags *diags,
                                   const struct tfh_module *root, struct tfh_state_request request);

/* NULL after an error.  Sets `*workspace` as above. */
const struct tfh_state *tfh_state_find(struct tfh_arena *arena, struct tfh_diags *diags,
                                       const struct tfh_unit *root,
                                       struct tfh_state_request request, struct tfh_str *workspace);

#endif
