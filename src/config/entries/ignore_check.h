/* ignore_check.h - report what Terraform rejects in ignore_changes, with the repair. */
#ifndef TFH_IGNORE_CHECK_H
#define TFH_IGNORE_CHECK_H

#include "config/entries/ignore_changes.h"
#include "schema/doubt.h"

/* Another release of the provider that the unit may be using, whose schema has no objection to
 * `path`; else NULL. */
const struct tfh_provider *tfh_release_that_suits(struct tfh_arena *arena,
                                                  const struct tfh_unit *unit,
                                                  const struct tfh_resource *resource,
                                                  struct tfh_path path);

/* Reports each entry that Terraform rejects, with the repair.  Runs with a schema or without.
 * `configured` is the evaluated body, and may be NULL. */
void tfh_ignore_changes_check(struct tfh_arena *arena, struct tfh_diags *diags,
                              const struct tfh_unit *unit, const struct tfh_resource *resource,
                              const struct tfh_value *configured);

/* The same for an entry on its own, taking the resolver's schema as certain. */
void tfh_ignore_entry_check(struct tfh_diags *diags, const struct tfh_resolver *resolver,
                            struct tfh_ignore_entry entry);
/* How sure we are that the user's provider rejects a path in `resource` that our schema does. */
struct tfh_judgement tfh_rejection_judge(struct tfh_arena *arena, const struct tfh_unit *unit,
                                         const struct tfh_resource *resource,
                                         const struct tfh_resolution *resolution,
                                         bool is_near_miss);

#endif
