/* keys.h - the configured map key that a path came close to.
 *
 * Each map is indexed in the resolver when it is first asked about, so many paths into one large
 * map cost no more than the map.  The keys of a secret map are never given out.
 */
#ifndef TFH_KEYS_H
#define TFH_KEYS_H

#include "path/resolve.h"

struct tfh_key_sites {
    size_t count;
    struct tfh_path first;
};

/* Whether `key` holds a character that people take for a wildcard. */
bool tfh_key_has_wildcard(struct tfh_str key);
/* A key of the map or object at `place` that is `key` but for its case; else empty. */
struct tfh_str tfh_key_in_other_case(struct tfh_resolver *resolver, const struct tfh_place *place,
                                     struct tfh_str key);
/* Where the last key of `path` is configured, with any positions in place of the path's own. */
struct tfh_key_sites tfh_key_in_siblings(struct tfh_resolver *resolver, struct tfh_path path);

#endif
