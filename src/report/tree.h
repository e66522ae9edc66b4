/* tree.h - print a syntax tree, as an outline or as JSON. */
#ifndef TFH_REPORT_TREE_H
#define TFH_REPORT_TREE_H

#include "syntax/json_writer.h"
#include "syntax/tree.h"

struct tfh_parsed_file {
    const struct tfh_source *source;
    const struct tfh_body *body;
};

/* Both leave out what tfh_source_secrets finds, unless `show_sensitive`. */
void tfh_report_tree(struct tfh_buf *out, struct tfh_arena *scratch, struct tfh_parsed_file file,
                     bool show_sensitive);
void tfh_report_tree_json(struct tfh_json_writer *json, struct tfh_arena *scratch,
                          struct tfh_parsed_file file, bool show_sensitive);

#endif
