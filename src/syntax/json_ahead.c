/* json_ahead.c - read runs of elements in parallel, and leap over them later. */
#include "syntax/json_ahead.h"

#define SHARE_BYTES ((size_t)256 << 10)
#define ASSUMED_DEPTH 64 /* a run is good at any depth up to this, under the limit on nesting */

struct shares {
    const struct tfh_source *source;
    struct tfh_element_reader reader;
    struct tfh_runs_ahead *runs; /* by share */
};

static bool goes_on(const struct tfh_json *json, size_t limit)
{
    return *json->cursor == ',' && tfh_json_offset(json) + 1 < limit;
}

/* Reads the elements that start before `limit`.  The span is empty if the first is not sound. */
static struct tfh_run_ahead read_run(const struct shares *shares, struct tfh_worker *worker,
                                     uint32_t start, size_t limit)
{
    const struct tfh_element_reader *reader = &shares->reader;
    struct tfh_span rest = {start, (uint32_t)shares->source->text.len};
    struct tfh_json json = tfh_json_open_span(worker->arena, NULL, shares->source, rest);
    json.depth = ASSUMED_DEPTH;
    const struct tfh_json at_start = json;
    struct tfh_run_ahead run = {{start, start}};
    struct tfh_buf items = {.arena = worker->scratch};
    for (bool has_items = true;; json.cursor++) {
        char *item = tfh_buf_reserve(&items, reader->item_size);
        if (has_items &&
            reader->read(&json, item, items.len > 0 ? item - reader->item_size : NULL)) {
            items.len += reader->item_size;
        } else if (has_items && items.len == 0) {
            has_items = false;
            json = at_start;
        }
        if (!has_items)
            tfh_json_skip(&json);
        if (json.failed)
            break;
        run.span.end = tfh_json_offset(&json);
        if (!goes_on(&json, limit))
            break;
    }
    run.items = tfh_copy(worker->arena, items.ptr, items.len);
    run.len = items.len / reader->item_size;
    return run;
}

static void read_share(void *context, size_t index, struct tfh_worker *worker)
{
    struct shares *shares = context;
    struct tfh_str text = shares->source->text, landmark = shares->reader.landmark;
    size_t limit = (index + 1) * SHARE_BYTES;
    size_t end = limit + landmark.len - 1 < text.len ? limit + landmark.len - 1 : text.len;
    struct tfh_arena_mark mark = tfh_arena_mark(worker->scratch);
    for (size_t at = index * SHARE_BYTES; at < limit && at < end;) {
        size_t found = tfh_str_find(tfh_str_slice(text, at, end), landmark);
        if (found == TFH_NOT_FOUND)
            return;
        size_t start = at + found;
        while (start > at && text.ptr[start] != '{')
            start--;
        if (text.ptr[start] != '{') {
            at += found + 1;
            continue;
        }
        struct tfh_run_ahead run = read_run(shares, worker, (uint32_t)start, limit);
        if (run.span.end == run.span.start)
            return;
        TFH_PUSH(worker->arena, &shares->runs[index], run);
        tfh_arena_rewind(worker->scratch, mark);
        at = run.span.end > at + found ? run.span.end : at + found + 1;
    }
}

struct tfh_ahead tfh_read_ahead(struct tfh_arena *arena, const struct tfh_source *source,
                                struct tfh_pool *pool, struct tfh_element_reader reader)
{
    struct tfh_ahead ahead = {0};
    size_t n_shares = source->text.len / SHARE_BYTES + 1;
    struct shares shares = {source, reader, TFH_ZEROS(arena, struct tfh_runs_ahead, n_shares)};
    if (n_shares > 1 && pool != NULL)
        tfh_pool_run(pool, "Reading JSON", n_shares, read_share, &shares);
    for (size_t i = 0; i < n_shares; i++)
        TFH_EACH (run, shares.runs[i])
            TFH_PUSH(arena, &ahead.runs, *run);
    return ahead;
}

/* The run that starts at the next element, or NULL. */
static const struct tfh_run_ahead *run_at(struct tfh_ahead *ahead, const struct tfh_json *json)
{
    uint32_t offset = tfh_json_offset(json);
    while (ahead->next < ahead->runs.len && ahead->runs.items[ahead->next].span.start < offset)
        ahead->next++;
    if (ahead->next == ahead->runs.len || json->depth > ASSUMED_DEPTH)
        return NULL;
    const struct tfh_run_ahead *run = &ahead->runs.items[ahead->next];
    return run->span.start == offset ? run : NULL;
}

struct tfh_run_ahead tfh_ahead_take(struct tfh_ahead *ahead, struct tfh_json *json)
{
    const struct tfh_run_ahead *run = run_at(ahead, json);
    if (run == NULL || run->len == 0)
        return (struct tfh_run_ahead){0};
    json->cursor = json->source->text.ptr + run->span.end;
    return *run;
}

void tfh_ahead_skip(struct tfh_ahead *ahead, struct tfh_json *json)
{
    enum tfh_json_kind kind = tfh_json_peek(json);
    struct tfh_str key;
    if (ahead->next == ahead->runs.len || (kind != TFH_JSON_OBJECT && kind != TFH_JSON_ARRAY)) {
        tfh_json_skip(json);
        return;
    }
    tfh_json_enter(json, kind);
    while (kind == TFH_JSON_OBJECT ? tfh_json_next_key(json, &key) : tfh_json_next(json)) {
        const struct tfh_run_ahead *run = kind == TFH_JSON_ARRAY ? run_at(ahead, json) : NULL;
        if (run != NULL)
            json->cursor = json->source->text.ptr + run->span.end;
        else
            tfh_ahead_skip(ahead, json);
    }
}
