/* hcl.y - the grammar of native HCL.
 *
 * filter.c has already dropped the newlines that do not count, and has turned a word into a
 * keyword where it is one.  Lists gather on the parser's stacks, and a rule's value says where its
 * list starts.  Rules are flat, because each reduction costs about as much as a token.
 */
%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {tfh_hcl_}
%define api.token.prefix {TFH_TOKEN_}
%define api.token.raw
%define api.header.include {"hcl_parser.h"}
%define parse.error custom
%param {struct tfh_parser *parser}

%code requires {
#include "syntax/tree.h"

struct tfh_parser;

/* Where a construct starts: in the text, and on the stack that gathers its items. */
struct tfh_opening {
    uint32_t offset, first;
};

/* The places on their stacks of a block and of its first attribute. */
struct tfh_block_opening {
    uint32_t block, first_attribute;
};
}

%code {
#include "syntax/parser.h"

/* Room for the nesting limit, at the longest rule. */
#define YYMAXDEPTH (10 * TFH_MAX_NESTING)
#define SPAN(from, to) ((struct tfh_span){from, to})
#define TEMPLATE_AT(at) ((struct tfh_opening){at, (uint32_t)parser->parts.len})
#define BINARY(op, left, right) tfh_build_operation(parser, TFH_OP_##op, (left)->span.start, left, right)
#define UNARY(op, sign, right) tfh_build_operation(parser, TFH_OP_##op, (sign).start, NULL, right)

static void tfh_hcl_error(struct tfh_parser *parser, const char *message);
}

%union {
    struct tfh_span span;
    struct tfh_opening opening;
    struct tfh_block_opening block;
    const struct tfh_expr *expr;
    struct tfh_loop *loop;
    uint32_t first;
}

%token <span> END 0
%token <span> NEWLINE NAME DOT_NAME NUMBER
%token <span> STRING /* a whole quoted string that needs no decoding */
%token <opening> OPEN_BRACE "{" OPEN_BRACKET "["
%token <span> CLOSE_BRACE "}" CLOSE_BRACKET "]"
%token <span> OPEN_PAREN "(" CLOSE_PAREN ")"
%token <span> ASSIGN "=" COMMA "," DOT "." ELLIPSIS "..." COLON ":" DOUBLE_COLON "::"
%token <span> QUESTION "?" ARROW "=>" OR "||" AND "&&" EQUAL "==" NOT_EQUAL "!="
%token <span> LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">="
%token <span> PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" NOT "!"
%token <span> QUOTE HEREDOC TEMPLATE_END
%token <span> TEXT CODED_TEXT /* the filter puts these on their stack */
%token <span> INTERPOLATION "${" DIRECTIVE "%{" SEQUENCE_END

/* From the filter alone. */
%token <span> FOR IF ELSE ENDIF ENDFOR UNCLOSED_BLOCK START_FILE START_EXPRESSION START_TEMPLATE
%token <span> KEY /* the name that starts an argument or an item, and its "=" */
%token <opening> DOTTED /* a name and its first steps, which are on their stack, where a value is due */

/* No rule takes these, and they come last. */
%token <span> STRAY BAD_NUMBER BAD_HEREDOC BAD_SPLAT TOO_DEEP
%token <span> UNCLOSED_STRING UNCLOSED_HEREDOC UNCLOSED_COMMENT

/* From the filter: the brace of a whole line that opens a block.  It is never out of place, so it
 * need not fit in a set of tokens. */
%token <span> HEADER_LINE

%type <expr> expr
%type <loop> loop loop_result loop_group loop_whole
%type <block> block_opening block_inside
%type <opening> quoted heredoc tuple tuple_items object object_items call arguments index_opening
%type <span> scoped_name
%type <first> steps

%right "?" ":"
%left "||"
%left "&&"
%left "==" "!="
%left "<" "<=" ">" ">="
%left "+" "-"
%left "*" "/" "%"
%precedence "!"
%precedence WHOLE_TERM
%precedence DOT_NAME "." "[" "="

%%

start
    : START_FILE body
    | START_EXPRESSION expr      { parser->result = $2; }
    | START_TEMPLATE whole_parts {
        parser->result = tfh_build_template(parser, (struct tfh_opening){$1.start, 0}, parser->span); }
    ;

whole_parts: %empty | whole_parts part;

/* Structure */

body
    : %empty
    | body NAME "=" expr NEWLINE { tfh_build_attribute(parser, $2, $4); parser->resume = $5.end; }
    | body KEY expr NEWLINE      { tfh_build_attribute(parser, $2, $3); parser->resume = $4.end; }
    | body block NEWLINE         { parser->resume = $3.end; }
    | body error                 { tfh_parser_recover(parser); yyclearin; yyerrok; }
    ;

block
    : block_opening "}"          { tfh_close_block(parser, $1, $2); }
    | block_opening NAME "=" expr "}" {
        tfh_build_attribute(parser, $2, $4);
        tfh_close_block(parser, $1, $5); }
    | block_inside body "}"      { parser->open_blocks--; tfh_close_block(parser, $1, $3); }
    | block_inside body UNCLOSED_BLOCK {
        parser->open_blocks--;
        tfh_report_unclosed_block(parser, $1);
        tfh_close_block(parser, $1, $3); }
    ;

block_inside
    : block_opening NEWLINE      { tfh_enter_block(parser, $2); }
    | HEADER_LINE                { $$ = tfh_open_block(parser, $1); tfh_enter_block(parser, SPAN($1.end, $1.end + 1)); }
    ;

block_opening: block_header "{"  { $$ = tfh_open_block(parser, SPAN($2.offset, $2.offset + 1)); };

block_header
    : NAME                       { parser->block_type = $1; }
    | block_header NAME          { tfh_push_label(parser, tfh_parser_name(parser, $2), $2); }
    | block_header STRING        { tfh_push_label(parser, tfh_parser_inside(parser, $2), $2); }
    | block_header quoted TEMPLATE_END { tfh_push_quoted_label(parser, $2, $3); }
    ;

/* Expressions */

expr
    : STRING                { $$ = tfh_build_text(parser, TFH_EXPR_STRING, $1, tfh_parser_inside(parser, $1)); }
    | NUMBER                { $$ = tfh_build_text(parser, TFH_EXPR_NUMBER, $1, tfh_parser_text(parser, $1)); }
    | NAME %prec WHOLE_TERM { $$ = tfh_build_reference(parser, $1, (uint32_t)parser->steps.len); }
    | NAME steps %prec WHOLE_TERM { $$ = tfh_build_reference(parser, $1, $2); }
    | DOTTED %prec WHOLE_TERM       { $$ = tfh_build_dotted(parser, $1); }
    | DOTTED steps %prec WHOLE_TERM { $$ = tfh_build_dotted(parser, $1); }
    | expr steps %prec WHOLE_TERM { $$ = tfh_build_traversal(parser, $1, $2); }
    | quoted TEMPLATE_END   { $$ = tfh_build_template(parser, $1, $2); }
    | heredoc TEMPLATE_END  { $$ = tfh_build_template(parser, $1, $2); }
    | "(" expr ")"          { $$ = tfh_build_inner(parser, TFH_EXPR_PARENS, SPAN($1.start, $3.end), $2); }

    | tuple "]"             { $$ = tfh_build_list(parser, TFH_EXPR_TUPLE, $1, $2); }
    | tuple_items "]"       { $$ = tfh_build_list(parser, TFH_EXPR_TUPLE, $1, $2); }
    | object "}"            { $$ = tfh_build_object(parser, $1, $2); }
    | object_items "}"      { $$ = tfh_build_object(parser, $1, $2); }
    | "[" loop_whole "]"    { $$ = tfh_build_for(parser, SPAN($1.offset, $3.end), $2, false); }
    | "{" loop_whole "}"    { $$ = tfh_build_for(parser, SPAN($1.offset, $3.end), $2, true); }
    | call ")"              { $$ = tfh_build_call(parser, $1, $2, false); }
    | arguments ")"         { $$ = tfh_build_call(parser, $1, $2, false); }
    | arguments "..." ")"   { $$ = tfh_build_call(parser, $1, $3, true); }

    | "-" expr %prec "!"    { $$ = UNARY(NEGATE, $1, $2); }
    | "!" expr              { $$ = UNARY(NOT, $1, $2); }
    | expr "*" expr         { $$ = BINARY(MULTIPLY, $1, $3); }
    | expr "/" expr         { $$ = BINARY(DIVIDE, $1, $3); }
    | expr "%" expr         { $$ = BINARY(MODULO, $1, $3); }
    | expr "+" expr         { $$ = BINARY(ADD, $1, $3); }
    | expr "-" expr         { $$ = BINARY(SUBTRACT, $1, $3); }
    | expr "<" expr         { $$ = BINARY(LESS, $1, $3); }
    | expr "<=" expr        { $$ = BINARY(LESS_EQUAL, $1, $3); }
    | expr ">" expr         { $$ = BINARY(GREATER, $1, $3); }
    | expr ">=" expr        { $$ = BINARY(GREATER_EQUAL, $1, $3); }
    | expr "==" expr        { $$ = BINARY(EQUAL, $1, $3); }
    | expr "!=" expr        { $$ = BINARY(NOT_EQUAL, $1, $3); }
    | expr "&&" expr        { $$ = BINARY(AND, $1, $3); }
    | expr "||" expr        { $$ = BINARY(OR, $1, $3); }
    | expr "?" expr ":" expr {
        $$ = tfh_build_conditional(parser, TFH_EXPR_CONDITIONAL, SPAN($1->span.start, $5->span.end),
                                   $1, $3, $5); }
    ;

steps
    : DOT_NAME       { $$ = (uint32_t)parser->steps.len; tfh_push_name_step(parser, $1, SPAN($1.start + 1, $1.end)); }
    | steps DOT_NAME { tfh_push_name_step(parser, $2, SPAN($2.start + 1, $2.end)); }
    | step           { $$ = (uint32_t)parser->steps.len - 1; }
    | steps step
    ;

step
    : "." NAME               { tfh_push_name_step(parser, SPAN($1.start, $2.end), $2); }
    | "." NUMBER             { tfh_push_legacy_index(parser, $1, $2); }
    | "." "*"                { tfh_push_step(parser, TFH_ACCESS_LEGACY_SPLAT, SPAN($1.start, $2.end), NULL); }
    | index_opening "*" "]"  { tfh_push_step(parser, TFH_ACCESS_SPLAT, SPAN($1.offset, $3.end), NULL); }
    | index_opening expr "]" { tfh_push_step(parser, TFH_ACCESS_INDEX, SPAN($1.offset, $3.end), $2); }
    ;

/* Only the grammar can tell an index from a tuple, and arguments from parentheses.  This rule and
 * those of `call` are reduced without a lookahead, so the filter learns it before the next token. */
index_opening: "[" { $$ = $1; tfh_parser_bracket(parser)->kind = TFH_BRACKET_INDEX; };

/* In each pair below, the first is ready for an item and the second has just had one. */

tuple: "[" | tuple_items ",";
tuple_items: tuple expr { TFH_STACK_PUSH(parser->exprs, $2); };

object: "{" | object_items "," | object_items NEWLINE;
object_items
    : object NAME "=" expr {
        tfh_push_item(parser, tfh_build_bare_key(parser, $2, tfh_parser_name(parser, $2)), $4); }
    | object KEY expr {
        tfh_push_item(parser, tfh_build_bare_key(parser, $2, tfh_parser_name(parser, $2)), $3); }
    | object expr "=" expr { tfh_push_item(parser, tfh_build_key(parser, $2), $4); }
    | object expr ":" expr { tfh_push_item(parser, tfh_build_key(parser, $2), $4); }
    ;

call
    : NAME "("        { $$ = tfh_open_call(parser, $1, false); }
    | scoped_name "(" { $$ = tfh_open_call(parser, $1, true); }
    | arguments ","
    ;
arguments: call expr { TFH_STACK_PUSH(parser->exprs, $2); };

scoped_name
    : NAME "::" NAME        { $$ = SPAN($1.start, $3.end); }
    | scoped_name "::" NAME { $$ = SPAN($1.start, $3.end); }
    ;

/* "in" and "if" stay plain names, so that variables can have those names. */

loop
    : FOR NAME word_in expr          { $$ = tfh_open_loop(parser, SPAN(0, 0), $2, $4); }
    | FOR NAME "," NAME word_in expr { $$ = tfh_open_loop(parser, $2, $4, $6); }
    ;
loop_result
    : loop ":" expr           { $$ = $1; $$->value = $3; }
    | loop ":" expr "=>" expr { $$ = $1; $$->key = $3; $$->value = $5; }
    ;
loop_group: loop_result | loop_result "..." { $$ = $1; $$->groups = true; };
loop_whole: loop_group | loop_group word_if expr { $$ = $1; $$->condition = $3; };

word_in: NAME { if (!tfh_expect_word(parser, $1, "in")) YYERROR; };
word_if: NAME { if (!tfh_expect_word(parser, $1, "if")) YYERROR; };

/* Templates stay flat here.  template.c strips and unindents the parts, and then nests them. */

quoted: QUOTE { $$ = TEMPLATE_AT($1.start); } | quoted part;
heredoc: HEREDOC { $$ = TEMPLATE_AT($1.start); } | heredoc part;

part
    : "${" expr SEQUENCE_END     { tfh_push_sequence(parser, TFH_PART_VALUE, $1, $3)->expr = $2; }
    | "%{" IF expr SEQUENCE_END  { tfh_push_sequence(parser, TFH_PART_IF, $1, $4)->expr = $3; }
    | "%{" ELSE SEQUENCE_END     { tfh_push_sequence(parser, TFH_PART_ELSE, $1, $3); }
    | "%{" ENDIF SEQUENCE_END    { tfh_push_sequence(parser, TFH_PART_ENDIF, $1, $3); }
    | "%{" loop SEQUENCE_END     { tfh_push_sequence(parser, TFH_PART_FOR, $1, $3)->loop = $2; }
    | "%{" ENDFOR SEQUENCE_END   { tfh_push_sequence(parser, TFH_PART_ENDFOR, $1, $3); }
    ;

%%

_Static_assert(TFH_TOKEN_HEADER_LINE <= 64, "a set of tokens fits in 64 bits");

static int yyreport_syntax_error(const yypcontext_t *context, struct tfh_parser *parser)
{
    yysymbol_kind_t symbols[YYNTOKENS];
    uint64_t expected = 0;
    for (int i = yypcontext_expected_tokens(context, symbols, YYNTOKENS); i > 0; i--)
        if (symbols[i - 1] != YYSYMBOL_HEADER_LINE)
            expected |= (uint64_t)1 << symbols[i - 1];
    tfh_report_unexpected(parser, expected);
    return 0;
}

/* Called only when bison's own stack is full. */
static void tfh_hcl_error(struct tfh_parser *parser, const char *message)
{
    (void)message;
    (void)yysymbol_name;
    tfh_report_too_deep(parser, parser->span);
}
