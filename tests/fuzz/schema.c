/* schema.c - fuzz the readers of cached images and of `terraform providers schema -json`. */
#include <stdlib.h>

#include "schema/import.h"
#include "schema/shaper.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* What a member holds is walked once for each place where it stands, so the walk has a budget. */
static void use_shape(struct tfh_arena *arena, const struct tfh_shape *shape, size_t *budget)
{
    TFH_EACH (member, *shape) {
        if (*budget == 0)
            return;
        --*budget;
        if (tfh_shape_member(shape, member->name) != member ||
            member->absent->kind != member->type->kind)
            abort();
        if (member->shape != NULL) {
            tfh_shape_mark_sensitive(arena, member->shape, member->absent);
            use_shape(arena, member->shape, budget);
        }
    }
}

static void use_image(struct tfh_arena *arena, const struct tfh_image *image)
{
    struct tfh_shaper shaper = {arena, image};
    size_t budget = 10000;
    for (size_t i = 0; i < tfh_image_len(image, image->releases); i++) {
        const struct tfh_release_record *release = tfh_image_item(image, image->releases, i);
        for (size_t mode = 0; mode < TFH_N_MODES; mode++) {
            tfh_ref list = release->resources[mode];
            for (size_t j = 0; j < tfh_image_len(image, list); j++)
                use_shape(arena,
                          tfh_shaper_resource(&shaper, (enum tfh_mode)mode,
                                              tfh_image_item(image, list, j), NULL)
                              ->shape,
                          &budget);
        }
    }
}

static void try_image(struct tfh_arena *arena, struct tfh_str bytes)
{
    struct tfh_image *image = tfh_copy(arena, bytes.ptr, bytes.len);
    /* Mend what would stop nearly every input before its records are looked at. */
    if (bytes.len >= sizeof *image) {
        image->n_words = (uint32_t)(bytes.len / sizeof(uint32_t));
        image->checksum = tfh_image_checksum(image, bytes.len);
    }
    if (tfh_image_verify(arena, (struct tfh_str){(char *)image, bytes.len}) == TFH_IMAGE_SOUND)
        use_image(arena, image);
}

static void try_json(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_diags diags = {.arena = arena};
    struct tfh_imported_list imports =
        tfh_schema_import(arena, &diags, tfh_source_new(arena, TFH_STR("fuzz.json"), text), NULL);
    if ((imports.len == 0) != tfh_diags_failed(&diags, 0))
        abort();
    TFH_EACH (import, imports) {
        struct tfh_str bytes = tfh_image_finish(import->writer, &import->release, 1);
        if (tfh_image_verify(arena, bytes) != TFH_IMAGE_SOUND)
            abort();
        use_image(arena, (const void *)bytes.ptr);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_str input = {(const char *)data, size};
    if (tfh_str_starts(input, TFH_STR(TFH_IMAGE_MAGIC)))
        try_image(arena, input);
    else
        try_json(arena, input);
    tfh_arena_free(arena);
    return 0;
}
