/* template.c - from the flat parts of a template to its tree. */
#include "syntax/parser.h"

struct parts {
    struct tfh_part *items;
    size_t len;
};

struct part_reader {
    struct tfh_parser *parser;
    struct tfh_part *next, *end;
    struct tfh_span closer; /* of the whole template */
    unsigned depth;
    bool failed;
};

static const char *const directive_names[] = {
    [TFH_PART_IF] = "if",   [TFH_PART_ELSE] = "else",     [TFH_PART_ENDIF] = "endif",
    [TFH_PART_FOR] = "for", [TFH_PART_ENDFOR] = "endfor",
};

void tfh_push_text(struct tfh_parser *parser, struct tfh_span span, bool is_coded)
{
    struct tfh_part part = {.kind = TFH_PART_TEXT, .is_coded = is_coded, .span = span};
    part.text =
        is_coded ? tfh_decode_literal(parser, span, parser->scanner.level.mode == TFH_SCAN_QUOTED)
                 : tfh_parser_text(parser, span);
    TFH_STACK_PUSH(parser->parts, part);
}

struct tfh_part *tfh_push_sequence(struct tfh_parser *parser, enum tfh_part_kind kind,
                                   struct tfh_span opener, struct tfh_span closer)
{
    struct tfh_part part = {.kind = kind, .span = {opener.start, closer.end}};
    part.strips_before = parser->scanner.text[opener.end - 1] == '~';
    part.strips_after = parser->scanner.text[closer.start] == '~';
    TFH_STACK_PUSH(parser->parts, part);
    return &parser->parts.items[parser->parts.len - 1];
}

static void strip(struct parts parts)
{
    for (size_t i = 1; i < parts.len; i++) {
        struct tfh_part *left = &parts.items[i - 1], *right = &parts.items[i];
        if (left->strips_after && right->kind == TFH_PART_TEXT)
            right->text = tfh_text_trim_start(right->text);
        if (right->strips_before && left->kind == TFH_PART_TEXT)
            left->text = tfh_text_trim_end(left->text);
    }
}

static bool ends_line(const struct tfh_part *part)
{
    return part->kind == TFH_PART_TEXT && tfh_str_ends(part->text, TFH_STR("\n"));
}

/* In characters.  SIZE_MAX for a part that has no say: one inside a line, or a blank line. */
static size_t indent_of(struct parts parts, size_t index)
{
    const struct tfh_part *part = &parts.items[index];
    if (index > 0 && !ends_line(part - 1))
        return SIZE_MAX;
    if (part->kind != TFH_PART_TEXT)
        return 0;
    size_t rest = tfh_text_trim_start(part->text).len, indent = 0;
    if (rest == 0 && ends_line(part))
        return SIZE_MAX;
    for (size_t i = 0; i < part->text.len - rest; i++)
        indent += !tfh_is_continuation_byte(part->text.ptr[i]);
    return indent;
}

static void unindent(struct parts parts)
{
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < parts.len; i++) {
        size_t indent = indent_of(parts, i);
        least = indent < least ? indent : least;
    }
    for (size_t i = 0; i < parts.len && least > 0; i++) {
        if (indent_of(parts, i) == SIZE_MAX)
            continue;
        struct tfh_str *text = &parts.items[i].text;
        size_t size = 0;
        for (size_t n = 0; n < least; n++)
            tfh_next_code_point(*text, &size);
        *text = tfh_str_slice(*text, size, text->len);
    }
}

/* Joins the run of text that comes next.  It is copied only if it is not in one piece. */
static struct tfh_expr *read_text(struct part_reader *reader)
{
    struct tfh_arena *arena = reader->parser->arena;
    struct parts run = {reader->next, 0};
    struct tfh_str text = {reader->next->text.ptr, 0};
    bool is_whole = true, is_coded = false;
    for (; reader->next < reader->end && reader->next->kind == TFH_PART_TEXT; reader->next++) {
        is_whole = is_whole && reader->next->text.ptr == text.ptr + text.len;
        is_coded = is_coded || reader->next->is_coded;
        text.len += reader->next->text.len;
        run.len++;
    }
    if (!is_whole) {
        char *room = tfh_alloc(arena, text.len);
        text.ptr = room;
        TFH_EACH (part, run) {
            memcpy(room, part->text.ptr, part->text.len);
            room += part->text.len;
        }
    }
    struct tfh_span span = {run.items[0].span.start, run.items[run.len - 1].span.end};
    return tfh_build_text(reader->parser, TFH_EXPR_STRING, span,
                          is_coded ? tfh_text_normalize(arena, text) : text);
}

static struct tfh_span next_span(const struct part_reader *reader)
{
    return reader->next < reader->end ? reader->next->span : reader->closer;
}

static bool take(struct part_reader *reader, enum tfh_part_kind kind)
{
    bool is_next = reader->next < reader->end && reader->next->kind == kind;
    reader->next += is_next;
    return is_next;
}

/* Takes the directive that ends `opener`, and returns the span from the one to the other. */
static struct tfh_span take_end(struct part_reader *reader, const struct tfh_part *opener,
                                enum tfh_part_kind kind)
{
    struct tfh_span found = next_span(reader);
    if (!take(reader, kind) && !reader->failed) {
        reader->failed = true;
        tfh_parser_error(
            reader->parser, found, "Unclosed template directive",
            "The %%{ %s } %s needs its %%{ %s } before this.", directive_names[opener->kind],
            tfh_parser_where(reader->parser, opener->span.start), directive_names[kind]);
    }
    return (struct tfh_span){opener->span.start, found.end};
}

static struct tfh_expr *read_sequence(struct part_reader *reader);

static const struct tfh_expr *read_directive(struct part_reader *reader)
{
    struct tfh_parser *parser = reader->parser;
    const struct tfh_part *opener = reader->next++;
    if (reader->depth > TFH_MAX_NESTING) {
        tfh_report_too_deep(parser, opener->span);
        reader->next = reader->end;
        return tfh_build_invalid(parser, opener->span);
    }
    const struct tfh_expr *inside = read_sequence(reader);
    if (opener->kind == TFH_PART_FOR) {
        opener->loop->value = inside;
        return tfh_build_loop(parser, TFH_EXPR_TEMPLATE_FOR,
                              take_end(reader, opener, TFH_PART_ENDFOR), opener->loop);
    }
    const struct tfh_expr *otherwise =
        take(reader, TFH_PART_ELSE)
            ? read_sequence(reader)
            : tfh_build_text(parser, TFH_EXPR_STRING, next_span(reader), TFH_STR(""));
    return tfh_build_conditional(parser, TFH_EXPR_TEMPLATE_IF,
                                 take_end(reader, opener, TFH_PART_ENDIF), opener->expr, inside,
                                 otherwise);
}

/* Reads up to the end, or to a directive that ends something. */
static struct tfh_expr *read_sequence(struct part_reader *reader)
{
    struct tfh_parser *parser = reader->parser;
    struct tfh_opening opening = {next_span(reader).start, (uint32_t)parser->exprs.len};
    struct tfh_expr *text = NULL;
    reader->depth++;
    while (reader->next < reader->end) {
        const struct tfh_expr *item;
        if (reader->next->kind == TFH_PART_TEXT)
            item = text = read_text(reader);
        else if (reader->next->kind == TFH_PART_VALUE)
            item = reader->next++->expr;
        else if (reader->next->kind == TFH_PART_IF || reader->next->kind == TFH_PART_FOR)
            item = read_directive(reader);
        else
            break;
        TFH_STACK_PUSH(parser->exprs, item);
    }
    reader->depth--;

    struct tfh_span span = {opening.offset, next_span(reader).start};
    size_t count = parser->exprs.len - opening.first;
    if (count > (text != NULL ? 1 : 0))
        return tfh_build_list(parser, TFH_EXPR_TEMPLATE, opening, span);
    parser->exprs.len = opening.first;
    return text != NULL ? text : tfh_build_text(parser, TFH_EXPR_STRING, span, TFH_STR(""));
}

struct tfh_expr *tfh_build_template(struct tfh_parser *parser, struct tfh_opening opening,
                                    struct tfh_span closer)
{
    struct tfh_span span = {opening.offset, closer.end};
    if (parser->parts.len == opening.first)
        tfh_push_text(parser, (struct tfh_span){closer.start, closer.start}, false);
    struct parts parts = {&parser->parts.items[opening.first], parser->parts.len - opening.first};
    parser->parts.len = opening.first;
    if (parts.len == 1 && parts.items[0].kind == TFH_PART_VALUE)
        return tfh_build_inner(parser, TFH_EXPR_WRAP, span, parts.items[0].expr);

    /* A whole text has no closer, and may start with anything. */
    const char *opener = parser->scanner.text + opening.offset;
    bool is_heredoc = closer.end > closer.start && *opener == '<';
    strip(parts);
    if (is_heredoc && opener[2] == '-')
        unindent(parts);

    struct part_reader reader = {parser, parts.items, parts.items + parts.len, closer};
    struct tfh_expr *expr = read_sequence(&reader);
    if (reader.next < reader.end && !reader.failed)
        tfh_parser_error(parser, reader.next->span, "Template directive without its opening",
                         "No %%{ %s } is open for this %%{ %s }.",
                         reader.next->kind == TFH_PART_ENDFOR ? "for" : "if",
                         directive_names[reader.next->kind]);
    if (reader.next < reader.end || reader.failed)
        return tfh_build_invalid(parser, span);
    expr->span = span;
    expr->is_heredoc = is_heredoc;
    return expr;
}

void tfh_push_quoted_label(struct tfh_parser *parser, struct tfh_opening opening,
                           struct tfh_span closer)
{
    const struct tfh_expr *label = tfh_build_template(parser, opening, closer);
    bool is_plain = label->kind == TFH_EXPR_STRING;
    if (!is_plain)
        tfh_parser_error(parser, label->span, "Template in a block label",
                         "A label is a name or plain text in quotes. To set an argument, put \"=\" "
                         "after its name.");
    tfh_push_label(parser, is_plain ? label->text : TFH_STR(""), label->span);
}
