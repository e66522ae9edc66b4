/* excerpt.h - a line of a masked diagnostic's source, fit to show: masked, escaped, and cut to
 * length. */
#ifndef TFH_EXCERPT_H
#define TFH_EXCERPT_H

#include "base/buf.h"
#include "syntax/source.h"

/* Start with `{.lines.arena = arena}`. */
struct tfh_excerpts {
    struct tfh_lines lines;
    struct tfh_buf raw, text;
};

struct tfh_excerpt {
    struct tfh_str text;  /* good until the next call; empty when there is nothing to show */
    size_t indent, width; /* the terminal columns before the span, and in it */
};

/* `span` up to where a secret starts, so that its end does not give the secret's length away. */
struct tfh_span tfh_public_span(const struct tfh_source *source, struct tfh_span span);
/* The line on which `span` starts. */
struct tfh_excerpt tfh_excerpt(struct tfh_excerpts *excerpts, const struct tfh_source *source,
                               struct tfh_span span);

#endif
