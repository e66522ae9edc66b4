/* diag.c - collecting, copying and ordering diagnostics. */
#include "syntax/diag.h"

struct tfh_diag *tfh_vdiag(struct tfh_diags *diags, enum tfh_severity severity,
                           const struct tfh_source *source, struct tfh_span span,
                           const char *summary, const char *detail, va_list args)
{
    struct tfh_diag diag = {.severity = severity, .source = source, .span = span};
    diag.summary = tfh_str_copy(diags->arena, tfh_str_of(summary));
    diag.detail = tfh_vformat(diags->arena, detail, args);
    TFH_PUSH(diags->arena, diags, diag);
    return &diags->items[diags->len - 1];
}

struct tfh_diag *tfh_diag(struct tfh_diags *diags, enum tfh_severity severity,
                          const struct tfh_source *source, struct tfh_span span,
                          const char *summary, const char *detail, ...)
{
    va_list args;
    va_start(args, detail);
    struct tfh_diag *diag = tfh_vdiag(diags, severity, source, span, summary, detail, args);
    va_end(args);
    return diag;
}

static void add_edit(struct tfh_arena *arena, struct tfh_fix *fix, struct tfh_edit edit)
{
    edit.text = tfh_str_copy(arena, edit.text);
    TFH_PUSH(arena, &fix->edits, edit);
}

void tfh_diag_edit(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                   struct tfh_str description, struct tfh_edit edit)
{
    diag->fix.safety = safety;
    if (!tfh_str_eq(diag->fix.description, description))
        diag->fix.description = tfh_str_copy(diags->arena, description);
    add_edit(diags->arena, &diag->fix, edit);
}

void tfh_diags_append(struct tfh_diags *diags, const struct tfh_diags *from)
{
    TFH_EACH (original, *from) {
        struct tfh_diag copy = *original;
        copy.summary = tfh_str_copy(diags->arena, original->summary);
        copy.detail = tfh_str_copy(diags->arena, original->detail);
        copy.fix = (struct tfh_fix){.safety = original->fix.safety};
        copy.fix.description = tfh_str_copy(diags->arena, original->fix.description);
        TFH_EACH (edit, original->fix.edits)
            add_edit(diags->arena, &copy.fix, *edit);
        TFH_PUSH(diags->arena, diags, copy);
    }
}

bool tfh_diags_failed(const struct tfh_diags *diags, size_t first)
{
    for (size_t i = diags->len; i > first; i--)
        if (diags->items[i - 1].severity == TFH_ERROR)
            return true;
    return false;
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static struct tfh_str path_of(const struct tfh_source *source)
{
    return source != NULL ? source->path : (struct tfh_str){0};
}

static int compare_diags(const void *left, const void *right)
{
    const struct tfh_diag *a = left, *b = right;
    int order = a->source == b->source ? 0 : tfh_str_cmp(path_of(a->source), path_of(b->source));
    if (order == 0)
        order = compare_numbers(a->span.start, b->span.start);
    if (order == 0)
        order = compare_numbers(b->severity, a->severity);
    if (order == 0)
        order = compare_numbers(a->span.end, b->span.end);
    if (order == 0)
        order = tfh_str_cmp(a->summary, b->summary);
    if (order == 0)
        order = tfh_str_cmp(a->detail, b->detail);
    if (order == 0)
        order = strcmp(a->rule != NULL ? a->rule : "", b->rule != NULL ? b->rule : "");
    if (order == 0)
        order = tfh_str_cmp(path_of(a->related.source), path_of(b->related.source));
    if (order == 0)
        order = compare_numbers(a->related.span.start, b->related.span.start);
    return order != 0 ? order : tfh_str_cmp(a->fix.description, b->fix.description);
}

void tfh_diags_sort(struct tfh_diags *diags)
{
    TFH_SORT(*diags, compare_diags);
    size_t kept = 0;
    TFH_EACH (diag, *diags)
        if (kept == 0 || compare_diags(&diags->items[kept - 1], diag) != 0)
            diags->items[kept++] = *diag;
    diags->len = kept;
}
