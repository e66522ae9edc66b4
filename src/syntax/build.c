/* build.c - the nodes of expressions, as the grammar asks for them. */
#include "syntax/parser.h"

#include <stdlib.h>

#define FIRST_STACK_ITEMS 16

void *tfh_stack_grow(void *items, size_t *cap, size_t item_size)
{
    *cap = *cap > 0 ? *cap * 2 : FIRST_STACK_ITEMS;
    items = realloc(items, tfh_array_size(*cap, item_size));
    if (items == NULL)
        tfh_out_of_memory();
    return items;
}

struct tfh_expr *tfh_build_invalid(struct tfh_parser *parser, struct tfh_span span)
{
    return TFH_NEW_EXPR(parser->arena, TFH_EXPR_INVALID, span, boolean);
}

static unsigned deeper(unsigned depth, const struct tfh_expr *child)
{
    return child != NULL && child->depth > depth ? child->depth : depth;
}

/* `below` is the depth of the deepest child. */
static struct tfh_expr *with_depth(struct tfh_parser *parser, struct tfh_expr *expr, size_t below)
{
    if (below >= TFH_MAX_NESTING) {
        tfh_report_too_deep(parser, expr->span);
        return tfh_build_invalid(parser, expr->span);
    }
    expr->depth = (uint16_t)(below + 1);
    return expr;
}

struct tfh_expr *tfh_build_inner(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                 struct tfh_span span, const struct tfh_expr *inner)
{
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, kind, span, inner);
    expr->inner = inner;
    return with_depth(parser, expr, inner->depth);
}

/* The first operator of the precedence that `op` has. */
static enum tfh_operator precedence_of(enum tfh_operator op)
{
    static const enum tfh_operator levels[] = {TFH_OP_MULTIPLY, TFH_OP_ADD, TFH_OP_LESS,
                                               TFH_OP_EQUAL};
    for (size_t i = 0; i < TFH_COUNT(levels); i++)
        if (op >= levels[i])
            return levels[i];
    return op;
}

struct tfh_expr *tfh_build_operation(struct tfh_parser *parser, enum tfh_operator op,
                                     uint32_t start, const struct tfh_expr *left,
                                     const struct tfh_expr *right)
{
    struct tfh_span span = {start, right->span.end};
    enum tfh_expr_kind kind = left != NULL ? TFH_EXPR_BINARY : TFH_EXPR_UNARY;
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, kind, span, operation);
    expr->operation.op = op;
    expr->operation.left = left;
    expr->operation.right = right;
    expr->operation.first = expr;
    expr->operation.next = NULL;
    if (left == NULL || left->kind != TFH_EXPR_BINARY ||
        precedence_of(left->operation.op) != precedence_of(op))
        return with_depth(parser, expr, deeper(right->depth, left));
    expr->operation.first = left->operation.first;
    ((struct tfh_expr *)left)->operation.next = expr;
    return with_depth(parser, expr, deeper(left->depth - 1U, right));
}

struct tfh_expr *tfh_build_conditional(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                       struct tfh_span span, const struct tfh_expr *condition,
                                       const struct tfh_expr *if_true,
                                       const struct tfh_expr *if_false)
{
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, kind, span, conditional);
    expr->conditional.condition = condition;
    expr->conditional.if_true = if_true;
    expr->conditional.if_false = if_false;
    return with_depth(parser, expr, deeper(deeper(condition->depth, if_true), if_false));
}

void tfh_push_step(struct tfh_parser *parser, enum tfh_access_kind kind, struct tfh_span span,
                   const struct tfh_expr *key)
{
    TFH_STACK_PUSH(parser->steps, (struct tfh_access){kind, span, {.key = key}});
}

void tfh_push_legacy_index(struct tfh_parser *parser, struct tfh_span dot, struct tfh_span number)
{
    struct tfh_str digits = tfh_parser_text(parser, number);
    if (memchr(digits.ptr, '.', digits.len) != NULL)
        tfh_parser_error(parser, number, "Two indexes written with dots",
                         "Together they read as one number. Write indexes in brackets, as in "
                         "list[0][1].");
    tfh_push_step(parser, TFH_ACCESS_LEGACY_INDEX, (struct tfh_span){dot.start, number.end},
                  tfh_build_text(parser, TFH_EXPR_NUMBER, number, digits));
}

/* Gives `expr` the steps from `first` on.  Each splat counts as a level, being a loop. */
static inline struct tfh_expr *with_steps(struct tfh_parser *parser, struct tfh_expr *expr,
                                          uint32_t first, unsigned below)
{
    size_t count = parser->steps.len - first, splats = 0;
    struct tfh_access *steps = TFH_ARRAY(parser->arena, struct tfh_access, count);
    bool in_legacy_splat = false;
    for (size_t i = 0; i < count; i++) {
        steps[i] = parser->steps.items[first + i];
        expr->span.end = steps[i].span.end;
        enum tfh_access_kind kind = steps[i].kind;
        if (kind == TFH_ACCESS_NAME)
            continue;
        if (kind == TFH_ACCESS_LEGACY_SPLAT && in_legacy_splat)
            tfh_parser_error(parser, steps[i].span, "Splat inside a splat",
                             "One .* cannot follow another. Write [*] for both.");
        if (kind != TFH_ACCESS_LEGACY_INDEX)
            in_legacy_splat = kind == TFH_ACCESS_LEGACY_SPLAT;
        splats += steps[i].key == NULL;
        below = deeper(below, steps[i].key);
    }
    parser->steps.len = first;
    expr->traversal.items = steps;
    expr->traversal.len = count;
    return with_depth(parser, expr, below + splats);
}

struct tfh_expr *tfh_build_traversal(struct tfh_parser *parser, const struct tfh_expr *base,
                                     uint32_t first_step)
{
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, TFH_EXPR_TRAVERSAL, base->span, traversal);
    expr->traversal.base = base;
    expr->traversal.named = NULL;
    expr->traversal.root = (struct tfh_str){0};
    return with_steps(parser, expr, first_step, base->depth);
}

struct tfh_expr *tfh_build_reference(struct tfh_parser *parser, struct tfh_span root,
                                     uint32_t first_step)
{
    struct tfh_str name = tfh_parser_name(parser, root);
    bool is_null = tfh_str_eq(name, TFH_STR("null")), is_true = tfh_str_eq(name, TFH_STR("true"));
    if (is_null || is_true || tfh_str_eq(name, TFH_STR("false"))) {
        struct tfh_expr *literal =
            TFH_NEW_EXPR(parser->arena, is_null ? TFH_EXPR_NULL : TFH_EXPR_BOOL, root, boolean);
        literal->boolean = is_true;
        return first_step == parser->steps.len ? literal
                                               : tfh_build_traversal(parser, literal, first_step);
    }
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, TFH_EXPR_TRAVERSAL, root, traversal);
    expr->traversal.base = NULL;
    expr->traversal.named = NULL;
    expr->traversal.root = name;
    return with_steps(parser, expr, first_step, 0);
}

struct list {
    const struct tfh_expr **items;
    size_t len;
    unsigned depth;
};

static inline struct list take_list(struct tfh_parser *parser, size_t first)
{
    struct list list = {.len = parser->exprs.len - first};
    list.items = TFH_ARRAY(parser->arena, const struct tfh_expr *, list.len);
    for (size_t i = 0; i < list.len; i++) {
        list.items[i] = parser->exprs.items[first + i];
        list.depth = deeper(list.depth, list.items[i]);
    }
    parser->exprs.len = first;
    return list;
}

struct tfh_expr *tfh_build_list(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                struct tfh_opening opening, struct tfh_span closer)
{
    struct tfh_span span = {opening.offset, closer.end};
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, kind, span, list);
    struct list list = take_list(parser, opening.first);
    expr->list.items = list.items;
    expr->list.len = list.len;
    return with_depth(parser, expr, list.depth);
}

const struct tfh_expr *tfh_build_key(struct tfh_parser *parser, const struct tfh_expr *key)
{
    struct tfh_str word = tfh_expr_keyword(key);
    return word.len > 0 ? tfh_build_bare_key(parser, key->span, word) : key;
}

struct tfh_expr *tfh_build_object(struct tfh_parser *parser, struct tfh_opening opening,
                                  struct tfh_span closer)
{
    struct tfh_span span = {opening.offset, closer.end};
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, TFH_EXPR_OBJECT, span, object);
    size_t count = (parser->exprs.len - opening.first) / 2;
    struct tfh_item *items = TFH_ARRAY(parser->arena, struct tfh_item, count);
    unsigned below = 0;
    for (size_t i = 0; i < count; i++) {
        const struct tfh_expr **pair = &parser->exprs.items[opening.first + 2 * i];
        items[i] = (struct tfh_item){pair[0], pair[1]};
        below = deeper(deeper(below, pair[0]), pair[1]);
    }
    parser->exprs.len = opening.first;
    expr->object.items = items;
    expr->object.len = count;
    return with_depth(parser, expr, below);
}

/* A name such as `provider :: aws :: f`, without the blanks and comments in it. */
__attribute__((noinline)) static struct tfh_str join_name(struct tfh_parser *parser,
                                                          struct tfh_span name)
{
    struct tfh_scanner scanner;
    struct tfh_buf joined = {.arena = parser->arena};
    tfh_scanner_start(&scanner, tfh_parser_rest(parser, 0), TFH_SCAN_CODE);
    tfh_scanner_seek(&scanner, name.start);
    for (struct tfh_span span = {0}; span.end < name.end;)
        if (tfh_scan(&scanner, &span) != TFH_TOKEN_NEWLINE)
            tfh_buf_add(&joined, tfh_parser_name(parser, span));
    return tfh_buf_str(&joined);
}

/* The node waits on the stack, under its arguments. */
struct tfh_opening tfh_open_call(struct tfh_parser *parser, struct tfh_span name, bool has_scope)
{
    tfh_parser_bracket(parser)->kind = TFH_BRACKET_ARGUMENTS;
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, TFH_EXPR_CALL, name, call);
    expr->call.name = has_scope ? join_name(parser, name) : tfh_parser_name(parser, name);
    TFH_STACK_PUSH(parser->exprs, expr);
    return (struct tfh_opening){name.start, (uint32_t)parser->exprs.len};
}

struct tfh_expr *tfh_build_call(struct tfh_parser *parser, struct tfh_opening opening,
                                struct tfh_span closer, bool expands_last)
{
    struct list arguments = take_list(parser, opening.first);
    struct tfh_expr *expr = (struct tfh_expr *)parser->exprs.items[--parser->exprs.len];
    expr->span.end = closer.end;
    expr->call.items = arguments.items;
    expr->call.len = arguments.len;
    expr->call.expands_last = expands_last;
    return with_depth(parser, expr, arguments.depth);
}

struct tfh_loop *tfh_open_loop(struct tfh_parser *parser, struct tfh_span key_name,
                               struct tfh_span value_name, const struct tfh_expr *collection)
{
    struct tfh_loop *loop = TFH_NEW(parser->arena, struct tfh_loop);
    loop->key_name = tfh_parser_name(parser, key_name);
    loop->value_name = tfh_parser_name(parser, value_name);
    loop->collection = collection;
    return loop;
}

struct tfh_expr *tfh_build_loop(struct tfh_parser *parser, enum tfh_expr_kind kind,
                                struct tfh_span span, const struct tfh_loop *loop)
{
    struct tfh_expr *expr = TFH_NEW_EXPR(parser->arena, kind, span, loop);
    expr->loop = loop;
    unsigned below = deeper(deeper(loop->collection->depth, loop->key), loop->value);
    return with_depth(parser, expr, deeper(below, loop->condition));
}

struct tfh_expr *tfh_build_for(struct tfh_parser *parser, struct tfh_span span,
                               const struct tfh_loop *loop, bool makes_object)
{
    if (makes_object && loop->key == NULL)
        tfh_parser_error(parser, loop->value->span, "Missing key in a for expression",
                         "In braces, write key => value. For a list, use square brackets.");
    else if (!makes_object && loop->key != NULL)
        tfh_parser_error(parser, loop->key->span, "Key in a for expression that makes a list",
                         "key => value needs braces around the for expression.");
    else if (!makes_object && loop->groups)
        tfh_parser_error(parser, (struct tfh_span){loop->value->span.end, span.end},
                         "Grouping in a for expression that makes a list",
                         "\"...\" groups values by key, so it needs braces and key => value.");
    else
        return tfh_build_loop(parser, TFH_EXPR_FOR, span, loop);
    return tfh_build_invalid(parser, span);
}
