/* catalog.c - the releases that we have, and their types, built on first use. */
#include "schema/catalog.h"

#include <pthread.h>
#include <stdatomic.h>

#include "schema/cache.h"
#include "schema/shaper.h"

#define N_RECENT 512

typedef _Atomic(const struct tfh_resource_schema *) schema_slot;

/* The catalog's lock guards all of it until `is_open`; after that only the shaper changes. */
struct tfh_provider_data {
    struct tfh_catalog *catalog;
    atomic_bool is_open;
    struct tfh_str path;      /* of an imported one */
    struct tfh_diags failure; /* to open it */
    struct tfh_shaper *shaper;
    const struct tfh_release_record *release;
    const struct tfh_release_record *measured; /* the bundled release whose facts apply, or NULL */
    schema_slot *schemas[TFH_N_MODES];
    schema_slot *recent; /* by the hash of the name, which saves a search of the image */
};

struct tfh_catalog {
    pthread_mutex_t lock;
    const struct tfh_fs *fs;
    struct tfh_arena *arena;
    struct tfh_shaper bundled;
    bool is_listed;
    struct tfh_providers providers;
};

struct tfh_catalog *tfh_catalog_open(const struct tfh_fs *fs, struct tfh_arena *arena)
{
    struct tfh_catalog *catalog = TFH_NEW(arena, struct tfh_catalog);
    pthread_mutex_init(&catalog->lock, NULL);
    catalog->fs = fs;
    catalog->arena = tfh_arena_child(arena);
    catalog->bundled =
        (struct tfh_shaper){catalog->arena, tfh_bundled_image(), tfh_bundled_image()};
    return catalog;
}

static struct tfh_provider_data *add_provider(struct tfh_catalog *catalog, struct tfh_str source,
                                              struct tfh_str version, enum tfh_origin origin)
{
    struct tfh_provider_data *data = TFH_NEW(catalog->arena, struct tfh_provider_data);
    data->catalog = catalog;
    data->failure.arena = catalog->arena;
    struct tfh_provider provider = {source, version, tfh_version_parse(version), origin, data};
    TFH_PUSH(catalog->arena, &catalog->providers,
             tfh_copy(catalog->arena, &provider, sizeof provider));
    return data;
}

static void use_image(struct tfh_provider_data *data, const struct tfh_image *image)
{
    struct tfh_catalog *catalog = data->catalog;
    data->shaper = TFH_NEW(catalog->arena, struct tfh_shaper);
    *data->shaper = (struct tfh_shaper){catalog->arena, image, catalog->bundled.image};
    data->release = tfh_image_item(image, image->releases, 0);
}

static int compare_providers(const void *a, const void *b)
{
    const struct tfh_provider *left = *(const struct tfh_provider *const *)a;
    const struct tfh_provider *right = *(const struct tfh_provider *const *)b;
    int order = tfh_str_cmp(left->source, right->source);
    if (order == 0)
        order = (right->origin == TFH_ORIGIN_GIVEN) - (left->origin == TFH_ORIGIN_GIVEN);
    if (order == 0)
        order = (right->number > left->number) - (right->number < left->number);
    if (order == 0)
        order = tfh_str_cmp(right->version, left->version);
    return order != 0 ? order : (int)right->origin - (int)left->origin;
}

static void list_providers(struct tfh_catalog *catalog)
{
    const struct tfh_image *image = catalog->bundled.image;
    for (size_t i = 0; i < tfh_image_len(image, image->releases); i++) {
        const struct tfh_release_record *release = tfh_image_item(image, image->releases, i);
        struct tfh_provider_data *data =
            add_provider(catalog, tfh_image_text(image, release->source),
                         tfh_image_text(image, release->version), TFH_ORIGIN_BUNDLED);
        data->shaper = &catalog->bundled;
        data->release = data->measured = release;
    }
    struct tfh_cache_entries entries = tfh_cache_list(catalog->fs, catalog->arena);
    TFH_EACH (entry, entries)
        add_provider(catalog, entry->source, entry->version, TFH_ORIGIN_IMPORTED)->path =
            entry->path;
    TFH_SORT(catalog->providers, compare_providers);
    catalog->is_listed = true;
}

struct tfh_providers tfh_catalog_releases(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                          struct tfh_str source)
{
    struct tfh_providers releases = {0};
    struct tfh_str wanted = tfh_provider_source(arena, source);
    pthread_mutex_lock(&catalog->lock);
    if (!catalog->is_listed)
        list_providers(catalog);
    TFH_EACH (provider, catalog->providers)
        if (source.len == 0 || tfh_str_eq((*provider)->source, wanted))
            TFH_PUSH(arena, &releases, *provider);
    pthread_mutex_unlock(&catalog->lock);
    return releases;
}

static void add_given(struct tfh_catalog *catalog, const struct tfh_imported *import)
{
    struct tfh_arena *arena = catalog->arena;
    struct tfh_provider_data *data = NULL;
    TFH_EACH (provider, catalog->providers)
        if ((*provider)->origin == TFH_ORIGIN_GIVEN &&
            tfh_str_eq((*provider)->source, import->release.source))
            data = (*provider)->data; /* the later file wins */
    if (data == NULL)
        data = add_provider(catalog, tfh_str_copy(arena, import->release.source), TFH_STR(""),
                            TFH_ORIGIN_GIVEN);
    struct tfh_str bytes = tfh_image_finish(import->writer, &import->release, 1);
    use_image(data, tfh_copy(arena, bytes.ptr, bytes.len));
    atomic_store(&data->is_open, false);
}

bool tfh_catalog_add_file(struct tfh_catalog *catalog, struct tfh_diags *diags, struct tfh_str path)
{
    /* A diagnostic points into the file, so it is only given back when all went well. */
    struct tfh_arena *scratch = tfh_arena_child(diags->arena);
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    struct tfh_imported_list imports = tfh_schema_import_file(catalog->fs, scratch, diags, path);
    if (imports.len == 0)
        return false;
    TFH_EACH (import, imports)
        add_given(catalog, import);
    TFH_SORT(catalog->providers, compare_providers);
    tfh_arena_rewind(scratch, mark);
    return true;
}

/* How many of its managed types look the same in a bundled release. */
static size_t count_alike(const struct tfh_provider_data *data,
                          const struct tfh_release_record *bundled)
{
    const struct tfh_image *own = data->shaper->image, *image = data->shaper->facts_image;
    tfh_ref list = data->release->resources[TFH_MODE_MANAGED];
    size_t count = 0;
    for (size_t i = 0; i < tfh_image_len(own, list); i++) {
        const struct tfh_resource_record *resource = tfh_image_item(own, list, i);
        const struct tfh_resource_record *other = tfh_image_find(
            image, bundled->resources[TFH_MODE_MANAGED], tfh_image_name(own, list, i));
        count += other != NULL && other->version == resource->version &&
                 tfh_image_len(image, other->shape) == tfh_image_len(own, resource->shape);
    }
    return count;
}

/* The bundled release of the same major; or, for want of a version, the one that it is most like.
 */
static const struct tfh_release_record *find_measured(const struct tfh_provider *provider)
{
    const struct tfh_provider_data *data = provider->data;
    const struct tfh_image *image = data->catalog->bundled.image;
    const struct tfh_release_record *best = NULL;
    size_t most =
        tfh_image_len(data->shaper->image, data->release->resources[TFH_MODE_MANAGED]) / 2;
    for (size_t i = 0; i < tfh_image_len(image, image->releases); i++) {
        const struct tfh_release_record *release = tfh_image_item(image, image->releases, i);
        if (!tfh_str_eq(tfh_image_text(image, release->source), provider->source))
            continue;
        if (provider->number != TFH_NO_VERSION) {
            tfh_version number = tfh_version_parse(tfh_image_text(image, release->version));
            if (tfh_version_major(number) == tfh_version_major(provider->number))
                return release;
            continue;
        }
        size_t alike = count_alike(data, release);
        if (alike > most) {
            most = alike;
            best = release;
        }
    }
    return best;
}

static void open_locked(const struct tfh_provider *provider)
{
    struct tfh_provider_data *data = provider->data;
    struct tfh_arena *arena = data->catalog->arena;
    data->recent = TFH_ZEROS(arena, schema_slot, N_RECENT);
    if (provider->origin == TFH_ORIGIN_IMPORTED) {
        static const struct tfh_release_record no_types;
        const struct tfh_image *image =
            tfh_cache_load(data->catalog->fs, arena, &data->failure, data->path);
        if (image == NULL) {
            data->shaper = &data->catalog->bundled;
            data->release = &no_types;
            return;
        }
        use_image(data, image);
    }
    if (provider->origin != TFH_ORIGIN_BUNDLED)
        data->measured = find_measured(provider);
    for (size_t mode = 0; mode < TFH_N_MODES; mode++)
        data->schemas[mode] = TFH_ZEROS(
            arena, schema_slot, tfh_image_len(data->shaper->image, data->release->resources[mode]));
}

static struct tfh_provider_data *opened(const struct tfh_provider *provider)
{
    struct tfh_provider_data *data = provider->data;
    if (!atomic_load_explicit(&data->is_open, memory_order_acquire)) {
        pthread_mutex_lock(&data->catalog->lock);
        if (!atomic_load(&data->is_open))
            open_locked(provider);
        atomic_store(&data->is_open, true);
        pthread_mutex_unlock(&data->catalog->lock);
    }
    return data;
}

bool tfh_provider_open(const struct tfh_provider *provider, struct tfh_diags *diags)
{
    if (provider->origin != TFH_ORIGIN_IMPORTED)
        return true;
    const struct tfh_diags *failure = &opened(provider)->failure;
    if (failure->len > 0)
        tfh_diags_append(diags, failure);
    return failure->len == 0;
}

const struct tfh_resource_schema *tfh_provider_schema(const struct tfh_provider *provider,
                                                      enum tfh_mode mode, struct tfh_str name)
{
    struct tfh_provider_data *data = opened(provider);
    schema_slot *recent = &data->recent[(tfh_str_hash(name) + mode) % N_RECENT];
    const struct tfh_resource_schema *known = atomic_load_explicit(recent, memory_order_acquire);
    if (known != NULL && known->mode == mode &&
        (mode == TFH_MODE_PROVIDER || tfh_str_eq(known->name, name)))
        return known;
    const struct tfh_image *image = data->shaper->image;
    tfh_ref list = data->release->resources[mode];
    size_t index = tfh_image_search(image, list, mode == TFH_MODE_PROVIDER ? TFH_STR("") : name);
    if (index == TFH_NOT_FOUND)
        return NULL;
    schema_slot *slot = &data->schemas[mode][index];
    if (atomic_load_explicit(slot, memory_order_acquire) == NULL) {
        pthread_mutex_lock(&data->catalog->lock);
        if (atomic_load(slot) == NULL) {
            struct tfh_resource_schema *schema = tfh_shaper_resource(
                data->shaper, mode, tfh_image_item(image, list, index), data->measured);
            schema->provider = provider;
            if (mode == TFH_MODE_PROVIDER)
                schema->name = tfh_provider_name(provider->source);
            atomic_store(slot, schema);
        }
        pthread_mutex_unlock(&data->catalog->lock);
    }
    known = atomic_load_explicit(slot, memory_order_acquire);
    atomic_store_explicit(recent, known, memory_order_release);
    return known;
}

size_t tfh_provider_count(const struct tfh_provider *provider, enum tfh_mode mode)
{
    const struct tfh_provider_data *data = opened(provider);
    return tfh_image_len(data->shaper->image, data->release->resources[mode]);
}

struct tfh_str tfh_provider_type(const struct tfh_provider *provider, enum tfh_mode mode,
                                 size_t index)
{
    const struct tfh_provider_data *data = opened(provider);
    return tfh_image_name(data->shaper->image, data->release->resources[mode], index);
}

size_t tfh_provider_count_measured(const struct tfh_provider *provider)
{
    const struct tfh_provider_data *data = opened(provider);
    size_t len = data->measured == NULL ? 0 : tfh_provider_count(provider, TFH_MODE_MANAGED);
    size_t count = 0;
    for (size_t i = 0; i < len; i++) {
        const struct tfh_fact_record *fact =
            tfh_image_find(data->shaper->facts_image, data->measured->facts,
                           tfh_provider_type(provider, TFH_MODE_MANAGED, i));
        count += fact != NULL && fact->words != 0;
    }
    return count;
}

void tfh_provider_suggest(const struct tfh_provider *provider, enum tfh_mode mode,
                          struct tfh_suggestion *suggestion)
{
    /* The names lie all over the image.  Finding several at once overlaps the waits for memory. */
    const struct tfh_provider_data *data = opened(provider);
    const struct tfh_image *image = data->shaper->image;
    tfh_ref list = data->release->resources[mode];
    struct tfh_str names[64];
    for (size_t first = 0, len = tfh_image_len(image, list); first < len;
         first += TFH_COUNT(names)) {
        size_t count = len - first < TFH_COUNT(names) ? len - first : TFH_COUNT(names);
        for (size_t i = 0; i < count; i++)
            names[i] = tfh_image_name(image, list, first + i);
        for (size_t i = 0; i < count; i++)
            tfh_suggest(suggestion, names[i]);
    }
}
