/* ahead.c - read runs of a plan's resources in parallel, and leap over them later. */
#include "changes/json/ahead.h"

#include "changes/json/change.h"

#define SHARE_BYTES ((size_t)256 << 10)
#define ELEMENT_START "{\"address\":\""
#define ASSUMED_DEPTH 64 /* a run is good at any depth up to this, under the limit on nesting */

struct runs TFH_VEC(struct tfh_run_ahead);

struct shares {
    const struct tfh_source *source;
    struct runs *runs; /* by share */
};

static bool goes_on(const struct tfh_json *json, size_t limit)
{
    return *json->cursor == ',' && tfh_json_offset(json) + 1 < limit;
}

/* Reads the elements that start before `limit`.  The span is empty if the first is not sound. */
static struct tfh_run_ahead read_run(const struct tfh_source *source, struct tfh_worker *worker,
                                     uint32_t start, size_t limit)
{
    struct tfh_span rest = {start, (uint32_t)source->text.len};
    struct tfh_json json = tfh_json_open_span(worker->arena, NULL, source, rest);
    json.depth = ASSUMED_DEPTH;
    struct tfh_json probe = json;
    struct tfh_change change;
    bool holds_changes = tfh_plan_json_resource(&probe, &change);

    struct tfh_run_ahead run = {{start, start}};
    struct tfh_changes changes = {0};
    for (;; json.cursor++) {
        if (!holds_changes)
            tfh_json_skip(&json);
        else if (tfh_plan_json_resource(&json, &change))
            TFH_PUSH(worker->scratch, &changes, change);
        if (json.failed)
            break;
        run.span.end = tfh_json_offset(&json);
        if (!goes_on(&json, limit))
            break;
    }
    run.changes.items = tfh_copy(worker->arena, changes.items, changes.len * sizeof change);
    run.changes.len = run.changes.cap = changes.len;
    return run;
}

static void read_share(void *context, size_t index, struct tfh_worker *worker)
{
    struct shares *shares = context;
    struct tfh_str text = shares->source->text, start = TFH_STR(ELEMENT_START);
    size_t limit = (index + 1) * SHARE_BYTES;
    size_t end = limit + start.len - 1 < text.len ? limit + start.len - 1 : text.len;
    for (size_t at = index * SHARE_BYTES; at < limit && at < end;) {
        size_t found = tfh_str_find(tfh_str_slice(text, at, end), start);
        if (found == TFH_NOT_FOUND)
            return;
        struct tfh_run_ahead run = read_run(shares->source, worker, (uint32_t)(at + found), limit);
        if (run.span.end == run.span.start)
            return;
        TFH_PUSH(worker->arena, &shares->runs[index], run);
        at = run.span.end;
    }
}

struct tfh_ahead tfh_read_ahead(struct tfh_arena *arena, const struct tfh_source *source,
                                struct tfh_pool *pool)
{
    struct tfh_ahead ahead = {0};
    size_t n_shares = source->text.len / SHARE_BYTES + 1;
    struct shares shares = {source, TFH_ZEROS(arena, struct runs, n_shares)};
    tfh_pool_run(pool, "Reading the plan", n_shares, read_share, &shares);
    for (size_t i = 0; i < n_shares; i++) {
        TFH_EACH (run, shares.runs[i]) {
            TFH_PUSH(arena, &ahead.runs, *run);
            ahead.n_changes += run->changes.len;
        }
    }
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

void tfh_ahead_take_changes(struct tfh_ahead *ahead, struct tfh_json *json,
                            struct tfh_changes *changes)
{
    if (changes->cap == 0 && ahead->n_changes > 0)
        *changes = (struct tfh_changes){TFH_ARRAY(json->arena, struct tfh_change, ahead->n_changes),
                                        0, ahead->n_changes};
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        const struct tfh_run_ahead *run = run_at(ahead, json);
        struct tfh_change change;
        if (run != NULL && run->changes.len > 0) {
            TFH_EACH (known, run->changes)
                TFH_PUSH(json->arena, changes, *known);
            json->cursor = json->source->text.ptr + run->span.end;
        } else if (tfh_plan_json_resource(json, &change)) {
            TFH_PUSH(json->arena, changes, change);
        }
    }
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
