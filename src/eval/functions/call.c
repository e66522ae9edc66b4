/* call.c - find a function, prepare its arguments, and finish its result. */
#include "eval/functions/call.h"

#include "base/suggest.h"
#include "eval/functions/function.h"
#include "eval/functions/templates.h"
#include "eval/symbolic/symbolic.h"

/* The most used come first, here and within each family. */
static const struct tfh_function *const families[] = {
    tfh_choice_functions,      tfh_map_functions,      tfh_list_functions,
    tfh_conversion_functions,  tfh_search_functions,   tfh_format_functions,
    tfh_string_functions,      tfh_regex_functions,    tfh_document_functions,
    tfh_file_functions,        tfh_template_functions, tfh_encoding_functions,
    tfh_number_functions,      tfh_network_functions,  tfh_set_functions,
    tfh_yaml_decode_functions, tfh_time_functions,     tfh_hash_functions,
    tfh_yaml_encode_functions, tfh_rsa_functions,      tfh_provider_functions,
};

const struct tfh_type tfh_string_list_type = TFH_COLLECTION_INIT(TFH_LIST, &tfh_string_type, 1);

static const struct tfh_type *const shapes[SHAPE_BITS] = {
    [ANY] = &tfh_dynamic_type,
    [BOOL] = &tfh_bool_type,
    [NUMBER] = &tfh_number_type,
    [STRING] = &tfh_string_type,
    [LIST] = &(const struct tfh_type)TFH_COLLECTION_INIT(TFH_LIST, &tfh_dynamic_type, 1),
    [SET] = &(const struct tfh_type)TFH_COLLECTION_INIT(TFH_SET, &tfh_dynamic_type, 1),
    [MAP] = &(const struct tfh_type)TFH_COLLECTION_INIT(TFH_MAP, &tfh_dynamic_type, 1),
    [BOOL_LIST] = &(const struct tfh_type)TFH_COLLECTION_INIT(TFH_LIST, &tfh_bool_type, 1),
    [NUMBER_LIST] = &(const struct tfh_type)TFH_COLLECTION_INIT(TFH_LIST, &tfh_number_type, 1),
    [STRING_LIST] = &tfh_string_list_type,
    [STRING_SET] = &(const struct tfh_type)TFH_COLLECTION_INIT(TFH_SET, &tfh_string_type, 1),
    [STRING_LIST_MAP] =
        &(const struct tfh_type)TFH_COLLECTION_INIT(TFH_MAP, &tfh_string_list_type, 2),
};

const struct tfh_type *tfh_call_result_type(const struct tfh_function_call *call)
{
    return shapes[call->function->result & SHAPE_BITS];
}

static bool is_in_dialect(const struct tfh_eval *eval, const struct tfh_function *function)
{
    return function->dialects != (eval->is_opentofu ? TERRAFORM_ONLY : OPENTOFU_ONLY);
}

/* The row of this dialect, else that of the other, else NULL. */
static const struct tfh_function *find_function(const struct tfh_eval *eval, struct tfh_str name)
{
    const struct tfh_function *found = NULL;
    for (size_t i = 0; i < TFH_COUNT(families); i++) {
        for (const struct tfh_function *row = families[i]; row->name.len > 0; row++) {
            if (row->name.len != name.len || row->name.ptr[0] != name.ptr[0] ||
                !tfh_str_eq(row->name, name))
                continue;
            if (is_in_dialect(eval, row))
                return row;
            found = row;
        }
    }
    return found;
}

static const struct tfh_value *report_missing(struct tfh_eval *eval, const struct tfh_expr *expr,
                                              struct tfh_str name, bool is_of_other_dialect)
{
    const char *advice = "";
    if (is_of_other_dialect) {
        advice = eval->is_opentofu ? " Only Terraform has it."
                                   : " Only OpenTofu has it: use --dialect opentofu.";
    } else if (tfh_str_is(name, "list") || tfh_str_is(name, "map")) {
        advice = " Terraform 0.15 removed it: write tolist([...]) or tomap({...}).";
    } else if (eval->quiet == 0) {
        struct tfh_suggestion suggestion = {.given = name};
        for (size_t i = 0; i < TFH_COUNT(families); i++)
            for (const struct tfh_function *row = families[i]; row->name.len > 0; row++)
                if (is_in_dialect(eval, row))
                    tfh_suggest(&suggestion, row->name);
        advice = tfh_suggestion_text(eval->arena, &suggestion);
    }
    return tfh_eval_error(eval, expr->span, "Unknown function", "No function is called \"%.*s\".%s",
                          TFH_ARG(expr->call.name), advice);
}

static const struct tfh_value *call_provider(struct tfh_function_call *call)
{
    return tfh_call_unknown(call, &tfh_dynamic_type, TFH_UNSURE_FUNCTION);
}

/* Stands for every provider::NAME::FUNCTION that only the provider can run. */
static const struct tfh_function provider_function = {
    TFH_STR_INIT("provider"), call_provider, ANY, 0, MANY, {ANY | (AS_GIVEN & ~MARKED)}};

static bool names_provider_function(const struct tfh_eval *eval, struct tfh_str name)
{
    size_t colons = 0;
    for (size_t i = 0; i < name.len; i++)
        colons += name.ptr[i] == ':';
    bool has_alias = colons == 6 && eval->is_opentofu; /* provider::NAME::ALIAS::FUNCTION */
    return tfh_str_starts(name, TFH_STR("provider::")) &&
           (has_alias || (colons == 4 && !tfh_str_starts(name, TFH_STR("provider::terraform::"))));
}

static unsigned parameter_at(const struct tfh_function *function, size_t index)
{
    size_t last = TFH_COUNT(function->parameters) - 1;
    index = index < last ? index : last;
    while (index > 0 && function->parameters[index] == 0)
        index--;
    return function->parameters[index];
}

static void note_marks(struct tfh_function_call *call, const struct tfh_value *value)
{
    call->secrets |= value->deep & TFH_SECRET;
    call->reasons |= tfh_why_unknown(value);
}

static void evaluate_arguments(struct tfh_function_call *call)
{
    const struct tfh_expr *expr = call->expr;
    call->n_args = expr->call.len;
    call->args = tfh_call_items(call, call->n_args);
    for (size_t i = 0; i < call->n_args; i++) {
        bool is_expanded = expr->call.expands_last && i + 1 == call->n_args;
        call->args[i] = NULL;
        if (is_expanded || parameter_at(call->function, i) != SYNTAX) {
            call->args[i] = tfh_evaluate(call->eval, expr->call.items[i]);
            note_marks(call, call->args[i]);
        }
    }
}

/* Replaces the last argument by its elements.  False if it has none yet, or after an error. */
static bool expand_last(struct tfh_function_call *call)
{
    size_t fixed = call->n_args - 1;
    const struct tfh_value *last = call->args[fixed];
    if (tfh_is_null(last) || (last->kind != TFH_DYNAMIC && !tfh_kind_is_sequence(last->kind))) {
        tfh_call_mistyped(call, fixed, "a list, a set or a tuple to be expanded by \"...\"");
        return false;
    }
    if (tfh_is_unknown(last))
        return false;
    const struct tfh_value **args = tfh_call_items(call, fixed + last->len);
    memcpy(args, call->args, fixed * sizeof *args);
    for (size_t i = 0; i < last->len; i++)
        args[fixed + i] = tfh_marked(call->arena, last->items[i], last->marks & TFH_SECRET);
    call->args = args;
    call->n_args = fixed + last->len;
    return true;
}

static bool check_count(struct tfh_function_call *call)
{
    unsigned min = call->function->min_args, max = call->function->max_args;
    bool is_short = call->n_args < min;
    if (!is_short && (max == MANY || call->n_args <= max))
        return true;
    unsigned bound = is_short ? min : max;
    const char *side = is_short ? "at least " : "at most ";
    tfh_eval_error(
        call->eval, call->expr->span, is_short ? "Too few arguments" : "Too many arguments",
        "%.*s takes %s%u argument%s, and this call has %zu.", TFH_ARG(call->function->name),
        min == max ? "" : side, bound, tfh_plural(bound), call->n_args);
    return false;
}

/* Converts the arguments as the row asks, and runs the function if they let it. */
static const struct tfh_value *apply(struct tfh_function_call *call)
{
    unsigned lifted = 0, kept = 0; /* the secret marks taken off arguments, and left on them */
    bool is_unknown = false, is_untyped = false, is_for_type = false;
    for (size_t i = 0; i < call->n_args; i++) {
        unsigned parameter = parameter_at(call->function, i);
        if (parameter == SYNTAX)
            continue;
        const struct tfh_value *arg = call->args[i];
        const struct tfh_type *type = shapes[parameter & SHAPE_BITS];
        if (type->kind != TFH_DYNAMIC && arg->type != type)
            arg = tfh_call_convert(call, i, arg, type);
        if (arg == NULL)
            return NULL;
        if (tfh_is_null(arg) && !(parameter & OR_NULL) && !is_untyped)
            return tfh_call_fail(call, i, "Argument %zu must not be null.", i + 1);
        is_untyped |= arg->kind == TFH_DYNAMIC && !(parameter & OR_UNTYPED);
        is_unknown |= tfh_is_unknown(arg) && !(parameter & OR_UNKNOWN);
        is_unknown |= tfh_holds_unknown(arg) && (parameter & WHOLLY_KNOWN);
        is_for_type |= tfh_is_unknown(arg) && (parameter & FOR_TYPE);
        if (parameter & MARKED) {
            kept |= arg->marks & TFH_SECRET;
        } else if (arg->deep & TFH_SECRET) {
            lifted |= arg->deep & TFH_SECRET;
            arg = tfh_unmarked_deep(call->arena, arg, TFH_SECRET);
        }
        call->args[i] = arg;
    }
    const struct tfh_value *result =
        is_untyped || is_unknown
            ? tfh_call_unknown(call, is_untyped ? &tfh_dynamic_type : tfh_call_result_type(call), 0)
            : call->function->run(call);
    if (result == NULL || (lifted | kept) == 0)
        return result;
    if (is_untyped || is_unknown || is_for_type) {
        result = tfh_call_is_only_unsure(call) ? tfh_marked(call->arena, result, kept)
                                               : tfh_unmarked(call->arena, result, TFH_SECRET);
    }
    return tfh_marked(call->arena, result, lifted);
}

static const struct tfh_value *finish_unknown(const struct tfh_function_call *call,
                                              const struct tfh_value *result)
{
    unsigned marks = result->marks | call->reasons;
    if (result->symbol != NULL)
        return result; /* a part of an argument */
    if (!(call->function->result & OR_NULL) && result->kind != TFH_DYNAMIC) {
        struct tfh_refinement facts = tfh_value_range(result);
        facts.not_null = true;
        result = tfh_unknown_refined(call->arena, result->type, facts);
    }
    return tfh_marked(call->arena, result, marks);
}

static const struct tfh_value *run_call(struct tfh_function_call *call, size_t errors_before)
{
    if (call->eval->n_errors != errors_before || call->eval->is_exhausted)
        return &tfh_unknown_value;
    if (call->expr->call.expands_last && !expand_last(call))
        return tfh_call_unknown(call, &tfh_dynamic_type, call->reasons);
    const struct tfh_value *result = check_count(call) ? apply(call) : NULL;
    if (result == NULL)
        return &tfh_unknown_value;
    return tfh_is_unknown(result) ? finish_unknown(call, result) : result;
}

/* A call that fails has a symbol too: the file that it reads may be one that only CI builds. */
static const struct tfh_value *run_symbolically(struct tfh_function_call *call, struct tfh_str name,
                                                size_t errors_before)
{
    struct tfh_values args = {0}; /* as given: running takes their secret marks off */
    for (size_t i = 0; i < call->n_args; i++) {
        const struct tfh_value *arg = call->args[i];
        bool is_expanded = call->expr->call.expands_last && i + 1 == call->n_args;
        if (is_expanded && tfh_is_unknown(arg))
            name = tfh_format(call->arena, "%.*s...", TFH_ARG(name));
        if (is_expanded && tfh_is_present(arg) && tfh_kind_is_sequence(arg->kind))
            for (size_t k = 0; k < arg->len; k++)
                TFH_PUSH(call->arena, &args, tfh_marked(call->arena, arg->items[k], arg->marks));
        else if (arg != NULL)
            TFH_PUSH(call->arena, &args, arg);
    }
    return tfh_symbolic_call(call->eval, run_call(call, errors_before), name, args);
}

const struct tfh_value *tfh_evaluate_call(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    struct tfh_str name = expr->call.name;
    if (tfh_str_starts(name, TFH_STR("core::")) && !tfh_str_starts(name, TFH_STR("core::provider")))
        name = tfh_str_slice(name, strlen("core::"), name.len);
    const struct tfh_function *function = find_function(eval, name);
    if (function == NULL && names_provider_function(eval, name))
        function = &provider_function;
    if (function == NULL || !is_in_dialect(eval, function))
        return report_missing(eval, expr, name, function != NULL);

    const char *ban = tfh_template_forbids(eval, name);
    if (ban != NULL)
        return tfh_eval_error(eval, expr->span, "Function not allowed here", "%s", ban);

    struct tfh_function_call call = {eval, eval->arena, expr, function};
    size_t errors_before = eval->n_errors;
    evaluate_arguments(&call);
    return eval->is_symbolic ? run_symbolically(&call, name, errors_before)
                             : run_call(&call, errors_before);
}
