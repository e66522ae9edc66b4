/* in_broken.h - find what may be secret in a file that does not parse.
 *
 * A quote, a backslash or "${" in a password is a usual cause of a syntax error, and then no tree
 * says which argument a line belongs to.  So this goes by lines, and shows a value only when it is
 * sure of it.
 */
#ifndef TFH_SECRETS_IN_BROKEN_H
#define TFH_SECRETS_IN_BROKEN_H

#include "rules/rules_file.h"
#include "schema/catalog.h"

/* Adds to `source->secrets`.  `catalog` and `rules` may be NULL. */
void tfh_broken_find_secrets(struct tfh_arena *arena, struct tfh_catalog *catalog,
                             const struct tfh_rules *rules, struct tfh_source *source);

#endif
