/* state.h - read a version 4 state.
 *
 * Reading only notes where each object's attributes lie.  They are decoded later, with the schema
 * in hand, on whichever thread plans the object.
 */
#ifndef TFH_STATE_H
#define TFH_STATE_H

#include "base/pool.h"
#include "plan/address.h"

struct tfh_state_object {
    const struct tfh_value *key;
    struct tfh_str deposed;                      /* empty for the current object */
    struct tfh_span attributes, sensitive_paths; /* empty when the state has none */
    int64_t schema_version;
    bool is_tainted;
    bool forgets; /* OpenTofu's record of `destroy = false` */
    /* In a baseline, which no file holds: what the base's plan made. */
    union {
        const struct tfh_instance *planned;
        const struct tfh_uninstalled *uninstalled;
    };
};
struct tfh_state_objects TFH_VEC(struct tfh_state_object);

struct tfh_state_resource {
    struct tfh_address address; /* its last part has no key */
    struct tfh_str provider;    /* such as "registry.terraform.io/hashicorp/aws" */
    struct tfh_state_objects objects;
};

/* The zero value is a state that holds nothing. */
struct tfh_state {
    const struct tfh_source *source;
    struct TFH_VEC(struct tfh_state_resource) resources;
    struct TFH_VEC(struct tfh_field) outputs; /* of the root module, marked if sensitive */
};

/* NULL after an error, which says what `source` is instead if that can be told.  `pool` may be
 * NULL. */
const struct tfh_state *tfh_state_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                       struct tfh_source *source, struct tfh_pool *pool);

/* The object's attributes, with the state's sensitive marks.  `schema` may be NULL.  `*misfits` is
 * set when they were not written by that schema.  NULL after an error. */
const struct tfh_value *tfh_state_decode(struct tfh_arena *arena, struct tfh_diags *diags,
                                         const struct tfh_state *state,
                                         const struct tfh_state_object *object,
                                         const struct tfh_resource_schema *schema, bool *misfits);

#endif
