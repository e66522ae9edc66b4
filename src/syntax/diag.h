/* diag.h - diagnostics, collected as values and printed by report/.
 *
 * A summary is a short phrase with no full stop; a detail is whole sentences that give the cause
 * and the cure.  Neither ever holds a value that is, or may be, sensitive.
 */
#ifndef TFH_DIAG_H
#define TFH_DIAG_H

#include "syntax/source.h"

enum tfh_severity {
    TFH_NOTICE,
    TFH_WARNING,
    TFH_ERROR
};

enum tfh_safety {
    TFH_FIX_MANUAL, /* shown, never applied */
    TFH_FIX_UNSAFE, /* changes what is ignored: applied only on request */
    TFH_FIX_SAFE,   /* leaves the plan as it is, or repairs what Terraform rejects */
};

struct tfh_edit {
    struct tfh_span span; /* in the diagnostic's source */
    struct tfh_str text;
};

struct tfh_fix {
    enum tfh_safety safety;
    struct tfh_str description; /* such as `Write tags["Name"]`; empty when there is no fix */
    struct TFH_VEC(struct tfh_edit) edits;
};

/* A second place that takes part in a finding. */
struct tfh_related {
    const struct tfh_source *source; /* NULL when there is none */
    struct tfh_span span;
    const char *label; /* a literal, such as "the other owner" */
};

struct tfh_diag {
    enum tfh_severity severity;
    const char *rule; /* a stable id such as "map-key-by-dot", or NULL */
    struct tfh_str summary, detail;
    const struct tfh_source *source; /* NULL when there is no place to point at */
    struct tfh_span span;
    struct tfh_fix fix;
    struct tfh_related related;
};

/* Start with `{.arena = arena}`.  Setting `len` back drops the newest. */
struct tfh_diags {
    struct tfh_arena *arena; /* holds the diagnostics and their texts */
    struct tfh_diag *items;
    size_t len, cap;
};

/* Copies `summary`, and formats the detail.  The result is good until the next addition. */
TFH_PRINTF(6, 7)
struct tfh_diag *tfh_diag(struct tfh_diags *diags, enum tfh_severity severity,
                          const struct tfh_source *source, struct tfh_span span,
                          const char *summary, const char *detail, ...);
TFH_PRINTF(6, 0)
struct tfh_diag *tfh_vdiag(struct tfh_diags *diags, enum tfh_severity severity,
                           const struct tfh_source *source, struct tfh_span span,
                           const char *summary, const char *detail, va_list args);
#define tfh_error(diags, ...) tfh_diag(diags, TFH_ERROR, __VA_ARGS__)
/* An error with no place in a file. */
#define tfh_fail(diags, ...) tfh_diag(diags, TFH_ERROR, NULL, (struct tfh_span){0, 0}, __VA_ARGS__)

/* Adds an edit to the diagnostic's fix, and sets the fix's safety and description. */
void tfh_diag_edit(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                   struct tfh_str description, struct tfh_edit edit);

/* Copies deeply, so `from` may live in a scratch arena. */
void tfh_diags_append(struct tfh_diags *diags, const struct tfh_diags *from);
/* Whether any diagnostic from index `first` on is an error. */
bool tfh_diags_failed(const struct tfh_diags *diags, size_t first);
/* Orders by file, place and text, and drops repeats. */
void tfh_diags_sort(struct tfh_diags *diags);

#endif
