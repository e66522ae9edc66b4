/* keys.h - keys that match up two resources which manage the same parent. */
#ifndef TFH_CAUSES_KEYS_H
#define TFH_CAUSES_KEYS_H

#include "lint/causes/identity.h"
#include "lint/causes/relations.h"

struct tfh_parent_key {
    struct tfh_str text;
    const struct tfh_sketch_instance *needed; /* a parent that must exist; may be NULL */
};
struct tfh_parent_keys TFH_VEC(struct tfh_parent_key);

/* Two instances that share a key have the same parent, and agree in the relation's `same`. */
struct tfh_parent_keys tfh_parent_keys(const struct tfh_sketch_instance *instance,
                                       const struct tfh_role *role);

/* The provider block that configures the resource, or NULL if none is in sight. */
const struct tfh_provider_block *tfh_provider_of(const struct tfh_sketch_instance *instance,
                                                 struct tfh_str *name);

#endif
