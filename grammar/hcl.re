/* hcl.re - the tokens of native HCL.  re2c turns this into hcl_scanner.h, which filter.c includes.
 *
 * re2c tells the tokens apart; their long middles (names, text, comments, blanks) are passed over
 * sixteen bytes at a time.  The NULs after a source stop every rule, so only the rule that meets
 * a NUL asks whether the text has ended.
 */
#include "base/lanes.h"
#include "syntax/scanner.h"
#include "syntax/text.h"
#include "syntax/tree.h"

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    newline = "\r"? "\n";
    letter = [a-zA-Z_];
    wide = [\x80-\xFF];
    digit = [0-9];
    exponent = [eE] [+-]? digit;
    number = digit+ ("." digit+ | "."? exponent digit* | "." digit+ exponent digit*)?;
    numberlike = digit ((digit | "." | exponent)* (digit | exponent))?;
*/

#define TOKEN(name) return finish(scanner, span, start, at, TFH_TOKEN_##name)

typedef enum tfh_hcl_tokentype token_kind;

static inline token_kind finish(struct tfh_scanner *scanner, struct tfh_span *span,
                                const char *start, const char *end, token_kind kind)
{
    scanner->cursor = end;
    /* In one store: the parser loads it whole, and would have to wait for two halves. */
    uint32_t both __attribute__((vector_size(sizeof *span))) = {(uint32_t)(start - scanner->text),
                                                               (uint32_t)(end - scanner->text)};
    memcpy(span, &both, sizeof both);
    return kind;
}

static struct tfh_str between(const char *start, const char *end)
{
    return (struct tfh_str){start, (size_t)(end - start)};
}

static token_kind enter(struct tfh_scanner *scanner, enum tfh_scan_mode mode, token_kind kind)
{
    if (scanner->depth == TFH_COUNT(scanner->outer)) {
        tfh_scanner_seek(scanner, (uint32_t)(scanner->end - scanner->text));
        return TFH_TOKEN_TOO_DEEP;
    }
    scanner->outer[scanner->depth++] = scanner->level;
    scanner->level = (struct tfh_scan_level){.mode = mode};
    return kind;
}

static void leave(struct tfh_scanner *scanner)
{
    scanner->level = scanner->outer[--scanner->depth];
}

static bool at_sequence_end(const struct tfh_scanner *scanner)
{
    return scanner->depth > 0 && scanner->level.braces == 0;
}

/* The end of the line that holds `at`: its "\n", or the end of the text. */
static const char *line_end(const struct tfh_scanner *scanner, const char *at)
{
    const char *newline = memchr(at, '\n', (size_t)(scanner->end - at));
    return newline != NULL ? newline : scanner->end;
}

static const char *wide_name_end(struct tfh_scanner *scanner, const char *start)
{
    scanner->saw_wide_name = true;
    return start + tfh_identifier_length(between(start, scanner->end));
}

/* `start` is an ASCII letter. */
static inline const char *name_end(struct tfh_scanner *scanner, const char *start)
{
    const char *at = start;
    TFH_SKIP_UNTIL(at, ~(tfh_lanes_between(lanes | 0x20, 'a', 'z') |
                         tfh_lanes_between(lanes, '0', '9') | (lanes == '_') | (lanes == '-')))
    return (unsigned char)*at < 0x80 ? at : wide_name_end(scanner, start);
}

/* Passes over a template's ASCII text, up to whatever might mean more than itself. */
static inline const char *plain_end(const char *at)
{
    TFH_SKIP_UNTIL(at, (lanes == '"') | (lanes == '\\') | ((lanes | 1) == '%') | (lanes < ' '))
    return at;
}

/* `at` follows "<<" or "<<-". */
static token_kind scan_heredoc_opening(struct tfh_scanner *scanner, struct tfh_span *span,
                                       const char *start, const char *at)
{
    const char *name = at;
    while (*name == ' ' || *name == '"' || *name == '\'')
        name++;
    size_t length = tfh_identifier_length(between(name, scanner->end));
    if (length == 0 || (start > scanner->text && start[-1] == '<'))
        return finish(scanner, span, start, start + 1, TFH_TOKEN_LESS);

    const char *rest = name + length, *end = line_end(scanner, rest);
    bool is_sound = name == at && *end == '\n' && (rest == end || (rest + 1 == end && *rest == '\r'));
    finish(scanner, span, start, rest, TFH_TOKEN_HEREDOC);
    scanner->cursor = end + (*end == '\n');
    token_kind kind =
        enter(scanner, TFH_SCAN_HEREDOC, is_sound ? TFH_TOKEN_HEREDOC : TFH_TOKEN_BAD_HEREDOC);
    scanner->level.marker = (struct tfh_span){span->end - (uint32_t)length, span->end};
    return kind;
}

__attribute__((always_inline)) static inline token_kind scan_code(struct tfh_scanner *scanner,
                                                                  struct tfh_span *span)
{
    const char *at = scanner->cursor, *start, *marker;
again:
    at += *at == ' ';
    start = marker = at;
    /*!re2c
        [ \t]        { TFH_SKIP_UNTIL(at, lanes != ' ') goto again; }
        "#" | "//"   { at = line_end(scanner, at); goto again; }
        "/*"         {
            size_t length = tfh_str_find(between(at, scanner->end), TFH_STR("*" "/"));
            if (length == TFH_NOT_FOUND) {
                at = scanner->end;
                TOKEN(UNCLOSED_COMMENT);
            }
            at += length + 2;
            goto again;
        }
        newline      {
            finish(scanner, span, start, at, TFH_TOKEN_NEWLINE);
            TFH_SKIP_UNTIL(at, (lanes != ' ') & (lanes != '\n'))
            scanner->cursor = at;
            return TFH_TOKEN_NEWLINE;
        }

        letter       { at = name_end(scanner, start); TOKEN(NAME); }
        "." letter   { at = name_end(scanner, start + 1); TOKEN(DOT_NAME); }
        wide         {
            at = wide_name_end(scanner, start);
            if (at > start)
                TOKEN(NAME);
            at += tfh_character_at(between(start, scanner->end), 0).size;
            TOKEN(STRAY);
        }
        number       { TOKEN(NUMBER); }
        numberlike   { TOKEN(BAD_NUMBER); }

        ["]          {
            at = plain_end(at);
            if (*at++ == '"')
                TOKEN(STRING);
            finish(scanner, span, start, start + 1, TFH_TOKEN_QUOTE);
            return enter(scanner, TFH_SCAN_QUOTED, TFH_TOKEN_QUOTE);
        }
        "<<" "-"?    { return scan_heredoc_opening(scanner, span, start, at); }

        "{"          { scanner->level.braces++; TOKEN(OPEN_BRACE); }
        "}"          {
            if (at_sequence_end(scanner)) {
                leave(scanner);
                TOKEN(SEQUENCE_END);
            }
            scanner->level.braces--;
            TOKEN(CLOSE_BRACE);
        }
        "~}"         {
            if (at_sequence_end(scanner)) {
                leave(scanner);
                TOKEN(SEQUENCE_END);
            }
            at--;
            TOKEN(STRAY);
        }

        "["   { TOKEN(OPEN_BRACKET); }
        "]"   { TOKEN(CLOSE_BRACKET); }
        "("   { TOKEN(OPEN_PAREN); }
        ")"   { TOKEN(CLOSE_PAREN); }
        "="   { TOKEN(ASSIGN); }
        ","   { TOKEN(COMMA); }
        "."   { TOKEN(DOT); }
        "..." { TOKEN(ELLIPSIS); }
        ":"   { TOKEN(COLON); }
        "::"  { TOKEN(DOUBLE_COLON); }
        "?"   { TOKEN(QUESTION); }
        "=>"  { TOKEN(ARROW); }
        "||"  { TOKEN(OR); }
        "&&"  { TOKEN(AND); }
        "=="  { TOKEN(EQUAL); }
        "!="  { TOKEN(NOT_EQUAL); }
        "<"   { TOKEN(LESS); }
        "<="  { TOKEN(LESS_EQUAL); }
        ">"   { TOKEN(GREATER); }
        ">="  { TOKEN(GREATER_EQUAL); }
        "+"   { TOKEN(PLUS); }
        "-"   { TOKEN(MINUS); }
        "*"   { TOKEN(STAR); }
        "/"   { TOKEN(SLASH); }
        "%"   { TOKEN(PERCENT); }
        "!"   { TOKEN(NOT); }

        *     {
            if (start < scanner->end)
                TOKEN(STRAY);
            at = start;
            TOKEN(END);
        }
    */
}

/* Takes the line at the cursor if it holds the heredoc's marker and only blanks beside it. */
static bool scan_heredoc_end(struct tfh_scanner *scanner, struct tfh_span *span)
{
    const char *end = line_end(scanner, scanner->cursor);
    struct tfh_str word = tfh_text_trim_end(tfh_text_trim_start(between(scanner->cursor, end)));
    struct tfh_span marker = scanner->level.marker;
    if (*end != '\n' ||
        !tfh_str_eq(word, between(scanner->text + marker.start, scanner->text + marker.end)))
        return false;
    if (memchr(scanner->cursor, '\r', (size_t)(end - 1 - scanner->cursor)) != NULL)
        return false;
    finish(scanner, span, word.ptr, word.ptr + word.len, TFH_TOKEN_TEMPLATE_END);
    scanner->cursor = end;
    leave(scanner);
    return true;
}

/* Literal text comes a line at a time, since that is how far a strip mark reaches. */
static token_kind scan_template(struct tfh_scanner *scanner, struct tfh_span *span)
{
    const char *start = scanner->cursor, *at = start, *marker, *stop;
    enum tfh_scan_mode mode = scanner->level.mode;
    bool is_quoted = mode == TFH_SCAN_QUOTED;
    token_kind text = TFH_TOKEN_TEXT;
    if (mode == TFH_SCAN_HEREDOC && start[-1] == '\n' && scan_heredoc_end(scanner, span))
        return TFH_TOKEN_TEMPLATE_END;
again:
    stop = marker = at = plain_end(at);
    /*!re2c
        "$${" | "%%{" | wide+  { text = TFH_TOKEN_CODED_TEXT; goto again; }
        [$%] "{" "~"?          {
            if (stop > start)
                return finish(scanner, span, start, stop, text);
            finish(scanner, span, start, at, text);
            return enter(scanner, TFH_SCAN_CODE,
                         *stop == '$' ? TFH_TOKEN_INTERPOLATION : TFH_TOKEN_DIRECTIVE);
        }
        "\\"                   {
            if (is_quoted) {
                text = TFH_TOKEN_CODED_TEXT;
                at += *at == '"' || *at == '\\' || *at == '$' || *at == '%';
            }
            goto again;
        }
        ["]                    {
            if (!is_quoted)
                goto again;
            if (stop > start)
                return finish(scanner, span, start, stop, text);
            leave(scanner);
            TOKEN(TEMPLATE_END);
        }
        newline                {
            if (!is_quoted)
                return finish(scanner, span, start, at, text);
            goto cut_short;
        }
        "\r"                   {
            if (stop > start)
                return finish(scanner, span, start, stop, text);
            TOKEN(STRAY);
        }
        *                      {
            if (stop < scanner->end)
                goto again;
            goto cut_short;
        }
    */
cut_short:
    if (stop > start)
        return finish(scanner, span, start, stop, text);
    at = stop;
    if (mode == TFH_SCAN_TEMPLATE)
        TOKEN(END);
    scanner->left_marker = scanner->level.marker;
    leave(scanner);
    return finish(scanner, span, start, at,
                  is_quoted ? TFH_TOKEN_UNCLOSED_STRING : TFH_TOKEN_UNCLOSED_HEREDOC);
}

__attribute__((always_inline)) static inline token_kind scan(struct tfh_scanner *scanner,
                                                             struct tfh_span *span)
{
    return scanner->level.mode == TFH_SCAN_CODE ? scan_code(scanner, span)
                                                : scan_template(scanner, span);
}
