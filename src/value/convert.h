/* convert.h - Terraform's conversions between types. */
#ifndef TFH_CONVERT_H
#define TFH_CONVERT_H

#include "value/value.h"

/* `value` as a `type`, with marks kept and a constraint's optional attributes filled in.  On
 * failure returns NULL and, unless `why` is NULL, sets it to a phrase that quotes no value and no
 * sensitive key, such as `attribute "port": a number is required`. */
const struct tfh_value *tfh_convert(struct tfh_arena *arena, const struct tfh_value *value,
                                    const struct tfh_type *type, struct tfh_str *why);

/* Whether some value of type `from` converts to `to`. */
bool tfh_type_converts(struct tfh_arena *arena, const struct tfh_type *from,
                       const struct tfh_type *to);

/* The type that all of `types` can be converted to, or NULL. */
const struct tfh_type *tfh_unify(struct tfh_arena *arena, const struct tfh_type *const *types,
                                 size_t len);

#endif
