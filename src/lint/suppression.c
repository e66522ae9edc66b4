/* suppression.c - read suppression comments, and drop the findings that they cover. */
#include "lint/suppression.h"

#include "base/ascii.h"
#include "lint/digest.h"
#include "lint/table.h"
#include "syntax/text.h"

static uint32_t line_start(struct tfh_str text, uint32_t at)
{
    at = (uint32_t)tfh_text_line_start(text, at);
    return at == 0 && tfh_str_starts(text, TFH_STR(TFH_BYTE_ORDER_MARK)) ? 3 : at;
}

static uint32_t line_end(struct tfh_str text, uint32_t at)
{
    const char *end = memchr(text.ptr + at, '\n', text.len - at);
    return end != NULL ? (uint32_t)(end - text.ptr) : (uint32_t)text.len;
}

static uint32_t skip(struct tfh_str text, uint32_t at, const char *bytes)
{
    return at + (uint32_t)strspn(text.ptr + at, bytes);
}

/* Where the first code below the line that holds `at` starts. */
static uint32_t next_code(struct tfh_str text, uint32_t at)
{
    do
        at = skip(text, line_end(text, at), " \t\r\n");
    while (tfh_opens_comment(tfh_str_slice(text, at, text.len)));
    return at;
}

/* The end of the block or argument in `body` that starts at `start`, or 0. */
static uint32_t end_of_item(const struct tfh_body *body, uint32_t start)
{
    size_t low = 0, high = body->attributes.len;
    while (low < high) {
        const struct tfh_attribute *middle = &body->attributes.items[(low + high) / 2];
        if (middle->name_span.start == start)
            return middle->expr->span.end;
        if (middle->name_span.start < start)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    const struct tfh_block *block = tfh_body_block_at(body, start);
    if (block == NULL)
        return 0;
    return block->span.start == start ? block->span.end : end_of_item(&block->body, start);
}

/* Reads the ids from `at` on, which follows the marker. */
static void read_ids(struct tfh_arena *arena, struct tfh_str text, uint32_t at,
                     struct tfh_span covered, struct tfh_ignore_comments *found)
{
    at = skip(text, at, ": \t");
    for (;;) {
        struct tfh_span id = {at, at};
        while (tfh_is_ascii_word(text.ptr[id.end]) || text.ptr[id.end] == '-')
            id.end++;
        TFH_PUSH(arena, found, (struct tfh_ignore_comment){id, covered});
        if (text.ptr[id.end] != ',')
            return;
        /* A comma may also lead on to the reason. */
        at = skip(text, id.end + 1, " \t");
        struct tfh_str word = {text.ptr + at, strspn(text.ptr + at, "abcdefghijklmnopqrstuvwxyz-")};
        if (memchr(word.ptr, '-', word.len) == NULL)
            return;
    }
}

/* Its offset, or the end of the text.  Every file is searched, and strstr does that fastest. */
static uint32_t next_marker(struct tfh_str text, size_t at)
{
    for (; at < text.len; at += strlen(text.ptr + at) + 1) {
        const char *found = strstr(text.ptr + at, TFH_IGNORE_MARKER);
        if (found != NULL)
            return (uint32_t)(found - text.ptr);
    }
    return (uint32_t)text.len;
}

struct tfh_ignore_comments tfh_ignore_comments_read(struct tfh_arena *arena,
                                                    const struct tfh_file *file)
{
    struct tfh_ignore_comments found = {0};
    struct tfh_str text = file->source->text;
    uint32_t code = 0;
    for (uint32_t at = 0; file->body != NULL && !file->body->is_json;) {
        uint32_t marker = next_marker(text, at);
        if (marker == text.len)
            break;
        uint32_t first = skip(text, line_start(text, marker), " \t");
        struct tfh_str before = tfh_str_trim(tfh_str_slice(text, first, marker));
        at = line_end(text, marker);
        if (!tfh_str_ends(before, TFH_STR("#")) && !tfh_str_ends(before, TFH_STR("//")) &&
            !tfh_str_ends(before, TFH_STR("/*")))
            continue;

        if (!tfh_opens_comment(before))
            code = first;
        else if (code < marker)
            code = next_code(text, marker);
        uint32_t item_end = end_of_item(file->body, code), end = line_end(text, code);
        read_ids(arena, text, marker + sizeof TFH_IGNORE_MARKER - 1,
                 (struct tfh_span){code, item_end > end ? item_end : end}, &found);
    }
    return found;
}

void tfh_ignore_comments_apply(struct tfh_arena *arena, struct tfh_diags *diags,
                               const struct tfh_digest *digest)
{
    uint32_t *quiet_until = TFH_ARRAY(arena, uint32_t, tfh_lint_rules.len);
    const struct tfh_source *source = NULL;
    struct tfh_ignore_comments comments = {0};
    size_t next = 0, kept = 0;

    tfh_diags_sort(diags);
    TFH_EACH (diag, *diags) {
        if (diag->rule != NULL && diag->source != NULL && diag->source != source) {
            source = diag->source;
            const struct tfh_file_digest *file = tfh_digest_file(digest, source);
            comments = file != NULL ? file->comments : (struct tfh_ignore_comments){0};
            next = 0;
            memset(quiet_until, 0, tfh_lint_rules.len * sizeof *quiet_until);
        }
        size_t own = diag->rule != NULL && diag->source != NULL && comments.len > 0
                         ? tfh_lint_rule_find(tfh_str_of(diag->rule))
                         : TFH_NOT_FOUND;
        for (; own != TFH_NOT_FOUND && next < comments.len &&
               comments.items[next].covered.start <= diag->span.start;
             next++) {
            const struct tfh_ignore_comment *comment = &comments.items[next];
            size_t rule = tfh_lint_rule_find(tfh_source_text(source, comment->id));
            if (rule != TFH_NOT_FOUND && quiet_until[rule] < comment->covered.end)
                quiet_until[rule] = comment->covered.end;
        }
        if (own == TFH_NOT_FOUND || quiet_until[own] <= diag->span.start)
            diags->items[kept++] = *diag;
    }
    diags->len = kept;
}
