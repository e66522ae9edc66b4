/* json_syntax.c - HCL's JSON syntax: the same tree, from JSON text. */
#include "syntax/parse.h"

#include <stdlib.h>

#include "syntax/json.h"
#include "syntax/parser.h"

struct tree_reader {
    struct tfh_json json;
    struct TFH_VEC(const struct tfh_expr *) exprs;
    struct TFH_VEC(struct tfh_item) items;
};

struct block_reader {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_attribute *property;
    struct tfh_blocks *blocks;
    struct tfh_label *labels;
    size_t n_labels;
};

static bool may_hold_sequence(struct tfh_str text)
{
    for (size_t i = 1; i < text.len; i++)
        if (text.ptr[i] == '{' && (text.ptr[i - 1] == '$' || text.ptr[i - 1] == '%'))
            return true;
    return false;
}

static const struct tfh_expr *string_node(struct tfh_json *json, struct tfh_str text,
                                          struct tfh_span span)
{
    struct tfh_arena *arena = json->arena;
    struct tfh_expr *expr = TFH_NEW_EXPR(arena, TFH_EXPR_JSON_STRING, span, json_string);
    expr->json_string.text = text = tfh_text_normalize(arena, text);
    expr->json_string.template_error = (struct tfh_str){0};
    if (!may_hold_sequence(text)) {
        struct tfh_expr *plain = TFH_NEW_EXPR(arena, TFH_EXPR_STRING, span, text);
        plain->text = text;
        expr->json_string.as_template = plain;
        expr->depth = 2;
        return expr;
    }

    struct tfh_diags problems = {.arena = arena};
    const struct tfh_expr *parsed = tfh_parse_quoted_template(arena, &problems, json->source, expr);
    expr->json_string.as_template = problems.len == 0 ? parsed : NULL;
    expr->depth = parsed->depth + 1;
    if (problems.len > 0)
        expr->json_string.template_error =
            tfh_format(arena, "%.*s. %.*s", TFH_ARG(problems.items[0].summary),
                       TFH_ARG(problems.items[0].detail));
    return expr;
}

static void count_depth(struct tfh_expr *parent, const struct tfh_expr *child)
{
    if (child->depth >= parent->depth)
        parent->depth = child->depth + 1;
}

/* The bracket that closes the array or object at `opener`, or 0 if there is none. */
static uint32_t find_closer(struct tfh_str text, uint32_t opener)
{
    char open = text.ptr[opener], close = open == '{' ? '}' : ']';
    size_t depth = 0;
    bool in_string = false;
    for (uint32_t at = opener; at < text.len; at++) {
        char byte = text.ptr[at];
        if (in_string) {
            at += byte == '\\';
            in_string = byte != '"' && byte != '\n';
        } else if (byte == close && --depth == 0) {
            return at;
        } else {
            depth += byte == open;
            in_string = byte == '"';
        }
    }
    return 0;
}

/* Terraform reports a missing bracket where the array or object opens, and a missing comma where
 * it has closed.  The error moves there, and its detail keeps the exact place. */
static void blame_container(struct tfh_json *json, uint32_t opener)
{
    json->lacks_separator = false;
    struct tfh_diag *diag = &json->diags->items[json->diags->len - 1];
    struct tfh_str text = json->source->text;
    bool is_object = text.ptr[opener] == '{';
    uint32_t closer = find_closer(text, opener);
    if (diag->span.start == text.len) {
        diag->span = (struct tfh_span){opener, opener + 1};
        diag->summary = is_object ? TFH_STR("Unclosed object") : TFH_STR("Unclosed array");
        diag->detail = TFH_STR("The file ends before this bracket is closed.");
    } else if (closer != 0 && tfh_str_is(diag->summary, "Missing comma")) {
        struct tfh_lines lines = {.arena = json->arena};
        struct tfh_position gap = tfh_source_position(&lines, json->source, diag->span.start);
        if (gap.line == tfh_source_position(&lines, json->source, closer).line)
            return;
        uint32_t next = closer + 1 + (uint32_t)strspn(text.ptr + closer + 1, " \t\r\n");
        uint32_t place = is_object && next < text.len ? next : closer;
        diag->span = (struct tfh_span){place, place + 1};
        diag->detail =
            tfh_format(json->diags->arena,
                       "A comma is due before line %u, column %u, in the %s that has just ended.",
                       gap.line, gap.column, is_object ? "object" : "array");
    }
}

static const struct tfh_expr *read_value(struct tree_reader *reader);

static struct tfh_expr *read_array(struct tree_reader *reader, struct tfh_span span)
{
    struct tfh_json *json = &reader->json;
    struct tfh_expr *expr = TFH_NEW_EXPR(json->arena, TFH_EXPR_TUPLE, span, list);
    size_t first = reader->exprs.len;
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        const struct tfh_expr *item = read_value(reader);
        count_depth(expr, item);
        TFH_STACK_PUSH(reader->exprs, item);
    }
    size_t count = expr->list.len = reader->exprs.len - first;
    expr->list.items = count == 0 ? NULL
                                  : tfh_copy(json->arena, &reader->exprs.items[first],
                                             count * sizeof *reader->exprs.items);
    reader->exprs.len = first;
    return expr;
}

static struct tfh_expr *read_object(struct tree_reader *reader, struct tfh_span span)
{
    struct tfh_json *json = &reader->json;
    struct tfh_expr *expr = TFH_NEW_EXPR(json->arena, TFH_EXPR_OBJECT, span, object);
    size_t first = reader->items.len;
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        struct tfh_item item = {.key = string_node(json, key, json->key_span)};
        item.value = read_value(reader);
        count_depth(expr, item.key);
        count_depth(expr, item.value);
        TFH_STACK_PUSH(reader->items, item);
    }
    size_t count = expr->object.len = reader->items.len - first;
    expr->object.items = count == 0 ? NULL
                                    : tfh_copy(json->arena, &reader->items.items[first],
                                               count * sizeof *reader->items.items);
    reader->items.len = first;
    return expr;
}

static const struct tfh_expr *read_value(struct tree_reader *reader)
{
    struct tfh_json *json = &reader->json;
    enum tfh_json_kind kind = tfh_json_peek(json);
    struct tfh_span span = {tfh_json_offset(json), tfh_json_offset(json)};
    struct tfh_expr *expr = NULL;
    switch (kind) {
    case TFH_JSON_STRING: {
        struct tfh_str text = tfh_json_string(json);
        return string_node(json, text, (struct tfh_span){span.start, tfh_json_offset(json)});
    }
    case TFH_JSON_ARRAY:
        expr = read_array(reader, span);
        break;
    case TFH_JSON_OBJECT:
        expr = read_object(reader, span);
        break;
    case TFH_JSON_NUMBER:
        expr = TFH_NEW_EXPR(json->arena, TFH_EXPR_NUMBER, span, text);
        expr->text = tfh_json_number(json);
        break;
    case TFH_JSON_BOOL:
        expr = TFH_NEW_EXPR(json->arena, TFH_EXPR_BOOL, span, boolean);
        expr->boolean = tfh_json_bool(json);
        break;
    default:
        expr = TFH_NEW_EXPR(json->arena, TFH_EXPR_NULL, span, boolean);
        tfh_json_take_null(json);
    }
    if (json->lacks_separator)
        blame_container(json, span.start);
    expr->span.end = tfh_json_offset(json);
    if (expr->depth > TFH_MAX_NESTING)
        tfh_json_fail(json, "Nested too deeply",
                      "Arrays, objects and templates nest past the limit of %d levels.",
                      TFH_MAX_NESTING);
    return expr;
}

/* Gives the properties of an object, or of each object in an array.  Null has none. */
static bool collect(struct tfh_arena *arena, struct tfh_diags *diags,
                    const struct tfh_source *source, const struct tfh_expr *value,
                    struct tfh_attributes *properties)
{
    if (value->kind == TFH_EXPR_NULL)
        return true;
    bool is_array = value->kind == TFH_EXPR_TUPLE, is_sound = true;
    for (size_t i = 0; i < (is_array ? value->list.len : 1); i++) {
        const struct tfh_expr *object = is_array ? value->list.items[i] : value;
        if (object->kind != TFH_EXPR_OBJECT) {
            tfh_error(diags, source, object->span, "Wrong kind of JSON value",
                      "An object is due here, to hold arguments or to name blocks.");
            is_sound = false;
            continue;
        }
        if (!is_array)
            *properties = (struct tfh_attributes){
                TFH_ARRAY(arena, struct tfh_attribute, object->object.len), 0, object->object.len};
        TFH_EACH (item, object->object)
            TFH_PUSH(arena, properties,
                     (struct tfh_attribute){item->key->json_string.text, item->value, source,
                                            item->key->span});
    }
    return is_sound;
}

static struct tfh_body body_of(struct tfh_arena *arena, struct tfh_diags *diags,
                               const struct tfh_source *source, const struct tfh_expr *value)
{
    struct tfh_body body = {.is_json = true};
    collect(arena, diags, source, value, &body.attributes);
    TFH_KEEP(attribute, body.attributes, !tfh_str_is(attribute->name, "//"));
    body.attributes.cap = body.attributes.len;
    return body;
}

const struct tfh_body *tfh_parse_json_file(struct tfh_arena *arena, struct tfh_diags *diags,
                                           const struct tfh_source *source)
{
    struct tree_reader reader = {.json = tfh_json_open(arena, diags, source)};
    struct tfh_body *body = TFH_NEW(arena, struct tfh_body);
    body->is_json = true;
    if (tfh_json_peek(&reader.json) < TFH_JSON_ARRAY)
        tfh_json_fail(&reader.json, "Wrong kind of JSON value",
                      "The file must hold an object, or an array of objects.");
    const struct tfh_expr *root = read_value(&reader);
    if (tfh_json_close(&reader.json))
        *body = body_of(arena, diags, source, root);
    free(reader.exprs.items);
    free(reader.items.items);
    return body;
}

static void add_block(struct block_reader *reader, const struct tfh_expr *value,
                      struct tfh_span header)
{
    const struct tfh_attribute *property = reader->property;
    struct tfh_block block = {
        .type = property->name,
        .labels =
            tfh_copy(reader->arena, reader->labels, reader->n_labels * sizeof *reader->labels),
        .n_labels = reader->n_labels,
        .source = property->source,
        .header = header,
        .span = {header.start, value->span.end},
        .body = body_of(reader->arena, reader->diags, property->source, value),
    };
    TFH_PUSH(reader->arena, reader->blocks, block);
}

/* `holder` is the property that gives the type, or else the label before number `level`. */
static void read_blocks(struct block_reader *reader, const struct tfh_attribute *holder,
                        size_t level)
{
    const struct tfh_expr *value = holder->expr;
    if (level == reader->n_labels) {
        if (value->kind == TFH_EXPR_TUPLE) {
            TFH_EACH (item, value->list)
                add_block(reader, *item,
                          (struct tfh_span){(*item)->span.start, (*item)->span.start + 1});
        } else if (value->kind != TFH_EXPR_NULL) {
            add_block(reader, value, holder->name_span);
        }
        return;
    }

    struct tfh_attributes names = {0};
    if (collect(reader->arena, reader->diags, holder->source, value, &names) && names.len == 0)
        tfh_error(reader->diags, holder->source, value->span, "Missing block label",
                  "This object needs a property, whose name is a label of the \"%.*s\" block.",
                  TFH_ARG(reader->property->name));
    TFH_EACH (name, names) {
        reader->labels[level] = (struct tfh_label){name->name, name->name_span};
        read_blocks(reader, name, level + 1);
    }
}

void tfh_json_blocks(struct tfh_arena *arena, struct tfh_diags *diags,
                     const struct tfh_attribute *property, size_t n_labels,
                     struct tfh_blocks *blocks)
{
    struct block_reader reader = {
        arena, diags, property, blocks, TFH_ARRAY(arena, struct tfh_label, n_labels), n_labels};
    read_blocks(&reader, property, 0);
}
