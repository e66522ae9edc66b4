/* write_only.h - find the write-only arguments of an object. */
#ifndef TFH_WRITE_ONLY_H
#define TFH_WRITE_ONLY_H

#include "changes/parts.h"
#include "schema/schema.h"

struct tfh_write_only {
    struct tfh_path path;
    struct tfh_path version; /* of the argument that makes Terraform send it; may have no steps */
    const struct tfh_value *value;
};
struct tfh_write_onlys TFH_VEC(struct tfh_write_only);

/* Those that `schema`, which may be NULL, names.  Some may be null. */
struct tfh_write_onlys tfh_write_only_arguments(struct tfh_arena *arena,
                                                const struct tfh_resource_schema *schema,
                                                const struct tfh_value *configured);

#endif
