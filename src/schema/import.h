/* import.h - read what `terraform providers schema -json` prints. */
#ifndef TFH_IMPORT_H
#define TFH_IMPORT_H

#include "schema/image_writer.h"
#include "syntax/diag.h"

struct tfh_imported {
    struct tfh_image_writer *writer;
    struct tfh_release_draft release;
};
struct tfh_imported_list TFH_VEC(struct tfh_imported);

/* Each provider of the document, without a version; none after an error.  All are written to
 * `shared`, or, if that is NULL, each to a writer of its own. */
struct tfh_imported_list tfh_schema_import(struct tfh_arena *arena, struct tfh_diags *diags,
                                           const struct tfh_source *source,
                                           struct tfh_image_writer *shared);
/* The same for a file that the user named, each to a writer of its own. */
struct tfh_imported_list tfh_schema_import_file(const struct tfh_fs *fs, struct tfh_arena *arena,
                                                struct tfh_diags *diags, struct tfh_str path);

#endif
