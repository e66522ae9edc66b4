/* file.c - reading, replacing and listing files. */
#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buf.h"

#define NOT_REGULAR ENODEV
#define PIPE_READ ((size_t)64 << 10)

/* `size` is a regular file's size, or 0 to read until the end. */
static int read_all(struct tfh_arena *arena, int fd, size_t size, size_t limit,
                    struct tfh_str *text)
{
    if (size > limit)
        return EFBIG;
    struct tfh_buf buf = {.arena = arena};
    while (size == 0 || buf.len < size) {
        size_t wanted = size > 0 ? size - buf.len : PIPE_READ;
        ssize_t got = read(fd, tfh_buf_reserve(&buf, wanted + TFH_FILE_PADDING), wanted);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        buf.len += got > 0 ? (size_t)got : 0;
        if (buf.len > limit)
            return EFBIG;
    }
    memset(tfh_buf_reserve(&buf, TFH_FILE_PADDING), 0, TFH_FILE_PADDING);
    *text = (struct tfh_str){buf.ptr, buf.len};
    return 0;
}

static int read_path(struct tfh_arena *arena, const char *path, bool may_wait, size_t limit,
                     struct tfh_str *text)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | (may_wait ? 0 : O_NONBLOCK));
    if (fd < 0)
        return errno;
    struct stat info;
    int error;
    if (fstat(fd, &info) != 0)
        error = errno;
    else if (S_ISREG(info.st_mode))
        error = read_all(arena, fd, (size_t)info.st_size, limit, text);
    else if (S_ISDIR(info.st_mode))
        error = EISDIR;
    else
        error = may_wait ? read_all(arena, fd, 0, limit, text) : NOT_REGULAR;
    close(fd);
    return error;
}

int tfh_file_read(struct tfh_arena *arena, const char *path, size_t limit, struct tfh_str *text)
{
    return read_path(arena, path, false, limit, text);
}

int tfh_file_read_operand(struct tfh_arena *arena, const char *path, size_t limit,
                          struct tfh_str *text)
{
    if (strcmp(path, "-") == 0)
        return read_all(arena, STDIN_FILENO, 0, limit, text);
    return read_path(arena, path, true, limit, text);
}

static int write_all(int fd, struct tfh_str text)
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
        return S_ISDIR(old.st_mode) ? EISDIR : NOT_REGULAR;
    if (exists && access(target, W_OK) != 0)
        return errno;
    if (exists)
        path = target;

    const char *draft = tfh_format(arena, "%s.%ld.tmp", path, (long)getpid()).ptr;
    int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : mode);
    if (fd < 0)
        return errno;
    int error = write_all(fd, text);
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

const char *tfh_file_error(int error)
{
    return error == NOT_REGULAR ? "Not a regular file" : strerror(error);
}

static enum tfh_file_kind kind_at(int folder, const char *name)
{
    struct stat info;
    if (fstatat(folder, name, &info, 0) != 0)
        return TFH_FILE_MISSING;
    if (S_ISDIR(info.st_mode))
        return TFH_FILE_FOLDER;
    return S_ISREG(info.st_mode) ? TFH_FILE_REGULAR : TFH_FILE_OTHER;
}

enum tfh_file_kind tfh_file_kind(const char *path)
{
    return kind_at(AT_FDCWD, path);
}

int tfh_folder_list(struct tfh_arena *arena, const char *path, struct tfh_folder *folder)
{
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
            entry.kind = kind_at(dirfd(stream), found->d_name);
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

struct tfh_str tfh_filename_absolute(struct tfh_arena *arena, struct tfh_str name)
{
    char here[PATH_MAX];
    return tfh_filename_join(arena, tfh_str_of(getcwd(here, sizeof here) != NULL ? here : "."),
                             name);
}
