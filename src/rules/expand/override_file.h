/* override_file.h - the text of a generated override file. */
#ifndef TFH_OVERRIDE_FILE_H
#define TFH_OVERRIDE_FILE_H

#include "base/buf.h"
#include "config/module.h"

/* Appends a block that sets the resource's own entries and `added`, which is sorted HCL.  An empty
 * text among `added` stands for `all`.  The first block brings the file's heading. */
void tfh_override_add(struct tfh_buf *text, const struct tfh_resource *resource,
                      struct tfh_strs added);
/* Reports an override file of the user's that would win over ours, which is called `name`. */
void tfh_override_check_order(struct tfh_diags *diags, const struct tfh_resource *resource,
                              const char *name);

/* Whether `text` starts with that heading, so that it is ours to replace. */
bool tfh_override_is_generated(struct tfh_str text);
/* The entries in a generated file: "type.name" -> struct tfh_ignore_changes. */
struct tfh_table tfh_override_entries(struct tfh_arena *arena, struct tfh_str text);

#endif
