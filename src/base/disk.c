/* disk.c - reading, replacing and listing real files. */
#include "base/disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/pool.h"

#define PIECE ((size_t)64 << 10)
#define SLICE ((size_t)2 << 20)

struct sliced_file {
    int fd;
    char *text;
    atomic_bool is_short;
};

static void read_slice(void *context, size_t index, struct tfh_worker *worker)
{
    (void)worker;
    struct sliced_file *file = context;
    if (pread(file->fd, file->text + index * SLICE, SLICE, (off_t)(index * SLICE)) != SLICE)
        file->is_short = true;
}

/* Filling fresh memory takes a third of the time of a big plan, so threads share it.  Returns how
 * much was read, which is nothing after any mishap. */
static size_t read_slices(int fd, size_t size, struct tfh_buf *into)
{
    struct sliced_file file = {fd, tfh_buf_reserve(into, size + TFH_FILE_PADDING)};
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_pool *pool = tfh_pool_new(arena, 0, (struct tfh_progress){0});
    size_t n_slices = size / SLICE;
    tfh_pool_run(pool, "", n_slices, read_slice, &file);
    tfh_pool_close(pool);
    tfh_arena_free(arena);
    if (file.is_short || lseek(fd, (off_t)(n_slices * SLICE), SEEK_SET) < 0)
        return 0;
    into->len += n_slices * SLICE;
    return n_slices * SLICE;
}

/* `size` is a regular file's size, or 0 to read until the end. */
static int read_all(int fd, size_t size, size_t limit, struct tfh_buf *into)
{
    bool is_big = size >= 2 * SLICE && size <= limit && into->drain == NULL;
    size_t done = is_big ? read_slices(fd, size, into) : 0;
    while (size <= limit && done <= limit && (size == 0 || done < size)) {
        /* Most files of no known size are empty, and should take no room. */
        size_t wanted = size > 0 && into->drain == NULL ? size - done : done > 0 ? PIECE : 1;
        ssize_t got = read(fd, tfh_buf_reserve(into, wanted + TFH_FILE_PADDING), wanted);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        into->len += got > 0 ? (size_t)got : 0;
        done += got > 0 ? (size_t)got : 0;
    }
    return size > limit || done > limit ? EFBIG : 0;
}

static int read_path(const char *path, bool may_wait, size_t limit, struct tfh_buf *into)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | (may_wait ? 0 : O_NONBLOCK));
    if (fd < 0)
        return errno;
    struct stat info;
    int error;
    if (fstat(fd, &info) != 0)
        error = errno;
    else if (S_ISREG(info.st_mode))
        error = read_all(fd, (size_t)info.st_size, limit, into);
    else if (S_ISDIR(info.st_mode))
        error = EISDIR;
    else
        error = may_wait ? read_all(fd, 0, limit, into) : TFH_NOT_REGULAR;
    close(fd);
    return error;
}

static int read_file(const struct tfh_fs *fs, const char *path, size_t limit, struct tfh_buf *into)
{
    (void)fs;
    return read_path(path, false, limit, into);
}

static int read_stream(const char *path, size_t limit, struct tfh_buf *into)
{
    return strcmp(path, "-") == 0 ? read_all(STDIN_FILENO, 0, limit, into)
                                  : read_path(path, true, limit, into);
}

int tfh_write_all(int fd, struct tfh_str text)
{
    while (text.len > 0) {
        ssize_t written = write(fd, text.ptr, text.len);
        if (written < 0 && errno != EINTR)
            return errno;
        text = tfh_str_slice(text, written > 0 ? (size_t)written : 0, text.len);
    }
    return 0;
}

static int keep_permissions(int fd, const struct stat *old)
{
    /* Only root may give a file away; anyone else becomes its owner, as with any editor. */
    if (fchown(fd, old->st_uid, old->st_gid) != 0 && errno != EPERM && errno != EINVAL)
        return errno;
    return fchmod(fd, old->st_mode & 07777) == 0 ? 0 : errno;
}

int tfh_file_write(struct tfh_arena *arena, const char *path, struct tfh_str text, unsigned mode)
{
    char target[PATH_MAX];
    struct stat old;
    bool exists = realpath(path, target) != NULL && stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? EISDIR : TFH_NOT_REGULAR;
    if (exists && access(target, W_OK) != 0)
        return errno;
    if (exists)
        path = target;

    const char *draft = tfh_format(arena, "%s.%ld.tmp", path, (long)getpid()).ptr;
    int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : mode);
    if (fd < 0)
        return errno;
    int error = tfh_write_all(fd, text);
    if (error == 0 && exists)
        error = keep_permissions(fd, &old);
    if (error == 0 && fsync(fd) != 0)
        error = errno;
    if (close(fd) != 0 && error == 0)
        error = errno;
    if (error == 0 && rename(draft, path) != 0)
        error = errno;
    if (error != 0)
        unlink(draft);
    return error;
}

static struct tfh_file_info info_at(int folder, const char *name)
{
    struct stat info;
    if (fstatat(folder, name, &info, 0) != 0)
        return (struct tfh_file_info){.error = errno};
    if (S_ISDIR(info.st_mode))
        return (struct tfh_file_info){TFH_FILE_FOLDER, {info.st_dev, info.st_ino}};
    return (struct tfh_file_info){S_ISREG(info.st_mode) ? TFH_FILE_REGULAR : TFH_FILE_OTHER};
}

static struct tfh_file_info file_info(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      const char *path)
{
    (void)fs, (void)arena;
    return info_at(AT_FDCWD, path);
}

static struct tfh_str real_name(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path)
{
    (void)fs;
    char real[PATH_MAX];
    return tfh_str_copy(arena, tfh_str_of(realpath(path, real) != NULL ? real : path));
}

static int list_folder(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path,
                       struct tfh_folder *folder)
{
    (void)fs;
    *folder = (struct tfh_folder){0};
    DIR *stream = opendir(path);
    if (stream == NULL)
        return errno;
    for (const struct dirent *found; (errno = 0, found = readdir(stream)) != NULL;) {
        if (strcmp(found->d_name, ".") == 0 || strcmp(found->d_name, "..") == 0)
            continue;
        struct tfh_folder_entry entry = {.name = tfh_str_copy(arena, tfh_str_of(found->d_name))};
        entry.is_link = found->d_type == DT_LNK;
        if (found->d_type == DT_REG || found->d_type == DT_DIR)
            entry.kind = found->d_type == DT_REG ? TFH_FILE_REGULAR : TFH_FILE_FOLDER;
        else
            entry.kind = info_at(dirfd(stream), found->d_name).kind;
        TFH_PUSH(arena, folder, entry);
    }
    int error = errno;
    closedir(stream);
    TFH_SORT(*folder, tfh_str_compare);
    return error;
}

int tfh_folder_make(struct tfh_arena *arena, const char *path)
{
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        return 0;
    if (errno != ENOENT)
        return errno;
    const char *above = tfh_filename_folder(arena, tfh_str_of(path)).ptr;
    int error = strcmp(above, path) != 0 ? tfh_folder_make(arena, above) : ENOENT;
    if (error != 0)
        return error;
    return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno;
}

const struct tfh_fs tfh_disk = {read_file, list_folder, file_info, real_name, read_stream, getenv};
