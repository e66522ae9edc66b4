/* ignore_changes.h - read a resource's ignore_changes, and tell which list is in force. */
#ifndef TFH_IGNORE_CHANGES_H
#define TFH_IGNORE_CHANGES_H

#include "config/entries/advice.h"
#include "schema/doubt.h"

struct tfh_unit;
struct tfh_resource;

struct tfh_ignore_entry {
    struct tfh_path path; /* no steps for `all` */
    const struct tfh_source *source;
    const struct tfh_expr *expr;
    bool is_valid; /* else Terraform cannot read it, and `path` is not set */
};

/* One `ignore_changes = ...`.  `all` is a list of one entry; what is no list has none. */
struct tfh_ignore_list {
    struct tfh_ignore_entry *items;
    size_t len;
    const struct tfh_attribute *attribute;
};

/* The entries in force. */
struct tfh_ignore_changes {
    struct tfh_ignore_entry *items;
    size_t len;
    const struct tfh_attribute *attribute;        /* that they come from; NULL when there is none */
    struct TFH_VEC(struct tfh_ignore_list) lists; /* all that are written, in the order read */
};

/* Takes in one `ignore_changes = ...`: first the resource's own, then each override file's.  Its
 * faults are left to tfh_ignore_changes_check, which has the schema to repair them with. */
void tfh_ignore_changes_read(struct tfh_arena *arena, const struct tfh_attribute *attribute,
                             struct tfh_ignore_changes *into);

/* `expr` as an entry of a list. */
struct tfh_ignore_entry tfh_ignore_entry_read(struct tfh_arena *arena,
                                              const struct tfh_source *source,
                                              const struct tfh_expr *expr);

/* The steps in the shortest valid entry for the argument `name`: 0 for `all`, 1 for the whole
 * argument.  TFH_NOT_FOUND if there is none. */
size_t tfh_ignore_depth(const struct tfh_resource *resource, struct tfh_str name);

static inline bool tfh_ignore_list_is_all(const struct tfh_ignore_list *list)
{
    return list->len == 1 && list->items[0].is_valid && list->items[0].path.len == 0;
}

/* The resolver for paths in `resource`.  `configured` may be NULL. */
struct tfh_resolver tfh_resource_resolver(struct tfh_arena *arena, const struct tfh_unit *unit,
                                          const struct tfh_resource *resource,
                                          const struct tfh_value *configured);

/* The source of the provider that a type's prefix names, when no configuration says. */
struct tfh_str tfh_type_provider(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                 struct tfh_str type);

#endif
