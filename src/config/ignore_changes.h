/* ignore_changes.h - read a resource's ignore_changes, and report what Terraform rejects in it. */
#ifndef TFH_IGNORE_CHANGES_H
#define TFH_IGNORE_CHANGES_H

#include "path/path.h"

struct tfh_unit;
struct tfh_resource;

struct tfh_ignore_entry {
    struct tfh_path path; /* no steps for `all` */
    const struct tfh_source *source;
    const struct tfh_expr *expr;
    bool is_valid; /* else Terraform cannot read it, and `path` is not set */
};

/* The entries in force. */
struct tfh_ignore_changes {
    struct tfh_ignore_entry *items;
    size_t len, cap;
    const struct tfh_attribute *attribute; /* that they come from; NULL when there is none */
};

/* Takes in one `ignore_changes = ...`: first the resource's own, then each override file's. */
void tfh_ignore_changes_read(struct tfh_arena *arena, struct tfh_diags *diags,
                             const struct tfh_attribute *attribute,
                             struct tfh_ignore_changes *into);

/* Reports each entry that Terraform rejects, with the repair.  Runs with a schema or without. */
void tfh_ignore_changes_check(struct tfh_arena *arena, struct tfh_diags *diags,
                              const struct tfh_unit *unit, const struct tfh_resource *resource);

/* Reports `hide_output` or `write_only` written inside `lifecycle`, with the rule that does what
 * was meant.  Returns false, and reports nothing, for any other argument. */
bool tfh_lifecycle_report_wish(struct tfh_arena *arena, struct tfh_diags *diags,
                               const struct tfh_resource *resource,
                               const struct tfh_attribute *attribute);

#endif
