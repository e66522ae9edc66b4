/* meta.c - count, for_each and enabled; variables, outputs and conditions. */
#include "config/meta.h"

#include "base/limits.h"
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"
#include "value/number.h"

/* NULL after an error, which is then reported already. */
static const struct tfh_value *evaluate_cleanly(struct tfh_eval *eval,
                                                const struct tfh_attribute *attribute)
{
    size_t n_errors = eval->n_errors;
    const struct tfh_value *value = tfh_evaluate_attribute(eval, attribute);
    return eval->n_errors == n_errors ? value : NULL;
}

TFH_PRINTF(4, 5)
static void refuse(struct tfh_eval *eval, const struct tfh_attribute *attribute,
                   const char *summary, const char *detail, ...)
{
    va_list args;
    va_start(args, detail);
    tfh_vdiag(eval->diags, TFH_ERROR, attribute->source, attribute->expr->span, summary, detail,
              args);
    va_end(args);
    eval->n_errors++;
}

/* A known value of `type`, or an unknown one; NULL after an error. */
static const struct tfh_value *evaluate_as(struct tfh_eval *eval,
                                           const struct tfh_attribute *attribute,
                                           const struct tfh_type *type, const char *summary)
{
    const struct tfh_value *value = evaluate_cleanly(eval, attribute);
    if (value == NULL)
        return NULL;
    value = tfh_convert(eval->arena, value, type, NULL);
    if (value != NULL && !tfh_is_null(value))
        return value;
    refuse(eval, attribute, summary, "\"%.*s\" must be a %s%s.", TFH_ARG(attribute->name),
           tfh_kind_name(type->kind), value != NULL ? ", and is null" : "");
    return NULL;
}

static struct tfh_expansion one_for_all(struct tfh_eval *eval, enum tfh_expansion_kind kind,
                                        const struct tfh_value *value)
{
    static const struct tfh_str no_key;
    struct tfh_arena *arena = eval->arena;
    bool is_each = kind == TFH_EXPAND_EACH;
    struct tfh_any_member member =
        is_each ? tfh_any_member_of(eval, value) : (struct tfh_any_member){value, &tfh_null_value};
    /* An instance keeps its key, whatever the edit does to those beside it. */
    const struct tfh_value *key = tfh_symbolic(
        arena, tfh_unknown_not_null(arena, is_each ? &tfh_string_type : &tfh_number_type),
        (struct tfh_symbol){TFH_SYMBOL_NAME, is_each ? TFH_STR("each.key") : TFH_STR("count.index"),
                            TFH_OPERANDS(tfh_integer(arena, eval->n_symbolic_callers))});
    const struct tfh_value *parts[] = {member.domain, member.key,
                                       value->kind == TFH_SET ? key : member.value};
    const struct tfh_value **kept = tfh_copy(arena, parts, sizeof parts);
    return (struct tfh_expansion){kind, 1, &no_key, &kept[2], NULL, tfh_tuple(arena, kept, 2), key};
}

static struct tfh_expansion cannot_list(struct tfh_eval *eval, enum tfh_expansion_kind kind,
                                        const struct tfh_attribute *attribute,
                                        const struct tfh_value *value)
{
    if (value != NULL && eval->phase == TFH_PHASE_PLAN && (value->deep & TFH_UNSURE) == 0)
        refuse(eval, attribute, "Instances are not known until apply",
               "\"%.*s\" depends on a value that only applying will give, so Terraform cannot list "
               "the instances. Build it from values that the configuration holds.",
               TFH_ARG(attribute->name));
    if (eval->is_symbolic)
        return one_for_all(eval, kind, value != NULL ? value : &tfh_unknown_value);
    return (struct tfh_expansion){kind, .unknown =
                                            tfh_marked(eval->arena, &tfh_unknown_value,
                                                       value != NULL ? tfh_why_unknown(value) : 0)};
}

static const char *count_fault(const struct tfh_value *count)
{
    if (count->marks & TFH_EPHEMERAL)
        return "cannot be ephemeral, since the instances are stored";
    if (tfh_is_unknown(count))
        return NULL;
    if (!tfh_number_is_whole(count))
        return "must be a whole number";
    return tfh_number_sign(count) < 0 ? "must not be negative" : NULL;
}

static struct tfh_expansion expand_count(struct tfh_eval *eval,
                                         const struct tfh_attribute *attribute)
{
    const struct tfh_value *count = evaluate_as(eval, attribute, &tfh_number_type, "Invalid count");
    const char *fault = count != NULL ? count_fault(count) : NULL;
    if (fault != NULL)
        refuse(eval, attribute, "Invalid count", "\"count\" %s.", fault);
    if (count == NULL || fault != NULL || tfh_is_unknown(count))
        return cannot_list(eval, TFH_EXPAND_COUNT, attribute, fault == NULL ? count : NULL);
    int64_t len;
    if (tfh_number_to_int64(count, &len) && len <= TFH_MAX_INSTANCES)
        return (struct tfh_expansion){TFH_EXPAND_COUNT, (size_t)len};
    if (eval->phase == TFH_PHASE_PLAN)
        refuse(eval, attribute, "Too many instances", "The limit is %d instances.",
               TFH_MAX_INSTANCES);
    return cannot_list(eval, TFH_EXPAND_COUNT, attribute, NULL);
}

static const char *for_each_fault(const struct tfh_value *each)
{
    if (each->marks & TFH_DECLARED_SECRET)
        return "cannot be sensitive or ephemeral, since its keys become part of each instance's "
               "address";
    if (tfh_is_null(each))
        return "is null. Use {} for no instances";
    if (each->kind == TFH_LIST || each->kind == TFH_TUPLE)
        return "must be a map or a set of strings, and is a list. Pass it through toset()";
    if (tfh_kind_is_primitive(each->kind))
        return "must be a map or a set of strings";
    if (each->kind != TFH_SET || tfh_holds_unknown(each))
        return NULL;
    for (size_t i = 0; i < each->len; i++)
        if (each->items[i]->kind != TFH_STRING || tfh_is_null(each->items[i]))
            return "can be a set only if it holds strings, and no null. Make a map with a for "
                   "expression";
    return NULL;
}

/* The keys need no marks, since they stand in the addresses. */
static const struct tfh_value *const *each_values(struct tfh_arena *arena,
                                                  const struct tfh_value *map)
{
    if (!(map->marks & TFH_SECRET))
        return map->items;
    const struct tfh_value **values = TFH_ARRAY(arena, const struct tfh_value *, map->len);
    for (size_t i = 0; i < map->len; i++)
        values[i] = tfh_marked(arena, map->items[i], map->marks & TFH_SECRET);
    return values;
}

static struct tfh_expansion expand_each(struct tfh_eval *eval,
                                        const struct tfh_attribute *attribute)
{
    const struct tfh_value *each = evaluate_cleanly(eval, attribute);
    const char *fault = each != NULL ? for_each_fault(each) : NULL;
    if (fault != NULL)
        refuse(eval, attribute, "Invalid for_each", "\"for_each\" %s.", fault);
    if (each == NULL || fault != NULL)
        return cannot_list(eval, TFH_EXPAND_EACH, attribute, NULL);
    if (tfh_is_unknown(each) || (each->kind == TFH_SET && tfh_holds_unknown(each)))
        return cannot_list(eval, TFH_EXPAND_EACH, attribute, each);
    if (each->kind != TFH_SET)
        return (struct tfh_expansion){TFH_EXPAND_EACH, each->len, each->keys,
                                      each_values(eval->arena, each)};
    struct tfh_str *keys = TFH_ARRAY(eval->arena, struct tfh_str, each->len);
    for (size_t i = 0; i < each->len; i++)
        keys[i] = tfh_text(each->items[i]);
    return (struct tfh_expansion){TFH_EXPAND_EACH, each->len, keys, each->items};
}

struct tfh_expansion tfh_repetition_evaluate(struct tfh_eval *eval,
                                             const struct tfh_repetition *repetition)
{
    if (repetition->count != NULL)
        return expand_count(eval, repetition->count);
    if (repetition->for_each != NULL)
        return expand_each(eval, repetition->for_each);
    if (repetition->enabled == NULL)
        return (struct tfh_expansion){TFH_EXPAND_SINGLE, 1};
    const struct tfh_value *enabled =
        evaluate_as(eval, repetition->enabled, &tfh_bool_type, "Invalid enabled");
    if (enabled == NULL || tfh_is_unknown(enabled))
        return cannot_list(eval, TFH_EXPAND_SINGLE, repetition->enabled, enabled);
    return (struct tfh_expansion){TFH_EXPAND_SINGLE, enabled->boolean};
}

const struct tfh_value *tfh_variable_unknown(struct tfh_arena *arena,
                                             const struct tfh_variable *variable)
{
    return tfh_marked(arena, tfh_unknown(arena, tfh_plain(variable->constraint)), variable->marks);
}

const struct tfh_value *tfh_variable_accept(struct tfh_eval *eval,
                                            const struct tfh_variable *variable,
                                            const struct tfh_value *value,
                                            const struct tfh_source *source, struct tfh_span span)
{
    struct tfh_arena *arena = eval->arena;
    struct tfh_str address = variable->decl.address, why = {0};
    bool takes_default = value == NULL || (tfh_is_null(value) && !variable->nullable);
    if (takes_default && variable->default_value != NULL)
        return tfh_marked(arena, variable->default_value,
                          variable->marks | (value != NULL ? value->marks : 0));

    if (takes_default) {
        tfh_error(eval->diags, source, span, "Required variable is not set",
                  "%.*s has no default%s.", TFH_ARG(address),
                  value == NULL ? ", and is given no value" : ", and cannot be null");
    } else if ((value->deep & ~variable->marks & TFH_EPHEMERAL) != 0) {
        tfh_error(eval->diags, source, span, "Ephemeral value not allowed",
                  "%.*s needs ephemeral = true to take this value.", TFH_ARG(address));
    } else {
        value = tfh_marked(arena, value, variable->marks);
        const struct tfh_value *converted = tfh_convert(arena, value, variable->constraint, &why);
        if (converted != NULL)
            return converted;
        tfh_error(eval->diags, source, span, "Invalid value for a variable",
                  "This value does not suit %.*s: %.*s.", TFH_ARG(address), TFH_ARG(why));
    }
    eval->n_errors++;
    if (eval->is_symbolic && value != NULL)
        return value;
    return tfh_variable_unknown(arena, variable);
}

const struct tfh_value *tfh_output_evaluate(struct tfh_eval *eval, const struct tfh_output *output,
                                            bool in_root)
{
    if (output->value == NULL)
        return &tfh_unknown_value;
    struct tfh_str why;
    const struct tfh_value *value = tfh_evaluate_attribute(eval, output->value);
    unsigned unannounced = value->deep & ~output->marks;
    value = tfh_convert(eval->arena, tfh_marked(eval->arena, value, output->marks),
                        output->constraint, &why);
    if (value == NULL) {
        refuse(eval, output->value, "Value of the wrong type",
               "This value does not suit the output's type: %.*s.", TFH_ARG(why));
        return tfh_marked(eval->arena, &tfh_unknown_value, output->marks);
    }

    const char *summary = NULL, *detail = NULL;
    if (in_root && (output->marks & TFH_EPHEMERAL)) {
        summary = "Ephemeral output in a root module";
        detail = "A root module's outputs are stored in state, so only a called module can have an "
                 "ephemeral one.";
    } else if (unannounced & TFH_EPHEMERAL) {
        refuse(eval, output->value, "Ephemeral value not allowed",
               "This output would store an ephemeral value. Use ephemeralasnull(), or ephemeral = "
               "true in a called module.");
    } else if (in_root && (unannounced & TFH_SENSITIVE)) {
        summary = "Output holds a sensitive value";
        detail = "A root module gives out a sensitive value only on purpose. Add sensitive = true.";
    }
    if (summary != NULL) {
        tfh_error(eval->diags, output->decl.source, output->decl.span, summary, "%s", detail);
        eval->n_errors++;
    }
    return value;
}

static struct tfh_str failure_message(struct tfh_eval *eval, const struct tfh_attribute *attribute)
{
    const struct tfh_value *message =
        evaluate_as(eval, attribute, &tfh_string_type, "Invalid error message");
    if (message == NULL || tfh_is_unknown(message))
        return TFH_STR("The condition is false.");
    if (message->marks & TFH_SECRET)
        return TFH_STR("The condition is false. Its error message is not shown, since it holds a "
                       "sensitive value.");
    return tfh_str_trim(tfh_text(message));
}

bool tfh_conditions_check(struct tfh_eval *eval, const struct tfh_conditions *conditions,
                          enum tfh_severity severity, const char *summary)
{
    bool all_passed = true;
    TFH_EACH (condition, *conditions) {
        const struct tfh_attribute *test = condition->condition;
        const struct tfh_value *holds =
            evaluate_as(eval, test, &tfh_bool_type, "Invalid condition");
        if (holds != NULL && (tfh_is_unknown(holds) || holds->boolean))
            continue;
        all_passed = false;
        if (holds == NULL)
            continue;
        struct tfh_str message = failure_message(eval, condition->error_message);
        tfh_diag(eval->diags, severity, test->source, test->expr->span, summary, "%.*s",
                 TFH_ARG(message));
    }
    return all_passed;
}
