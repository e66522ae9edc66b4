/* elsewhere.c - take each path from another starting point. */
#include "base/elsewhere.h"

struct elsewhere {
    struct tfh_fs fs;
    const struct tfh_fs *under;
    struct tfh_str here, folder, copy; /* absolute */
};

static const char *moved(const struct elsewhere *elsewhere, struct tfh_arena *arena,
                         const char *path)
{
    struct tfh_str name = tfh_filename_join(arena, elsewhere->here, tfh_str_of(path));
    if (*path == '\0' || strstr(name.ptr, "/.terraform/") != NULL)
        return path;
    struct tfh_str folder = elsewhere->folder, copy = elsewhere->copy;
    while (folder.len > 1 && !(tfh_str_starts(name, folder) &&
                               (name.len == folder.len || name.ptr[folder.len] == '/'))) {
        /* An absolute path outside the folder names the same file on both sides. */
        if (*path == '/' && !tfh_str_starts(tfh_str_of(path), elsewhere->folder))
            return path;
        folder = tfh_filename_folder(arena, folder);
        copy = tfh_filename_folder(arena, copy);
    }
    return tfh_filename_clean(arena, tfh_format(arena, "%s/%s", copy.ptr, name.ptr + folder.len))
        .ptr;
}

static int read_file(const struct tfh_fs *fs, const char *path, size_t limit, struct tfh_buf *into)
{
    const struct elsewhere *elsewhere = (const struct elsewhere *)fs;
    return elsewhere->under->read(elsewhere->under, moved(elsewhere, into->arena, path), limit,
                                  into);
}

static int list_folder(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path,
                       struct tfh_folder *folder)
{
    const struct elsewhere *elsewhere = (const struct elsewhere *)fs;
    return elsewhere->under->list(elsewhere->under, arena, moved(elsewhere, arena, path), folder);
}

static struct tfh_file_info file_info(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      const char *path)
{
    const struct elsewhere *elsewhere = (const struct elsewhere *)fs;
    return elsewhere->under->info(elsewhere->under, arena, moved(elsewhere, arena, path));
}

static struct tfh_str real_name(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path)
{
    const struct tfh_fs *under = ((const struct elsewhere *)fs)->under;
    return under->real_name(under, arena, path);
}

const struct tfh_fs *tfh_fs_elsewhere(struct tfh_arena *arena, const struct tfh_fs *under,
                                      struct tfh_str folder, struct tfh_str copy)
{
    struct elsewhere *elsewhere = TFH_NEW(arena, struct elsewhere);
    *elsewhere = (struct elsewhere){
        {read_file, list_folder, file_info, real_name, under->read_stream, under->variable},
        under,
        tfh_filename_absolute(under, arena, TFH_STR(".")),
        tfh_filename_absolute(under, arena, folder),
        tfh_filename_absolute(under, arena, copy)};
    return &elsewhere->fs;
}
