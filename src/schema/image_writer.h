/* image_writer.h - make an image, storing equal records once. */
#ifndef TFH_IMAGE_WRITER_H
#define TFH_IMAGE_WRITER_H

#include "base/table.h"
#include "base/vec.h"
#include "schema/image.h"

struct tfh_image_writer {
    struct tfh_arena *arena;
    struct tfh_buf bytes;
    struct tfh_table known; /* a record's bytes to its tfh_ref */
    bool overflowed;        /* a record was longer than TFH_IMAGE_MAX_LEN */
};

/* An item of a list by name. */
struct tfh_named_ref {
    struct tfh_str name;
    tfh_ref ref;
};

struct tfh_image_writer tfh_image_writer_open(struct tfh_arena *arena);

/* `size` counts bytes. */
tfh_ref tfh_image_add(struct tfh_image_writer *writer, enum tfh_tag tag, const void *body,
                      size_t size);
tfh_ref tfh_image_add_text(struct tfh_image_writer *writer, struct tfh_str text);
/* Sorts `items` in place.  0 when two have one name. */
tfh_ref tfh_image_add_list(struct tfh_image_writer *writer, enum tfh_tag tag,
                           struct tfh_named_ref *items, size_t len);
tfh_ref tfh_image_add_type(struct tfh_image_writer *writer, const struct tfh_type *type);

/* The records so far, to read until the next addition. */
static inline const struct tfh_image *tfh_image_so_far(const struct tfh_image_writer *writer)
{
    return (const void *)writer->bytes.ptr;
}

/* One release, whose record is not written yet. */
struct tfh_release_draft {
    struct tfh_str source, version;
    struct tfh_release_record record; /* less those two */
};
struct tfh_release_drafts TFH_VEC(struct tfh_release_draft);

/* Returns the whole image.  The releases come last, so that listing them touches few pages. */
struct tfh_str tfh_image_finish(struct tfh_image_writer *writer,
                                const struct tfh_release_draft *releases, size_t len);

#endif
