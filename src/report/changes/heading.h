/* heading.h - the comment lines above a resource's diff: what will happen, and why. */
#ifndef TFH_CHANGE_HEADING_H
#define TFH_CHANGE_HEADING_H

#include "changes/change_set.h"

/* Such as "will be created". */
const char *tfh_change_fate(const struct tfh_change *change);
/* Such as "because it is tainted".  They are not escaped. */
struct tfh_strs tfh_change_reasons(struct tfh_arena *arena, const struct tfh_change *masked);
void tfh_change_heading(struct tfh_buf *out, const struct tfh_change *masked, bool colour);

#endif
