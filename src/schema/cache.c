/* cache.c - the folder of imported schemas, whose files are named as hashicorp+aws@6.1.0.schema. */
#include "schema/cache.h"

#include "base/limits.h"
#include "schema/version.h"

#define SUFFIX ".schema"

/* Empty when the environment names none. */
static struct tfh_str cache_folder(const struct tfh_fs *fs, struct tfh_arena *arena)
{
    static const struct {
        const char *variable, *below;
    } places[] = {
        {"TFHUSH_CACHE", "schemas"},
        {"XDG_CACHE_HOME", "tfhush/schemas"},
        {"HOME", ".cache/tfhush/schemas"},
    };
    for (size_t i = 0; i < TFH_COUNT(places); i++) {
        const char *folder = fs->variable(places[i].variable);
        if (folder != NULL && folder[0] != '\0')
            return tfh_filename_join(arena, tfh_str_of(folder), tfh_str_of(places[i].below));
    }
    return (struct tfh_str){0};
}

static struct tfh_str replaced(struct tfh_arena *arena, struct tfh_str text, char old, char new)
{
    struct tfh_buf result = {.arena = arena};
    for (size_t i = 0; i < text.len; i++)
        tfh_buf_char(&result, (char)(text.ptr[i] == old ? new : text.ptr[i]));
    return tfh_buf_str(&result);
}

struct tfh_cache_entries tfh_cache_list(const struct tfh_fs *fs, struct tfh_arena *arena)
{
    struct tfh_cache_entries entries = {0};
    struct tfh_str folder = cache_folder(fs, arena);
    struct tfh_folder files = {0};
    if (folder.len == 0 || fs->list(fs, arena, folder.ptr, &files) != 0)
        return entries;
    TFH_EACH (file, files) {
        if (!tfh_str_ends(file->name, TFH_STR(SUFFIX)) || file->name.ptr[0] == '.')
            continue;
        struct tfh_str version = tfh_str_slice(file->name, 0, file->name.len - strlen(SUFFIX));
        struct tfh_str source = tfh_str_cut(&version, '@');
        if (version.len == 0 || tfh_version_parse(version) != TFH_NO_VERSION)
            TFH_PUSH(arena, &entries,
                     (struct tfh_cache_entry){replaced(arena, source, '+', '/'),
                                              tfh_str_copy(arena, version),
                                              tfh_filename_join(arena, folder, file->name)});
    }
    return entries;
}

const struct tfh_image *tfh_cache_load(const struct tfh_fs *fs, struct tfh_arena *arena,
                                       struct tfh_diags *diags, struct tfh_str path)
{
    struct tfh_str bytes;
    int error = tfh_file_read(fs, arena, path.ptr, TFH_MAX_STATE_BYTES, &bytes);
    if (error != 0) {
        tfh_fail(diags, "Cannot read an imported schema", "%s: %s.", path.ptr,
                 tfh_file_error(error));
        return NULL;
    }
    const struct tfh_image *image = (const void *)bytes.ptr;
    enum tfh_image_state state = tfh_image_verify(arena, bytes);
    if (state == TFH_IMAGE_SOUND && tfh_image_len(image, image->releases) == 1)
        return image;
    if (state == TFH_IMAGE_LATER)
        tfh_fail(diags, "Imported schema is of a later format",
                 "%s has format %u, and this tfhush reads up to %u. Upgrade tfhush, or run `tfhush "
                 "schema import` again.",
                 path.ptr, image->version, TFH_IMAGE_VERSION);
    else
        tfh_fail(diags, "Imported schema is damaged",
                 "%s is cut short or changed. Delete it, or run `tfhush schema import` again.",
                 path.ptr);
    return NULL;
}

struct tfh_str tfh_cache_path(const struct tfh_fs *fs, struct tfh_arena *arena,
                              const struct tfh_release_draft *release)
{
    struct tfh_str folder = cache_folder(fs, arena);
    if (folder.len == 0)
        return folder;
    return tfh_format(arena, "%s/%s%s%.*s" SUFFIX, folder.ptr,
                      replaced(arena, release->source, '/', '+').ptr,
                      release->version.len > 0 ? "@" : "", TFH_ARG(release->version));
}
