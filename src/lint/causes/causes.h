/* causes.h - find why a diff will come back after every apply, or a replacement will go wrong. */
#ifndef TFH_CAUSES_H
#define TFH_CAUSES_H

#include "lint/causes/census.h"

/* A resource in whose diff a finding shows. */
struct tfh_cause {
    struct tfh_str address;  /* with its modules, and without instance keys */
    struct tfh_str argument; /* at the top level; empty for any */
    struct tfh_str data;     /* the address of the data source that is put off, or empty */
    struct tfh_diag finding;
};
struct tfh_causes TFH_VEC(struct tfh_cause);

/* Looks at each root, with its variable files and defaults, and at each called module for what
 * holds whatever its inputs. */
void tfh_causes_report(struct tfh_arena *arena, struct tfh_diags *diags,
                       const struct tfh_project *project, const struct tfh_census *census);

/* Those of one root.  `variables` is as tfh_variables_read gives it, or NULL. */
struct tfh_causes tfh_causes_find(struct tfh_arena *arena, const struct tfh_project *project,
                                  const struct tfh_unit *root,
                                  const struct tfh_value *const *variables);

#endif
