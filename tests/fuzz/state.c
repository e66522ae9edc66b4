/* state.c - fuzz the state reader, and the decoding of each object with and without a schema. */
#include "plan/inputs/state.h"
#include "base/disk.h"
#include "schema/catalog.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct tfh_resource_schema *schema_of(struct tfh_arena *arena,
                                                   struct tfh_catalog *catalog,
                                                   const struct tfh_state_resource *resource)
{
    const struct tfh_address_part *part = tfh_address_last(resource->address);
    struct tfh_providers releases =
        tfh_catalog_releases(catalog, arena, tfh_provider_source(arena, resource->provider));
    return releases.len > 0 ? tfh_provider_schema(releases.items[0], part->mode, part->type) : NULL;
}

static void decode_objects(struct tfh_arena *arena, const struct tfh_state *state)
{
    struct tfh_catalog *catalog = tfh_catalog_open(&tfh_disk, arena);
    struct tfh_diags diags = {.arena = arena};
    TFH_EACH (resource, state->resources) {
        const struct tfh_resource_schema *schema = schema_of(arena, catalog, resource);
        TFH_EACH (object, resource->objects) {
            tfh_address_keyed(arena, tfh_address_format(arena, resource->address, TFH_WITH_KEYS),
                              object->key);
            if (object->attributes.end == 0)
                continue;
            bool misfits;
            tfh_state_decode(arena, &diags, state, object, NULL, &misfits);
            const struct tfh_value *value =
                schema != NULL ? tfh_state_decode(arena, &diags, state, object, schema, &misfits)
                               : NULL;
            if (value != NULL)
                tfh_shape_mark_sensitive(arena, schema->shape, value);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_diags diags = {.arena = arena};
    const struct tfh_state *state =
        tfh_state_read(arena, &diags,
                       tfh_source_new(arena, TFH_STR("terraform.tfstate"),
                                      (struct tfh_str){(const char *)data, size}),
                       NULL);
    if ((state == NULL) != tfh_diags_failed(&diags, 0))
        __builtin_trap();
    if (state != NULL)
        decode_objects(arena, state);
    tfh_arena_free(arena);
    return 0;
}
