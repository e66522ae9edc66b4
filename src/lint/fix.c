/* fix.c - splice edits into a file's text, and keep track of where it has changed. */
#include "lint/fix.h"

#include "syntax/parse.h"

/* An edit, and its place among those chosen, which orders insertions at one offset. */
struct splice {
    struct tfh_edit edit;
    size_t rank;
};
struct splices TFH_VEC(struct splice);

static int compare_splices(const void *left, const void *right)
{
    const struct splice *a = left, *b = right;
    if (a->edit.span.start != b->edit.span.start)
        return a->edit.span.start < b->edit.span.start ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

enum use {
    FREE,
    INSERTED_AT, /* there is room for more insertions */
    REPLACED
};

static bool is_free(const char *uses, struct tfh_span span)
{
    if (span.start == span.end)
        return uses[span.start] != REPLACED;
    for (uint32_t at = span.start; at < span.end; at++)
        if (uses[at] != FREE)
            return false;
    return true;
}

/* Takes all of the fix's edits or none. */
static bool choose(struct tfh_arena *arena, const struct tfh_fix *fix, char *uses,
                   struct splices *chosen)
{
    TFH_EACH (edit, fix->edits)
        if (!is_free(uses, edit->span))
            return false;
    TFH_EACH (edit, fix->edits) {
        uses[edit->span.start] = INSERTED_AT;
        memset(uses + edit->span.start, REPLACED, edit->span.end - edit->span.start);
        TFH_PUSH(arena, chosen, (struct splice){*edit, chosen->len});
    }
    return true;
}

static struct tfh_str spliced(struct tfh_arena *arena, struct tfh_str text, struct splices splices)
{
    struct tfh_buf out = {.arena = arena};
    uint32_t done = 0;
    TFH_EACH (splice, splices) {
        tfh_buf_add(&out, tfh_str_slice(text, done, splice->edit.span.start));
        tfh_buf_add(&out, splice->edit.text);
        done = splice->edit.span.end;
    }
    tfh_buf_add(&out, tfh_str_slice(text, done, text.len));
    return tfh_buf_str(&out);
}

/* The regions of earlier rounds and this round's edits as one list, in the newest text. */
static struct tfh_regions merged(struct tfh_arena *arena, struct tfh_regions old,
                                 struct splices splices)
{
    struct tfh_regions regions = {0};
    int64_t shift = 0;
    for (size_t i = 0, j = 0; i < old.len || j < splices.len;) {
        uint32_t start = i < old.len ? old.items[i].span.start : UINT32_MAX;
        if (j < splices.len && splices.items[j].edit.span.start < start)
            start = splices.items[j].edit.span.start;
        struct tfh_region region = {.span.start = (uint32_t)(start + shift)};
        uint32_t end = start;
        for (;;) {
            struct tfh_span span;
            if (i < old.len && old.items[i].span.start <= end) {
                span = old.items[i].span;
                region.growth += old.items[i++].growth;
            } else if (j < splices.len && splices.items[j].edit.span.start <= end) {
                span = splices.items[j].edit.span;
                int64_t growth =
                    (int64_t)splices.items[j++].edit.text.len - (span.end - span.start);
                region.growth += growth;
                shift += growth;
            } else {
                break;
            }
            end = span.end > end ? span.end : end;
        }
        region.span.end = (uint32_t)(end + shift);
        TFH_PUSH(arena, &regions, region);
    }
    return regions;
}

static bool parses(struct tfh_arena *arena, struct tfh_str path, struct tfh_str text)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct tfh_diags diags = {.arena = arena};
    tfh_parse_file(arena, &diags, tfh_source_new(arena, path, text));
    bool is_sound = !tfh_diags_failed(&diags, 0);
    tfh_arena_rewind(arena, mark);
    return is_sound;
}

/* `diags` all point into one source. */
static size_t fix_file(struct tfh_fixer *fixer, const struct tfh_diag *diags, size_t len)
{
    struct tfh_arena *arena = fixer->arena;
    const struct tfh_source *source = diags->source;
    struct splices chosen = {0};
    char *uses = NULL;
    size_t n_fixes = 0;
    for (size_t i = 0; i < len; i++) {
        if (diags[i].fix.safety < fixer->least || diags[i].fix.edits.len == 0)
            continue;
        if (uses == NULL)
            uses = TFH_ZEROS(arena, char, source->text.len + 1);
        n_fixes += choose(arena, &diags[i].fix, uses, &chosen);
    }
    if (n_fixes == 0)
        return 0;
    TFH_SORT(chosen, compare_splices);
    struct tfh_str text = spliced(arena, source->text, chosen);
    if (tfh_str_eq(text, source->text) || !parses(arena, source->path, text))
        return 0;

    struct tfh_fixed_file *file = tfh_table_get(&fixer->by_path, source->path);
    if (file == NULL) {
        file = TFH_NEW(arena, struct tfh_fixed_file);
        file->original = source;
        tfh_table_add(arena, &fixer->by_path, source->path, file);
        TFH_PUSH(arena, &fixer->files, file);
    }
    file->text = text;
    tfh_buffers_put(fixer->buffers, source->path, text);
    file->regions = merged(arena, file->regions, chosen);
    return n_fixes;
}

bool tfh_fixer_apply(struct tfh_fixer *fixer, const struct tfh_diags *diags)
{
    size_t before = fixer->n_fixes;
    for (size_t start = 0, end = 0; start < diags->len; start = end) {
        while (end < diags->len && diags->items[end].source == diags->items[start].source)
            end++;
        if (diags->items[start].source != NULL)
            fixer->n_fixes += fix_file(fixer, &diags->items[start], end - start);
    }
    return fixer->n_fixes > before;
}

size_t tfh_fixes_count(const struct tfh_diags *diags, enum tfh_safety safety)
{
    size_t count = 0;
    TFH_EACH (diag, *diags)
        count += diag->fix.safety == safety && diag->fix.edits.len > 0;
    return count;
}
