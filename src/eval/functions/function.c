/* function.c - the services that every family of functions uses. */
#include "eval/functions/function.h"

#include "base/limits.h"
#include "value/convert.h"
#include "value/number.h"

const struct tfh_value *tfh_call_fail(struct tfh_function_call *call, size_t index,
                                      const char *detail, ...)
{
    const struct tfh_expr *expr = call->expr;
    struct tfh_span span = expr->span;
    if (index != TFH_WHOLE_CALL && expr->call.len > 0)
        span = expr->call.items[index < expr->call.len ? index : expr->call.len - 1]->span;

    struct tfh_str text = {0};
    const char *summary = "";
    if (call->eval->quiet == 0) {
        va_list args;
        va_start(args, detail);
        text = tfh_vformat(call->arena, detail, args);
        va_end(args);
        summary = tfh_format(call->arena, "%s %.*s",
                             index == TFH_WHOLE_CALL ? "Failed call to" : "Invalid argument to",
                             TFH_ARG(call->function->name))
                      .ptr;
    }
    tfh_eval_error(call->eval, span, summary, "%.*s", TFH_ARG(text));
    return NULL;
}

const struct tfh_value *tfh_call_mistyped(struct tfh_function_call *call, size_t index,
                                          const char *wanted)
{
    const struct tfh_value *arg = call->args[index];
    const char *given = "null";
    if (call->eval->quiet == 0 && !tfh_is_null(arg))
        given = tfh_type_name(call->arena, tfh_type_of(call->arena, arg));
    return tfh_call_fail(call, index, "Argument %zu must be %s, not %s.", index + 1, wanted, given);
}

static bool must_withhold(const struct tfh_function_call *call)
{
    return call->secrets != 0 || call->eval->quiet > 0;
}

const struct tfh_value *tfh_call_fail_within(struct tfh_function_call *call, size_t index,
                                             const char *subject, const struct tfh_diags *diags)
{
    if (call->eval->quiet > 0 || diags->len == 0)
        return tfh_call_fail(call, index, "%s is faulty.", subject);
    const struct tfh_diag *first = &diags->items[0];
    /* Of templates within templates, the innermost has the cause. */
    if (tfh_str_starts(first->detail, tfh_str_of(subject)) && !must_withhold(call))
        return tfh_call_fail(call, index, "%.*s", TFH_ARG(first->detail));
    struct tfh_lines lines = {.arena = call->arena};
    struct tfh_position at = tfh_source_position(&lines, first->source, first->span.start);
    struct tfh_str detail = must_withhold(call)
                                ? TFH_STR("More is not shown, since an argument is sensitive.")
                                : first->detail;
    return tfh_call_fail(call, index, "%s is faulty at its line %u, column %u: %.*s. %.*s", subject,
                         at.line, at.column, TFH_ARG(first->summary), TFH_ARG(detail));
}

const char *tfh_call_quote(const struct tfh_function_call *call, struct tfh_str text)
{
    return tfh_eval_quote(call->eval, text, call->secrets);
}

bool tfh_call_afford(struct tfh_function_call *call, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > TFH_MAX_VALUE_BYTES)
        bytes = TFH_MAX_VALUE_BYTES + 1;
    return tfh_eval_afford(call->eval, call->expr->span, bytes);
}

bool tfh_call_add(struct tfh_function_call *call, struct tfh_buf *out, struct tfh_str text)
{
    if (text.len >= out->cap - out->len && !tfh_call_afford(call, out->len + text.len, 2))
        return false;
    tfh_buf_add(out, text);
    return true;
}

static bool holds_infinity(const struct tfh_value *value)
{
    if (tfh_kind_is_primitive(value->kind))
        return value->kind == TFH_NUMBER && tfh_is_present(value) && tfh_number_is_infinite(value);
    for (size_t i = 0; i < value->len; i++)
        if (holds_infinity(value->items[i]))
            return true;
    return false;
}

bool tfh_call_afford_text(struct tfh_function_call *call, const struct tfh_value *value,
                          bool allows_infinity)
{
    if (!tfh_call_afford(call, value->weight, 1))
        return false;
    if (allows_infinity || !holds_infinity(value))
        return true;
    tfh_call_fail(call, TFH_WHOLE_CALL, "An infinite number cannot be encoded.");
    return false;
}

bool tfh_call_integer(struct tfh_function_call *call, size_t index, int64_t *result)
{
    if (tfh_number_to_int64(call->args[index], result))
        return true;
    tfh_call_fail(call, index, "Argument %zu must be a whole number that fits in 64 bits.",
                  index + 1);
    return false;
}

const struct tfh_value *tfh_call_convert(struct tfh_function_call *call, size_t index,
                                         const struct tfh_value *value, const struct tfh_type *type)
{
    struct tfh_str why = {0};
    const struct tfh_value *converted =
        tfh_convert(call->arena, value, type, call->eval->quiet > 0 ? NULL : &why);
    if (converted != NULL)
        return converted;
    /* Without its marks, a value's secret keys look like any others. */
    if ((call->secrets & ~value->deep) != 0)
        why = TFH_STR("its type does not fit");
    return tfh_call_fail(call, index, "Argument %zu cannot be used: %.*s.", index + 1,
                         TFH_ARG(why));
}

const struct tfh_value *tfh_call_unknown(const struct tfh_function_call *call,
                                         const struct tfh_type *type, unsigned marks)
{
    return tfh_marked(call->arena, tfh_unknown(call->arena, type), marks);
}

const struct tfh_value *tfh_call_unknown_text(const struct tfh_function_call *call,
                                              struct tfh_str prefix)
{
    return tfh_marked(call->arena, tfh_unknown_string(call->arena, prefix), call->reasons);
}

struct tfh_length_range tfh_length_range(const struct tfh_value *collection)
{
    if (!tfh_is_unknown(collection))
        return (struct tfh_length_range){tfh_length_is_known(collection) ? collection->len : 1,
                                         collection->len};
    if (collection->kind == TFH_TUPLE || collection->kind == TFH_OBJECT)
        return (struct tfh_length_range){collection->type->len, collection->type->len};
    struct tfh_refinement facts = tfh_value_range(collection);
    return (struct tfh_length_range){facts.min_len, facts.max_len};
}
