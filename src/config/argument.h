/* argument.h - make an argument's value what its schema asks for. */
#ifndef TFH_ARGUMENT_H
#define TFH_ARGUMENT_H

#include "config/misfit.h"

/* Evaluates and converts `attribute`.  After a fault the result is an unknown of the member's type.
 */
const struct tfh_value *tfh_argument_evaluate(const struct tfh_fitting *fitting,
                                              const struct tfh_member *member,
                                              const struct tfh_attribute *attribute,
                                              const struct tfh_route *outer);

/* The list, set or map that `member` makes of such objects; `keys` is for a map. */
const struct tfh_value *tfh_member_collection(struct tfh_arena *arena,
                                              const struct tfh_member *member,
                                              const struct tfh_str *keys,
                                              const struct tfh_value *const *objects, size_t len);

#endif
