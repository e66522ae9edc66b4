/* mistakes.c - syntax errors in plain words.
 *
 * An error stands on the line where Terraform puts it.  Its text never repeats a token, since the
 * token may be a secret that lost its quotes.
 */
#include "syntax/parser.h"

#include "syntax/stray.h"

/* Past this many errors, the rest mostly follow from the first ones. */
#define MAX_ERRORS 50

#define BIT(name) TFH_TOKEN_BIT(name)
#define ANY_TOKEN UINT64_MAX
#define OPERATORS                                                                          \
    (BIT(OR) | BIT(AND) | BIT(EQUAL) | BIT(NOT_EQUAL) | BIT(LESS) | BIT(LESS_EQUAL) |      \
     BIT(GREATER) | BIT(GREATER_EQUAL) | BIT(PLUS) | BIT(MINUS) | BIT(STAR) | BIT(SLASH) | \
     BIT(PERCENT) | BIT(QUESTION) | BIT(COLON) | BIT(DOT) | BIT(DOT_NAME))
#define VALUES                                                                         \
    (BIT(NAME) | BIT(DOTTED) | BIT(NUMBER) | BIT(STRING) | BIT(QUOTE) | BIT(HEREDOC) | \
     BIT(OPEN_BRACE) | BIT(OPEN_PAREN) | BIT(NOT))
#define CLOSERS (BIT(CLOSE_BRACE) | BIT(CLOSE_BRACKET) | BIT(CLOSE_PAREN) | BIT(SEQUENCE_END))

struct mistake {
    uint64_t found;    /* one of these came */
    uint64_t expected; /* where each of these would have done */
    const char *summary, *detail;
};

/* In each table, the first entry that fits is taken. */
static const struct mistake anywhere[] = {
    {BIT(BAD_NUMBER), 0, "Invalid number",
     "A number has at most one point and one exponent. Put a version or an address in quotes."},
    {BIT(BAD_HEREDOC), 0, "Invalid heredoc opening",
     "Write <<NAME or <<-NAME, without quotes or blanks, and end the line right after it."},
    {BIT(BAD_SPLAT), 0, "Line break inside [*]", "Write [*] on one line."},
    {BIT(UNCLOSED_COMMENT), 0, "Unclosed comment", "This comment has no */ to end it."},
    {BIT(UNCLOSED_STRING), 0, "Unclosed string",
     "The string has no closing quote on its line. For text of several lines, write \\n or use a "
     "heredoc."},

    {ANY_TOKEN, BIT(ENDIF), "Unknown template directive",
     "%{ is followed by if, else, endif, for or endfor. Write %%{ for the text itself."},
    {BIT(NEWLINE), BIT(NUMBER) | BIT(NOT), "Missing value",
     "The line ends where a value is due. To go on over several lines, put the expression in "
     "parentheses."},
    {BIT(COMMA), BIT(NUMBER) | BIT(CLOSE_BRACE), "Comma without an item before it",
     "In an object, a comma stands right after an item, on the same line."},
    {BIT(DOT), BIT(NUMBER) | BIT(NOT), "Missing value",
     "A value cannot start with a point. Write 0.5, not .5."},
    {OPERATORS, BIT(NUMBER) | BIT(CLOSE_BRACE), "Operator at the start of an item",
     "In an object, a line break ends the item. To go on over several lines, put the expression in "
     "parentheses."},
    {ANY_TOKEN, BIT(NUMBER) | BIT(NOT), "Missing value",
     "A value is due here, such as a string, a number or a reference."},
    {ANY_TOKEN, BIT(NUMBER), "Missing name after a point",
     "A point is followed by an attribute's name. For any other key, write [\"key\"]."},

    {ANY_TOKEN, BIT(OPEN_PAREN), "Missing arguments",
     "A name with \"::\" is a function's, and is followed by \"(\"."},
    {BIT(ASSIGN), BIT(COMMA) | BIT(NEWLINE), "Unexpected \"=\"",
     "To compare, write \"==\". To start another item, put a comma or a line break before it."},
    {BIT(ASSIGN), BIT(COMMA) | BIT(CLOSE_BRACKET), "Unexpected \"=\"",
     "To compare, write \"==\". Items with names belong in braces, not in square brackets."},
    {BIT(ASSIGN), BIT(EQUAL), "Unexpected \"=\"", "To compare, write \"==\"."},
    {BIT(NEWLINE) | BIT(COMMA) | CLOSERS, BIT(ASSIGN) | BIT(COLON), "Key without a value",
     "Each item of an object is key = value. A list goes in square brackets."},
    {ANY_TOKEN, BIT(ASSIGN) | BIT(COLON), "Missing \"=\" after a key",
     "Each item of an object is key = value. If a block starts here, an object before it lacks its "
     "\"}\"."},
    {ANY_TOKEN, BIT(COLON), "Missing colon",
     "A conditional is written a ? b : c, and a for expression [for x in list : value]."},
    {VALUES, BIT(COMMA) | BIT(NEWLINE), "Missing comma or line break",
     "The items of an object are set apart by commas or line breaks."},
    {0},
};

static const struct mistake outside_brackets[] = {
    {BIT(COMMA), BIT(NEWLINE) | BIT(PLUS), "Comma after an argument",
     "In a block, each argument stands on a line of its own, without a comma."},
    {BIT(CLOSE_BRACE), BIT(NEWLINE) | BIT(PLUS), "Closing brace after an argument",
     "The brace that closes a block of several lines stands on a line of its own."},
    {BIT(CLOSE_BRACKET) | BIT(CLOSE_PAREN), BIT(NEWLINE) | BIT(PLUS), "Extra closing bracket",
     "No bracket is open here."},
    {ANY_TOKEN, BIT(NEWLINE) | BIT(PLUS), "Extra text after a value",
     "An argument ends with its line. Text needs double quotes around it, and \\\" for a quote "
     "inside it."},
    {ANY_TOKEN, BIT(CLOSE_BRACE) | BIT(PLUS), "One-line block does not end",
     "A block on one line holds one argument, and then its \"}\". For more, start a new line after "
     "the \"{\"."},
    {BIT(CLOSE_BRACE), BIT(NAME) | BIT(END), "Extra closing brace", "No block is open here."},
    {BIT(STRING) | BIT(QUOTE), BIT(NAME), "Name in quotes",
     "The name of an argument or a block is written without quotes."},
    {ANY_TOKEN, BIT(NAME) | BIT(NEWLINE), "Missing argument or block",
     "An argument (name = value) or a block (name { ... }) is due here."},
    {ANY_TOKEN, BIT(NEWLINE), "Extra text after a block",
     "The line must end after a block's closing brace."},
    {BIT(NEWLINE), BIT(OPEN_BRACE), "Incomplete argument or block",
     "An argument needs \"=\" and a value, and a block needs its \"{\" on this line."},
    {BIT(ASSIGN), BIT(OPEN_BRACE), "Unexpected \"=\"",
     "An argument has one word for its name, and a block has no \"=\" before its \"{\"."},
    {ANY_TOKEN, BIT(OPEN_BRACE), "Incomplete argument or block",
     "A name is followed by \"=\" and a value, or by a block's labels and its \"{\"."},
    {ANY_TOKEN, BIT(ASSIGN), "Missing \"=\" in a one-line block",
     "A block on one line holds one argument and no block. For more, start a new line after the "
     "\"{\"."},
    {ANY_TOKEN, BIT(END) | BIT(PLUS), "Extra text after the expression",
     "The expression is whole before this. An operator or a comma may be missing."},
    {OPERATORS, 0, "Operator at the start of a line",
     "An argument ends with its line. To go on over several lines, put the expression in "
     "parentheses."},
    {ANY_TOKEN, 0, "Missing argument or block",
     "An argument (name = value) or a block (name { ... }) is due here."},
    {0},
};

void tfh_parser_stop(struct tfh_parser *parser)
{
    parser->has_stopped = true;
    tfh_scanner_seek(&parser->scanner, (uint32_t)tfh_parser_rest(parser, 0).len);
}

void tfh_parser_error(struct tfh_parser *parser, struct tfh_span span, const char *summary,
                      const char *detail, ...)
{
    if (parser->has_stopped)
        return;
    span = tfh_parser_place(parser, span);
    if (++parser->n_errors > MAX_ERRORS) {
        tfh_error(parser->diags, parser->source, span, "Too many syntax errors",
                  "Only the first %d are shown.", MAX_ERRORS);
        tfh_parser_stop(parser);
        return;
    }
    va_list args;
    va_start(args, detail);
    tfh_vdiag(parser->diags, TFH_ERROR, parser->source, span, summary, detail, args);
    va_end(args);
}

const char *tfh_parser_where(struct tfh_parser *parser, uint32_t offset)
{
    if (parser->host != NULL || parser->has_stopped)
        return "in this string";
    uint32_t line = tfh_source_position(&parser->lines, parser->source, offset).line;
    return tfh_format(parser->arena, "on line %u", line).ptr;
}

void tfh_report_too_deep(struct tfh_parser *parser, struct tfh_span span)
{
    tfh_parser_error(parser, span, "Nested too deeply",
                     "Blocks, brackets, templates and conditionals may go %d levels deep, and "
                     "this passes that limit. Move parts of it into locals.",
                     TFH_MAX_NESTING);
    tfh_parser_stop(parser);
}

void tfh_report_unclosed_block(struct tfh_parser *parser, struct tfh_block_opening opening)
{
    /* After another error, the brace was most likely dropped with the broken item. */
    if (parser->n_recoveries > 0 || parser->has_stopped)
        return;
    uint32_t brace = parser->blocks.items[opening.block].span.end - 1;
    uint32_t suspect = tfh_find_unmatched_brace(parser, brace);
    struct tfh_span span = {brace, brace + 1};
    if (suspect == brace)
        tfh_parser_error(parser, span, "Unclosed block", "This \"{\" has no \"}\" to close it.");
    else
        tfh_parser_error(parser, span, "Unclosed block",
                         "This \"{\" has no \"}\" to close it. By the indentation, the one that is "
                         "missing belongs to the \"{\" %s.",
                         tfh_parser_where(parser, suspect));
    parser->n_recoveries++;
}

static void report_bad_for(struct tfh_parser *parser, struct tfh_span span)
{
    tfh_parser_error(parser, span, "Invalid for expression",
                     "Write [for x in list : value if condition] or {for k, v in map : key => "
                     "value}. A first key that is named for needs quotes.");
}

bool tfh_expect_word(struct tfh_parser *parser, struct tfh_span name, const char *word)
{
    bool is_word = tfh_str_is(tfh_parser_text(parser, name), word);
    if (!is_word)
        report_bad_for(parser, name);
    return is_word;
}

static void report_stray(struct tfh_parser *parser)
{
    struct tfh_str rest = tfh_parser_rest(parser, parser->span.start);
    const char *summary = "Unexpected character";
    const char *detail = "This character has no meaning outside a string or a comment.";
    if (tfh_str_starts(rest, TFH_STR("${"))) {
        summary = "Interpolation outside a string";
        detail = "${ } works only inside quotes. Here, write the expression alone.";
    } else if (*rest.ptr == ';') {
        detail = "HCL has no semicolons. Each argument stands on a line of its own.";
    } else if (*rest.ptr == '&' || *rest.ptr == '|') {
        detail = "The logical operators are && and ||.";
    } else if (*rest.ptr == '\\') {
        detail = "A backslash escapes only inside a string. Quotes inside ${ } need none.";
    }
    tfh_parser_error(parser, parser->span, summary, "%s", detail);
}

static void report_unclosed_heredoc(struct tfh_parser *parser)
{
    struct tfh_str text = tfh_text_trim_end(tfh_parser_rest(parser, 0));
    struct tfh_span marker = parser->scanner.left_marker;
    struct tfh_str last_line = tfh_str_slice(text, tfh_text_line_start(text, text.len), text.len);
    bool lacks_newline =
        tfh_str_eq(tfh_text_trim_start(last_line), tfh_parser_text(parser, marker));
    tfh_parser_error(parser, parser->span, "Unclosed heredoc", "The heredoc that starts %s %s.",
                     tfh_parser_where(parser, marker.start),
                     lacks_newline ? "needs a line break after its closing marker"
                                   : "never ends: no line holds its marker and nothing else");
}

/* The "]" that Terraform takes for the end of a broken index, or else the end of the text. */
static struct tfh_span end_of_index(struct tfh_parser *parser)
{
    struct tfh_span span;
    for (size_t depth = 1; depth > 0;) {
        enum tfh_hcl_tokentype token = tfh_scan(&parser->scanner, &span);
        if (token == TFH_TOKEN_END)
            break;
        depth += token == TFH_TOKEN_OPEN_BRACKET;
        depth -= token == TFH_TOKEN_CLOSE_BRACKET;
    }
    return span;
}

/* For a token that neither continues what stands in `bracket` nor closes it. */
static void report_in_bracket(struct tfh_parser *parser, struct tfh_bracket bracket,
                              uint64_t expected)
{
    const char *opener = parser->scanner.text + bracket.offset;
    const char *closer = *opener == '[' ? "]" : *opener == '(' ? ")" : "}";
    struct tfh_span opening = {bracket.offset,
                               bracket.offset + 1 + (bracket.kind == TFH_BRACKET_SEQUENCE)};
    int size = (int)(opening.end - opening.start);
    const char *line = tfh_parser_where(parser, bracket.offset);
    uint64_t found = (uint64_t)1 << parser->now.token;
    bool after_item = (expected & BIT(COMMA)) != 0 && (expected & CLOSERS) != 0;
    bool is_index = bracket.kind == TFH_BRACKET_INDEX || bracket.kind == TFH_BRACKET_SPLAT;
    bool ends_sequence = (expected & BIT(SEQUENCE_END)) != 0;

    if (is_index && (expected & BIT(CLOSE_BRACKET)) != 0)
        tfh_parser_error(parser, end_of_index(parser), "Unclosed index",
                         "The \"[\" %s holds one key, so its \"]\" is due %s.", line,
                         tfh_parser_where(parser, parser->span.start));
    else if ((found == BIT(END) && (after_item || (expected & BIT(ASSIGN)) != 0)) ||
             ((found & (BIT(END) | BIT(QUOTE) | BIT(STRING))) != 0 && ends_sequence &&
              *opener == '$'))
        tfh_parser_error(parser, opening,
                         ends_sequence ? "Unclosed interpolation" : "Unclosed bracket",
                         "This \"%.*s\" has no \"%s\" to close it.", size, opener, closer);
    else if ((found & (BIT(END) | CLOSERS)) != 0)
        tfh_parser_error(parser, parser->span, "Unclosed bracket",
                         "The \"%.*s\" %s needs its \"%s\" before this.", size, opener, line,
                         closer);
    else if (ends_sequence)
        tfh_parser_error(parser, parser->span, "Extra text in an interpolation",
                         "The \"%.*s\" %s needs its \"}\" here. If the text is meant for a "
                         "shell or a policy, write %c%.*s.",
                         size, opener, line, *opener, size, opener);
    else if (after_item)
        tfh_parser_error(parser, parser->span, "Missing comma",
                         "A comma is due before this, or else the \"%s\" that closes the \"%.*s\" "
                         "%s.",
                         closer, size, opener, line);
    else
        tfh_parser_error(parser, parser->span, "Unclosed bracket",
                         "The \"%.*s\" %s needs its \"%s\" here.", size, opener, line, closer);
}

static const struct mistake *find_mistake(const struct mistake *table, uint64_t found,
                                          uint64_t expected)
{
    for (; table->summary != NULL; table++)
        if ((table->found & found) != 0 && (table->expected & ~expected) == 0)
            return table;
    return NULL;
}

void tfh_report_unexpected(struct tfh_parser *parser, uint64_t expected)
{
    uint64_t found = (uint64_t)1 << parser->now.token;
    struct tfh_str text = tfh_parser_rest(parser, 0);
    struct tfh_bracket bracket = parser->brackets[parser->depth_before];
    bool in_bracket = parser->depth_before > 0;
    bool is_cut_short =
        in_bracket && found == BIT(END) && (expected & (BIT(NUMBER) | BIT(ASSIGN))) != 0;
    bool is_marker = tfh_in_merge_marker(text, parser->span.start);
    struct tfh_stray stray = tfh_stray_at(text, parser->span.start);
    const struct mistake *mistake = find_mistake(anywhere, found, expected);
    if (mistake == NULL && !in_bracket)
        mistake = find_mistake(outside_brackets, found, expected);
    parser->saw_merge_marker |= is_marker;

    if (found == BIT(TOO_DEEP))
        tfh_report_too_deep(parser, parser->span);
    else if (found == BIT(UNCLOSED_HEREDOC))
        report_unclosed_heredoc(parser);
    else if ((found == BIT(STRAY) || is_marker) && stray.summary != NULL)
        tfh_parser_error(parser, parser->span, stray.summary, "%s", stray.detail);
    else if (found == BIT(STRAY))
        report_stray(parser);
    else if (found == BIT(CLOSE_BRACE) && (expected & BIT(END)) != 0 && parser->n_recoveries > 0)
        return; /* its opening brace was most likely dropped with a broken item */
    else if (mistake != NULL && !is_cut_short)
        tfh_parser_error(parser, parser->span, mistake->summary, "%s", mistake->detail);
    else if (found != BIT(END) && (expected & BIT(NAME)) != 0 && (expected & CLOSERS) == 0)
        report_bad_for(parser, parser->span);
    else
        report_in_bracket(parser, bracket, expected);
}
