/* arguments.h - what an instance of a resource writes at a path, and the tests of a relation. */
#ifndef TFH_CAUSES_ARGUMENTS_H
#define TFH_CAUSES_ARGUMENTS_H

#include "lint/causes/sketch.h"
#include "lint/rule.h"

/* An argument that is not known to be null, or a block. */
struct tfh_written_argument {
    struct tfh_location location;
    struct tfh_sketch_expr at;          /* with its value; `in` is NULL for a block */
    const struct tfh_premise *premises; /* of the instance and the dynamic blocks around it */
};

struct tfh_written_arguments {
    struct tfh_written_argument *items;
    size_t len, cap;
    bool is_unsure; /* there may be others, or fewer */
};

/* `path` is names with dots between them.  It leads through every element of a list of blocks. */
struct tfh_written_arguments tfh_arguments_at(const struct tfh_sketch_instance *instance,
                                              struct tfh_str path);
/* The elements of those that are lists, and the rest as they are. */
struct tfh_written_arguments tfh_arguments_elements(struct tfh_written_arguments arguments);

/* Whether the instance passes all `tests`, as relations.h spells them.  Adds what that takes to
 * `*premises`, and sets `*location` to where the first test is met, if anywhere. */
bool tfh_arguments_pass(const struct tfh_sketch_instance *instance, const char *tests,
                        const struct tfh_premise **premises, struct tfh_location *location);

/* These need no evaluation.  The first is false only if the tests are sure to fail. */
bool tfh_resource_may_pass(const struct tfh_resource *resource, const char *tests);
bool tfh_resource_writes(const struct tfh_resource *resource, struct tfh_str path);
/* Whether an entry is meant for the path, for a part of it, or for what holds it. */
bool tfh_resource_ignores(const struct tfh_resource *resource, struct tfh_str path);

#endif
