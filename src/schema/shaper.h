/* shaper.h - turn an image's records into the structs of schema.h, each shared part once. */
#ifndef TFH_SHAPER_H
#define TFH_SHAPER_H

#include "base/table.h"
#include "schema/image.h"

/* For one thread at a time.  `facts_image` may be NULL if no facts are asked for. */
struct tfh_shaper {
    struct tfh_arena *arena;
    const struct tfh_image *image, *facts_image;
    struct tfh_table types, shapes, facts;
    const struct tfh_value *scalars[TFH_STRING + 1]; /* of `types`, those that most members have */
};

/* `measured` is the release in `facts_image` whose facts apply, or NULL.  The caller fills in the
 * provider. */
struct tfh_resource_schema *tfh_shaper_resource(struct tfh_shaper *shaper, enum tfh_mode mode,
                                                const struct tfh_resource_record *resource,
                                                const struct tfh_release_record *measured);

#endif
