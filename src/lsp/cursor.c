/* cursor.c - follow blocks, arguments and list entries through the tokens up to an offset. */
#include "lsp/cursor.h"

#include "syntax/scanner.h"
#include "syntax/text.h"
#include "syntax/tree.h"

struct tracker {
    struct tfh_arena *arena;
    struct tfh_str text;
    struct tfh_caret cursor;
    struct tfh_open_block header; /* as far as it is read */
    size_t n_labels;
    bool is_in_value, has_value, is_list;
    int depth; /* of brackets in the value */
};

static bool holds(struct tfh_strs words, struct tfh_str word, size_t *count)
{
    *count = 0;
    TFH_EACH (other, words)
        *count += tfh_str_eq(*other, word);
    return *count > 0;
}

static void end_item(struct tracker *follower)
{
    *follower = (struct tracker){follower->arena, follower->text, {follower->cursor.blocks}};
}

static void open_block(struct tracker *follower)
{
    struct tfh_caret *cursor = &follower->cursor;
    struct tfh_open_block block = follower->header;
    struct tfh_open_block *outer = &cursor->blocks.items[cursor->blocks.len - 1];
    if (tfh_str_is(block.type, "dynamic"))
        TFH_PUSH(follower->arena, &outer->earlier_dynamic, block.labels[0]);
    else if (cursor->blocks.len > 1)
        TFH_PUSH(follower->arena, &outer->earlier, block.type);
    TFH_PUSH(follower->arena, &cursor->blocks, block);
    end_item(follower);
}

/* Only the blocks around the cursor need theirs, so this waits until they are known. */
static void number_blocks(struct tfh_caret *cursor)
{
    for (size_t i = 2; i < cursor->blocks.len; i++) {
        struct tfh_open_block *block = &cursor->blocks.items[i];
        size_t count;
        bool is_known = !holds(block[-1].earlier_dynamic, block->type, &count) &&
                        holds(block[-1].earlier, block->type, &count);
        block->index = is_known ? count - 1 : TFH_NOT_FOUND;
    }
}

static void take_in_body(struct tracker *follower, enum tfh_hcl_tokentype token,
                         struct tfh_span span)
{
    struct tfh_caret *cursor = &follower->cursor;
    struct tfh_str word = tfh_span_text(follower->text, span);
    bool has_name = cursor->name.end > 0;
    if (token == TFH_TOKEN_NAME && !has_name) {
        cursor->name = span;
        follower->header = (struct tfh_open_block){word, .start = span.start};
    } else if (token == TFH_TOKEN_NAME || token == TFH_TOKEN_STRING) {
        if (follower->n_labels < TFH_COUNT(follower->header.labels))
            follower->header.labels[follower->n_labels++] =
                token == TFH_TOKEN_NAME ? word : tfh_str_slice(word, 1, word.len - 1);
    } else if (token == TFH_TOKEN_ASSIGN) {
        follower->is_in_value = has_name;
    } else if (token == TFH_TOKEN_OPEN_BRACE) {
        open_block(follower);
    } else if (token == TFH_TOKEN_CLOSE_BRACE || token == TFH_TOKEN_NEWLINE) {
        cursor->blocks.len -= token == TFH_TOKEN_CLOSE_BRACE && cursor->blocks.len > 1;
        end_item(follower);
    }
}

static bool ends_entry(enum tfh_hcl_tokentype token, int depth)
{
    return token == TFH_TOKEN_END ||
           (depth == 1 && (token == TFH_TOKEN_COMMA || token == TFH_TOKEN_NEWLINE ||
                           tfh_token_nesting(token) < 0));
}

static void take_in_value(struct tracker *follower, enum tfh_hcl_tokentype token,
                          struct tfh_span span)
{
    struct tfh_caret *cursor = &follower->cursor;
    int depth = follower->depth;
    if (depth == 0 && (token == TFH_TOKEN_NEWLINE || token == TFH_TOKEN_CLOSE_BRACE)) {
        take_in_body(follower, token, span);
        return;
    }
    follower->depth += depth + tfh_token_nesting(token) >= 0 ? tfh_token_nesting(token) : 0;
    if (depth == 0) {
        follower->is_list = !follower->has_value && token == TFH_TOKEN_OPEN_BRACKET;
        follower->has_value = true;
    } else if (ends_entry(token, depth)) {
        cursor->entry = (struct tfh_span){0, 0};
    } else {
        cursor->entry.start = cursor->entry.end > 0 ? cursor->entry.start : span.start;
        cursor->entry.end = span.end;
        if (follower->depth == 1 || depth == 1)
            cursor->step_start = depth == 1 ? span.start : span.end;
    }
}

static void take(struct tracker *follower, enum tfh_hcl_tokentype token, struct tfh_span span,
                 struct tfh_span last_name)
{
    /* A word at the margin and then a label start a block, whatever was left open above. */
    bool is_at_margin = last_name.start == 0 || follower->text.ptr[last_name.start - 1] == '\n';
    if (token == TFH_TOKEN_STRING && last_name.end > 0 && is_at_margin &&
        !tfh_str_is(tfh_span_text(follower->text, last_name), "dynamic")) {
        follower->cursor.blocks.len = 1;
        end_item(follower);
        take_in_body(follower, TFH_TOKEN_NAME, last_name);
    }
    if (follower->is_in_value)
        take_in_value(follower, token, span);
    else
        take_in_body(follower, token, span);
}

struct tfh_caret tfh_cursor_at(struct tfh_arena *arena, struct tfh_str text, uint32_t offset)
{
    struct tracker follower = {arena, text};
    struct tfh_caret *cursor = &follower.cursor;
    TFH_PUSH(arena, &cursor->blocks, (struct tfh_open_block){0});
    struct tfh_scanner *scanner = TFH_ARRAY(arena, struct tfh_scanner, 1);
    tfh_scanner_start(scanner, text, TFH_SCAN_CODE);
    struct tfh_span span, last_name = {0, 0};
    uint32_t gap = 0;
    enum tfh_hcl_tokentype token;
    while ((token = tfh_scan(scanner, &span)) != TFH_TOKEN_END &&
           (token == TFH_TOKEN_NEWLINE ? span.end <= offset : span.start < offset)) {
        take(&follower, token, span, last_name);
        last_name = token == TFH_TOKEN_NAME ? span : (struct tfh_span){0, 0};
        gap = span.end;
    }
    if (token == TFH_TOKEN_NAME && span.start == offset && cursor->name.end == 0)
        cursor->name = span;
    bool is_in_comment = gap < offset && tfh_str_trim(tfh_str_slice(text, gap, offset)).len > 0;
    cursor->is_in_list = follower.is_list && follower.depth > 0 && !is_in_comment;
    if (cursor->entry.end == 0) {
        cursor->entry = (struct tfh_span){offset, offset};
        cursor->step_start = offset;
    }
    for (int depth = follower.depth; cursor->is_in_list && !ends_entry(token, depth);
         token = tfh_scan(scanner, &span)) {
        depth += tfh_token_nesting(token);
        cursor->entry.end = span.end;
    }
    number_blocks(cursor);
    return *cursor;
}

/* Whether the line starts something that follows a list: a closing brace, an argument or a block.
 */
static bool follows_list(struct tfh_str line)
{
    line = tfh_str_trim(line);
    size_t name_len = tfh_identifier_length(line);
    line = tfh_str_trim(tfh_str_slice(line, name_len, line.len));
    return line.len > 0 && tfh_is_among(line.ptr[0], name_len > 0 ? "={\"" : "}");
}

struct tfh_str tfh_cursor_without_argument(struct tfh_arena *arena, struct tfh_str text,
                                           const struct tfh_caret *cursor, uint32_t offset)
{
    struct tfh_buf out = {.arena = arena};
    tfh_buf_add(&out, tfh_str_slice(text, 0, cursor->name.start));
    bool is_one_line = cursor->blocks.items[cursor->blocks.len - 1].start >=
                       tfh_text_line_start(text, cursor->name.start);
    tfh_buf_text(&out, is_one_line ? "}\n" : "\n");
    struct tfh_str rest = tfh_str_slice(text, offset, text.len), next;
    do {
        tfh_str_cut(&rest, '\n');
        next = rest;
    } while (rest.len > 0 && !follows_list(tfh_str_cut(&next, '\n')));
    tfh_buf_add(&out, rest);
    return tfh_buf_str(&out);
}
