/* fix.h - apply the fixes of diagnostics to texts in memory. */
#ifndef TFH_LINT_FIX_H
#define TFH_LINT_FIX_H

#include "base/buffers.h"
#include "syntax/diag.h"

/* A stretch of the new text that differs from the old. */
struct tfh_region {
    struct tfh_span span;
    int64_t growth;
};
struct tfh_regions TFH_VEC(struct tfh_region);

struct tfh_fixed_file {
    struct tfh_str text;
    const struct tfh_source *original;
    struct tfh_regions regions; /* in order, and apart */
};

/* Start with the first three members. */
struct tfh_fixer {
    struct tfh_arena *arena;
    enum tfh_safety least;       /* a fix that is less safe is left alone */
    struct tfh_buffers *buffers; /* gets the new texts */
    struct TFH_VEC(struct tfh_fixed_file *) files;
    struct tfh_table by_path;
    size_t n_fixes;
};

/* One round: applies each fix that does not overlap an earlier one, to each file that still parses
 * afterwards.  `diags` is sorted, and comes from the texts so far.  Returns whether any changed. */
bool tfh_fixer_apply(struct tfh_fixer *fixer, const struct tfh_diags *diags);

/* How many of `diags` have a fix of just that safety to apply. */
size_t tfh_fixes_count(const struct tfh_diags *diags, enum tfh_safety safety);

#endif
