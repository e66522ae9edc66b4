/* attribute_use.h - follow a reference to a resource through the resource's schema. */
#ifndef TFH_ATTRIBUTE_USE_H
#define TFH_ATTRIBUTE_USE_H

#include "config/project.h"
#include "schema/doubt.h"

#define TFH_USE_DEPTH 16

/* How far the written-out steps after a resource's name lead. */
struct tfh_attribute_use {
    size_t used;                   /* how many steps of the traversal the schema has */
    const struct tfh_type *type;   /* of what they lead to; NULL for all instances of a resource */
    const struct tfh_shape *shape; /* if that is an object of the schema */
    bool is_block;                 /* a nested block, which takes no string index */
    bool is_refused;               /* the step after those cannot be taken */
    struct tfh_str names[TFH_USE_DEPTH]; /* the members on the way */
    size_t n_names;
};

/* `used` steps name the resource, or none for `self`, which is already one instance. */
struct tfh_attribute_use tfh_attribute_use(const struct tfh_resource *resource,
                                           const struct tfh_resource_schema *schema,
                                           const struct tfh_expr *traversal, size_t used);

/* Reports a use that the schema refuses, as an error only where that is certain. */
void tfh_attribute_use_check(struct tfh_arena *arena, struct tfh_diags *diags,
                             const struct tfh_unit *unit, const struct tfh_resource *resource,
                             const struct tfh_source *source, const struct tfh_expr *traversal,
                             size_t used);

#endif
