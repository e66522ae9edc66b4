/* excerpt.c - quoting one line of a source. */
#include "report/excerpt.h"

#include <utf8proc.h>

#include "report/escape.h"
#include "secrets/quotes/in_source.h"
#include "syntax/stray.h"
#include "syntax/text.h"

/* How many bytes of a long line are shown before the caret, and from it on.  A mask counts as its
 * own length, so that the cut says nothing of what it hides. */
#define SHOWN_BEFORE 80
#define SHOWN_AFTER 100
#define MASK_SIZE (sizeof TFH_SECRET_MASK - 1)

struct line {
    const char *text;
    struct tfh_span span;
    const struct tfh_spans *secrets;
};

static uint32_t clamp(uint32_t offset, struct tfh_span span)
{
    return offset < span.start ? span.start : offset > span.end ? span.end : offset;
}

struct tfh_span tfh_public_span(const struct tfh_source *source, struct tfh_span span)
{
    const struct tfh_spans *secrets = &source->secrets;
    size_t index = tfh_secrets_after(secrets, span.start);
    if (index < secrets->len)
        span.end = clamp(secrets->items[index].start, span);
    return span;
}

/* The part of the line's secret number `index` that lies in the line. */
static struct tfh_span secret_at(const struct line *line, size_t index)
{
    if (index >= line->secrets->len)
        return (struct tfh_span){line->span.end, line->span.end};
    struct tfh_span secret = line->secrets->items[index];
    return (struct tfh_span){clamp(secret.start, line->span), clamp(secret.end, line->span)};
}

/* Widens `span` so that neither end lies inside a secret. */
static struct tfh_span around_secrets(const struct line *line, struct tfh_span span)
{
    struct tfh_span first = secret_at(line, tfh_secrets_after(line->secrets, span.start));
    struct tfh_span last = secret_at(line, tfh_secrets_after(line->secrets, span.end));
    if (span.start == line->span.end && span.start > line->span.start)
        return span;
    return (struct tfh_span){first.start < span.start ? first.start : span.start,
                             last.start < span.end ? last.end : span.end};
}

static uint32_t window_start(const struct line *line, uint32_t at)
{
    size_t index = tfh_secrets_after(line->secrets, at);
    if (secret_at(line, index).start < at)
        index++;
    for (size_t shown = 0; at > line->span.start; shown++) {
        if (shown >= SHOWN_BEFORE &&
            (shown >= SHOWN_BEFORE + MASK_SIZE || !tfh_is_continuation_byte(line->text[at])))
            break;
        if (index > 0 && secret_at(line, index - 1).end >= at) {
            at = secret_at(line, --index).start;
            shown += MASK_SIZE - 1;
        } else {
            at--;
        }
    }
    return at;
}

static void add_plain(struct tfh_buf *out, struct tfh_str text)
{
    for (const char *tab; (tab = memchr(text.ptr, '\t', text.len)) != NULL;) {
        size_t length = (size_t)(tab - text.ptr);
        tfh_escape_terminal(out, tfh_str_slice(text, 0, length));
        tfh_buf_text(out, "    ");
        text = tfh_str_slice(text, length + 1, text.len);
    }
    tfh_escape_terminal(out, text);
}

/* Copies from `at` to `end`, or until `out` holds about `limit` bytes, and returns where it
 * stopped. */
static uint32_t add_masked(struct tfh_buf *out, const struct line *line, uint32_t at, uint32_t end,
                           size_t limit)
{
    for (size_t index = tfh_secrets_after(line->secrets, at); at < end && out->len < limit;) {
        struct tfh_span secret = secret_at(line, index);
        if (secret.start <= at) {
            tfh_buf_text(out, TFH_SECRET_MASK);
            at = secret.end;
            index++;
            continue;
        }
        uint32_t stop = secret.start < end ? secret.start : end;
        if (stop - at > limit - out->len) {
            stop = at + (uint32_t)(limit - out->len);
            for (int i = 0;
                 i < 3 && stop < secret.start && tfh_is_continuation_byte(line->text[stop]); i++)
                stop++;
        }
        tfh_buf_add(out, (struct tfh_str){line->text + at, stop - at});
        at = stop;
    }
    return at;
}

static size_t columns(struct tfh_str text)
{
    size_t count = 0;
    for (size_t at = 0; at < text.len;) {
        int32_t code = tfh_next_code_point(text, &at);
        count += code < 0x80 ? 1 : (size_t)utf8proc_charwidth(code);
    }
    return count;
}

/* Escapes the first `length` bytes of `raw` into `out`, and returns the columns that they take. */
static size_t show(struct tfh_buf *out, const struct tfh_buf *raw, size_t length)
{
    out->len = 0;
    if (length > 0)
        add_plain(out, (struct tfh_str){raw->ptr, length});
    return columns((struct tfh_str){out->ptr, out->len});
}

struct tfh_excerpt tfh_excerpt(struct tfh_excerpts *excerpts, const struct tfh_source *source,
                               struct tfh_span span)
{
    if (source->is_secret || tfh_stray_encoding(source->text).summary != NULL)
        return (struct tfh_excerpt){0};
    struct line line = {source->text.ptr, tfh_source_line(&excerpts->lines, source, span.start),
                        &source->secrets};
    if (line.span.start == line.span.end)
        return (struct tfh_excerpt){0};
    span.start = clamp(span.start, line.span);
    span.end = clamp(span.end, (struct tfh_span){span.start, line.span.end});
    span = around_secrets(&line, span);

    struct tfh_buf *raw = &excerpts->raw;
    raw->arena = excerpts->text.arena = excerpts->lines.arena;
    raw->len = 0;
    uint32_t at = window_start(&line, span.start);
    if (at > line.span.start)
        tfh_buf_text(raw, "...");
    at = add_masked(raw, &line, at, span.start, SIZE_MAX);
    size_t caret_start = raw->len;
    at = add_masked(raw, &line, at, span.end, caret_start + SHOWN_AFTER);
    size_t caret_end = raw->len;
    if (add_masked(raw, &line, at, line.span.end, caret_start + SHOWN_AFTER) < line.span.end)
        tfh_buf_text(raw, "...");

    size_t indent = show(&excerpts->text, raw, caret_start);
    size_t end = show(&excerpts->text, raw, caret_end);
    show(&excerpts->text, raw, raw->len);
    return (struct tfh_excerpt){tfh_buf_str(&excerpts->text), indent,
                                end > indent ? end - indent : 1};
}
