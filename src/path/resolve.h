/* resolve.h - what Terraform does with a path, given a schema and a configured value.
 *
 * Terraform validates a path by loose rules and then walks it by strict ones (tfh_step_find), so
 * a valid path may do nothing, or more than it says.
 */
#ifndef TFH_RESOLVE_H
#define TFH_RESOLVE_H

#include "base/table.h"
#include "path/place.h"

enum tfh_verdict {
    TFH_PATH_WORKS,
    TFH_PATH_OPEN, /* it depends on what is not known before a plan */
    TFH_PATH_TOO_BROAD,
    TFH_PATH_NO_EFFECT,
    TFH_PATH_REJECTED,
};

enum tfh_fault {
    TFH_FAULT_NONE,

    /* The step does not suit what it is applied to. */
    TFH_FAULT_UNKNOWN_NAME,
    TFH_FAULT_MISSING_INDEX,
    TFH_FAULT_NEEDLESS_INDEX,
    TFH_FAULT_ATTRIBUTE_BY_KEY,
    TFH_FAULT_BAD_INDEX,
    TFH_FAULT_KEY_BY_DOT,
    TFH_FAULT_KEY_BY_LITERAL,
    TFH_FAULT_INTO_SET,
    TFH_FAULT_INTO_PRIMITIVE,
    TFH_FAULT_PAST_CAPACITY,
    TFH_FAULT_FORGOTTEN_KEY, /* a last key on anything but a map */

    /* What it names never makes a difference. */
    TFH_FAULT_COMPUTED,
    TFH_FAULT_WRITE_ONLY,

    /* What it names is not in the configuration. */
    TFH_FAULT_NOT_WRITTEN,
    TFH_FAULT_PAST_WRITTEN,
    TFH_FAULT_KEY_WILDCARD,
    TFH_FAULT_KEY_CASE,
    TFH_FAULT_KEY_IN_SIBLING,
};

/* For any number of paths on one resource.  Members that are not named here start as zero. */
struct tfh_resolver {
    struct tfh_arena *arena;
    struct tfh_str type, name; /* of the resource; the name may be empty */
    struct tfh_place root;
    bool is_opentofu;
    /* The path is the rest of a replace_triggered_by entry: a last key is walked like any other
     * step, and through the planned object rather than the configured one. */
    bool is_trigger;
    struct tfh_table keys; /* see keys.h */
};

struct tfh_resolution {
    struct tfh_path path;
    const struct tfh_place *places; /* places[i] is reached by i steps */
    enum tfh_verdict verdict;
    enum tfh_fault fault;
    size_t at; /* the step at fault, or the first that is open */
};

struct tfh_resolution tfh_path_resolve(struct tfh_resolver *resolver, struct tfh_path path);

static inline bool tfh_fault_is_misfit(enum tfh_fault fault)
{
    return fault >= TFH_FAULT_UNKNOWN_NAME && fault <= TFH_FAULT_FORGOTTEN_KEY;
}

#endif
