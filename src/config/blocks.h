/* blocks.h - the nested blocks of a body, however they are written: plain, dynamic or in JSON. */
#ifndef TFH_BLOCKS_H
#define TFH_BLOCKS_H

#include "syntax/diag.h"
#include "syntax/tree.h"

struct tfh_dynamic {
    struct tfh_str type, iterator;
    const struct tfh_attribute *for_each;
    const struct tfh_attribute *labels; /* may be NULL */
    const struct tfh_block *content;
};

/* Reports what is wrong with a `dynamic` block, and returns false. */
bool tfh_dynamic_read(struct tfh_arena *arena, struct tfh_diags *diags,
                      const struct tfh_block *block, struct tfh_dynamic *dynamic);

/* The type of the blocks that `block` stands for: its own, or a dynamic block's label. */
struct tfh_str tfh_block_made_type(const struct tfh_block *block);

/* Whether `attribute` may also be blocks.  An override can mix the two syntaxes in one body. */
bool tfh_is_json_property(const struct tfh_body *body, const struct tfh_attribute *attribute);

/* Whether a JSON value has a "dynamic" inside, which shows it to be blocks even with no schema. */
bool tfh_json_holds_dynamic(const struct tfh_expr *expr);

/* The blocks of `type` written in `body`, in order, dynamic ones too, in either syntax. */
struct tfh_blocks tfh_body_blocks(struct tfh_arena *arena, struct tfh_diags *diags,
                                  const struct tfh_body *body, struct tfh_str type,
                                  size_t n_labels);

#endif
