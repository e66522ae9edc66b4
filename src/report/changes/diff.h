/* diff.h - print masked values as Terraform's familiar diff, with what is unchanged folded. */
#ifndef TFH_DIFF_H
#define TFH_DIFF_H

#include "changes/change_set.h"

enum tfh_diff_style {
    TFH_DIFF_PLAIN,
    TFH_DIFF_COLOUR,
    TFH_DIFF_FENCED, /* for a Markdown `diff` block, which wants the signs in the first column */
};

/* The resource block, from its first line to its closing brace. */
void tfh_diff_resource(struct tfh_buf *out, struct tfh_arena *arena, enum tfh_diff_style style,
                       const struct tfh_change *masked);
/* `~ name = before -> after`, over as many lines as it takes, with its sign at `indent`. */
void tfh_diff_named(struct tfh_buf *out, struct tfh_arena *arena, enum tfh_diff_style style,
                    size_t indent, struct tfh_str name, const struct tfh_value *before,
                    const struct tfh_value *after);
/* A masked value that has no parts, or else a word for its kind. */
void tfh_diff_scalar(struct tfh_buf *out, const struct tfh_value *masked);

#endif
