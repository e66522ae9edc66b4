/* facts_file.h - read a file of providers/facts/ into an image.
 *
 * Blank lines and those that start with `#` do not count.  The others are
 * `TYPE <tab> PATH <tab> WORD WORD... [<tab> JSON]`, where PATH is names joined with dots, or `.`
 * for the type itself, and the words are those of facts.c.  A data source's TYPE is `data.NAME`.
 */
#ifndef TFH_FACTS_FILE_H
#define TFH_FACTS_FILE_H

#include "schema/image_writer.h"
#include "syntax/diag.h"

/* Sets the facts of `release`.  A word, type or path that is unknown is an error. */
bool tfh_facts_import(struct tfh_image_writer *writer, struct tfh_diags *diags,
                      const struct tfh_source *source, struct tfh_release_record *release);

#endif
