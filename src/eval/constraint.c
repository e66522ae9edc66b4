/* constraint.c - read a type constraint from an expression. */
#include "base/suggest.h"
#include "eval/eval.h"
#include "syntax/parse.h"
#include "value/convert.h"

#define INVALID_TYPE "Invalid type"

struct attribute {
    struct tfh_str name;
    struct tfh_span span;
    const struct tfh_type *type;
    struct tfh_optional optional;
};

static const char *const examples[] = {
    [TFH_LIST] = "list(string)",
    [TFH_SET] = "set(string)",
    [TFH_MAP] = "map(string)",
    [TFH_TUPLE] = "tuple([string, number])",
    [TFH_OBJECT] = "object({ name = string })",
};

static const struct tfh_type *read_type(struct tfh_eval *eval, const struct tfh_expr *expr);

static bool find_kind(struct tfh_str word, enum tfh_kind *kind)
{
    *kind = TFH_DYNAMIC;
    return tfh_str_is(word, "any") || (tfh_kind_named(word, kind) && *kind != TFH_DYNAMIC);
}

static const struct tfh_type *refuse_word(struct tfh_eval *eval, const struct tfh_expr *expr,
                                          struct tfh_str word)
{
    struct tfh_suggestion suggestion = {.given = word};
    tfh_suggest(&suggestion, TFH_STR("any"));
    for (int kind = TFH_BOOL; kind <= TFH_OBJECT; kind++)
        tfh_suggest(&suggestion, tfh_str_of(tfh_kind_name((enum tfh_kind)kind)));
    if (tfh_str_is(word, "optional"))
        tfh_eval_error(eval, expr->span, INVALID_TYPE,
                       "optional(TYPE) is only for an attribute of an object type.");
    else
        tfh_eval_error(eval, expr->span, INVALID_TYPE, "No type is called \"%.*s\".%s",
                       TFH_ARG(word), tfh_suggestion_text(eval->arena, &suggestion));
    return &tfh_dynamic_type;
}

static const struct tfh_type *refuse_form(struct tfh_eval *eval, const struct tfh_expr *expr,
                                          enum tfh_kind kind)
{
    if (kind >= TFH_LIST)
        tfh_eval_error(eval, expr->span, INVALID_TYPE, "This type takes one argument, as in %s.",
                       examples[kind]);
    else
        tfh_eval_error(eval, expr->span, INVALID_TYPE, "This type takes no arguments.");
    return &tfh_dynamic_type;
}

/* NULL after an error. */
static const struct tfh_value *read_default(struct tfh_eval *eval, const struct tfh_expr *expr,
                                            const struct tfh_type *type)
{
    struct tfh_eval outer = *eval;
    eval->scope = NULL;
    eval->bindings = NULL;
    eval->phase = TFH_PHASE_CONSTANT;
    const struct tfh_value *value = tfh_evaluate(eval, expr);
    eval->scope = outer.scope;
    eval->bindings = outer.bindings;
    eval->phase = outer.phase;
    if (eval->n_errors != outer.n_errors)
        return NULL;
    /* The variable may be sensitive. */
    struct tfh_str why;
    value = tfh_convert(eval->arena, tfh_marked(eval->arena, value, TFH_SENSITIVE), type, &why);
    if (value != NULL)
        return tfh_unmarked(eval->arena, value, TFH_SENSITIVE);
    tfh_eval_error(eval, expr->span, "Invalid default for an optional attribute",
                   "It does not suit the attribute's type: %.*s.", TFH_ARG(why));
    return NULL;
}

static struct attribute read_attribute(struct tfh_eval *eval, const struct tfh_item *item)
{
    struct attribute attribute = {item->key->text, item->key->span, &tfh_dynamic_type};
    const struct tfh_expr *expr = item->value;
    if (expr->kind != TFH_EXPR_CALL || !tfh_str_is(expr->call.name, "optional")) {
        attribute.type = read_type(eval, expr);
        return attribute;
    }
    attribute.optional.is_optional = true;
    if (expr->call.len < 1 || expr->call.len > 2) {
        tfh_eval_error(eval, expr->span, INVALID_TYPE,
                       "Write optional(TYPE) or optional(TYPE, DEFAULT).");
        return attribute;
    }
    attribute.type = read_type(eval, expr->call.items[0]);
    if (expr->call.len == 2)
        attribute.optional.fallback = read_default(eval, expr->call.items[1], attribute.type);
    return attribute;
}

static const struct tfh_type *read_object(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    struct attribute *attributes = TFH_ARRAY(eval->arena, struct attribute, expr->object.len);
    size_t count = 0;
    TFH_EACH (item, expr->object) {
        if (item->key->is_bare_key)
            attributes[count++] = read_attribute(eval, item);
        else
            tfh_eval_error(eval, item->key->span, INVALID_TYPE,
                           "An attribute of an object type has a bare name, without quotes.");
    }
    tfh_sort(attributes, count, sizeof *attributes, tfh_str_compare);

    struct tfh_str *names = TFH_ARRAY(eval->arena, struct tfh_str, count);
    const struct tfh_type **members = TFH_ARRAY(eval->arena, const struct tfh_type *, count);
    struct tfh_optional *optional = TFH_ARRAY(eval->arena, struct tfh_optional, count);
    size_t len = 0;
    bool has_optional = false;
    for (const struct attribute *each = attributes; each < attributes + count; each++) {
        if (len > 0 && tfh_str_eq(names[len - 1], each->name)) {
            tfh_eval_error(eval, each->span, INVALID_TYPE,
                           "This object type has the attribute \"%.*s\" more than once.",
                           TFH_ARG(each->name));
            continue;
        }
        names[len] = each->name;
        members[len] = each->type;
        optional[len++] = each->optional;
        has_optional |= each->optional.is_optional;
    }
    return tfh_type_object(eval->arena, names, members, has_optional ? optional : NULL, len);
}

static const struct tfh_type *read_tuple(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    size_t len = expr->list.len;
    const struct tfh_type **members = TFH_ARRAY(eval->arena, const struct tfh_type *, len);
    for (size_t i = 0; i < len; i++)
        members[i] = read_type(eval, expr->list.items[i]);
    return tfh_type_tuple(eval->arena, members, len);
}

static const struct tfh_type *read_type(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    bool is_call = expr->kind == TFH_EXPR_CALL;
    struct tfh_str word = is_call ? expr->call.name : tfh_expr_keyword(expr);
    if (word.len == 0) {
        if (expr->kind != TFH_EXPR_INVALID)
            tfh_eval_error(eval, expr->span, INVALID_TYPE,
                           "A type is written without quotes, as string or list(number).");
        return &tfh_dynamic_type;
    }
    enum tfh_kind kind;
    if (!find_kind(word, &kind))
        return refuse_word(eval, expr, word);
    if (kind < TFH_LIST && !is_call)
        return tfh_type_simple(kind);
    if (kind < TFH_LIST || !is_call || expr->call.len != 1)
        return refuse_form(eval, expr, kind);
    const struct tfh_expr *argument = expr->call.items[0];
    if (tfh_kind_is_collection(kind))
        return tfh_type_collection(eval->arena, kind, read_type(eval, argument));
    if (argument->kind != (kind == TFH_TUPLE ? TFH_EXPR_TUPLE : TFH_EXPR_OBJECT))
        return refuse_form(eval, expr, kind);
    return kind == TFH_TUPLE ? read_tuple(eval, argument) : read_object(eval, argument);
}

const struct tfh_type *tfh_evaluate_type(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    return read_type(eval, tfh_expr_static(eval->arena, eval->diags, eval->source, expr));
}
