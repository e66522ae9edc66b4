/* replan.c - work out from the configuration what Terraform's plan leaves unsaid. */
#include "run/replan.h"

#include <time.h>

#include "changes/difference.h"
#include "changes/json/plan_json.h"
#include "changes/suspected.h"
#include "config/meta.h"
#include "plan/inputs/state.h"
#include "rules/when.h"
#include "secrets/unmarked.h"
#include "value/convert.h"

/* The plan lacks an ephemeral variable. */
static const struct tfh_value *const *variables_of(struct tfh_arena *arena,
                                                   const struct tfh_module *root,
                                                   const struct tfh_change_set *changes)
{
    const struct tfh_value **values =
        TFH_ZEROS(arena, const struct tfh_value *, root->decls.len + 1);
    TFH_EACH (variable, root->variables) {
        const struct tfh_decl *decl = &(*variable)->decl;
        const struct tfh_value *given = tfh_value_get(changes->variables, decl->name);
        struct tfh_diags faults = {arena};
        struct tfh_eval eval = {
            .arena = arena, .diags = &faults, .source = decl->source, .phase = TFH_PHASE_PLAN};
        if (given != NULL)
            values[decl->index] =
                tfh_variable_accept(&eval, *variable, given, decl->source, decl->span);
        if (given == NULL || tfh_diags_failed(&faults, 0))
            values[decl->index] =
                tfh_marked(arena, &tfh_unknown_value, TFH_UNSURE_DATA | (*variable)->marks);
    }
    return values;
}

/* A plan has "2" for -var size=2, so only the declaration tells whether that is a number. */
static const struct tfh_value *undeclared_variables(struct tfh_arena *arena,
                                                    const struct tfh_value *variables)
{
    struct tfh_edited edited = {variables};
    for (size_t i = 0; i < variables->len; i++) {
        const struct tfh_value *value = variables->items[i];
        if (value->kind == TFH_STRING &&
            (tfh_convert(arena, value, &tfh_number_type, NULL) != NULL ||
             tfh_convert(arena, value, &tfh_bool_type, NULL) != NULL))
            value = &tfh_unknown_value;
        tfh_edit_item(arena, &edited, i, tfh_marked(arena, value, TFH_SENSITIVE));
    }
    return tfh_edited_value(arena, edited);
}

void tfh_run_decide_rules(struct tfh_run *run, struct tfh_diags *diags,
                          const struct tfh_change_set *changes, struct tfh_str workspace)
{
    struct tfh_arena *arena = run->arena;
    struct tfh_when_inputs inputs = {.workspace = workspace};
    if (run->project != NULL && run->project->roots.len > 0) {
        inputs.root = run->project->roots.items[0]->module;
        inputs.is_opentofu = run->project->roots.items[0]->is_opentofu;
        inputs.variables =
            tfh_when_variables(arena, inputs.root, variables_of(arena, inputs.root, changes));
    } else {
        inputs.variables = undeclared_variables(arena, changes->variables);
    }
    run->rules = tfh_rules_decide(arena, diags, run->rules, inputs);
}

static struct tfh_plan_request request_for(const struct tfh_run *run,
                                           const struct tfh_change_set *changes,
                                           const struct tfh_order *order, const bool *wanted,
                                           struct tfh_str workspace)
{
    static const struct tfh_state no_state;
    const struct tfh_unit *root = order->sites.items[0]->unit;
    struct tfh_plan_request request = {
        .project = run->project,
        .root = root,
        .state = &no_state,
        .variables = variables_of(run->arena, root->module, changes),
        .workspace = workspace,
        .lifts_protection = true,
        .time = time(NULL),
        .followed = changes,
        .order = order,
        .wanted = wanted,
    };
    tfh_plan_request_hide(run->arena, &request, run->rules);
    return request;
}

struct tfh_plan *tfh_run_replan(const struct tfh_run *run, struct tfh_diags *faults,
                                const struct tfh_change_set *changes, const struct tfh_order *order,
                                const bool *wanted, struct tfh_str workspace)
{
    struct tfh_plan_request request = request_for(run, changes, order, wanted, workspace);
    return tfh_plan(run->arena, faults, &request);
}

/* Any other value is evaluated only if one of these needs it. */
static bool is_shown_or_secret(const struct tfh_task *task)
{
    switch (task->decl->kind) {
    case TFH_DECL_LOCAL:
        return false;
    case TFH_DECL_OUTPUT:
        return task->site->parent == NULL;
    case TFH_DECL_VARIABLE:
        return (((const struct tfh_variable *)task->decl)->marks & TFH_SECRET) != 0;
    default:
        return true;
    }
}

/* By task: the blocks with entries, and those that may read a kept value or a secret which has no
 * mark.  NULL if there is none. */
static const bool *find_wanted(const struct tfh_run *run, const struct tfh_order *order,
                               const struct tfh_change_set *changes)
{
    struct tfh_readers readers = tfh_readers_find(
        run->arena, order, tfh_unmarked_sources(run->arena, order, run->rules, changes));
    bool *wanted = TFH_ZEROS(run->arena, bool, order->tasks.len), has_wanted = false;
    for (size_t i = 0; i < order->tasks.len; i++) {
        const struct tfh_task *task = &order->tasks.items[i];
        bool is_at_stake = readers.is_reader[i] || order->kept_readers->is_reader[i] ||
                           tfh_entries_of(task->decl) != NULL;
        wanted[i] = is_at_stake && task->decl != NULL && is_shown_or_secret(task);
        has_wanted |= is_at_stake;
    }
    return has_wanted ? wanted : NULL;
}

/* Only what Terraform did leave as it was, and what surely differs. */
static void take_suppressed(struct tfh_arena *arena, struct tfh_arena *scratch,
                            const struct tfh_change *ours, struct tfh_change *change)
{
    if (ours->suppressed.len == 0)
        return;
    struct tfh_change real = *change;
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    if (real.action != TFH_ACTION_NONE)
        tfh_change_decode_ignored(scratch, &real, ours->ignore_changes);
    TFH_EACH (entry, ours->suppressed)
        if (entry->by == TFH_BY_IGNORE_CHANGES &&
            (entry->after == NULL || !(entry->after->deep & TFH_UNSURE)) &&
            (real.action == TFH_ACTION_NONE ||
             tfh_sides_same(tfh_value_at(scratch, real.before, entry->path),
                            tfh_value_at(scratch, real.after, entry->path))))
            TFH_PUSH(arena, &change->suppressed, *entry);
    tfh_arena_rewind(scratch, mark);
}

static void take_batch(void *context, size_t batch, struct tfh_worker *worker)
{
    const struct tfh_plan *plan = context;
    for (size_t i = batch * TFH_BATCH_SIZE; i < tfh_batch_end(&plan->changes, batch); i++) {
        const struct tfh_change *ours = plan->changes.resources.items[i];
        struct tfh_change *change = plan->origins[i].followed;
        change->stored->evaluated = ours->configured;
        take_suppressed(worker->arena, worker->scratch, ours, change);
    }
}

/* Drift and a deposed object have the block of the current object at their address. */
static void share_arguments(const struct tfh_plan *plan, const struct tfh_change_set *changes)
{
    for (size_t i = 0; i < tfh_change_count(changes); i++) {
        const struct tfh_change *change = tfh_change_at(changes, i);
        const struct tfh_change *current = change->is_drift || change->deposed.len > 0
                                               ? tfh_table_get(plan->followed, change->address)
                                               : NULL;
        if (current != NULL)
            change->stored->evaluated = current->stored->evaluated;
    }
}

static void mark_outputs(struct tfh_arena *arena, const struct tfh_plan *plan,
                         struct tfh_change_set *changes)
{
    const struct tfh_module_scope *scope = plan->scope;
    struct tfh_eval eval = {.arena = arena};
    TFH_EACH (output, changes->outputs) {
        const struct tfh_decl *decl =
            tfh_module_find(scope->unit->module, TFH_STR("output"), output->name);
        if (decl != NULL)
            output->after =
                tfh_object_suspected_like(arena, NULL, output->after,
                                          scope->value_of(scope, &eval, decl, (struct tfh_str){0}));
    }
}

void tfh_run_complete_plan(const struct tfh_run *run, const struct tfh_order *order,
                           struct tfh_str workspace, bool hides_no_ops,
                           struct tfh_change_set *changes)
{
    struct tfh_arena *arena = run->arena;
    const bool *wanted = find_wanted(run, order, changes);
    if (wanted == NULL)
        return;
    /* Terraform made the plan, so a block that fails here only lacks a file or a provider. */
    struct tfh_plan_request request = request_for(run, changes, order, wanted, workspace);
    request.use = hides_no_ops ? TFH_USES_SUPPRESSED : TFH_USES_MARKS;
    struct tfh_plan *plan = tfh_plan(arena, &(struct tfh_diags){arena}, &request);
    if (plan->scope != NULL) {
        tfh_pool_run(run->pool, "Planning", tfh_batch_count(&plan->changes), take_batch, plan);
        share_arguments(plan, changes);
        mark_outputs(arena, plan, changes);
    }
    TFH_EACH (secret, plan->changes.secrets)
        TFH_PUSH(arena, &changes->secrets, *secret);
    tfh_changes_suspect_unevaluated(arena, order, run->rules, plan->scope != NULL, changes);
}
