/* suspected.h - mark the parts of an object that Terraform would print, but that may be secret.
 *
 * The marks then follow each part through every expression, however it is cut or encoded.
 */
#ifndef TFH_SUSPECTED_H
#define TFH_SUSPECTED_H

#include "changes/change_set.h"

/* `value`, with `marks` on the part at each of `paths`, or on as much as can be reached of it. */
const struct tfh_value *tfh_value_marked_at(struct tfh_arena *arena, const struct tfh_value *value,
                                            struct tfh_paths paths, unsigned marks);

/* `object`, with the TFH_SUSPECTED_SECRET marks that `configured` has, also in the computed
 * attributes that repeat an argument.  `schema` and `configured` may be NULL. */
const struct tfh_value *tfh_object_suspected_like(struct tfh_arena *arena,
                                                  const struct tfh_resource_schema *schema,
                                                  const struct tfh_value *object,
                                                  const struct tfh_value *configured);

/* `object` as references to it must see it: also marked where ignore_changes keeps a value, and in
 * all but its id if nothing says what is secret. */
const struct tfh_value *tfh_object_for_references(struct tfh_arena *arena,
                                                  const struct tfh_change *change,
                                                  const struct tfh_value *object,
                                                  const struct tfh_value *configured);

/* Whether a computed attribute with this value may be a copy of an argument.  Two booleans or
 * numbers are often equal by chance, so they count only where the type is `any`. */
bool tfh_may_be_echo(const struct tfh_member *member, const struct tfh_value *value);

#endif
