/* filter.c - what stands between the scanner and the grammar.
 *
 * Whether a newline counts, and whether a word is a keyword, depends on the innermost bracket.
 * The grammar cannot say so itself, since it has often read a token ahead.  The scanner is compiled
 * into this file, so that a token costs one call.
 */
#include "syntax/shortcuts.h"

void tfh_scanner_start(struct tfh_scanner *scanner, struct tfh_str text, enum tfh_scan_mode mode)
{
    scanner->text = text.ptr;
    scanner->end = text.ptr + text.len;
    scanner->saw_wide_name = false;
    tfh_scanner_seek(scanner, 0);
    scanner->level.mode = mode;
}

void tfh_scanner_seek(struct tfh_scanner *scanner, uint32_t offset)
{
    scanner->cursor = scanner->text + offset;
    scanner->level = (struct tfh_scan_level){.mode = TFH_SCAN_CODE};
    scanner->depth = 0;
}

enum tfh_hcl_tokentype tfh_scan(struct tfh_scanner *scanner, struct tfh_span *span)
{
    return scan(scanner, span);
}

int tfh_token_nesting(enum tfh_hcl_tokentype token)
{
    switch (token) {
    case TFH_TOKEN_OPEN_BRACE:
    case TFH_TOKEN_OPEN_BRACKET:
    case TFH_TOKEN_OPEN_PAREN:
    case TFH_TOKEN_QUOTE:
    case TFH_TOKEN_HEREDOC:
    case TFH_TOKEN_BAD_HEREDOC:
    case TFH_TOKEN_INTERPOLATION:
    case TFH_TOKEN_DIRECTIVE:
        return 1;
    case TFH_TOKEN_CLOSE_BRACE:
    case TFH_TOKEN_CLOSE_BRACKET:
    case TFH_TOKEN_CLOSE_PAREN:
    case TFH_TOKEN_TEMPLATE_END:
    case TFH_TOKEN_UNCLOSED_STRING:
    case TFH_TOKEN_UNCLOSED_HEREDOC:
    case TFH_TOKEN_SEQUENCE_END:
        return -1;
    default:
        return 0;
    }
}

static bool counts_newlines(const struct tfh_bracket *bracket)
{
    return bracket->kind <= TFH_BRACKET_SPLAT;
}

static bool keeps_newline(const struct tfh_bracket *bracket, token_kind last)
{
    if (!counts_newlines(bracket) || last == TFH_TOKEN_NEWLINE)
        return false;
    return bracket->kind != TFH_BRACKET_OBJECT ||
           (last != TFH_TOKEN_OPEN_BRACE && last != TFH_TOKEN_COMMA);
}

static inline token_kind open_bracket(struct tfh_parser *parser, enum tfh_bracket_kind kind,
                                      token_kind token)
{
    if (parser->now.depth == TFH_MAX_NESTING)
        return TFH_TOKEN_TOO_DEEP;
    parser->brackets[++parser->now.depth] = (struct tfh_bracket){kind, parser->span.start};
    return token;
}

static token_kind directive_word(struct tfh_str word)
{
    static const struct {
        struct tfh_str word;
        token_kind token;
    } keywords[] = {
        {TFH_STR_INIT("if"), TFH_TOKEN_IF},         {TFH_STR_INIT("else"), TFH_TOKEN_ELSE},
        {TFH_STR_INIT("endif"), TFH_TOKEN_ENDIF},   {TFH_STR_INIT("for"), TFH_TOKEN_FOR},
        {TFH_STR_INIT("endfor"), TFH_TOKEN_ENDFOR},
    };
    for (size_t i = 0; i < TFH_COUNT(keywords); i++)
        if (tfh_str_eq(word, keywords[i].word))
            return keywords[i].token;
    return TFH_TOKEN_NAME;
}

/* For a name that starts an argument, a block or an item.  TFH_TOKEN_NEWLINE if all of that has
 * been taken. */
static inline token_kind classify_first_name(struct tfh_parser *parser, struct tfh_span *span)
{
    const char *at = parser->scanner.cursor;
    TFH_SKIP_UNTIL(at, lanes != ' ')
    if (at[0] != '=' || at[1] != ' ')
        return parser->now.depth == 0 && take_header(parser, at, span) ? TFH_TOKEN_HEADER_LINE
                                                                       : TFH_TOKEN_NAME;
    parser->scanner.cursor = at + 2;
    if (take_setting(parser))
        return TFH_TOKEN_NEWLINE;
    parser->now.in_value = true;
    return TFH_TOKEN_KEY;
}

static inline bool is_value_due(struct tfh_parser *parser, token_kind last)
{
    const uint64_t before_values =
        TFH_TOKEN_BIT(KEY) | TFH_TOKEN_BIT(ASSIGN) | TFH_TOKEN_BIT(OPEN_PAREN) |
        TFH_TOKEN_BIT(OPEN_BRACKET) | TFH_TOKEN_BIT(INTERPOLATION) | TFH_TOKEN_BIT(QUESTION) |
        TFH_TOKEN_BIT(COLON) | TFH_TOKEN_BIT(AND) | TFH_TOKEN_BIT(OR) | TFH_TOKEN_BIT(NOT);
    return (before_values >> last & 1) != 0 ||
           (last == TFH_TOKEN_COMMA && tfh_parser_bracket(parser)->kind < TFH_BRACKET_FOR);
}

static inline bool is_element_due(enum tfh_bracket_kind around, token_kind last)
{
    return (around == TFH_BRACKET_TUPLE &&
            (last == TFH_TOKEN_OPEN_BRACKET || last == TFH_TOKEN_COMMA)) ||
           (around == TFH_BRACKET_ARGUMENTS &&
            (last == TFH_TOKEN_OPEN_PAREN || last == TFH_TOKEN_COMMA));
}

static inline token_kind classify_name(struct tfh_parser *parser, token_kind last,
                                       TFH_HCL_STYPE *value)
{
    struct tfh_str word = tfh_parser_text(parser, parser->span);
    struct tfh_bracket *bracket = tfh_parser_bracket(parser);
    if (last == TFH_TOKEN_NEWLINE && bracket->kind <= TFH_BRACKET_OBJECT)
        return classify_first_name(parser, &value->span);
    if (last == TFH_TOKEN_DIRECTIVE)
        return directive_word(word);
    if ((last == TFH_TOKEN_OPEN_BRACE || last == TFH_TOKEN_OPEN_BRACKET) &&
        tfh_str_eq(word, TFH_STR("for")) &&
        (bracket->kind == TFH_BRACKET_OBJECT || bracket->kind == TFH_BRACKET_TUPLE)) {
        bracket->kind = TFH_BRACKET_FOR;
        return TFH_TOKEN_FOR;
    }
    if (bracket->kind == TFH_BRACKET_OBJECT &&
        (last == TFH_TOKEN_OPEN_BRACE || last == TFH_TOKEN_COMMA))
        return classify_first_name(parser, &value->span);
    size_t first_step = parser->steps.len;
    if (is_value_due(parser, last))
        take_plain_steps(parser);
    if (parser->steps.len == first_step)
        return TFH_TOKEN_NAME;
    value->opening = (struct tfh_opening){parser->span.start, (uint32_t)first_step};
    return TFH_TOKEN_DOTTED;
}

/* Inside "[*]", newlines count if they do around it. */
static token_kind classify_star(struct tfh_parser *parser, bool after_newline)
{
    struct tfh_bracket *bracket = tfh_parser_bracket(parser);
    if (bracket->kind != TFH_BRACKET_INDEX || !counts_newlines(bracket - 1))
        return TFH_TOKEN_STAR;
    bracket->kind = TFH_BRACKET_SPLAT;
    return after_newline ? TFH_TOKEN_BAD_SPLAT : TFH_TOKEN_STAR;
}

/* The end of a file also ends its last line, and each block that is still open. */
static token_kind classify_end(struct tfh_parser *parser, token_kind last)
{
    if (tfh_parser_bracket(parser)->kind != TFH_BRACKET_BODY)
        return TFH_TOKEN_END;
    if (last != TFH_TOKEN_NEWLINE)
        return TFH_TOKEN_NEWLINE;
    return parser->open_blocks > 0 ? TFH_TOKEN_UNCLOSED_BLOCK : TFH_TOKEN_END;
}

static inline token_kind next_token(struct tfh_parser *parser, TFH_HCL_STYPE *value)
{
    struct tfh_filter_state *now = &parser->now;
    token_kind last = now->token;
    enum tfh_bracket_kind around = tfh_parser_bracket(parser)->kind;
    if (is_element_due(around, last) &&
        take_elements(parser, around == TFH_BRACKET_TUPLE ? ']' : ')'))
        last = TFH_TOKEN_COMMA;
    for (bool after_newline = false;; after_newline = true) {
        token_kind token = scan(&parser->scanner, &parser->span);
        value->span = parser->span;
        switch (token) {
        case TFH_TOKEN_NEWLINE:
            if (!keeps_newline(tfh_parser_bracket(parser), last))
                continue;
            now->in_value = now->depth > 0;
            return token;
        case TFH_TOKEN_NAME:
            token = classify_name(parser, last, value);
            if (token != TFH_TOKEN_NEWLINE)
                return token;
            last = token;
            continue;
        case TFH_TOKEN_TEXT:
        case TFH_TOKEN_CODED_TEXT:
            tfh_push_text(parser, parser->span, token == TFH_TOKEN_CODED_TEXT);
            continue;
        case TFH_TOKEN_ASSIGN:
            now->in_value = true;
            return token;
        case TFH_TOKEN_OPEN_BRACE:
            value->opening = (struct tfh_opening){parser->span.start, (uint32_t)parser->exprs.len};
            return now->in_value || now->depth > 0 ? open_bracket(parser, TFH_BRACKET_OBJECT, token)
                                                   : token;
        case TFH_TOKEN_OPEN_BRACKET:
            value->opening = (struct tfh_opening){parser->span.start, (uint32_t)parser->exprs.len};
            return open_bracket(parser, TFH_BRACKET_TUPLE, token);
        case TFH_TOKEN_OPEN_PAREN:
            return open_bracket(parser, TFH_BRACKET_PARENS, token);
        case TFH_TOKEN_INTERPOLATION:
        case TFH_TOKEN_DIRECTIVE:
            if (token == TFH_TOKEN_INTERPOLATION && take_interpolation(parser))
                continue;
            return open_bracket(parser, TFH_BRACKET_SEQUENCE, token);
        case TFH_TOKEN_CLOSE_BRACE:
        case TFH_TOKEN_CLOSE_BRACKET:
        case TFH_TOKEN_CLOSE_PAREN:
        case TFH_TOKEN_SEQUENCE_END:
            now->depth -= now->depth > 0;
            return token;
        case TFH_TOKEN_STAR:
            return last == TFH_TOKEN_OPEN_BRACKET ? classify_star(parser, after_newline) : token;
        case TFH_TOKEN_END:
            return classify_end(parser, last);
        default:
            return token;
        }
    }
}

int tfh_hcl_lex(TFH_HCL_STYPE *value, struct tfh_parser *parser)
{
    token_kind token = parser->first_token;
    if (token == 0) {
        parser->depth_before = parser->now.depth;
        token = next_token(parser, value);
        parser->now.token = (uint8_t)(token == TFH_TOKEN_HEADER_LINE ? TFH_TOKEN_NEWLINE : token);
    } else {
        parser->first_token = 0;
        value->span = parser->span;
    }
    return token;
}
