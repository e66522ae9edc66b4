/* disk.h - the real file system and environment, and the only writes.  For cli/ alone. */
#ifndef TFH_DISK_H
#define TFH_DISK_H

#include "base/file.h"

extern const struct tfh_fs tfh_disk;

/* Replaces the file whole or not at all.  A link stays a link and a file keeps its mode; a new
 * file gets `mode`, less the umask. */
int tfh_file_write(struct tfh_arena *arena, const char *path, struct tfh_str text, unsigned mode);
int tfh_write_all(int fd, struct tfh_str text);
/* Makes `path` and the folders above it. */
int tfh_folder_make(struct tfh_arena *arena, const char *path);

#endif
