/* parse.c - set a parse up, run it, and hand over its tree. */
#include "syntax/parse.h"

#include <stdlib.h>

#include "syntax/parser.h"
#include "syntax/stray.h"

struct request {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_source *source;
    const struct tfh_expr *host;
    enum tfh_hcl_tokentype first_token;
};

static void run(struct tfh_parser *parser, struct request request)
{
    memset(parser, 0, offsetof(struct tfh_parser, scanner));
    parser->arena = request.arena;
    parser->diags = request.diags;
    parser->lines.arena = request.arena;
    parser->source = request.source;
    parser->host = request.host;
    parser->first_token = (uint8_t)request.first_token;

    bool is_file = request.first_token == TFH_TOKEN_START_FILE;
    bool is_template = request.first_token == TFH_TOKEN_START_TEMPLATE;
    parser->now = (struct tfh_filter_state){.token = TFH_TOKEN_NEWLINE, .in_value = !is_file};
    parser->brackets[0] = (struct tfh_bracket){is_file ? TFH_BRACKET_BODY : TFH_BRACKET_ALONE, 0};

    struct tfh_str text = request.host != NULL
                              ? tfh_source_pad(request.arena, tfh_expr_string(request.host))
                              : request.source->text;
    tfh_scanner_start(&parser->scanner, text, is_template ? TFH_SCAN_TEMPLATE : TFH_SCAN_CODE);
    if (request.host == NULL) {
        parser->resume = tfh_source_start(request.source);
        parser->span = (struct tfh_span){parser->resume, parser->resume};
        parser->scanner.cursor += parser->resume;
        struct tfh_stray stray = tfh_stray_encoding(text);
        if (stray.summary != NULL) {
            tfh_parser_error(parser, parser->span, stray.summary, "%s", stray.detail);
            return;
        }
    }
    if (tfh_hcl_parse(parser) == 0)
        return;
    /* The stacks may hold the insides of blocks that never closed. */
    parser->attributes.len = parser->blocks.len = 0;
    parser->result = NULL;
}

static void release(struct tfh_parser *parser)
{
    free(parser->exprs.items);
    free(parser->steps.items);
    free(parser->parts.items);
    free(parser->labels.items);
    free(parser->attributes.items);
    free(parser->blocks.items);
}

const struct tfh_body *tfh_parse_file(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_source *source)
{
    if (tfh_source_is_json(source))
        return tfh_parse_json_file(arena, diags, source);
    struct tfh_parser parser;
    run(&parser, (struct request){arena, diags, source, NULL, TFH_TOKEN_START_FILE});
    struct tfh_body *body = TFH_NEW(arena, struct tfh_body);
    *body = tfh_build_body(&parser, 0, 0);
    release(&parser);
    return body;
}

/* Exact up to the string's first escape, and a little early after it. */
static uint32_t place_in_host(const struct tfh_expr *host, uint32_t offset)
{
    uint32_t size = host->span.end - host->span.start;
    return size < 2 ? host->span.start
                    : host->span.start + 1 + (offset < size - 2 ? offset : size - 2);
}

struct tfh_span tfh_parser_place(const struct tfh_parser *parser, struct tfh_span span)
{
    if (parser->host == NULL)
        return span;
    return (struct tfh_span){place_in_host(parser->host, span.start),
                             place_in_host(parser->host, span.end)};
}

/* The tree is still the parser's own, so it may change. */
static void move_into_host(void *parser, const struct tfh_expr *expr)
{
    ((struct tfh_expr *)expr)->span = tfh_parser_place(parser, expr->span);
    if (expr->kind == TFH_EXPR_TRAVERSAL)
        TFH_EACH (step, expr->traversal)
            ((struct tfh_access *)step)->span = tfh_parser_place(parser, step->span);
    if (expr->kind == TFH_EXPR_BINARY)
        for (const struct tfh_expr *link = expr->operation.first; link != expr;
             link = link->operation.next)
            ((struct tfh_expr *)link)->span = tfh_parser_place(parser, link->span);
    tfh_expr_children(expr, move_into_host, parser);
}

static const struct tfh_expr *parse_alone(struct request request)
{
    struct tfh_parser parser;
    run(&parser, request);
    const struct tfh_expr *expr = parser.result;
    if (expr == NULL || parser.n_errors > 0)
        expr = tfh_build_invalid(&parser,
                                 (struct tfh_span){0, (uint32_t)tfh_parser_rest(&parser, 0).len});
    if (request.host != NULL)
        move_into_host(&parser, expr);
    release(&parser);
    return expr;
}

const struct tfh_expr *tfh_parse_expression(struct tfh_arena *arena, struct tfh_diags *diags,
                                            const struct tfh_source *source)
{
    return parse_alone((struct request){arena, diags, source, NULL, TFH_TOKEN_START_EXPRESSION});
}

const struct tfh_expr *tfh_parse_template(struct tfh_arena *arena, struct tfh_diags *diags,
                                          const struct tfh_source *source)
{
    return parse_alone((struct request){arena, diags, source, NULL, TFH_TOKEN_START_TEMPLATE});
}

const struct tfh_expr *tfh_parse_quoted(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_source *source,
                                        const struct tfh_expr *string)
{
    return parse_alone((struct request){arena, diags, source, string, TFH_TOKEN_START_EXPRESSION});
}

const struct tfh_expr *tfh_parse_quoted_template(struct tfh_arena *arena, struct tfh_diags *diags,
                                                 const struct tfh_source *source,
                                                 const struct tfh_expr *string)
{
    return parse_alone((struct request){arena, diags, source, string, TFH_TOKEN_START_TEMPLATE});
}

const struct tfh_expr *tfh_expr_static(struct tfh_arena *arena, struct tfh_diags *diags,
                                       const struct tfh_source *source, const struct tfh_expr *expr)
{
    return expr->kind == TFH_EXPR_JSON_STRING ? tfh_parse_quoted(arena, diags, source, expr) : expr;
}
