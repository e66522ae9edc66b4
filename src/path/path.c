/* path.c - read, print and walk paths. */
#include "path/path.h"

#include "syntax/parse.h"
#include "syntax/quote.h"
#include "value/number.h"

struct step_reader {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_source *source;
    enum tfh_path_grammar grammar;
};

static bool refuse(const struct step_reader *reader, struct tfh_span span, const char *detail)
{
    tfh_error(reader->diags, reader->source, span, "Not a path", "%s", detail);
    return false;
}

/* A number, string, bool or null written out; else NULL. */
static const struct tfh_value *read_primitive(struct tfh_arena *arena, const struct tfh_expr *expr)
{
    switch (expr->kind) {
    case TFH_EXPR_NULL:
        return &tfh_null_value;
    case TFH_EXPR_BOOL:
        return tfh_bool(expr->boolean);
    case TFH_EXPR_NUMBER:
        return tfh_number_parse(arena, expr->text);
    case TFH_EXPR_STRING:
        return tfh_string(arena, expr->text);
    default:
        return NULL;
    }
}

static bool is_negative_number(const struct tfh_expr *expr)
{
    return expr->kind == TFH_EXPR_UNARY && expr->operation.op == TFH_OP_NEGATE &&
           expr->operation.right->kind == TFH_EXPR_NUMBER;
}

/* A value written out in full; else NULL. */
static const struct tfh_value *read_literal(struct tfh_arena *arena, const struct tfh_expr *expr)
{
    if (is_negative_number(expr)) {
        const struct tfh_value *size = read_primitive(arena, expr->operation.right);
        return size != NULL ? tfh_number_negate(arena, size) : NULL;
    }
    if (expr->kind == TFH_EXPR_TUPLE) {
        const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, expr->list.len);
        for (size_t i = 0; i < expr->list.len; i++) {
            items[i] = read_literal(arena, expr->list.items[i]);
            if (items[i] == NULL)
                return NULL;
        }
        return tfh_tuple(arena, items, expr->list.len);
    }
    if (expr->kind == TFH_EXPR_OBJECT) {
        struct tfh_field *fields = TFH_ARRAY(arena, struct tfh_field, expr->object.len);
        for (size_t i = 0; i < expr->object.len; i++) {
            const struct tfh_item *item = &expr->object.items[i];
            fields[i].value = read_literal(arena, item->value);
            if (item->key->kind != TFH_EXPR_STRING || fields[i].value == NULL)
                return NULL;
            fields[i].key = item->key->text;
        }
        return tfh_from_fields(arena, NULL, fields, expr->object.len);
    }
    return read_primitive(arena, expr);
}

static bool read_pick(const struct step_reader *reader, const struct tfh_expr *key,
                      struct tfh_step *step)
{
    step->kind = TFH_STEP_PICK;
    step->value = read_literal(reader->arena, key);
    if (step->value != NULL && step->value->len > 0)
        return true;
    return refuse(reader, key->span,
                  "An element is picked by one or more attributes whose values are written out, "
                  "as in ingress[{ from_port = 22 }].");
}

static bool read_index(const struct step_reader *reader, const struct tfh_expr *key,
                       struct tfh_step *step)
{
    bool in_rule = reader->grammar == TFH_PATH_RULE;
    if (key->kind == TFH_EXPR_STRING) {
        step->kind = TFH_STEP_KEY;
        step->text = key->text;
        return true;
    }
    if (in_rule && key->kind == TFH_EXPR_OBJECT)
        return read_pick(reader, key, step);
    if (is_negative_number(key))
        return refuse(reader, key->span,
                      "Positions count up from 0. There is no way to count from the end.");

    const struct tfh_value *literal = read_primitive(reader->arena, key);
    if (literal == NULL)
        return refuse(reader, key->span,
                      "An index in a path is a number or a string that is written out. Paths are "
                      "read before anything is evaluated, so it cannot be computed.");
    int64_t position;
    if (literal->kind == TFH_NUMBER && tfh_number_to_int64(literal, &position)) {
        step->kind = TFH_STEP_INDEX;
        step->index = (size_t)position;
        return true;
    }
    step->kind = TFH_STEP_LITERAL;
    step->value = literal;
    return !in_rule || refuse(reader, key->span,
                              "An index is a whole number, a string, * or { name = value }.");
}

static bool read_step(const struct step_reader *reader, const struct tfh_access *access,
                      struct tfh_step *step)
{
    *step = (struct tfh_step){.kind = TFH_STEP_EVERY, .span = access->span};
    switch (access->kind) {
    case TFH_ACCESS_NAME:
        step->kind = TFH_STEP_NAME;
        step->text = access->name;
        return true;
    case TFH_ACCESS_INDEX:
    case TFH_ACCESS_LEGACY_INDEX:
        return read_index(reader, access->key, step);
    default:
        return reader->grammar == TFH_PATH_RULE ||
               refuse(reader, access->span, "Terraform allows no splat in a path.");
    }
}

bool tfh_path_read(struct tfh_arena *arena, struct tfh_diags *diags,
                   const struct tfh_source *source, const struct tfh_expr *expr,
                   enum tfh_path_grammar grammar, struct tfh_path *path)
{
    struct step_reader reader = {arena, diags, source, grammar};
    size_t first = diags->len;
    expr = tfh_expr_static(arena, diags, source, expr);
    if (expr->kind == TFH_EXPR_INVALID || tfh_diags_failed(diags, first))
        return false;

    struct tfh_str root;
    size_t len = 1;
    if (expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base == NULL) {
        root = expr->traversal.root;
        len += expr->traversal.len;
    } else if (expr->kind == TFH_EXPR_NULL) { /* where a name is due, these words are names */
        root = TFH_STR("null");
    } else if (expr->kind == TFH_EXPR_BOOL) {
        root = tfh_str_of(expr->boolean ? "true" : "false");
    } else {
        return refuse(&reader, expr->span,
                      "A path is an argument's name without quotes, followed by dots and indices, "
                      "as in stage[0].name or tags[\"Name\"].");
    }

    struct tfh_step *steps = TFH_ARRAY(arena, struct tfh_step, len);
    struct tfh_span root_span = {expr->span.start,
                                 len > 1 ? expr->traversal.items[0].span.start : expr->span.end};
    steps[0] = (struct tfh_step){.kind = TFH_STEP_NAME, .span = root_span, .text = root};
    for (size_t i = 1; i < len; i++)
        if (!read_step(&reader, &expr->traversal.items[i - 1], &steps[i]))
            return false;
    *path = (struct tfh_path){steps, len, len};
    return true;
}

static void print_literal(struct tfh_buf *out, const struct tfh_value *value);

static void print_items(struct tfh_buf *out, const struct tfh_value *container)
{
    bool is_keyed = tfh_kind_is_keyed(container->kind);
    tfh_buf_text(out, is_keyed ? "{ " : "[");
    for (size_t i = 0; i < container->len; i++) {
        tfh_buf_text(out, i > 0 ? ", " : "");
        if (is_keyed) {
            tfh_hcl_key(out, container->keys[i]);
            tfh_buf_text(out, " = ");
        }
        print_literal(out, container->items[i]);
    }
    tfh_buf_text(out, is_keyed ? " }" : "]");
}

static void print_literal(struct tfh_buf *out, const struct tfh_value *value)
{
    if (!tfh_is_present(value))
        tfh_buf_text(out, "null");
    else if (value->kind == TFH_BOOL)
        tfh_buf_text(out, value->boolean ? "true" : "false");
    else if (value->kind == TFH_NUMBER)
        tfh_number_print(out, value);
    else if (value->kind == TFH_STRING)
        tfh_hcl_quote(out, tfh_text(value));
    else
        print_items(out, value);
}

void tfh_step_print(struct tfh_buf *out, const struct tfh_step *step, bool is_first)
{
    if (step->kind == TFH_STEP_NAME && tfh_is_identifier(step->text)) {
        tfh_buf_text(out, is_first ? "" : ".");
        tfh_buf_add(out, step->text);
        return;
    }
    tfh_buf_char(out, '[');
    if (tfh_step_has_text(step))
        tfh_hcl_quote(out, step->text);
    else if (step->kind == TFH_STEP_INDEX)
        tfh_buf_integer(out, (int64_t)step->index);
    else if (step->kind == TFH_STEP_EVERY)
        tfh_buf_char(out, '*');
    else
        print_literal(out, step->value);
    tfh_buf_char(out, ']');
}

struct tfh_str tfh_path_format(struct tfh_arena *arena, struct tfh_path path)
{
    if (path.len == 0)
        return TFH_STR("all");
    struct tfh_buf out = {.arena = arena};
    for (size_t i = 0; i < path.len; i++)
        tfh_step_print(&out, &path.items[i], i == 0);
    return tfh_buf_str(&out);
}

struct tfh_path tfh_path_copy(struct tfh_arena *arena, struct tfh_path path)
{
    struct tfh_path copy = {tfh_copy(arena, path.items, path.len * sizeof *path.items), path.len,
                            path.len};
    TFH_EACH (step, copy)
        if (tfh_step_has_text(step))
            step->text = tfh_str_copy(arena, step->text);
    return copy;
}

bool tfh_step_suits(const struct tfh_step *step, enum tfh_kind kind)
{
    return (step->kind == TFH_STEP_NAME && kind == TFH_OBJECT) ||
           (step->kind == TFH_STEP_KEY && kind == TFH_MAP) ||
           (step->kind == TFH_STEP_INDEX && (kind == TFH_LIST || kind == TFH_TUPLE));
}

size_t tfh_step_find(const struct tfh_step *step, const struct tfh_value *container)
{
    if (!tfh_is_present(container) || !tfh_step_suits(step, container->kind))
        return TFH_NOT_FOUND;
    if (step->kind == TFH_STEP_INDEX)
        return step->index < container->len ? step->index : TFH_NOT_FOUND;
    return tfh_str_search(container->keys, container->len, step->text);
}

enum tfh_entry_move tfh_entry_move(struct tfh_path entry, size_t depth, enum tfh_kind kind)
{
    if (depth + 1 == entry.len && entry.items[depth].kind == TFH_STEP_KEY)
        return kind == TFH_MAP ? TFH_ENTRY_KEEPS_KEY : TFH_ENTRY_KEEPS_WHOLE;
    return depth < entry.len ? TFH_ENTRY_GOES_ON : TFH_ENTRY_KEEPS_WHOLE;
}

bool tfh_entry_walk(struct tfh_path *entry, const struct tfh_value *configured,
                    const struct tfh_value *prior, bool is_untyped)
{
    for (size_t depth = 0;; depth++) {
        bool is_null = tfh_is_null(configured);
        bool is_map = configured->kind == TFH_MAP || (is_null && prior->kind == TFH_MAP) ||
                      (is_untyped && (is_null || configured->kind == TFH_OBJECT));
        enum tfh_entry_move move = tfh_entry_move(*entry, depth, is_map ? TFH_MAP : TFH_DYNAMIC);
        if (move != TFH_ENTRY_GOES_ON) {
            *entry = tfh_path_prefix(*entry, depth + (move == TFH_ENTRY_KEEPS_KEY));
            return true;
        }
        struct tfh_step step = entry->items[depth];
        if (is_untyped && step.kind == TFH_STEP_KEY && configured->kind == TFH_OBJECT)
            step.kind = TFH_STEP_NAME;
        size_t ours = tfh_step_find(&step, configured), theirs = tfh_step_find(&step, prior);
        if (ours == TFH_NOT_FOUND || theirs == TFH_NOT_FOUND)
            return false;
        configured = configured->items[ours];
        prior = prior->items[theirs];
    }
}

bool tfh_step_same(const struct tfh_step *a, const struct tfh_step *b)
{
    return tfh_step_has_text(a)
               ? tfh_step_has_text(b) && tfh_str_eq(a->text, b->text)
               : a->kind == b->kind && (a->kind != TFH_STEP_INDEX || a->index == b->index);
}

bool tfh_path_starts(struct tfh_path path, struct tfh_path start)
{
    for (size_t i = 0; i < start.len && i < path.len; i++)
        if (!tfh_step_same(&start.items[i], &path.items[i]))
            return false;
    return start.len <= path.len;
}
