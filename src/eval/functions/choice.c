/* choice.c - functions that take the first usable argument: try, can, coalesce, coalescelist. */
#include "eval/functions/function.h"
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"

/* The value of argument `index`, or NULL if it fails.  Nothing is formatted or reported. */
static const struct tfh_value *attempt(struct tfh_function_call *call, size_t index)
{
    const struct tfh_value *value = call->args[index];
    if (value == NULL)
        value = tfh_evaluate_or_null(call->eval, call->expr->call.items[index]);
    if (value != NULL)
        call->reasons |= tfh_why_unknown(value);
    return value;
}

/* Evaluates the last argument again with errors on, to say why it failed. */
static const struct tfh_value *report_no_success(struct tfh_function_call *call)
{
    struct tfh_eval *eval = call->eval;
    struct tfh_str why = {0};
    if (eval->quiet == 0) {
        size_t first = eval->diags->len;
        tfh_evaluate(eval, call->expr->call.items[call->n_args - 1]);
        if (eval->is_exhausted)
            return NULL;
        if (eval->diags->len > first)
            why = eval->diags->items[first].detail;
        eval->diags->len = first;
    }
    return tfh_call_fail(call, TFH_WHOLE_CALL, "Every argument fails. As for the last: %.*s",
                         TFH_ARG(why));
}

/* Such as var.x, whose value is never an error. */
static bool is_whole_reference(const struct tfh_expr *expr)
{
    return expr->kind == TFH_EXPR_TRAVERSAL && expr->traversal.len == 1 &&
           (tfh_str_is(expr->traversal.root, "var") || tfh_str_is(expr->traversal.root, "local"));
}

/* Validation cannot tell whether the unknown argument `index` will fail, so the result may be a
 * later one that differs on every run. */
static void note_volatile_fallbacks(struct tfh_function_call *call, size_t index)
{
    if (call->eval->phase != TFH_PHASE_VALIDATE || call->args[index] != NULL ||
        is_whole_reference(call->expr->call.items[index]))
        return;
    unsigned reasons = call->reasons;
    while (++index < call->n_args) {
        const struct tfh_value *fallback = attempt(call, index);
        if (fallback != NULL && !tfh_holds_unknown(fallback))
            break;
    }
    call->reasons = reasons | (call->reasons & TFH_VOLATILE);
}

static const struct tfh_value *try_each(struct tfh_function_call *call)
{
    if (call->eval->is_symbolic && !call->expr->call.expands_last) {
        const struct tfh_value *value = tfh_symbolic_try(call->eval, call->expr);
        return value != NULL ? value : report_no_success(call);
    }
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *value = attempt(call, i);
        if (call->eval->is_exhausted)
            return NULL;
        if (value == NULL)
            continue;
        if (!tfh_holds_unknown(value))
            return value;
        /* What is unknown now may fail later, and then another argument decides the type. */
        note_volatile_fallbacks(call, i);
        return tfh_call_unknown(call, &tfh_dynamic_type,
                                tfh_call_is_only_unsure(call) ? value->marks : 0);
    }
    return report_no_success(call);
}

static const struct tfh_value *can(struct tfh_function_call *call)
{
    if (call->eval->is_symbolic && !call->expr->call.expands_last)
        return tfh_symbolic_can(call->eval, call->expr->call.items[0]);
    const struct tfh_value *value = attempt(call, 0);
    if (call->eval->is_exhausted)
        return NULL;
    if (value != NULL && tfh_holds_unknown(value))
        return tfh_unknown(call->arena, &tfh_bool_type);
    return tfh_bool(value != NULL);
}

static const struct tfh_type *common_type(const struct tfh_function_call *call)
{
    const struct tfh_type *primitive = &tfh_dynamic_type;
    size_t alike = 0;
    for (; alike < call->n_args; alike++) {
        const struct tfh_value *arg = call->args[alike];
        if (arg->kind == TFH_DYNAMIC)
            continue;
        if (!tfh_kind_is_primitive(arg->kind) ||
            (primitive->kind != TFH_DYNAMIC && primitive->kind != arg->kind))
            break;
        primitive = arg->type;
    }
    if (alike == call->n_args)
        return primitive;
    const struct tfh_type **types = TFH_ARRAY(call->arena, const struct tfh_type *, call->n_args);
    for (size_t i = 0; i < call->n_args; i++)
        types[i] = tfh_type_of(call->arena, call->args[i]);
    return tfh_unify(call->arena, types, call->n_args);
}

static const struct tfh_value *coalesce(struct tfh_function_call *call)
{
    const struct tfh_type *type = common_type(call);
    if (type == NULL)
        return tfh_call_fail(call, TFH_WHOLE_CALL, "The arguments have no type in common.");
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *arg = call->args[i];
        if (tfh_is_unknown(arg))
            return tfh_call_unknown(call, type, 0);
        if (tfh_is_null(arg) || (type->kind == TFH_STRING && arg->kind == TFH_STRING && !arg->len))
            continue;
        return arg->type == type ? arg : tfh_call_convert(call, i, arg, type);
    }
    return tfh_call_fail(call, TFH_WHOLE_CALL, "Every argument is null or an empty string.");
}

static const struct tfh_value *coalescelist(struct tfh_function_call *call)
{
    for (size_t i = 0; i < call->n_args && !tfh_is_unknown(call->args[i]); i++)
        if (call->args[i]->kind != TFH_LIST && call->args[i]->kind != TFH_TUPLE)
            return tfh_call_mistyped(call, i, "a list or a tuple");
    for (size_t i = 0; i < call->n_args; i++) {
        if (tfh_is_unknown(call->args[i]))
            return &tfh_unknown_value;
        if (call->args[i]->len > 0)
            return call->args[i];
    }
    return tfh_call_fail(call, TFH_WHOLE_CALL, "Every argument is null or empty.");
}

#define CANDIDATE (ANY | OR_NULL | OR_UNKNOWN | OR_UNTYPED)

const struct tfh_function tfh_choice_functions[] = {
    {TFH_STR_INIT("try"), try_each, ANY | OR_NULL, 1, MANY, {SYNTAX}},
    {TFH_STR_INIT("can"), can, BOOL | OR_NULL, 1, 1, {SYNTAX}},
    {TFH_STR_INIT("coalesce"), coalesce, ANY, 1, MANY, {CANDIDATE}},
    {TFH_STR_INIT("coalescelist"), coalescelist, ANY, 1, MANY, {CANDIDATE}},
    {.run = NULL},
};
