/* file.h - whole files, folders and their names.
 *
 * A function that can fail returns 0 or an errno value, which tfh_file_error puts into words.
 */
#ifndef TFH_FILE_H
#define TFH_FILE_H

#include "base/vec.h"

/* The NUL bytes that follow a file's text in memory, so scanners can look ahead without a check. */
#define TFH_FILE_PADDING 32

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

/* Reads a regular file.  It never waits: a pipe or a device is an error.  EFBIG past `limit`. */
int tfh_file_read(struct tfh_arena *arena, const char *path, size_t limit, struct tfh_str *text);
/* Reads what the user named on the command line: also a pipe, or standard input for "-". */
int tfh_file_read_operand(struct tfh_arena *arena, const char *path, size_t limit,
                          struct tfh_str *text);
/* Replaces the file whole or not at all.  A link stays a link and a file keeps its mode; a new
 * file gets `mode`, less the umask. */
int tfh_file_write(struct tfh_arena *arena, const char *path, struct tfh_str text, unsigned mode);
const char *tfh_file_error(int error);

/* Follows links. */
enum tfh_file_kind tfh_file_kind(const char *path);
/* The entries other than "." and "..", sorted by name. */
int tfh_folder_list(struct tfh_arena *arena, const char *path, struct tfh_folder *folder);
/* Makes `path` and the folders above it. */
int tfh_folder_make(struct tfh_arena *arena, const char *path);

/* These work on the text alone, with "/" as the separator, and their results end in a NUL. */

/* Without "." steps, repeated slashes, or ".." after a name.  Nothing becomes ".". */
struct tfh_str tfh_filename_clean(struct tfh_arena *arena, struct tfh_str name);
/* `name` as seen from `folder`, cleaned.  An absolute name stands alone. */
struct tfh_str tfh_filename_join(struct tfh_arena *arena, struct tfh_str folder,
                                 struct tfh_str name);
struct tfh_str tfh_filename_folder(struct tfh_arena *arena, struct tfh_str name);
/* What follows the last slash; borrowed from `name`. */
struct tfh_str tfh_filename_base(struct tfh_str name);
/* `name` as seen from the working directory. */
struct tfh_str tfh_filename_absolute(struct tfh_arena *arena, struct tfh_str name);

#endif
