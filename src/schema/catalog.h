/* catalog.h - the providers whose schemas we have, and which one stands in for the user's.
 *
 * Opening costs nothing.  A type's schema is built when first asked for and lives as long as the
 * catalog.  Any thread may look things up.
 */
#ifndef TFH_CATALOG_H
#define TFH_CATALOG_H

#include "base/suggest.h"
#include "schema/address.h"
#include "schema/schema.h"
#include "schema/version.h"
#include "syntax/diag.h"

enum tfh_origin {
    TFH_ORIGIN_BUNDLED,
    TFH_ORIGIN_IMPORTED,
    TFH_ORIGIN_GIVEN, /* by tfh_catalog_add_file */
};

/* One release of one provider. */
struct tfh_provider {
    struct tfh_str source;  /* as from tfh_provider_source */
    struct tfh_str version; /* empty when not known */
    tfh_version number;
    enum tfh_origin origin;
    struct tfh_provider_data *data;
};

static inline struct tfh_str tfh_provider_version_text(const struct tfh_provider *provider)
{
    return provider->version.len > 0 ? provider->version : TFH_STR("(no version)");
}

/* What a module says of a provider. */
struct tfh_provider_need {
    struct tfh_str source;      /* with or without a host */
    struct tfh_str locked;      /* the version in the lock file, or empty */
    struct tfh_str constraints; /* every constraint that applies, joined with commas */
};

/* How the user's release compares with the one that we chose. */
enum tfh_fit {
    TFH_FIT_EXACT,       /* the same release, or a schema that the user gave */
    TFH_FIT_OLDER,       /* the same major, and no newer than ours */
    TFH_FIT_MAYBE_NEWER, /* the same major, and it may be newer */
    TFH_FIT_ANY_MAJOR,   /* nothing pins its major, or we lack that major */
    TFH_FIT_NEWER,       /* proven to be newer than ours */
};

struct tfh_provider_choice {
    const struct tfh_provider *provider; /* NULL when we have no schema for it */
    struct tfh_provider_need need;
    enum tfh_fit fit;
    /* Our other releases of it that the need allows, newest first. */
    struct TFH_VEC(const struct tfh_provider *) alternatives;
    /* Our nearest releases outside the majors that the need allows, if the user's may lie between
     * them and the one chosen.  Either may be NULL. */
    const struct tfh_provider *later, *earlier;
    bool is_other_major; /* we have no release of a major that the need allows */
    bool is_stand_in;    /* it is a related provider's schema, as google's for google-beta */
};

struct tfh_providers TFH_VEC(const struct tfh_provider *);

/* The bundled schemas, and those imported into the user's cache, which are opened on demand. */
struct tfh_catalog *tfh_catalog_open(const struct tfh_fs *fs, struct tfh_arena *arena);
/* Adds the output of `terraform providers schema -json`.  It wins over all others. */
bool tfh_catalog_add_file(struct tfh_catalog *catalog, struct tfh_diags *diags,
                          struct tfh_str path);

/* Reports a cached schema that is damaged, or of a later format. */
struct tfh_provider_choice tfh_catalog_choose(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                              struct tfh_diags *diags,
                                              struct tfh_provider_need need);
/* Every release that we have of `source`, newest first; with an empty `source`, of all providers.
 * One that was given comes before the others, and one without a version after them. */
struct tfh_providers tfh_catalog_releases(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                          struct tfh_str source);

/* NULL when the provider has no such type.  For TFH_MODE_PROVIDER, `name` is not looked at. */
const struct tfh_resource_schema *tfh_provider_schema(const struct tfh_provider *provider,
                                                      enum tfh_mode mode, struct tfh_str name);
/* Offers the name of each type to `suggestion`. */
void tfh_provider_suggest(const struct tfh_provider *provider, enum tfh_mode mode,
                          struct tfh_suggestion *suggestion);

/* Opens an imported release now, and reports if that fails.  It then has no types. */
bool tfh_provider_open(const struct tfh_provider *provider, struct tfh_diags *diags);
/* How many types it has, and their names in byte order. */
size_t tfh_provider_count(const struct tfh_provider *provider, enum tfh_mode mode);
struct tfh_str tfh_provider_type(const struct tfh_provider *provider, enum tfh_mode mode,
                                 size_t index);
/* How many of its managed types are measured. */
size_t tfh_provider_count_measured(const struct tfh_provider *provider);

#endif
