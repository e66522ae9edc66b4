/* tree.c - simple questions about a syntax tree. */
#include "syntax/tree.h"

const struct tfh_attribute *tfh_body_attribute(const struct tfh_body *body, struct tfh_str name)
{
    TFH_EACH (attribute, body->attributes)
        if (tfh_str_eq(attribute->name, name))
            return attribute;
    return NULL;
}

struct tfh_str tfh_expr_keyword(const struct tfh_expr *expr)
{
    switch (expr->kind) {
    case TFH_EXPR_TRAVERSAL:
        return expr->traversal.base == NULL && expr->traversal.len == 0 ? expr->traversal.root
                                                                        : (struct tfh_str){0};
    case TFH_EXPR_NULL:
        return TFH_STR("null");
    case TFH_EXPR_BOOL:
        return expr->boolean ? TFH_STR("true") : TFH_STR("false");
    case TFH_EXPR_JSON_STRING:
        return expr->json_string.text;
    default:
        return (struct tfh_str){0};
    }
}

void tfh_expr_children(const struct tfh_expr *expr,
                       void (*visit)(void *context, const struct tfh_expr *child), void *context)
{
    const struct tfh_expr *fixed[4] = {0};
    switch ((enum tfh_expr_kind)expr->kind) {
    case TFH_EXPR_INVALID:
    case TFH_EXPR_NULL:
    case TFH_EXPR_BOOL:
    case TFH_EXPR_NUMBER:
    case TFH_EXPR_STRING:
        return;
    case TFH_EXPR_TEMPLATE:
    case TFH_EXPR_TUPLE:
        TFH_EACH (item, expr->list)
            visit(context, *item);
        return;
    case TFH_EXPR_CALL:
        TFH_EACH (item, expr->call)
            visit(context, *item);
        return;
    case TFH_EXPR_OBJECT:
        TFH_EACH (item, expr->object) {
            visit(context, item->key);
            visit(context, item->value);
        }
        return;
    case TFH_EXPR_TRAVERSAL:
        if (expr->traversal.base != NULL)
            visit(context, expr->traversal.base);
        TFH_EACH (step, expr->traversal)
            if (step->kind == TFH_ACCESS_INDEX || step->kind == TFH_ACCESS_LEGACY_INDEX)
                visit(context, step->key);
        return;
    case TFH_EXPR_WRAP:
    case TFH_EXPR_PARENS:
        fixed[0] = expr->inner;
        break;
    case TFH_EXPR_JSON_STRING:
        fixed[0] = expr->json_string.as_template;
        break;
    case TFH_EXPR_UNARY:
        fixed[0] = expr->operation.right;
        break;
    case TFH_EXPR_BINARY:
        visit(context, expr->operation.first->operation.left);
        for (const struct tfh_expr *link = expr->operation.first; link != NULL;
             link = link->operation.next)
            visit(context, link->operation.right);
        return;
    case TFH_EXPR_TEMPLATE_IF:
    case TFH_EXPR_CONDITIONAL:
        fixed[0] = expr->conditional.condition;
        fixed[1] = expr->conditional.if_true;
        fixed[2] = expr->conditional.if_false;
        break;
    case TFH_EXPR_TEMPLATE_FOR:
    case TFH_EXPR_FOR:
        fixed[0] = expr->loop->collection;
        fixed[1] = expr->loop->key;
        fixed[2] = expr->loop->value;
        fixed[3] = expr->loop->condition;
        break;
    }
    for (size_t i = 0; i < TFH_COUNT(fixed); i++)
        if (fixed[i] != NULL)
            visit(context, fixed[i]);
}

const char *tfh_operator_text(enum tfh_operator op)
{
    static const char *const texts[] = {
        [TFH_OP_OR] = "||",        [TFH_OP_AND] = "&&",           [TFH_OP_EQUAL] = "==",
        [TFH_OP_NOT_EQUAL] = "!=", [TFH_OP_LESS] = "<",           [TFH_OP_LESS_EQUAL] = "<=",
        [TFH_OP_GREATER] = ">",    [TFH_OP_GREATER_EQUAL] = ">=", [TFH_OP_ADD] = "+",
        [TFH_OP_SUBTRACT] = "-",   [TFH_OP_MULTIPLY] = "*",       [TFH_OP_DIVIDE] = "/",
        [TFH_OP_MODULO] = "%",     [TFH_OP_NEGATE] = "-",         [TFH_OP_NOT] = "!",
    };
    return texts[op];
}

struct tfh_str tfh_expr_string(const struct tfh_expr *expr)
{
    if (expr->kind == TFH_EXPR_JSON_STRING)
        return expr->json_string.text;
    return expr->kind == TFH_EXPR_STRING ? expr->text : (struct tfh_str){0};
}

const struct tfh_expr *tfh_expr_unwrapped(const struct tfh_expr *expr)
{
    while (expr->kind == TFH_EXPR_PARENS || expr->kind == TFH_EXPR_WRAP)
        expr = expr->inner;
    return expr;
}

const struct tfh_block *tfh_body_block_at(const struct tfh_body *body, uint32_t offset)
{
    for (size_t low = 0, high = body->blocks.len; low < high;) {
        const struct tfh_block *middle = &body->blocks.items[(low + high) / 2];
        if (middle->span.end <= offset)
            low = (low + high) / 2 + 1;
        else if (middle->span.start > offset)
            high = (low + high) / 2;
        else
            return middle;
    }
    return NULL;
}
