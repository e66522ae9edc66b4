/* stray.h - say what text that belongs in neither syntax probably is, without quoting it. */
#ifndef TFH_STRAY_H
#define TFH_STRAY_H

#include "syntax/source.h"

struct tfh_stray {
    const char *summary; /* NULL when the text is nothing that we know */
    const char *detail;
};

/* For a file that is not UTF-8 text at all. */
struct tfh_stray tfh_stray_encoding(struct tfh_str text);
struct tfh_stray tfh_stray_at(struct tfh_str text, size_t offset);
bool tfh_in_merge_marker(struct tfh_str text, size_t offset);

#endif
