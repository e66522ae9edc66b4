/* cursor.h - what surrounds an offset in native HCL.  It goes by tokens, since a file is seldom
 * valid while someone types in it. */
#ifndef TFH_LSP_CURSOR_H
#define TFH_LSP_CURSOR_H

#include "syntax/source.h"

struct tfh_open_block {
    struct tfh_str type, labels[2];
    uint32_t start;
    size_t index; /* among the blocks of its type; TFH_NOT_FOUND after a dynamic one */
    struct tfh_strs earlier, earlier_dynamic; /* the types of the blocks in it so far */
};

struct tfh_caret {
    struct TFH_VEC(struct tfh_open_block) blocks; /* the file itself, then those around, inwards */
    struct tfh_span name;  /* of the argument or block whose line this is; empty between them */
    bool is_in_list;       /* in the brackets that make the argument's value, and in no comment */
    struct tfh_span entry; /* of that list; empty at the offset if none has begun */
    uint32_t step_start; /* of the entry's step that is being typed; the offset after a whole one */
};

/* `text` is padded, as a source's is. */
struct tfh_caret tfh_cursor_at(struct tfh_arena *arena, struct tfh_str text, uint32_t offset);
/* `text` without the list argument that the cursor is in, which may be only half written. */
struct tfh_str tfh_cursor_without_argument(struct tfh_arena *arena, struct tfh_str text,
                                           const struct tfh_caret *cursor, uint32_t offset);

static inline struct tfh_str tfh_span_text(struct tfh_str text, struct tfh_span span)
{
    return tfh_str_slice(text, span.start, span.end);
}

#endif
