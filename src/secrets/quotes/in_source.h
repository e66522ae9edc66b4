/* in_source.h - find the parts of a source that must not be shown.
 *
 * This works from the text alone, since errors are mostly about files that have no sound tree, and
 * where the text is broken it hides too much rather than too little.
 */
#ifndef TFH_SECRETS_IN_SOURCE_H
#define TFH_SECRETS_IN_SOURCE_H

#include "syntax/source.h"

#define TFH_SECRET_MASK "(sensitive)"

/* The source's own `secrets`, the defaults of variables that say sensitive or ephemeral, and the
 * arguments of sensitive(); or all of a secret source.  Sorted, and no two touch. */
struct tfh_spans tfh_source_secrets(struct tfh_arena *arena, const struct tfh_source *source);

/* The index of the first of those spans that ends after `offset`; their count if none does. */
size_t tfh_secrets_after(const struct tfh_spans *secrets, uint32_t offset);

#endif
