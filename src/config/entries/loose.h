/* loose.h - guess the path in an entry that Terraform rejects. */
#ifndef TFH_LOOSE_H
#define TFH_LOOSE_H

#include "path/path.h"

/* Reads an expression such as `(stage[*].name)`, `"${tags}"` or `tags[Name]`; a string such as
 * "stage.0.configuration.%"; or text such as `tags.example.com/owner`, which parses as arithmetic.
 *
 * The result is for tfh_path_respell.  Its names may be any text, such as "0" or "a/b", and it may
 * hold TFH_STEP_EVERY.  It has no steps if `expr` is nothing like a path. */
struct tfh_path tfh_path_from_expr(struct tfh_arena *arena, const struct tfh_source *source,
                                   const struct tfh_expr *expr);

/* The same for the text of such a string. */
struct tfh_path tfh_path_from_text(struct tfh_arena *arena, struct tfh_str text);

/* Whether it ends in ".%" or ".#", which Terraform 0.11 had for the size of a collection. */
bool tfh_path_is_count(struct tfh_path path);

#endif
