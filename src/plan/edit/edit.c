/* edit.c - plan the base, plan the working tree against it, and say what came of the edit. */
#include "plan/edit/edit.h"

#include "plan/edit/comparison.h"
#include "value/convert.h"

struct side_variables {
    const struct tfh_value **values; /* by decl index */
    struct tfh_variable_origin *origins;
};

static bool read_variables(struct tfh_arena *arena, struct tfh_diags *diags,
                           const struct tfh_edit_side *side, struct side_variables *variables)
{
    const struct tfh_module *module = side->root->module;
    variables->origins = TFH_ZEROS(arena, struct tfh_variable_origin, module->decls.len);
    const struct tfh_value *const *values =
        tfh_variables_read(arena, diags, module, side->variables, true, variables->origins);
    if (values != NULL)
        variables->values = tfh_copy(arena, values, module->decls.len * sizeof *values);
    return values != NULL;
}

/* What is given for `variable` at apply, where that is of `type`.  NULL if it would be refused. */
static const struct tfh_value *symbol_for(struct tfh_arena *arena,
                                          const struct tfh_variable *variable,
                                          const struct tfh_type *type)
{
    const struct tfh_value *given =
        tfh_symbolic(arena, tfh_unknown(arena, tfh_plain(type)),
                     (struct tfh_symbol){TFH_SYMBOL_NAME, variable->decl.address});
    return tfh_convert(arena, tfh_marked(arena, given, variable->marks), variable->constraint,
                       NULL);
}

/* Whoever had to give the base a value gives the same one now: a new default is not used, and a new
 * optional attribute is not set. */
static void give_symbols(struct tfh_arena *arena, const struct tfh_module *module,
                         struct side_variables variables, const struct tfh_module *base,
                         struct side_variables base_variables)
{
    TFH_EACH (each, module->variables) {
        const struct tfh_variable *variable = *each;
        const struct tfh_value **value = &variables.values[variable->decl.index];
        const struct tfh_decl *old =
            base != NULL ? tfh_module_find(base, TFH_STR("var"), variable->decl.name) : NULL;
        const struct tfh_value *kept =
            old != NULL && tfh_is_unknown(base_variables.values[old->index]) &&
                    !variables.origins[variable->decl.index].is_given
                ? symbol_for(arena, variable, ((const struct tfh_variable *)old)->constraint)
                : NULL;
        if (kept == NULL && tfh_is_unknown(*value))
            kept = symbol_for(arena, variable, variable->constraint);
        if (kept != NULL)
            *value = kept;
    }
}

static struct tfh_plan *plan_side(struct tfh_arena *arena, struct tfh_diags *diags,
                                  const struct tfh_edit_request *edit,
                                  const struct tfh_edit_side *side, struct side_variables variables,
                                  const struct tfh_baseline *baseline)
{
    static const struct tfh_state no_state;
    struct tfh_plan_request request = edit->shared;
    request.project = side->project;
    request.root = side->root;
    request.state = baseline != NULL ? &baseline->state : &no_state;
    request.variables = variables.values;
    request.lifts_protection = request.is_symbolic = true;
    request.baseline = baseline;
    return tfh_plan(arena, diags, tfh_copy(arena, &request, sizeof request));
}

/* The key stays the same when a fault moves within its file. */
static struct tfh_str gist_of(struct tfh_arena *arena, const struct tfh_diag *diag)
{
    struct tfh_str detail = diag->detail;
    struct tfh_str folder =
        diag->source != NULL ? tfh_filename_folder(arena, diag->source->path) : TFH_STR("");
    detail = tfh_str_cut(&detail, '\n');
    return tfh_format(arena, "%.*s\n%.*s\n%.*s", TFH_ARG(folder), TFH_ARG(diag->summary),
                      TFH_ARG(detail));
}

void tfh_add_new_faults(struct tfh_diags *diags, const struct tfh_diags *found,
                        const struct tfh_diags *old)
{
    struct tfh_arena *arena = diags->arena;
    struct tfh_table seen = {0};
    TFH_EACH (diag, *old)
        tfh_table_add(arena, &seen, gist_of(arena, diag), diag);
    TFH_EACH (diag, *found) {
        if (diag->severity == TFH_NOTICE || tfh_table_get(&seen, gist_of(arena, diag)) != NULL)
            continue;
        TFH_PUSH(arena, diags, *diag);
        /* CI may build the file before it plans. */
        if (tfh_str_find(diag->detail, tfh_str_of(tfh_file_error(ENOENT))) != TFH_NOT_FOUND)
            diags->items[diags->len - 1].severity = TFH_WARNING;
    }
}

static struct tfh_listing list_instances(struct tfh_comparison *comparison)
{
    struct tfh_arena *arena = comparison->arena;
    struct tfh_table by_notes = {0};
    struct tfh_listing listing = {0};
    TFH_EACH (group, comparison->walk->groups)
        for (size_t i = 0; i < (*group)->n_instances; i++)
            tfh_table_add(arena, &by_notes, TFH_KEY((*group)->instances[i].change.address.ptr),
                          &(*group)->instances[i]);
    TFH_EACH (entry, comparison->changes->resources) {
        /* The instance keeps its own, as it was planned. */
        struct tfh_change *change = *entry = tfh_copy(arena, *entry, sizeof **entry);
        struct tfh_edit_notes *notes = TFH_NEW(arena, struct tfh_edit_notes);
        change->notes = notes;
        if (change->index != NULL && tfh_is_unknown(change->index))
            change->index = NULL;
        TFH_PUSH(arena, &listing,
                 (struct tfh_listed){tfh_table_get(&by_notes, TFH_KEY(change->address.ptr)), change,
                                     notes});
    }
    return listing;
}

const struct tfh_change_set *tfh_plan_edit(struct tfh_arena *arena, struct tfh_diags *diags,
                                           struct tfh_diags *base_diags,
                                           const struct tfh_edit_request *request)
{
    struct tfh_edit_side base = request->base, edited = request->edited;
    struct side_variables variables = {0}, base_variables = {0};
    struct tfh_diags faults = {arena}, base_faults = {arena};
    struct tfh_unsure_blocks releases = {0};
    struct tfh_plan *base_plan = NULL;
    if (!read_variables(arena, &faults, &edited, &variables)) {
        tfh_diags_append(diags, &faults);
        return NULL;
    }
    if (base.root != NULL) {
        tfh_units_align(arena, &base.root, &edited.root, &releases);
        if (read_variables(arena, &base_faults, &base, &base_variables)) {
            give_symbols(arena, base.root->module, base_variables, NULL, base_variables);
            base_plan = plan_side(arena, &base_faults, request, &base, base_variables, NULL);
        }
        if (base_plan == NULL || base_plan->walk == NULL) {
            tfh_diags_append(base_diags, &base_faults);
            return NULL;
        }
    }
    give_symbols(arena, edited.root->module, variables,
                 base.root != NULL ? base.root->module : NULL, base_variables);
    struct tfh_plan *plan =
        plan_side(arena, &faults, request, &edited, variables, tfh_baseline_of(arena, base_plan));
    if (plan->walk == NULL) {
        tfh_diags_append(diags, &faults);
        return NULL;
    }
    size_t first = diags->len;
    tfh_add_new_faults(diags, &faults, &base_faults);
    /* A new root may be a module that needs other values than its defaults. */
    for (size_t i = first; base.root == NULL && i < diags->len; i++)
        diags->items[i].severity = TFH_WARNING;

    struct tfh_comparison comparison = {
        arena,
        plan->walk,
        base_plan != NULL ? base_plan->walk : NULL,
        &plan->changes,
        variables.origins,
        base_variables.origins,
        {.arena = arena, .diags = &faults, .is_symbolic = true, .plan_time = request->shared.time}};
    plan->changes.earlier = base_plan != NULL ? &base_plan->changes : NULL;
    plan->changes.unsure_blocks = releases;
    struct tfh_listing listing = list_instances(&comparison);
    TFH_EACH (listed, listing)
        tfh_notes_add(&comparison, *listed);
    tfh_find_renames(&comparison, listing);
    tfh_list_unsure_blocks(&comparison);
    tfh_list_edited_outputs(&comparison);
    return &plan->changes;
}
