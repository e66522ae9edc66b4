/* ignored.h - the parts of an object that ignore_changes keeps as they are in state.
 *
 * Terraform never prints such a value, and people rely on that: they configure a placeholder and
 * set the real secret outside.  For both calls a stored change must be decoded, with `configured`.
 */
#ifndef TFH_IGNORED_H
#define TFH_IGNORED_H

#include "changes/change_set.h"

/* The paths that the change's ignore_changes covers. */
struct tfh_paths tfh_ignored_paths(struct tfh_arena *arena, const struct tfh_change *change);
/* The values there that may not be the configured ones. */
struct tfh_values tfh_kept_values(struct tfh_arena *arena, const struct tfh_change *change);

/* Where a replacement gives up a value that ignore_changes has kept, for the one in `configured`.
 */
struct tfh_paths tfh_reset_paths(struct tfh_arena *arena, const struct tfh_change *change,
                                 const struct tfh_value *configured);

#endif
