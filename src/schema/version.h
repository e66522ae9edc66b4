/* version.h - version numbers, and constraints on them. */
#ifndef TFH_VERSION_H
#define TFH_VERSION_H

#include "base/str.h"

/* Ordered as the versions are.  All prereleases of a version share the number just below it. */
typedef uint64_t tfh_version;

#define TFH_NO_VERSION ((tfh_version)0)

/* Both ends belong to it. */
struct tfh_version_range {
    tfh_version lowest, highest;
};

/* Of text such as "5.1.0" or "6.0.0-beta1".  TFH_NO_VERSION if it is none. */
tfh_version tfh_version_parse(struct tfh_str text);
uint32_t tfh_version_major(tfh_version version);

/* Whether `text` is a list of version constraints such as "~> 5.0, != 5.1.0". */
bool tfh_constraints_valid(struct tfh_str text);
/* The narrowest range around what the constraints allow.  It holds every version if they are
 * absent, malformed or at odds. */
struct tfh_version_range tfh_constraints_range(struct tfh_str text);

/* "~> 5" keeps a provider below 6, and sets no upper bound for a module. */
enum tfh_versioned {
    TFH_OF_PROVIDER,
    TFH_OF_MODULE
};

/* True also if `version` is none. */
bool tfh_constraints_allow(struct tfh_str text, struct tfh_str version, enum tfh_versioned what);
/* Whether no release of a provider can meet them all. */
bool tfh_constraints_conflict(struct tfh_str text);

#endif
