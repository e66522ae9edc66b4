/* json_ahead.c - read runs of elements in parallel, and leap over them later. */
#include "syntax/json_ahead.h"

#define SHARE_BYTES ((size_t)256 << 10)
#define ASSUMED_DEPTH 64 /* a run is good at any depth up to this, under the limit on nesting */

static bool goes_on(const struct tfh_json *json, size_t limit)
{
    return *json->cursor == ',' && tfh_json_offset(json) + 1 < limit;
}

/* Reads the elements that start before `limit`, for as long as `reader` takes them. */
static struct tfh_run_ahead read_run(const struct tfh_element_reader *reader,
                                     struct tfh_arena *scratch, struct tfh_json json, size_t limit)
{
    struct tfh_run_ahead run = {{tfh_json_offset(&json), tfh_json_offset(&json)}, reader};
    struct tfh_buf items = {.arena = scratch};
    for (;; json.cursor++) {
        char *item = tfh_buf_reserve(&items, reader->item_size);
        if (!reader->read(&json, item, run.len > 0 ? item - reader->item_size : NULL) ||
            json.failed)
            break;
        items.len += reader->item_size;
        run.len++;
        run.span.end = tfh_json_offset(&json);
        if (!goes_on(&json, limit))
            break;
    }
    run.items = tfh_copy(json.arena, items.ptr, items.len);
    return run;
}

/* The span is empty if the first element is not sound. */
static struct tfh_run_ahead read_any_run(const struct tfh_element_kinds *kinds,
                                         struct tfh_worker *worker, struct tfh_json json,
                                         size_t limit)
{
    for (size_t i = 0; i < TFH_COUNT(kinds->readers) && kinds->readers[i] != NULL; i++) {
        struct tfh_arena_mark mark = tfh_arena_mark(worker->arena);
        struct tfh_run_ahead run = read_run(kinds->readers[i], worker->scratch, json, limit);
        if (run.len > 0)
            return run;
        tfh_arena_rewind(worker->arena, mark);
    }
    return (struct tfh_run_ahead){tfh_json_skip(&json)};
}

static void read_share(void *context, size_t index, struct tfh_worker *worker)
{
    struct tfh_reading_ahead *reading = context;
    const struct tfh_element_kinds *kinds = reading->kinds;
    struct tfh_str text = reading->source->text, landmark = kinds->landmark;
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
        struct tfh_json json =
            tfh_json_open_span(worker->arena, NULL, reading->source,
                               (struct tfh_span){(uint32_t)start, (uint32_t)text.len});
        json.depth = ASSUMED_DEPTH;
        if (text.ptr[start] != '{' || (kinds->is_holder != NULL && kinds->is_holder(json))) {
            at += found + 1;
            continue;
        }
        struct tfh_run_ahead run = read_any_run(kinds, worker, json, limit);
        if (run.span.end == run.span.start)
            return;
        TFH_PUSH(worker->arena, &reading->runs[index], run);
        tfh_arena_rewind(worker->scratch, mark);
        at = run.span.end > at + found ? run.span.end : at + found + 1;
    }
}

static size_t count_shares(const struct tfh_source *source)
{
    return source->text.len / SHARE_BYTES + 1;
}

struct tfh_reading_ahead *tfh_ahead_start(struct tfh_arena *arena, const struct tfh_source *source,
                                          struct tfh_pool *pool,
                                          const struct tfh_element_kinds *kinds)
{
    size_t n_shares = count_shares(source);
    struct tfh_reading_ahead *reading = TFH_NEW(arena, struct tfh_reading_ahead);
    *reading = (struct tfh_reading_ahead){source, kinds, NULL,
                                          TFH_ZEROS(arena, struct tfh_runs_ahead, n_shares)};
    if (n_shares > 1 && pool != NULL)
        reading->jobs = tfh_pool_start(pool, n_shares, read_share, reading);
    return reading;
}

struct tfh_ahead tfh_ahead_finish(struct tfh_arena *arena, struct tfh_reading_ahead *reading)
{
    struct tfh_ahead ahead = {0};
    if (reading->jobs != NULL)
        tfh_pool_finish(reading->jobs, "Reading JSON");
    for (size_t i = 0; i < count_shares(reading->source); i++)
        TFH_EACH (run, reading->runs[i])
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

struct tfh_run_ahead tfh_ahead_take(struct tfh_ahead *ahead, struct tfh_json *json,
                                    const struct tfh_element_reader *reader)
{
    const struct tfh_run_ahead *run = run_at(ahead, json);
    if (run == NULL || run->reader != reader)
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
