/* parser.h - the state of one parse of native syntax, shared by the files that take part in it.
 *
 * Text passes from the scanner (hcl.re) through filter.c to the grammar (hcl.y), whose actions call
 * build.c and template.c.  After an error, mistakes.c words it and recover.c finds the next item.
 * Nothing outside this folder includes this.
 */
#ifndef TFH_PARSER_H
#define TFH_PARSER_H

#include "syntax/diag.h"
#include "syntax/scanner.h"
#include "syntax/text.h"

/* The brackets of an expression.  Newlines count only in those up to TFH_BRACKET_SPLAT. */
enum tfh_bracket_kind {
    TFH_BRACKET_BODY, /* none is open, in a file */
    TFH_BRACKET_OBJECT,
    TFH_BRACKET_SPLAT,
    TFH_BRACKET_INDEX,
    TFH_BRACKET_TUPLE,
    TFH_BRACKET_ARGUMENTS,
    TFH_BRACKET_PARENS,
    TFH_BRACKET_FOR,
    TFH_BRACKET_SEQUENCE, /* ${ } or %{ } */
    TFH_BRACKET_ALONE,    /* none is open, in a text that is one expression or template */
};

struct tfh_bracket {
    enum tfh_bracket_kind kind;
    uint32_t offset;
};

/* In a set of tokens. */
#define TFH_TOKEN_BIT(name) ((uint64_t)1 << TFH_TOKEN_##name)

/* The filter's state after a token. */
struct tfh_filter_state {
    uint16_t depth; /* of brackets */
    uint8_t token;
    bool in_value; /* after the "=" of an attribute, where "{" starts an object and no block */
};

enum tfh_part_kind {
    TFH_PART_TEXT,
    TFH_PART_VALUE,
    TFH_PART_IF,
    TFH_PART_ELSE,
    TFH_PART_ENDIF,
    TFH_PART_FOR,
    TFH_PART_ENDFOR,
};

struct tfh_part {
    enum tfh_part_kind kind;
    bool strips_before, strips_after;
    bool is_coded; /* may hold more than ASCII */
    struct tfh_span span;
    union {
        struct tfh_str text;
        const struct tfh_expr *expr;
        struct tfh_loop *loop;
    };
};

/* A TFH_VEC on the heap.  Lists gather there, so that the arena gets them at their exact size. */
#define TFH_STACK_PUSH(stack, ...)                                                                \
    ((stack).len == (stack).cap ? (void)((stack).items = tfh_stack_grow(                          \
                                             (stack).items, &(stack).cap, sizeof *(stack).items)) \
                                : (void)0,                                                        \
     (void)((stack).items[(stack).len++] = (__VA_ARGS__)))

__attribute__((returns_nonnull)) void *tfh_stack_grow(void *items, size_t *cap, size_t item_size);

struct tfh_parser {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_source *source;
    const struct tfh_expr *host; /* the string whose text is parsed, or NULL for the source's */
    const struct tfh_expr *result;

    struct tfh_filter_state now;
    uint16_t depth_before; /* the latest token */
    struct tfh_span span;  /* of the latest token */
    uint8_t first_token;   /* tells the grammar what to parse; 0 once it has */

    struct TFH_VEC(const struct tfh_expr *) exprs;
    struct TFH_VEC(struct tfh_access) steps;
    struct TFH_VEC(struct tfh_part) parts;
    struct TFH_VEC(struct tfh_label) labels;
    struct tfh_attributes attributes;
    struct tfh_blocks blocks;
    struct tfh_span block_type;
    uint32_t open_blocks;

    uint32_t resume; /* the end of the last whole item */
    uint32_t n_errors, n_recoveries;
    bool has_stopped, saw_merge_marker;
    struct tfh_lines lines;

    /* These two are big, and are not cleared at the start. */
    struct tfh_scanner scanner;
    struct tfh_bracket brackets[TFH_MAX_NESTING + 2];
};

static inline struct tfh_bracket *tfh_parser_bracket(struct tfh_parser *parser)
{
    return &parser->brackets[parser->now.depth];
}

static inline struct tfh_str tfh_parser_text(const struct tfh_parser *parser, struct tfh_span span)
{
    return (struct tfh_str){parser->scanner.text + span.start, span.end - span.start};
}

/* From `offset` to the end. */
static inline struct tfh_str tfh_parser_rest(const struct tfh_parser *parser, uint32_t offset)
{
    const char *start = parser->scanner.text + offset;
    return (struct tfh_str){start, (size_t)(parser->scanner.end - start)};
}

/* Without its quotes. */
static inline struct tfh_str tfh_parser_inside(const struct tfh_parser *parser,
                                               struct tfh_span span)
{
    return tfh_parser_text(parser, (struct tfh_span){span.start + 1, span.end - 1});
}

static inline struct tfh_str tfh_parser_name(const struct tfh_parser *parser, struct tfh_span span)
{
    struct tfh_str name = tfh_parser_text(parser, span);
    return parser->scanner.saw_wide_name ? tfh_text_normalize(parser->arena, name) : name;
}

/* A node with room for `member` alone. */
#define TFH_NEW_EXPR(arena, kind, span, member) \
    tfh_new_expr(arena, kind, span,             \
                 offsetof(struct tfh_expr, member) + sizeof(((struct tfh_expr *)NULL)->member))

static inline struct tfh_expr *tfh_new_expr(struct tfh_arena *arena, enum tfh_expr_kind kind,
                                            struct tfh_span span, size_t size)
{
    struct tfh_expr *expr = tfh_alloc(arena, size);
    expr->kind = (uint8_t)kind;
    expr->is_heredoc = expr->is_bare_key = false;
    expr->depth = 1;
    expr->span = span;
    return expr;
}

static inline struct tfh_expr *tfh_build_text(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                              struct tfh_span span, struct tfh_str text)
{
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, kind, span, text);
    expr->text = text;
    return expr;
}

static inline struct tfh_expr *tfh_build_bare_key(struct tfh_parser *parser, struct tfh_span span,
                                                  struct tfh_str word)
{
    struct tfh_expr *key = tfh_build_text(parser, TFH_EXPR_STRING, span, word);
    key->is_bare_key = true;
    return key;
}

static inline void tfh_push_name_step(struct tfh_parser *parser, struct tfh_span span,
                                      struct tfh_span name)
{
    struct tfh_str text = tfh_parser_name(parser, name);
    TFH_STACK_PUSH(parser->steps, (struct tfh_access){TFH_ACCESS_NAME, span, {.name = text}});
}

static inline void tfh_push_item(struct tfh_parser *parser, const struct tfh_expr *key,
                                 const struct tfh_expr *value)
{
    TFH_STACK_PUSH(parser->exprs, key);
    TFH_STACK_PUSH(parser->exprs, value);
}

static inline void tfh_push_label(struct tfh_parser *parser, struct tfh_str text,
                                  struct tfh_span span)
{
    TFH_STACK_PUSH(parser->labels, (struct tfh_label){text, span});
}

static inline void tfh_build_attribute(struct tfh_parser *parser, struct tfh_span name,
                                       const struct tfh_expr *expr)
{
    struct tfh_str text = tfh_parser_name(parser, name);
    TFH_STACK_PUSH(parser->attributes, (struct tfh_attribute){text, expr, parser->source, name});
}

/* parse.c */

/* Where a span of the parsed text lies in the source. */
struct tfh_span tfh_parser_place(const struct tfh_parser *parser, struct tfh_span span);
/* The text of a JSON string, as a template. */
const struct tfh_expr *tfh_parse_quoted_template(struct tfh_arena *arena, struct tfh_diags *diags,
                                                 const struct tfh_source *source,
                                                 const struct tfh_expr *string);

/* filter.c */

int tfh_hcl_lex(TFH_HCL_STYPE *value, struct tfh_parser *parser);

/* build.c.  A function that is given an opening takes that list off its stack. */

struct tfh_expr *tfh_build_invalid(struct tfh_parser *parser, struct tfh_span span);
struct tfh_expr *tfh_build_inner(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                 struct tfh_span span, const struct tfh_expr *inner);
struct tfh_expr *tfh_build_operation(struct tfh_parser *parser, enum tfh_operator op,
                                     uint32_t start, const struct tfh_expr *left,
                                     const struct tfh_expr *right);
struct tfh_expr *tfh_build_conditional(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                       struct tfh_span span, const struct tfh_expr *condition,
                                       const struct tfh_expr *if_true,
                                       const struct tfh_expr *if_false);
void tfh_push_step(struct tfh_parser *parser, enum tfh_access_kind kind, struct tfh_span span,
                   const struct tfh_expr *key);
void tfh_push_legacy_index(struct tfh_parser *parser, struct tfh_span dot, struct tfh_span number);
struct tfh_expr *tfh_build_reference(struct tfh_parser *parser, struct tfh_span root,
                                     uint32_t first_step);
static inline struct tfh_expr *tfh_build_dotted(struct tfh_parser *parser,
                                                struct tfh_opening dotted)
{
    struct tfh_span root = {dotted.offset, parser->steps.items[dotted.first].span.start};
    return tfh_build_reference(parser, root, dotted.first);
}
struct tfh_expr *tfh_build_traversal(struct tfh_parser *parser, const struct tfh_expr *base,
                                     uint32_t first_step);
struct tfh_expr *tfh_build_list(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                struct tfh_opening opening, struct tfh_span closer);
const struct tfh_expr *tfh_build_key(struct tfh_parser *parser, const struct tfh_expr *key);
struct tfh_expr *tfh_build_object(struct tfh_parser *parser, struct tfh_opening opening,
                                  struct tfh_span closer);
/* `has_scope` says that the name holds "::". */
struct tfh_opening tfh_open_call(struct tfh_parser *parser, struct tfh_span name, bool has_scope);
struct tfh_expr *tfh_build_call(struct tfh_parser *parser, struct tfh_opening opening,
                                struct tfh_span closer, bool expands_last);
struct tfh_loop *tfh_open_loop(struct tfh_parser *parser, struct tfh_span key_name,
                               struct tfh_span value_name, const struct tfh_expr *collection);
struct tfh_expr *tfh_build_loop(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                struct tfh_span span, const struct tfh_loop *loop);
struct tfh_expr *tfh_build_for(struct tfh_parser *parser, struct tfh_span span,
                               const struct tfh_loop *loop, bool makes_object);

/* build_body.c */

struct tfh_block_opening tfh_open_block(struct tfh_parser *parser, struct tfh_span brace);
/* For a block of several lines, at the end of its first. */
void tfh_enter_block(struct tfh_parser *parser, struct tfh_span newline);
void tfh_close_block(struct tfh_parser *parser, struct tfh_block_opening opening,
                     struct tfh_span closer);
/* Takes the attributes and blocks off their stacks, from those indices on. */
struct tfh_body tfh_build_body(struct tfh_parser *parser, size_t first_attribute,
                               size_t first_block);

/* template.c */

void tfh_push_text(struct tfh_parser *parser, struct tfh_span span, bool is_coded);
struct tfh_part *tfh_push_sequence(struct tfh_parser *parser, enum tfh_part_kind kind,
                                   struct tfh_span opener, struct tfh_span closer);
struct tfh_expr *tfh_build_template(struct tfh_parser *parser, struct tfh_opening opening,
                                    struct tfh_span closer);
void tfh_push_quoted_label(struct tfh_parser *parser, struct tfh_opening opening,
                           struct tfh_span closer);

/* literal.c */

/* The value of a TFH_TOKEN_CODED_TEXT, not yet normalised. */
struct tfh_str tfh_decode_literal(struct tfh_parser *parser, struct tfh_span span, bool is_quoted);

/* mistakes.c */

TFH_PRINTF(4, 5)
void tfh_parser_error(struct tfh_parser *parser, struct tfh_span span, const char *summary,
                      const char *detail, ...);
/* "on line 12", or "in this string" when that is all there is to say. */
const char *tfh_parser_where(struct tfh_parser *parser, uint32_t offset);
/* For the latest token.  `expected` has a bit for each token that could have stood there. */
void tfh_report_unexpected(struct tfh_parser *parser, uint64_t expected);
void tfh_report_unclosed_block(struct tfh_parser *parser, struct tfh_block_opening opening);
/* Skips the rest of the text, and reports nothing more. */
void tfh_parser_stop(struct tfh_parser *parser);
/* Also stops. */
void tfh_report_too_deep(struct tfh_parser *parser, struct tfh_span span);
bool tfh_expect_word(struct tfh_parser *parser, struct tfh_span name, const char *word);

/* recover.c */

/* Drops the item that holds an error, and readies the filter for the next. */
void tfh_parser_recover(struct tfh_parser *parser);
/* The first "{" from `offset` on whose "}" is indented less than it, or else `offset`. */
uint32_t tfh_find_unmatched_brace(struct tfh_parser *parser, uint32_t offset);

#endif
