/* volatile.c - evaluate modules again with the volatile values that reach them. */
#include "lint/volatile.h"

#include "config/validate.h"
#include "lint/table.h"
#include "lint/trace.h"
#include "lint/unit.h"
#include "value/convert.h"

/* How many sibling modules in a row a value is followed through.  Each costs an evaluation of
 * their caller. */
#define MAX_HOPS 16

/* A unit, evaluated with certain inputs. */
struct evaluation {
    const struct tfh_value *const *values;
    size_t n_unshown; /* its perpetual diffs that lie in installed modules */
};

struct propagator {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const bool *leaves; /* by unit: whether it or a callee passes a volatile value on */
    struct tfh_table outcomes;
};

bool tfh_volatile_leaves(const struct tfh_unit *unit, const struct tfh_value *const *values)
{
    TFH_EACH (output, unit->module->outputs)
        if (tfh_is_volatile(values[(*output)->decl.index]))
            return true;
    TFH_EACH (call, unit->module->calls)
        if (tfh_is_volatile(values[(*call)->decl.index]))
            return true;
    return false;
}

/* Writes a key that is equal for two values if the same parts of them are volatile. */
static void sign(struct tfh_buf *out, const struct tfh_value *value)
{
    for (size_t i = 0; i < value->len && !tfh_kind_is_primitive(value->kind); i++) {
        if (!tfh_is_volatile(value->items[i]))
            continue;
        if (tfh_kind_is_keyed(value->kind))
            tfh_buf_add(out, value->keys[i]);
        else
            tfh_buf_integer(out, (int64_t)i);
        tfh_buf_char(out, '(');
        sign(out, value->items[i]);
        tfh_buf_char(out, ')');
    }
}

static const struct tfh_value *output_of(void *context, const struct tfh_module_call *call,
                                         const struct tfh_output *output)
{
    const struct evaluation *const *callees = context;
    const struct evaluation *callee = callees[call->index];
    const struct tfh_value *value = callee != NULL ? callee->values[output->decl.index] : NULL;
    return tfh_is_volatile(value) ? value : NULL;
}

static const struct tfh_value **bind(struct tfh_arena *arena, const struct tfh_module *module,
                                     const struct tfh_value *inputs)
{
    const struct tfh_value **variables =
        TFH_ZEROS(arena, const struct tfh_value *, module->decls.len);
    for (size_t i = 0; inputs != NULL && i < module->variables.len; i++) {
        const struct tfh_variable *variable = module->variables.items[i];
        const struct tfh_value *given = tfh_value_get(inputs, variable->decl.name);
        if (given != NULL)
            variables[variable->decl.index] = tfh_convert(arena, given, variable->constraint, NULL);
    }
    return variables;
}

/* The inputs of `call` that are shown to be volatile, as an object. */
static const struct tfh_value *volatile_inputs(struct tfh_lint *lint,
                                               const struct tfh_module_call *call)
{
    const struct tfh_value *inputs = lint->values[call->decl.index];
    struct TFH_VEC(struct tfh_field) kept = {0};
    for (size_t i = 0; tfh_is_volatile(inputs) && i < call->inputs.len; i++) {
        const struct tfh_attribute *input = &call->inputs.items[i];
        struct tfh_field field = {input->name, tfh_value_get(inputs, input->name)};
        if (tfh_is_volatile(field.value) &&
            tfh_trace_expr(lint, input->expr) != TFH_VOLATILE_UNPROVEN)
            TFH_PUSH(lint->arena, &kept, field);
    }
    return tfh_from_fields(lint->arena, NULL, kept.items, kept.len);
}

static const struct evaluation *follow(struct propagator *follower, const struct tfh_unit *unit,
                                       const struct tfh_value *inputs);

/* Returns whether some callee's volatile outputs have changed, which calls for another pass. */
static bool follow_calls(struct propagator *follower, struct tfh_lint *lint,
                         const struct evaluation **callees)
{
    const struct tfh_unit *unit = lint->unit;
    bool has_news = false;
    TFH_EACH (call, unit->module->calls) {
        const struct tfh_unit *callee = unit->callees[(*call)->index];
        const struct tfh_value *inputs = volatile_inputs(lint, *call);
        if (callee == NULL || callee->index >= unit->index ||
            !(tfh_is_volatile(inputs) || follower->leaves[callee->index]))
            continue;
        const struct evaluation *outcome = follow(follower, callee, inputs);
        has_news |=
            outcome != callees[(*call)->index] && tfh_volatile_leaves(callee, outcome->values);
        callees[(*call)->index] = outcome;
    }
    return has_news;
}

/* An installed module is not the user's to edit, so the finding goes to what they pass it. */
static void report_call(struct propagator *follower, struct tfh_lint *lint,
                        const struct tfh_module_call *call, const struct evaluation *outcome)
{
    const struct tfh_value *inputs = volatile_inputs(lint, call);
    const struct evaluation *by_itself = follow(follower, lint->unit->callees[call->index], NULL);
    if (outcome->n_unshown <= by_itself->n_unshown)
        return;
    TFH_EACH (input, call->inputs) {
        if (tfh_value_get(inputs, input->name) == NULL)
            continue;
        tfh_lint_report(
            lint, (struct tfh_location){input->source, input->name_span},
            "Input differs on every run",
            "It comes from a function such as timestamp() or uuid(), and %.*s stores such an "
            "input without ignoring it, so no plan will be empty. Pass the value of a "
            "time_static or random_uuid resource, or ignore it by a rule in "
            ".tfhush.hcl.",
            TFH_ARG(call->decl.address));
    }
}

static void report(struct propagator *follower, struct tfh_lint *lint,
                   const struct evaluation *const *callees, struct evaluation *outcome)
{
    static const struct tfh_lint_rule *const perpetual_diff[] = {&tfh_lint_perpetual_diff};
    struct tfh_diags unshown = {.arena = follower->arena};
    lint->diags = lint->unit->is_installed ? &unshown : follower->diags;
    tfh_lint_unit(lint, (struct tfh_lint_rules){perpetual_diff, 1});
    outcome->n_unshown = unshown.len;
    TFH_EACH (call, lint->unit->module->calls) {
        const struct evaluation *callee = callees[(*call)->index];
        if (callee != NULL && lint->unit->is_installed)
            outcome->n_unshown += callee->n_unshown;
        else if (callee != NULL && callee->n_unshown > 0)
            report_call(follower, lint, *call, callee);
    }
}

static const struct evaluation *follow(struct propagator *follower, const struct tfh_unit *unit,
                                       const struct tfh_value *inputs)
{
    struct tfh_arena *arena = follower->arena;
    struct tfh_buf key = {.arena = arena};
    tfh_buf_format(&key, "%u ", unit->index);
    if (inputs != NULL)
        sign(&key, inputs);
    struct evaluation *outcome = tfh_table_get(&follower->outcomes, tfh_buf_str(&key));
    if (outcome != NULL)
        return outcome;
    outcome = TFH_NEW(arena, struct evaluation);
    tfh_table_add(arena, &follower->outcomes, tfh_buf_str(&key), outcome);

    const struct evaluation **callees =
        TFH_ZEROS(arena, const struct evaluation *, unit->module->calls.len);
    struct tfh_assumptions assumptions = {bind(arena, unit->module, inputs), output_of, callees};
    struct tfh_lint lint;
    size_t hops = 0;
    do {
        outcome->values = tfh_evaluate_unit(arena, unit, &assumptions);
        lint = (struct tfh_lint){arena, .unit = unit, .values = outcome->values,
                                 .variables = assumptions.variables};
    } while (follow_calls(follower, &lint, callees) && ++hops < MAX_HOPS);
    report(follower, &lint, callees, outcome);
    return outcome;
}

void tfh_volatile_follow(struct tfh_arena *arena, struct tfh_diags *diags,
                         const struct tfh_project *project, bool *leaves)
{
    TFH_EACH (unit, project->units)
        for (size_t i = 0; i < (*unit)->module->calls.len; i++)
            if ((*unit)->callees[i] != NULL)
                leaves[(*unit)->index] |= leaves[(*unit)->callees[i]->index];

    struct propagator follower = {arena, diags, leaves};
    TFH_EACH (root, project->roots)
        if (leaves[(*root)->index])
            follow(&follower, *root, NULL);
}
