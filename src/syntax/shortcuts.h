/* shortcuts.h - the most usual runs of tokens, taken without the grammar.  Part of filter.c.
 *
 * A step of the grammar costs as much as scanning a token.  Each function here builds what the
 * grammar would, and leaves it where the grammar would, or else takes nothing.  None reports.
 */
#ifndef TFH_SHORTCUTS_H
#define TFH_SHORTCUTS_H

#include "syntax/parser.h"

#include "base/ascii.h"
#include "hcl_scanner.h"

static inline void pass_white_space(struct tfh_scanner *scanner, const char *at)
{
    TFH_SKIP_UNTIL(at, (lanes != ' ') & (lanes != '\n'))
    scanner->cursor = at;
}

static inline void take_dotted_names(struct tfh_parser *parser)
{
    struct tfh_scanner *scanner = &parser->scanner;
    for (const char *at; *(at = scanner->cursor) == '.' && tfh_is_ascii_letter(at[1]);) {
        struct tfh_span span;
        finish(scanner, &span, at, name_end(scanner, at + 1), TFH_TOKEN_DOT_NAME);
        tfh_push_name_step(parser, span, (struct tfh_span){span.start + 1, span.end});
    }
}

/* A string that needs no decoding, a whole number, or a name with the steps that `take_steps`
 * finds.  NULL unless `end` or `other_end` comes right after it. */
__attribute__((always_inline)) static inline const struct tfh_expr *
take_value(struct tfh_parser *parser, char end, char other_end,
           void (*take_steps)(struct tfh_parser *parser))
{
    struct tfh_scanner *scanner = &parser->scanner;
    const char *start = scanner->cursor, *at = start;
    struct tfh_span span;
    if (*start == '"') {
        at = plain_end(start + 1);
        if (*at++ != '"' || (*at != end && *at != other_end))
            return NULL;
        finish(scanner, &span, start, at, TFH_TOKEN_STRING);
        return tfh_build_text(parser, TFH_EXPR_STRING, span, tfh_parser_inside(parser, span));
    }
    if (tfh_is_ascii_letter(*start)) {
        uint32_t first_step = (uint32_t)parser->steps.len;
        finish(scanner, &span, start, name_end(scanner, start), TFH_TOKEN_NAME);
        take_steps(parser);
        if ((*scanner->cursor == end || *scanner->cursor == other_end) &&
            !tfh_str_is(tfh_parser_text(parser, span), "for"))
            return tfh_build_reference(parser, span, first_step);
        scanner->cursor = start;
        parser->steps.len = first_step;
        return NULL;
    }
    while (tfh_is_digit(*at))
        at++;
    if (at == start || (*at != end && *at != other_end))
        return NULL;
    finish(scanner, &span, start, at, TFH_TOKEN_NUMBER);
    return tfh_build_text(parser, TFH_EXPR_NUMBER, span, between(start, at));
}

static bool take_index(struct tfh_parser *parser)
{
    struct tfh_scanner *scanner = &parser->scanner;
    const char *start = scanner->cursor++;
    const struct tfh_expr *key = take_value(parser, ']', ']', take_dotted_names);
    if (key == NULL) {
        scanner->cursor = start;
        return false;
    }
    struct tfh_span span;
    finish(scanner, &span, start, scanner->cursor + 1, TFH_TOKEN_CLOSE_BRACKET);
    tfh_push_step(parser, TFH_ACCESS_INDEX, span, key);
    return true;
}

/* Pushes the steps at the cursor, as long as they are names or plain indexes. */
static inline void take_plain_steps(struct tfh_parser *parser)
{
    do
        take_dotted_names(parser);
    while (*parser->scanner.cursor == '[' && take_index(parser));
}

/* After the opening or a comma of a tuple or a call.  Returns whether there were any. */
static inline bool take_elements(struct tfh_parser *parser, char closer)
{
    struct tfh_scanner *scanner = &parser->scanner;
    size_t first = parser->exprs.len;
    pass_white_space(scanner, scanner->cursor);
    for (const struct tfh_expr *value;
         (value = take_value(parser, ',', closer, take_plain_steps)) != NULL;) {
        TFH_STACK_PUSH(parser->exprs, value);
        if (*scanner->cursor == ',')
            pass_white_space(scanner, scanner->cursor + 1);
    }
    return parser->exprs.len > first;
}

/* After "${". */
static inline bool take_interpolation(struct tfh_parser *parser)
{
    struct tfh_scanner *scanner = &parser->scanner;
    const struct tfh_expr *value = take_value(parser, '}', '}', take_plain_steps);
    if (value == NULL)
        return false;
    struct tfh_span closer;
    finish(scanner, &closer, scanner->cursor, scanner->cursor + 1, TFH_TOKEN_SEQUENCE_END);
    leave(scanner);
    tfh_push_sequence(parser, TFH_PART_VALUE, parser->span, closer)->expr = value;
    return true;
}

/* After "name = ": the value of an argument or an item, and what ends it. */
static inline bool take_setting(struct tfh_parser *parser)
{
    bool is_item = parser->now.depth > 0;
    const struct tfh_expr *value = take_value(parser, '\n', is_item ? ',' : '\n', take_plain_steps);
    if (value == NULL)
        return false;
    struct tfh_span name = parser->span;
    if (is_item) {
        tfh_push_item(parser, tfh_build_bare_key(parser, name, tfh_parser_name(parser, name)),
                      value);
    } else {
        tfh_build_attribute(parser, name, value);
        parser->resume = value->span.end + 1;
    }
    pass_white_space(&parser->scanner, parser->scanner.cursor + 1);
    return true;
}

/* Takes the rest of the line, from `at` on, if that is plain labels and a "{". */
static inline bool take_header(struct tfh_parser *parser, const char *at, struct tfh_span *brace)
{
    struct tfh_scanner *scanner = &parser->scanner;
    const char *start = scanner->cursor;
    for (const char *end; *at == '"' && *(end = plain_end(at + 1)) == '"' && end[1] == ' ';
         at = end + 2) {
        struct tfh_span label;
        finish(scanner, &label, at, end + 1, TFH_TOKEN_STRING);
        tfh_push_label(parser, tfh_parser_inside(parser, label), label);
    }
    if (at[0] != '{' || at[1] != '\n') {
        scanner->cursor = start;
        parser->labels.len = 0;
        return false;
    }
    parser->block_type = parser->span;
    finish(scanner, brace, at, at + 1, TFH_TOKEN_OPEN_BRACE);
    scanner->level.braces++;
    pass_white_space(scanner, at + 1);
    return true;
}

#endif
