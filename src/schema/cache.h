/* cache.h - the folder of imported schemas: one image for each release of a provider. */
#ifndef TFH_SCHEMA_CACHE_H
#define TFH_SCHEMA_CACHE_H

#include "schema/import.h"

struct tfh_cache_entry {
    struct tfh_str source, version; /* the version may be empty */
    struct tfh_str path;
};
struct tfh_cache_entries TFH_VEC(struct tfh_cache_entry);

/* Goes by the files' names alone. */
struct tfh_cache_entries tfh_cache_list(const struct tfh_fs *fs, struct tfh_arena *arena);
/* Reports what is wrong with the file, and returns NULL.  The image holds one release. */
const struct tfh_image *tfh_cache_load(const struct tfh_fs *fs, struct tfh_arena *arena,
                                       struct tfh_diags *diags, struct tfh_str path);
/* Where the release is kept.  Empty when the environment names no folder. */
struct tfh_str tfh_cache_path(const struct tfh_fs *fs, struct tfh_arena *arena,
                              const struct tfh_release_draft *release);

#endif
