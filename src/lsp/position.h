/* position.h - the protocol's names for places: URIs, and lines and characters counted from 0. */
#ifndef TFH_LSP_POSITION_H
#define TFH_LSP_POSITION_H

#include "syntax/json.h"
#include "syntax/json_writer.h"

/* A text as the client counts in it.  Unlike in HCL, a lone CR ends a line. */
struct tfh_counted_text {
    struct tfh_str text;
    struct TFH_VEC(uint32_t) line_starts;
    bool counts_bytes; /* else UTF-16 units */
};

struct tfh_counted_text tfh_counted_text(struct tfh_arena *arena, struct tfh_str text,
                                         bool counts_bytes);
/* The line that holds `offset`, without its end. */
struct tfh_span tfh_counted_line(const struct tfh_counted_text *counted, uint32_t offset);

/* Each fails if the JSON is of another shape.  A place past the end of a line is that end. */
bool tfh_position_read(const struct tfh_counted_text *counted, struct tfh_json position,
                       uint32_t *offset);
bool tfh_range_read(const struct tfh_counted_text *counted, struct tfh_json range,
                    struct tfh_span *span);
/* These write members of an object that is open: "range", and also "newText". */
void tfh_range_write(struct tfh_json_writer *json, const struct tfh_counted_text *counted,
                     struct tfh_span span);
void tfh_edit_write(struct tfh_json_writer *json, const struct tfh_counted_text *counted,
                    struct tfh_edit edit);

/* Empty unless the URI names a local file. */
struct tfh_str tfh_uri_path(struct tfh_arena *arena, struct tfh_str uri);

#endif
