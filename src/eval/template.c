/* template.c - join the parts of a template into a string. */
#include "eval/forms.h"
#include "eval/symbolic/symbolic.h"
#include "syntax/text.h"

#define FEW_PARTS 8
#define NORMALISING_COST 6 /* bytes of memory for each of text */

/* Each of `parts` is a string or unknown. */
static const struct tfh_value *join(struct tfh_eval *eval, struct tfh_span span,
                                    const struct tfh_value *const *parts, size_t len,
                                    unsigned marks)
{
    size_t n_known = 0;
    size_t size = 0;
    bool may_combine = false;
    for (; n_known < len && tfh_is_present(parts[n_known]); n_known++) {
        const struct tfh_value *part = parts[n_known];
        may_combine |= size > 0 && part->len > 0 && tfh_may_combine(part->text[0]);
        size += part->len;
    }
    for (size_t i = 0; i < len; i++)
        marks |= tfh_influence(parts[i]);

    struct tfh_str text = n_known > 0 ? tfh_text(parts[0]) : (struct tfh_str){0};
    if (size > text.len) {
        if (!tfh_eval_afford(eval, span, may_combine ? size * NORMALISING_COST : size))
            return &tfh_unknown_value;
        char *end = tfh_alloc(eval->arena, size);
        text = (struct tfh_str){end, size};
        for (size_t i = 0; i < n_known; end += parts[i++]->len)
            memcpy(end, parts[i]->text, parts[i]->len);
        if (may_combine)
            text = tfh_text_normalize(eval->arena, text);
    }
    const struct tfh_value *result =
        n_known < len ? tfh_unknown_string(eval->arena, text) : tfh_string(eval->arena, text);
    result = tfh_marked(eval->arena, result, marks);
    return eval->is_symbolic && n_known < len ? tfh_symbolic_template(eval, result, parts, len)
                                              : result;
}

/* A string, or an unknown of any type: Terraform does not look at that until the value is known. */
static const struct tfh_value *evaluate_part(struct tfh_eval *eval, const struct tfh_expr *part)
{
    const struct tfh_value *value = tfh_evaluate(eval, part);
    if (!tfh_is_unknown(value))
        value = tfh_eval_require(eval, part->span, value, &tfh_string_type,
                                 "Invalid value in a template", "What goes into a string");
    return value != NULL ? value : &tfh_unknown_value;
}

static const struct tfh_value *evaluate_directive(struct tfh_eval *eval,
                                                  const struct tfh_expr *expr)
{
    bool is_loop = expr->kind == TFH_EXPR_TEMPLATE_FOR;
    const struct tfh_value *value =
        is_loop ? tfh_evaluate_for(eval, expr) : tfh_evaluate_conditional(eval, expr);
    if (eval->is_symbolic && tfh_is_unknown(value)) {
        const struct tfh_value *args[] = {tfh_string(eval->arena, TFH_STR("")), value};
        const struct tfh_value *text = tfh_marked(
            eval->arena, tfh_unknown_not_null(eval->arena, &tfh_string_type), value->marks);
        return is_loop
                   ? tfh_symbolic_call(eval, text, TFH_STR("join"), (struct tfh_values){args, 2})
                   : value;
    }
    if (tfh_holds_unknown(value) && !eval->is_symbolic) {
        unsigned marks = is_loop && tfh_is_unknown(value) ? 0 : value->marks;
        return tfh_marked(eval->arena, tfh_unknown_not_null(eval->arena, &tfh_string_type),
                          marks | tfh_less_secrecy(eval, value->deep));
    }
    return is_loop ? join(eval, expr->span, value->items, value->len, value->marks) : value;
}

const struct tfh_value *tfh_evaluate_template(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    if (expr->kind != TFH_EXPR_TEMPLATE)
        return evaluate_directive(eval, expr);
    size_t len = expr->list.len;
    size_t errors_before = eval->n_errors;
    const struct tfh_value *few[FEW_PARTS];
    const struct tfh_value **parts =
        len <= FEW_PARTS ? few : TFH_ARRAY(eval->arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        parts[i] = evaluate_part(eval, expr->list.items[i]);
    const struct tfh_value *result = join(eval, expr->span, parts, len, 0);
    if (eval->n_errors == errors_before || (eval->is_symbolic && tfh_is_unknown(result)))
        return result;
    return tfh_marked(eval->arena, tfh_unknown_not_null(eval->arena, &tfh_string_type),
                      result->marks);
}
