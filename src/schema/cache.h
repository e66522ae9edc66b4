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
struct tfh_cache_entries tfh_cache_list(struct tfh_arena *arena);
/* Reports what is wrong with the file, and returns NULL.  The image holds one release. */
const struct tfh_image *tfh_cache_load(struct tfh_arena *arena, struct tfh_diags *diags,
                                       struct tfh_str path);
/* Finishes the import's image, and stores it whole or not at all. */
bool tfh_cache_store(struct tfh_arena *arena, struct tfh_diags *diags,
                     const struct tfh_imported *import);

#endif
