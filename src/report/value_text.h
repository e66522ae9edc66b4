/* value_text.h - print a whole value as HCL. */
#ifndef TFH_VALUE_TEXT_H
#define TFH_VALUE_TEXT_H

#include "value/value.h"

/* The zero value prints an element to a line, with secrets masked. */
struct tfh_value_style {
    size_t indent;       /* columns before the closing bracket; the first line gets none */
    bool one_line;       /* as [1, 2] and { a = 1 } */
    bool show_sensitive; /* ephemeral values stay masked */
    bool with_types;     /* as `terraform console`: toset([...]), quoted keys, heredocs */
};

/* A part that is not shown is `(sensitive value)`, `(ephemeral value)` or `(known after apply)`.
 * No newline follows. */
void tfh_report_value(struct tfh_buf *out, const struct tfh_value *value,
                      struct tfh_value_style style);

#endif
