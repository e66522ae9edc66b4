/* tree.c - one walk over a syntax tree, for both of its printed forms.
 *
 * Every node is a kind, perhaps a text, a range and its children.
 */
#include "report/tree.h"

#include "secrets/quotes/in_source.h"
#include "syntax/quote.h"

struct outline {
    struct tfh_buf *out;
    struct tfh_json_writer *json; /* NULL for the outline */
    const struct tfh_source *source;
    struct tfh_lines lines;
    struct tfh_spans secrets;
    size_t depth;
};

static const struct tfh_str no_text;

static const char *const expr_names[] = {
    [TFH_EXPR_INVALID] = "invalid",
    [TFH_EXPR_NULL] = "null",
    [TFH_EXPR_BOOL] = "bool",
    [TFH_EXPR_NUMBER] = "number",
    [TFH_EXPR_STRING] = "string",
    [TFH_EXPR_TEMPLATE] = "template",
    [TFH_EXPR_WRAP] = "interpolation",
    [TFH_EXPR_TEMPLATE_IF] = "template_if",
    [TFH_EXPR_TEMPLATE_FOR] = "template_for",
    [TFH_EXPR_JSON_STRING] = "json_string",
    [TFH_EXPR_TUPLE] = "tuple",
    [TFH_EXPR_OBJECT] = "object",
    [TFH_EXPR_TRAVERSAL] = "traversal",
    [TFH_EXPR_CALL] = "call",
    [TFH_EXPR_PARENS] = "parentheses",
    [TFH_EXPR_UNARY] = "unary",
    [TFH_EXPR_BINARY] = "binary",
    [TFH_EXPR_CONDITIONAL] = "conditional",
    [TFH_EXPR_FOR] = "for",
};

static const char *const step_names[] = {
    [TFH_ACCESS_NAME] = "name",
    [TFH_ACCESS_INDEX] = "index",
    [TFH_ACCESS_LEGACY_INDEX] = "legacy_index",
    [TFH_ACCESS_SPLAT] = "splat",
    [TFH_ACCESS_LEGACY_SPLAT] = "legacy_splat",
};

static void open_node(struct outline *printer, const char *kind, struct tfh_str text,
                      struct tfh_span span)
{
    struct tfh_json_writer *json = printer->json;
    if (json != NULL) {
        tfh_write_open(json, '{');
        tfh_write_text(tfh_write_key(json, "kind"), kind);
        if (text.ptr != NULL)
            tfh_write_string(tfh_write_key(json, "text"), text);
        tfh_write_integer(tfh_write_key(json, "start"), span.start);
        tfh_write_integer(tfh_write_key(json, "end"), span.end);
        tfh_write_open(tfh_write_key(json, "children"), '[');
        return;
    }
    struct tfh_buf *out = printer->out;
    struct tfh_position position =
        tfh_source_position(&printer->lines, printer->source, span.start);
    tfh_buf_repeat(out, ' ', 2 * printer->depth++);
    tfh_buf_text(out, kind);
    if (text.ptr != NULL) {
        tfh_buf_char(out, ' ');
        tfh_hcl_quote(out, text);
    }
    tfh_buf_text(out, " @");
    tfh_buf_integer(out, position.line);
    tfh_buf_char(out, ':');
    tfh_buf_integer(out, position.column);
    tfh_buf_char(out, '\n');
}

static void close_node(struct outline *printer)
{
    if (printer->json == NULL) {
        printer->depth--;
        return;
    }
    tfh_write_close(printer->json, ']');
    tfh_write_close(printer->json, '}');
}

static void print_leaf(struct outline *printer, const char *kind, struct tfh_str text,
                       struct tfh_span span)
{
    open_node(printer, kind, text, span);
    close_node(printer);
}

/* A node goes whole if it lies in a secret, or if it is a text that reaches into one. */
static bool is_hidden(const struct outline *printer, const struct tfh_expr *expr)
{
    size_t index = tfh_secrets_after(&printer->secrets, expr->span.start);
    if (index >= printer->secrets.len)
        return false;
    struct tfh_span secret = printer->secrets.items[index];
    bool is_text = expr->kind == TFH_EXPR_STRING || expr->kind == TFH_EXPR_JSON_STRING;
    return secret.start <= expr->span.start || (is_text && secret.start < expr->span.end);
}

/* Such as "+ -" for a + b - c. */
static struct tfh_str chain_text(struct tfh_arena *arena, const struct tfh_expr *chain)
{
    struct tfh_buf text = {.arena = arena};
    for (const struct tfh_expr *link = chain->operation.first; link != NULL;
         link = link->operation.next)
        tfh_buf_format(&text, link == chain ? "%s" : "%s ", tfh_operator_text(link->operation.op));
    return tfh_buf_str(&text);
}

static struct tfh_str text_of(struct tfh_arena *arena, const struct tfh_expr *expr)
{
    switch (expr->kind) {
    case TFH_EXPR_BOOL:
    case TFH_EXPR_JSON_STRING:
        return tfh_expr_keyword(expr);
    case TFH_EXPR_NUMBER:
    case TFH_EXPR_STRING:
        return expr->text;
    case TFH_EXPR_TRAVERSAL:
        return expr->traversal.root;
    case TFH_EXPR_CALL:
        return expr->call.name;
    case TFH_EXPR_BINARY:
        return chain_text(arena, expr);
    case TFH_EXPR_UNARY:
        return tfh_str_of(tfh_operator_text(expr->operation.op));
    default:
        return no_text;
    }
}

static void print_expr(void *context, const struct tfh_expr *expr);

/* `expr` may be NULL, for a part that is left out. */
static void print_part(struct outline *printer, const char *role, const struct tfh_expr *expr)
{
    if (expr == NULL)
        return;
    open_node(printer, role, no_text, expr->span);
    print_expr(printer, expr);
    close_node(printer);
}

static void print_steps(struct outline *printer, const struct tfh_expr *expr)
{
    if (expr->traversal.base != NULL)
        print_expr(printer, expr->traversal.base);
    TFH_EACH (step, expr->traversal) {
        bool is_name = step->kind == TFH_ACCESS_NAME;
        open_node(printer, step_names[step->kind], is_name ? step->name : no_text, step->span);
        if (!is_name && step->key != NULL)
            print_expr(printer, step->key);
        close_node(printer);
    }
}

static void print_loop(struct outline *printer, const struct tfh_expr *expr)
{
    const struct tfh_loop *loop = expr->loop;
    if (loop->key_name.len > 0)
        print_leaf(printer, "key_name", loop->key_name, expr->span);
    print_leaf(printer, "value_name", loop->value_name, expr->span);
    print_part(printer, "collection", loop->collection);
    print_part(printer, "key", loop->key);
    print_part(printer, loop->groups ? "grouped_value" : "value", loop->value);
    print_part(printer, "condition", loop->condition);
}

static void print_children(struct outline *printer, const struct tfh_expr *expr)
{
    switch (expr->kind) {
    case TFH_EXPR_TRAVERSAL:
        print_steps(printer, expr);
        break;
    case TFH_EXPR_FOR:
    case TFH_EXPR_TEMPLATE_FOR:
        print_loop(printer, expr);
        break;
    case TFH_EXPR_OBJECT:
        TFH_EACH (item, expr->object) {
            struct tfh_span span = {item->key->span.start, item->value->span.end};
            open_node(printer, "item", no_text, span);
            print_expr(printer, item->key);
            print_expr(printer, item->value);
            close_node(printer);
        }
        break;
    case TFH_EXPR_CALL:
        for (size_t i = 0; i < expr->call.len; i++) {
            if (expr->call.expands_last && i + 1 == expr->call.len)
                print_part(printer, "expansion", expr->call.items[i]);
            else
                print_expr(printer, expr->call.items[i]);
        }
        break;
    case TFH_EXPR_JSON_STRING:
        if (expr->json_string.as_template != NULL &&
            expr->json_string.as_template->kind != TFH_EXPR_STRING)
            print_expr(printer, expr->json_string.as_template);
        break;
    default:
        tfh_expr_children(expr, print_expr, printer);
    }
}

static void print_expr(void *context, const struct tfh_expr *expr)
{
    struct outline *printer = context;
    if (is_hidden(printer, expr)) {
        print_leaf(printer, "sensitive", no_text,
                   (struct tfh_span){expr->span.start, expr->span.start});
        return;
    }
    open_node(printer, expr_names[expr->kind], text_of(printer->lines.arena, expr), expr->span);
    print_children(printer, expr);
    close_node(printer);
}

static void print_body(struct outline *printer, const struct tfh_body *body);

static void print_block(struct outline *printer, const struct tfh_block *block)
{
    open_node(printer, "block", block->type, block->span);
    for (size_t i = 0; i < block->n_labels; i++)
        print_leaf(printer, "label", block->labels[i].text, block->labels[i].span);
    print_body(printer, &block->body);
    close_node(printer);
}

static void print_body(struct outline *printer, const struct tfh_body *body)
{
    size_t block = 0;
    TFH_EACH (attribute, body->attributes) {
        struct tfh_span span = {attribute->name_span.start, attribute->expr->span.end};
        for (; block < body->blocks.len && body->blocks.items[block].span.start < span.start;
             block++)
            print_block(printer, &body->blocks.items[block]);
        open_node(printer, "attribute", attribute->name, span);
        print_expr(printer, attribute->expr);
        close_node(printer);
    }
    for (; block < body->blocks.len; block++)
        print_block(printer, &body->blocks.items[block]);
}

static void print_file(struct outline printer, struct tfh_arena *scratch,
                       struct tfh_parsed_file file, bool show_sensitive)
{
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    printer.source = file.source;
    printer.lines.arena = scratch;
    if (!show_sensitive)
        printer.secrets = tfh_source_secrets(scratch, file.source);
    open_node(&printer, "file", file.source->path,
              (struct tfh_span){0, (uint32_t)file.source->text.len});
    print_body(&printer, file.body);
    close_node(&printer);
    tfh_arena_rewind(scratch, mark);
}

void tfh_report_tree(struct tfh_buf *out, struct tfh_arena *scratch, struct tfh_parsed_file file,
                     bool show_sensitive)
{
    print_file((struct outline){.out = out}, scratch, file, show_sensitive);
}

void tfh_report_tree_json(struct tfh_json_writer *json, struct tfh_arena *scratch,
                          struct tfh_parsed_file file, bool show_sensitive)
{
    print_file((struct outline){.out = json->out, .json = json}, scratch, file, show_sensitive);
}
