/* buffers.h - a file system under texts that are not saved: fixes, or an editor's buffers. */
#ifndef TFH_BUFFERS_H
#define TFH_BUFFERS_H

#include "base/file.h"
#include "base/table.h"

/* Change it only between runs.  To close a buffer, start a new one. */
struct tfh_buffers {
    struct tfh_fs fs;
    const struct tfh_fs *under;
    const char *hidden; /* no folder lists a file of this name; may be NULL */
    struct tfh_arena *arena;
    struct tfh_str here;
    struct tfh_table texts, folders; /* by absolute name */
};

struct tfh_buffers *tfh_buffers_over(const struct tfh_fs *under, struct tfh_arena *arena);
/* Borrows `text`.  Neither the file nor its folder needs to exist. */
void tfh_buffers_put(struct tfh_buffers *buffers, struct tfh_str path, struct tfh_str text);

#endif
