/* sameness.c - whether two pieces of syntax are written alike, but for layout and comments. */
#include "plan/edit/comparison.h"

struct children {
    struct tfh_arena *arena;
    const struct tfh_expr **items;
    size_t len, cap;
};

static void add_child(void *context, const struct tfh_expr *child)
{
    struct children *children = context;
    if (child != NULL)
        TFH_PUSH(children->arena, children, child);
}

static bool have_same_steps(const struct tfh_expr *a, const struct tfh_expr *b)
{
    if (a->traversal.len != b->traversal.len ||
        (a->traversal.base == NULL) != (b->traversal.base == NULL) ||
        (a->traversal.base == NULL && !tfh_str_eq(a->traversal.root, b->traversal.root)))
        return false;
    for (size_t i = 0; i < a->traversal.len; i++) {
        const struct tfh_access *left = &a->traversal.items[i], *right = &b->traversal.items[i];
        if (left->kind != right->kind ||
            (left->kind == TFH_ACCESS_NAME && !tfh_str_eq(left->name, right->name)))
            return false;
    }
    return true;
}

static bool have_same_operators(const struct tfh_expr *a, const struct tfh_expr *b)
{
    for (a = a->operation.first, b = b->operation.first; a != NULL && b != NULL;
         a = a->operation.next, b = b->operation.next)
        if (a->operation.op != b->operation.op)
            return false;
    return a == b;
}

/* Without their children. */
static bool are_nodes_alike(const struct tfh_expr *a, const struct tfh_expr *b)
{
    if (a->kind != b->kind)
        return false;
    switch ((enum tfh_expr_kind)a->kind) {
    case TFH_EXPR_BOOL:
        return a->boolean == b->boolean;
    case TFH_EXPR_NUMBER:
    case TFH_EXPR_STRING:
        return tfh_str_eq(a->text, b->text);
    case TFH_EXPR_JSON_STRING:
        return tfh_str_eq(a->json_string.text, b->json_string.text);
    case TFH_EXPR_TRAVERSAL:
        return have_same_steps(a, b);
    case TFH_EXPR_CALL:
        return tfh_str_eq(a->call.name, b->call.name) &&
               a->call.expands_last == b->call.expands_last;
    case TFH_EXPR_UNARY:
        return a->operation.op == b->operation.op;
    case TFH_EXPR_BINARY:
        return have_same_operators(a, b);
    default:
        return true;
    }
}

const struct tfh_expr *tfh_expr_departure(struct tfh_arena *arena, const struct tfh_expr *expr,
                                          const struct tfh_expr *base)
{
    expr = tfh_expr_unwrapped(expr);
    base = tfh_expr_unwrapped(base);
    if (!are_nodes_alike(expr, base))
        return expr;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct children ours = {arena}, theirs = {arena};
    tfh_expr_children(expr, add_child, &ours);
    tfh_expr_children(base, add_child, &theirs);
    const struct tfh_expr *found = NULL;
    for (size_t i = 0; found == NULL && i < ours.len; i++)
        found = i < theirs.len ? tfh_expr_departure(arena, ours.items[i], theirs.items[i])
                               : ours.items[i];
    tfh_arena_rewind(arena, mark);
    return found == NULL && ours.len != theirs.len ? expr : found;
}

bool tfh_bodies_alike(struct tfh_arena *arena, const struct tfh_body *a, const struct tfh_body *b)
{
    if (a->attributes.len != b->attributes.len || a->blocks.len != b->blocks.len)
        return false;
    TFH_EACH (attribute, a->attributes) {
        const struct tfh_attribute *twin = tfh_body_attribute(b, attribute->name);
        if (twin == NULL || tfh_expr_departure(arena, attribute->expr, twin->expr) != NULL)
            return false;
    }
    for (size_t i = 0; i < a->blocks.len; i++)
        if (!tfh_str_eq(a->blocks.items[i].type, b->blocks.items[i].type) ||
            !tfh_bodies_alike(arena, &a->blocks.items[i].body, &b->blocks.items[i].body))
            return false;
    return true;
}
