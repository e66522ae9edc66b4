/* recover.c - find where to go on after a syntax error.
 *
 * The broken item is scanned again from its start.  Its brackets say where it ends, unless they
 * are what is broken: then the indentation does.
 */
#include "syntax/parser.h"

#define MAX_RECOVERIES 100

struct skip {
    struct tfh_parser *parser;
    uint32_t error; /* the offset of the token that was refused */
    size_t indent;  /* of the item's first line */
    size_t depth;   /* of brackets and templates */
    size_t braces;  /* how many of those are braces */
};

static size_t indent_at(const struct tfh_parser *parser, uint32_t offset)
{
    struct tfh_str text = tfh_parser_rest(parser, 0);
    return strspn(text.ptr + tfh_text_line_start(text, offset), " \t");
}

/* Whether what follows a name makes it the start of an attribute or a block. */
static bool continues_item(const char *after_name)
{
    const char *next = after_name + strspn(after_name, " \t");
    return (*next == '=' && next[1] != '=' && next[1] != '>') || *next == '{' || *next == '"';
}

static bool is_next_item(const struct skip *skip, enum tfh_hcl_tokentype token,
                         struct tfh_span span, bool starts_line)
{
    const struct tfh_parser *parser = skip->parser;
    if (span.start < skip->error)
        return false;
    if (token == TFH_TOKEN_CLOSE_BRACE && parser->open_blocks > 0)
        return (skip->braces == 0 && parser->scanner.depth == 0) ||
               (starts_line && indent_at(parser, span.start) < skip->indent);
    return token == TFH_TOKEN_NAME && starts_line &&
           continues_item(parser->scanner.text + span.end) &&
           (skip->depth == 0 || indent_at(parser, span.start) <= skip->indent);
}

static void count_bracket(struct skip *skip, enum tfh_hcl_tokentype token)
{
    int nesting = tfh_token_nesting(token);
    if (nesting > 0) {
        skip->depth++;
        skip->braces += token == TFH_TOKEN_OPEN_BRACE;
    } else if (nesting < 0) {
        skip->depth -= skip->depth > 0;
        skip->braces -= token == TFH_TOKEN_CLOSE_BRACE && skip->braces > 0;
    }
}

/* Returns where the next item starts.  An attribute keeps its name, so that it is not missed. */
static uint32_t skip_item(struct tfh_parser *parser)
{
    struct skip skip = {.parser = parser, .error = parser->span.start};
    struct tfh_span span, first;
    enum tfh_hcl_tokentype token, last = TFH_TOKEN_END;
    tfh_scanner_seek(&parser->scanner, parser->resume);
    do
        token = tfh_scan(&parser->scanner, &span);
    while (token == TFH_TOKEN_NEWLINE);
    first = span;
    skip.indent = indent_at(parser, first.start);

    for (size_t n = 0; token != TFH_TOKEN_END; n++) {
        if (is_next_item(&skip, token, span, last == TFH_TOKEN_NEWLINE))
            break;
        if (n == 1 && last == TFH_TOKEN_NAME && token == TFH_TOKEN_ASSIGN)
            tfh_build_attribute(parser, first, tfh_build_invalid(parser, span));
        count_bracket(&skip, token);
        last = token;
        token = tfh_scan(&parser->scanner, &span);
    }
    return span.start;
}

void tfh_parser_recover(struct tfh_parser *parser)
{
    if (++parser->n_recoveries > MAX_RECOVERIES || parser->has_stopped) {
        tfh_parser_stop(parser);
    } else {
        parser->resume = skip_item(parser);
        tfh_scanner_seek(&parser->scanner, parser->resume);
    }
    parser->now = (struct tfh_filter_state){.token = TFH_TOKEN_NEWLINE};
    parser->exprs.len = parser->steps.len = parser->parts.len = parser->labels.len = 0;
}

uint32_t tfh_find_unmatched_brace(struct tfh_parser *parser, uint32_t offset)
{
    struct open_brace {
        uint32_t offset;
        size_t indent;
    };
    struct TFH_VEC(struct open_brace) open = {0};
    struct tfh_scanner scanner;
    tfh_scanner_start(&scanner, tfh_parser_rest(parser, 0), TFH_SCAN_CODE);
    tfh_scanner_seek(&scanner, offset);

    size_t indent = indent_at(parser, offset);
    struct tfh_span span;
    for (enum tfh_hcl_tokentype token, last = TFH_TOKEN_END;
         (token = tfh_scan(&scanner, &span)) != TFH_TOKEN_END; last = token) {
        if (last == TFH_TOKEN_NEWLINE)
            indent = indent_at(parser, span.start);
        if (token == TFH_TOKEN_OPEN_BRACE)
            TFH_PUSH(parser->arena, &open, (struct open_brace){span.start, indent});
        else if (token == TFH_TOKEN_CLOSE_BRACE && open.len > 0 &&
                 indent < open.items[--open.len].indent && last == TFH_TOKEN_NEWLINE)
            return open.items[open.len].offset;
    }
    return offset;
}
