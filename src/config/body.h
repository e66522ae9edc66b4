/* body.h - evaluate the body of a resource or provider block into an object. */
#ifndef TFH_BODY_H
#define TFH_BODY_H

#include "config/blocks.h"
#include "config/scope.h"

/* The configured object, with dynamic blocks expanded.  With a schema it has the schema's type:
 * what is not written is the member's `absent`, and blocks that an unknown for_each decides are
 * one unknown.  With none it holds what is written, and blocks are tuples of objects.
 * `decl` is a resource or a provider block of the unit.  Only validation reports the body's shape.
 *
 * What does not fit our schema, but may fit the user's release of the provider, is left out of the
 * object.  Its paths are added to `strays`, unless that is NULL. */
const struct tfh_value *tfh_body_evaluate(struct tfh_eval *eval, const struct tfh_unit *unit,
                                          const struct tfh_decl *decl, struct tfh_paths *strays);
/* The same, but all that the resource's ignore_changes does not name is as if not written. */
const struct tfh_value *tfh_body_evaluate_ignored(struct tfh_eval *eval,
                                                  const struct tfh_unit *unit,
                                                  const struct tfh_resource *resource);

#endif
