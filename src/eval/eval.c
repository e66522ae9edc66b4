/* eval.c - choose the evaluator for an expression, and report its errors. */
#include "eval/eval.h"

#include "eval/forms.h"
#include "eval/functions/call.h"
#include "eval/memo.h"
#include "syntax/quote.h"
#include "value/convert.h"
#include "value/number.h"

#define LONGEST_QUOTE 1000

const struct tfh_value *tfh_eval_error(struct tfh_eval *eval, struct tfh_span span,
                                       const char *summary, const char *detail, ...)
{
    eval->n_errors++;
    if (eval->quiet > 0 || (eval->is_exhausted && eval->depth > 0))
        return &tfh_unknown_value;
    if (eval->in_secret > 0) {
        tfh_error(eval->diags, eval->source, span, summary,
                  "The details are left out, because they could show part of a sensitive value.");
        return &tfh_unknown_value;
    }
    va_list args;
    va_start(args, detail);
    tfh_vdiag(eval->diags, TFH_ERROR, eval->source, span, summary, detail, args);
    va_end(args);
    return &tfh_unknown_value;
}

const char *tfh_eval_quote(const struct tfh_eval *eval, struct tfh_str text, unsigned marks)
{
    if ((marks & TFH_SECRET) != 0 || eval->quiet > 0)
        return "(sensitive value)";
    if (text.len > LONGEST_QUOTE)
        return "(too long to show)";
    return tfh_hcl_quoted(eval->arena, text).ptr;
}

const struct tfh_value *tfh_eval_require(struct tfh_eval *eval, struct tfh_span span,
                                         const struct tfh_value *value, const struct tfh_type *type,
                                         const char *summary, const char *subject)
{
    if (!tfh_is_null(value)) {
        if (value->kind == type->kind)
            return value;
        const struct tfh_value *converted = tfh_convert(eval->arena, value, type, NULL);
        if (converted != NULL)
            return converted;
    }
    const char *wanted = tfh_kind_name(type->kind);
    if (tfh_is_null(value))
        tfh_eval_error(eval, span, summary, "%s must be a %s, and it is null.", subject, wanted);
    else if (value->kind == TFH_STRING)
        tfh_eval_error(eval, span, summary, "%s must be a %s, and this string does not spell one.",
                       subject, wanted);
    else
        tfh_eval_error(eval, span, summary, "%s must be a %s, and it is %s %s.", subject, wanted,
                       tfh_kind_article(value->kind), tfh_kind_name(value->kind));
    return NULL;
}

const struct tfh_value *tfh_eval_out_of_range(struct tfh_eval *eval, struct tfh_span span)
{
    return tfh_eval_error(eval, span, "Number out of range",
                          "The limit for an exponent is %d, either way.", TFH_MAX_EXPONENT);
}

static const struct tfh_value *evaluate_number(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    const struct tfh_value *number = tfh_number_parse(eval->arena, expr->text);
    return number != NULL ? number : tfh_eval_out_of_range(eval, expr->span);
}

static const struct tfh_value *evaluate_json_string(struct tfh_eval *eval,
                                                    const struct tfh_expr *expr)
{
    if (eval->phase == TFH_PHASE_CONSTANT)
        return tfh_string(eval->arena, expr->json_string.text);
    if (expr->json_string.as_template != NULL)
        return tfh_evaluate(eval, expr->json_string.as_template);
    return tfh_eval_error(eval, expr->span, "Invalid template", "%.*s",
                          TFH_ARG(expr->json_string.template_error));
}

static const struct tfh_value *evaluate_call(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    if (eval->phase == TFH_PHASE_CONSTANT)
        return tfh_eval_error(eval, expr->span, "Function call not allowed here",
                              "This value must be a constant.");
    /* Hashing a file is costly, though its result is small. */
    if (tfh_str_starts(expr->call.name, TFH_STR("file")))
        eval->work += UINT16_MAX;
    return tfh_eval_admit(eval, expr->span, tfh_evaluate_call(eval, expr));
}

static const struct tfh_value *evaluate_compound(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    switch ((enum tfh_expr_kind)expr->kind) {
    case TFH_EXPR_TRAVERSAL:
        return tfh_evaluate_traversal(eval, expr);
    case TFH_EXPR_WRAP:
    case TFH_EXPR_PARENS:
        return tfh_evaluate(eval, expr->inner);
    case TFH_EXPR_JSON_STRING:
        return evaluate_json_string(eval, expr);
    case TFH_EXPR_UNARY:
        return tfh_evaluate_unary(eval, expr);
    case TFH_EXPR_BINARY:
        return tfh_evaluate_binary(eval, expr);
    case TFH_EXPR_TEMPLATE:
    case TFH_EXPR_TEMPLATE_IF:
    case TFH_EXPR_TEMPLATE_FOR:
        return tfh_evaluate_template(eval, expr);
    case TFH_EXPR_TUPLE:
        return tfh_eval_admit(eval, expr->span, tfh_evaluate_tuple(eval, expr));
    case TFH_EXPR_OBJECT:
        return tfh_eval_admit(eval, expr->span, tfh_evaluate_object(eval, expr));
    case TFH_EXPR_CONDITIONAL:
        return tfh_eval_admit(eval, expr->span, tfh_evaluate_conditional(eval, expr));
    case TFH_EXPR_FOR:
        return tfh_eval_admit(eval, expr->span, tfh_evaluate_for(eval, expr));
    case TFH_EXPR_CALL:
        return evaluate_call(eval, expr);
    default:
        eval->n_errors++; /* the parser has reported it */
        return &tfh_unknown_value;
    }
}

/* Such as index(keys(map), key) or keys(map)[i], which build much to keep little. */
static const struct tfh_value *evaluate_in_loop(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    bool is_indexed = expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.base != NULL;
    if (expr->kind != TFH_EXPR_CALL && !is_indexed)
        return evaluate_compound(eval, expr);
    struct tfh_checkpoint start = tfh_budget_checkpoint(eval);
    return tfh_budget_keep_only(eval, start, evaluate_compound(eval, expr));
}

/* Whether it only leads to a value that exists, or to one that its parts give. */
static bool builds_nothing(const struct tfh_expr *expr)
{
    if (expr->kind != TFH_EXPR_TRAVERSAL)
        return expr->kind == TFH_EXPR_WRAP || expr->kind == TFH_EXPR_PARENS ||
               expr->kind == TFH_EXPR_JSON_STRING;
    TFH_EACH (step, expr->traversal)
        if (tfh_access_is_splat(step))
            return false;
    return true;
}

static const struct tfh_value *evaluate_or_recall(struct tfh_eval *eval,
                                                  const struct tfh_expr *expr)
{
    bool may_keep = eval->cache != NULL && eval->cache->keeps_results && !builds_nothing(expr);
    struct tfh_memo memo = {expr, expr};
    const struct tfh_value *value = may_keep ? tfh_memo_recall(eval, &memo) : NULL;
    if (value != NULL)
        return value;
    value = eval->bindings != NULL || may_keep ? evaluate_in_loop(eval, expr)
                                               : evaluate_compound(eval, expr);
    eval->work += value->weight;
    return may_keep ? tfh_memo_note(eval, &memo, value) : value;
}

const struct tfh_value *tfh_evaluate(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    if (expr->kind == TFH_EXPR_STRING)
        return tfh_string(eval->arena, expr->text);
    if (expr->kind == TFH_EXPR_NUMBER)
        return evaluate_number(eval, expr);
    if (expr->kind == TFH_EXPR_BOOL)
        return tfh_bool(expr->boolean);
    if (expr->kind == TFH_EXPR_NULL)
        return &tfh_null_value;

    bool is_outermost = eval->depth == 0;
    if (is_outermost)
        tfh_budget_open(eval);
    if (eval->is_exhausted || !tfh_eval_descend(eval, expr->span))
        return &tfh_unknown_value;
    size_t errors_before = eval->n_errors;
    const struct tfh_value *value = evaluate_or_recall(eval, expr);
    if (is_outermost)
        tfh_budget_close(eval);
    if (is_outermost && eval->is_symbolic)
        eval->n_errors = errors_before;
    eval->depth--;
    return eval->is_exhausted ? &tfh_unknown_value : value;
}

const struct tfh_value *tfh_evaluate_attribute(struct tfh_eval *eval,
                                               const struct tfh_attribute *attribute)
{
    const struct tfh_source *outer = eval->source;
    eval->source = attribute->source;
    const struct tfh_value *value = tfh_evaluate(eval, attribute->expr);
    eval->source = outer;
    return value;
}

static const struct tfh_value *evaluate_forgetting(struct tfh_eval *eval,
                                                   const struct tfh_expr *expr, bool *failed)
{
    size_t errors_before = eval->n_errors;
    eval->quiet++;
    const struct tfh_value *value = tfh_evaluate(eval, expr);
    eval->quiet--;
    *failed = eval->n_errors != errors_before;
    if (!eval->is_exhausted)
        eval->n_errors = errors_before;
    return value;
}

const struct tfh_value *tfh_evaluate_quietly(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    bool failed;
    size_t n_risks = eval->n_risks;
    const struct tfh_value *value = evaluate_forgetting(eval, expr, &failed);
    eval->n_risks = n_risks;
    return value;
}

const struct tfh_value *tfh_evaluate_or_null(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    bool failed;
    const struct tfh_value *value = evaluate_forgetting(eval, expr, &failed);
    return failed ? NULL : value;
}
