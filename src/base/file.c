/* file.c - what is the same for every file system. */
#include "base/file.h"

struct tfh_str tfh_file_padded(struct tfh_buf *buf)
{
    memset(tfh_buf_reserve(buf, TFH_FILE_PADDING), 0, TFH_FILE_PADDING);
    return (struct tfh_str){buf->ptr, buf->len};
}

int tfh_file_read(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path, size_t limit,
                  struct tfh_str *text)
{
    struct tfh_buf buf = {.arena = arena};
    int error = fs->read(fs, path, limit, &buf);
    if (error == 0)
        *text = tfh_file_padded(&buf);
    return error;
}

const char *tfh_file_error(int error)
{
    return error == TFH_NOT_REGULAR ? "Not a regular file" : strerror(error);
}

struct tfh_str tfh_filename_clean(struct tfh_arena *arena, struct tfh_str name)
{
    char *clean = tfh_alloc(arena, name.len + 2);
    size_t root = name.len > 0 && name.ptr[0] == '/';
    size_t len = root, removable_steps = 0;
    clean[0] = '/';
    while (name.len > 0) {
        struct tfh_str step = tfh_str_cut(&name, '/');
        bool up = tfh_str_is(step, "..");
        if (up && removable_steps > 0) {
            while (len > root && clean[--len] != '/')
                continue;
            removable_steps--;
        } else if (step.len > 0 && !tfh_str_is(step, ".") && !(up && root)) {
            if (len > root)
                clean[len++] = '/';
            memcpy(clean + len, step.ptr, step.len);
            len += step.len;
            removable_steps += !up;
        }
    }
    if (len == 0)
        clean[len++] = '.';
    clean[len] = '\0';
    return (struct tfh_str){clean, len};
}

struct tfh_str tfh_filename_join(struct tfh_arena *arena, struct tfh_str folder,
                                 struct tfh_str name)
{
    if (folder.len == 0 || tfh_str_starts(name, TFH_STR("/")))
        return tfh_filename_clean(arena, name);
    struct tfh_buf joined = {.arena = arena};
    tfh_buf_add(&joined, folder);
    tfh_buf_char(&joined, '/');
    tfh_buf_add(&joined, name);
    return tfh_filename_clean(arena, tfh_buf_str(&joined));
}

struct tfh_str tfh_filename_entry(struct tfh_arena *arena, struct tfh_str folder,
                                  struct tfh_str name)
{
    struct tfh_buf path = {.arena = arena};
    tfh_buf_reserve(&path, folder.len + 1 + name.len);
    if (!tfh_str_is(folder, ".")) {
        tfh_buf_add(&path, folder);
        tfh_buf_text(&path, tfh_str_is(folder, "/") ? "" : "/");
    }
    tfh_buf_add(&path, name);
    return tfh_buf_str(&path);
}

struct tfh_str tfh_filename_base(struct tfh_str name)
{
    size_t start = name.len;
    while (start > 0 && name.ptr[start - 1] != '/')
        start--;
    return tfh_str_slice(name, start, name.len);
}

struct tfh_str tfh_filename_folder(struct tfh_arena *arena, struct tfh_str name)
{
    name.len -= tfh_filename_base(name).len;
    return tfh_filename_clean(arena, name);
}

struct tfh_str tfh_filename_absolute(const struct tfh_fs *fs, struct tfh_arena *arena,
                                     struct tfh_str name)
{
    return tfh_filename_join(arena, fs->real_name(fs, arena, "."), name);
}

struct tfh_str tfh_filename_relative(struct tfh_arena *arena, struct tfh_str from,
                                     struct tfh_str to)
{
    for (;;) {
        struct tfh_str from_rest = from, to_rest = to;
        if (from.len == 0 || to.len == 0 ||
            !tfh_str_eq(tfh_str_cut(&from_rest, '/'), tfh_str_cut(&to_rest, '/')))
            break;
        from = from_rest;
        to = to_rest;
    }
    struct tfh_buf path = {.arena = arena};
    for (; from.len > 0; tfh_str_cut(&from, '/'))
        tfh_buf_text(&path, "../");
    tfh_buf_add(&path, to);
    return tfh_filename_clean(arena, tfh_buf_str(&path));
}

bool tfh_folder_holds(const struct tfh_fs *fs, struct tfh_arena *arena, struct tfh_str folder,
                      const char *name)
{
    struct tfh_str path = tfh_filename_join(arena, folder, tfh_str_of(name));
    return tfh_file_kind(fs, arena, path.ptr) != TFH_FILE_MISSING;
}
