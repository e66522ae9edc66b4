/* file.h - the one way to the outside: a file system with its environment, and names of files.
 *
 * A command passes in the disk (disk.h), or a layer over it (buffers.h, revision.h).  Any thread
 * may use one. A function that can fail returns 0 or an errno value, which tfh_file_error puts into
 * words.
 */
#ifndef TFH_FILE_H
#define TFH_FILE_H

#include <errno.h>

#include "base/buf.h"
#include "base/vec.h"

/* The NUL bytes that follow a file's text in memory, so scanners can look ahead without a check. */
#define TFH_FILE_PADDING 64
#define TFH_NOT_REGULAR ENODEV

enum tfh_file_kind {
    TFH_FILE_MISSING,
    TFH_FILE_REGULAR,
    TFH_FILE_FOLDER,
    TFH_FILE_OTHER
};

struct tfh_folder_entry {
    struct tfh_str name;     /* ends in a NUL */
    enum tfh_file_kind kind; /* of the target, for a link */
    bool is_link;
};
struct tfh_folder TFH_VEC(struct tfh_folder_entry);

/* The same for every path to one folder. */
struct tfh_folder_id {
    uint64_t device, node;
};

struct tfh_file_info {
    enum tfh_file_kind kind;
    struct tfh_folder_id id; /* zero unless it is a folder */
    int error;               /* why it is missing */
};

/* Embed it as the first member of a struct that holds the rest.  Links are followed. */
struct tfh_fs {
    /* Adds a regular file to `into`.  A pipe or a device is an error.  EFBIG past `limit`. */
    int (*read)(const struct tfh_fs *fs, const char *path, size_t limit, struct tfh_buf *into);
    /* The entries other than "." and "..", sorted by name. */
    int (*list)(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path,
                struct tfh_folder *folder);
    struct tfh_file_info (*info)(const struct tfh_fs *fs, struct tfh_arena *arena,
                                 const char *path);
    /* Absolute and free of links, or else `path` as it is. */
    struct tfh_str (*real_name)(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path);
    /* Reads a pipe, or standard input for "-", to its end. */
    int (*read_stream)(const char *path, size_t limit, struct tfh_buf *into);
    char *(*variable)(const char *name); /* of the environment; NULL when it is not set */
};

/* The text so far, followed by the padding. */
struct tfh_str tfh_file_padded(struct tfh_buf *buf);
/* The whole of a regular file, with its padding. */
int tfh_file_read(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path, size_t limit,
                  struct tfh_str *text);
const char *tfh_file_error(int error);

static inline enum tfh_file_kind tfh_file_kind(const struct tfh_fs *fs, struct tfh_arena *arena,
                                               const char *path)
{
    return fs->info(fs, arena, path).kind;
}

bool tfh_folder_holds(const struct tfh_fs *fs, struct tfh_arena *arena, struct tfh_str folder,
                      const char *name);

/* These work on the text alone, with "/" as the separator, and their results end in a NUL. */

/* Without "." steps, repeated slashes, or ".." after a name.  Nothing becomes ".". */
struct tfh_str tfh_filename_clean(struct tfh_arena *arena, struct tfh_str name);
/* `name` as seen from `folder`, cleaned.  An absolute name stands alone. */
struct tfh_str tfh_filename_join(struct tfh_arena *arena, struct tfh_str folder,
                                 struct tfh_str name);
/* The same, but faster, for a `folder` that is clean and the name of one of its entries. */
struct tfh_str tfh_filename_entry(struct tfh_arena *arena, struct tfh_str folder,
                                  struct tfh_str name);
struct tfh_str tfh_filename_folder(struct tfh_arena *arena, struct tfh_str name);
/* The way from the folder `from` to `to`.  Both are absolute and clean. */
struct tfh_str tfh_filename_relative(struct tfh_arena *arena, struct tfh_str from,
                                     struct tfh_str to);
/* What follows the last slash; borrowed from `name`. */
struct tfh_str tfh_filename_base(struct tfh_str name);
/* `name` as seen from the working directory. */
struct tfh_str tfh_filename_absolute(const struct tfh_fs *fs, struct tfh_arena *arena,
                                     struct tfh_str name);

#endif
