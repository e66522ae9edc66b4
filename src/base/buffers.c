/* buffers.c - answer from the unsaved texts, and else from the file system under them. */
#include "base/buffers.h"

#include <stdlib.h>

static void *find(const struct tfh_buffers *buffers, const struct tfh_table *table,
                  struct tfh_arena *arena, const char *path)
{
    return table->len == 0
               ? NULL
               : tfh_table_get(table, tfh_filename_join(arena, buffers->here, tfh_str_of(path)));
}

static int read_file(const struct tfh_fs *fs, const char *path, size_t limit, struct tfh_buf *into)
{
    const struct tfh_buffers *buffers = (const struct tfh_buffers *)fs;
    const struct tfh_str *text = find(buffers, &buffers->texts, into->arena, path);
    if (text == NULL)
        return buffers->under->read(buffers->under, path, limit, into);
    tfh_buf_add(into, *text);
    return text->len > limit ? EFBIG : 0;
}

static int list_folder(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path,
                       struct tfh_folder *folder)
{
    const struct tfh_buffers *buffers = (const struct tfh_buffers *)fs;
    const struct tfh_folder *added = find(buffers, &buffers->folders, arena, path);
    int error = buffers->under->list(buffers->under, arena, path, folder);
    for (size_t i = 0, saved = folder->len; added != NULL && i < added->len; i++)
        if (saved == 0 || bsearch(&added->items[i], folder->items, saved, sizeof *folder->items,
                                  tfh_str_compare) == NULL)
            TFH_PUSH(arena, folder, added->items[i]);
    TFH_KEEP(entry, *folder, buffers->hidden == NULL || !tfh_str_is(entry->name, buffers->hidden));
    TFH_SORT(*folder, tfh_str_compare);
    return error == ENOENT && added != NULL ? 0 : error;
}

static struct tfh_file_info file_info(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      const char *path)
{
    const struct tfh_buffers *buffers = (const struct tfh_buffers *)fs;
    struct tfh_file_info info = buffers->under->info(buffers->under, arena, path);
    const void *added = info.error != 0 ? find(buffers, &buffers->folders, arena, path) : NULL;
    if (added != NULL)
        return (struct tfh_file_info){TFH_FILE_FOLDER, {(uintptr_t)fs, (uintptr_t)added}};
    return info.error != 0 && find(buffers, &buffers->texts, arena, path) != NULL
               ? (struct tfh_file_info){TFH_FILE_REGULAR}
               : info;
}

static struct tfh_str real_name(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path)
{
    const struct tfh_fs *under = ((const struct tfh_buffers *)fs)->under;
    return under->real_name(under, arena, path);
}

struct tfh_buffers *tfh_buffers_over(const struct tfh_fs *under, struct tfh_arena *arena)
{
    struct tfh_buffers buffers = {
        {read_file, list_folder, file_info, real_name, under->read_stream, under->variable},
        under,
        .arena = arena,
        .here = under->real_name(under, arena, ".")};
    return tfh_copy(arena, &buffers, sizeof buffers);
}

void tfh_buffers_put(struct tfh_buffers *buffers, struct tfh_str path, struct tfh_str text)
{
    struct tfh_arena *arena = buffers->arena;
    path = tfh_filename_join(arena, buffers->here, path);
    void **slot = tfh_table_slot(arena, &buffers->texts, path);
    bool is_new = *slot == NULL;
    *slot = tfh_copy(arena, &text, sizeof text);
    for (enum tfh_file_kind kind = TFH_FILE_REGULAR; is_new && path.len > 1;
         kind = TFH_FILE_FOLDER) {
        struct tfh_folder_entry entry = {tfh_filename_base(path), kind};
        path = tfh_filename_folder(arena, path);
        slot = tfh_table_slot(arena, &buffers->folders, path);
        is_new = *slot == NULL;
        if (is_new)
            *slot = TFH_NEW(arena, struct tfh_folder);
        TFH_PUSH(arena, (struct tfh_folder *)*slot, entry);
    }
}
