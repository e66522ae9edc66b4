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

/* NULL after an error.  `*workspace` is left empty where it would be a guess. */
const struct tfh_state *tfh_state_find(struct tfh_arena *arena, struct tfh_diags *diags,
                                       const struct tfh_unit *root,
                                       struct tfh_state_request request, struct tfh_str *workspace);

#endif
