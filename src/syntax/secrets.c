/* secrets.c - sensitive defaults and arguments, found without a tree. */
#include "syntax/secrets.h"

static int compare_starts(const void *left, const void *right)
{
    const struct tfh_span *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static void merge(struct tfh_spans *spans)
{
    TFH_SORT(*spans, compare_starts);
    size_t kept = 0;
    TFH_EACH (span, *spans) {
        if (span->end <= span->start)
            continue;
        if (kept == 0 || span->start > spans->items[kept - 1].end)
            spans->items[kept++] = *span;
        else if (span->end > spans->items[kept - 1].end)
            spans->items[kept - 1].end = span->end;
    }
    spans->len = kept;
}

struct tfh_spans tfh_source_secrets(struct tfh_arena *arena, const struct tfh_source *source)
{
    struct tfh_spans spans = {0};
    TFH_EACH (span, source->secrets)
        TFH_PUSH(arena, &spans, *span);
    if (source->is_secret)
        TFH_PUSH(arena, &spans, (struct tfh_span){0, (uint32_t)source->text.len});
    merge(&spans);
    return spans;
}

size_t tfh_secrets_after(const struct tfh_spans *secrets, uint32_t offset)
{
    size_t low = 0, high = secrets->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (secrets->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
