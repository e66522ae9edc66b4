/* loose.h - read what was meant for a path, though Terraform would not take it for one. */
#ifndef TFH_LOOSE_H
#define TFH_LOOSE_H

#include "path/path.h"

/* The results are for tfh_path_respell.  Their names may be any text, such as "0" or "a/b", and
 * they may hold TFH_STEP_EVERY.  A path with no steps says that it is nothing like a path. */

/* Text such as `stage.0.configuration.%` or `tags['Name']`. */
struct tfh_path tfh_path_from_text(struct tfh_arena *arena, struct tfh_str text);
/* An expression such as `(stage[*].name)`, `"${tags}"` or `tags[Name]`; a string of text; or
 * text such as `tags.example.com/owner`, which parses as arithmetic. */
struct tfh_path tfh_path_from_expr(struct tfh_arena *arena, const struct tfh_source *source,
                                   const struct tfh_expr *expr);

/* Whether it ends in ".%" or ".#", which Terraform 0.11 had for the size of a collection. */
bool tfh_path_is_count(struct tfh_path path);

#endif
