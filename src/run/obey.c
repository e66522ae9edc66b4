/* obey.c - read each of Terraform's plans under the rules, and report the last. */
#include "run/obey.h"

#include "base/buffers.h"
#include "changes/json/plan_json.h"
#include "rules/when.h"
#include "run/plan.h"
#include "run/replan.h"
#include "run/review.h"

/* Each further plan settles one more link in a chain of ignored values.  Two is the usual. */
#define MOST_PLANS 6
#define SCHEMAS_NAME "<providers schema>"

bool tfh_run_obey_start(struct tfh_obeying_run *obeying)
{
    struct tfh_run *run = obeying->run;
    obeying->obeyer = (struct tfh_obeyer){run->arena, run->diags};
    obeying->faults.arena = obeying->remarks.arena = run->arena;
    if (!tfh_run_read_rules(run, obeying->folder) || (run->catalog = tfh_run_catalog(run)) == NULL)
        return false;
    struct tfh_diags *heard = run->diags;
    run->diags = &obeying->faults;
    run->variables = obeying->variables;
    tfh_run_load(run, (struct tfh_strs){&obeying->folder, 1}, false);
    if (!tfh_diags_failed(run->diags, 0))
        obeying->order = tfh_order_build(run->arena, run->diags, run->project->roots.items[0]);
    run->diags = heard;
    return true;
}

void tfh_run_obey_add_schemas(struct tfh_obeying_run *obeying, struct tfh_str json)
{
    struct tfh_run *run = obeying->run, quiet = *run;
    struct tfh_buffers *buffers = tfh_buffers_over(run->fs, run->arena);
    tfh_buffers_put(buffers, TFH_STR(SCHEMAS_NAME), json);
    quiet.fs = &buffers->fs;
    quiet.diags = &(struct tfh_diags){.arena = run->arena};
    quiet.catalog = NULL;
    quiet.schema_files = (struct tfh_strs){&TFH_STR(SCHEMAS_NAME), 1};
    struct tfh_catalog *catalog = tfh_run_catalog(&quiet);
    run->catalog = catalog != NULL ? catalog : run->catalog;
    obeying->has_schemas = true;
}

/* Only if a rule covers a change to a type with an attribute of any type. */
static struct tfh_table find_configured(const struct tfh_obeying_run *obeying,
                                        struct tfh_matcher matcher, struct tfh_str workspace)
{
    struct tfh_arena *arena = obeying->run->arena;
    const struct tfh_order *order = obeying->order;
    struct tfh_table types = {0}, configured = {0};
    TFH_EACH_CHANGE (change, obeying->changes->resources)
        if (change->schema != NULL && tfh_table_get(&types, change->type) == NULL &&
            tfh_rules_want_entries(arena, matcher, change) &&
            tfh_type_has_dynamic(change->schema->shape->type))
            tfh_table_add(arena, &types, change->type, change);
    if (types.len == 0 || order == NULL)
        return configured;
    bool *wanted = TFH_ZEROS(arena, bool, order->tasks.len);
    for (size_t i = 0; i < order->tasks.len; i++) {
        const struct tfh_decl *decl = order->tasks.items[i].decl;
        wanted[i] = tfh_decl_has_mode(decl, TFH_MODE_MANAGED) &&
                    tfh_table_get(&types, ((const struct tfh_resource *)decl)->type) != NULL;
    }
    const struct tfh_plan *plan = tfh_run_replan(obeying->run, &(struct tfh_diags){arena},
                                                 obeying->changes, order, wanted, workspace);
    TFH_EACH_CHANGE (change, plan->changes.resources)
        tfh_table_add(arena, &configured, change->address, change->configured);
    return configured;
}

static void report_unread_configuration(struct tfh_obeying_run *obeying,
                                        const struct tfh_change *change)
{
    TFH_EACH (fault, obeying->faults)
        if (fault->severity == TFH_ERROR)
            TFH_PUSH(obeying->run->arena, obeying->run->diags, *fault);
    tfh_fail(obeying->run->diags, "Cannot obey the rules",
             "A rule covers a change to %.*s, but tfhush cannot read its block, and an override "
             "must repeat the block's own ignore_changes. No plan was saved.",
             TFH_ARG(change->address));
}

enum tfh_obey_step tfh_run_obey_take(struct tfh_obeying_run *obeying, struct tfh_source *json,
                                     bool is_errored)
{
    struct tfh_run *run = obeying->run;
    struct tfh_arena *arena = run->arena;
    obeying->remarks.len = 0;
    json->is_secret = true;
    struct tfh_change_set *changes =
        tfh_plan_json_read(arena, &obeying->remarks, tfh_plan_json_start(arena, json, run->pool),
                           run->catalog, is_errored);
    if (changes == NULL) {
        if (!is_errored)
            tfh_diags_append(run->diags, &obeying->remarks);
        return TFH_OBEY_FAILED;
    }
    struct tfh_str workspace = tfh_run_workspace(run, TFH_STR(""));
    workspace = workspace.len > 0 ? workspace : TFH_STR("default");
    tfh_run_link_plan(run, &obeying->remarks, obeying->order, &obeying->faults, workspace, false,
                      changes);
    obeying->changes = changes;

    struct tfh_real_plan plan = {changes, obeying->order, tfh_matcher_new(arena, run->rules),
                                 .is_errored = is_errored};
    TFH_EACH_CHANGE (change, changes->resources)
        if (change->schema == NULL && !obeying->has_schemas &&
            tfh_rules_want_entries(arena, plan.matcher, change))
            return TFH_OBEY_NEEDS_SCHEMAS;
    plan.configured = find_configured(obeying, plan.matcher, workspace);
    bool has_more =
        tfh_obeyer_take(&obeying->obeyer, plan, obeying->obeyer.rounds.len + 1 < MOST_PLANS);
    if (has_more || is_errored)
        tfh_run_mask(run, changes, false);
    if (!has_more)
        return is_errored ? TFH_OBEY_FAILED : TFH_OBEY_DONE;
    obeying->files = tfh_obeyer_files(&obeying->obeyer);
    return tfh_diags_failed(run->diags, 0) ? TFH_OBEY_FAILED : TFH_OBEY_PLAN_AGAIN;
}

const struct tfh_report *tfh_run_obey_report(struct tfh_obeying_run *obeying,
                                             struct tfh_report_request request)
{
    tfh_diags_append(obeying->run->diags, &obeying->remarks);
    const struct tfh_change *stray = tfh_obeyer_stray(&obeying->obeyer);
    if (stray != NULL)
        report_unread_configuration(obeying, stray);
    else
        tfh_obeyer_finish(&obeying->obeyer);
    request.is_obeyed = true;
    return tfh_run_report(obeying->run, obeying->changes, request);
}

/* Terraform may quote a value that it cannot parse, so each is also taken as plain text. */
static void add_given_texts(const struct tfh_obeying_run *obeying, struct tfh_values *secrets)
{
    const struct tfh_run *run = obeying->run;
    const struct tfh_module *root =
        run->project != NULL ? run->project->roots.items[0]->module : NULL;
    struct tfh_strs texts = {0};
    TFH_EACH (option, obeying->variables) {
        struct tfh_str value = option->text, name = tfh_str_cut(&value, '=');
        const struct tfh_variable *variable =
            root != NULL ? (const void *)tfh_module_find(root, TFH_STR("var"), name) : NULL;
        if (!option->is_file && (variable == NULL || variable->marks != 0))
            TFH_PUSH(run->arena, &texts, value.len > 0 ? value : name);
    }
    for (size_t i = 0; root != NULL && i < root->variables.len; i++) {
        const struct tfh_variable *variable = root->variables.items[i];
        const char *text = run->fs->variable(
            tfh_format(run->arena, "TF_VAR_%.*s", TFH_ARG(variable->decl.name)).ptr);
        if (text != NULL && variable->marks != 0)
            TFH_PUSH(run->arena, &texts, tfh_str_of(text));
    }
    TFH_EACH (text, texts)
        TFH_PUSH(run->arena, secrets,
                 tfh_marked(run->arena, tfh_string(run->arena, *text), TFH_SENSITIVE));
}

void tfh_run_obey_find_secrets(struct tfh_obeying_run *obeying)
{
    struct tfh_run *run = obeying->run, quiet = *run;
    struct tfh_change_set given = {0};
    add_given_texts(obeying, &given.secrets);
    quiet.diags = &(struct tfh_diags){.arena = run->arena};
    if (run->project != NULL) {
        const struct tfh_module *root = run->project->roots.items[0]->module;
        const struct tfh_value *const *values =
            tfh_variables_read(run->arena, quiet.diags, root, obeying->variables, true, NULL);
        if (values != NULL)
            TFH_PUSH(run->arena, &given.secrets, tfh_when_variables(run->arena, root, values));
    }
    struct tfh_plan_options options = {obeying->folder, obeying->variables, .command = "plan",
                                       .is_for_values = true};
    quiet.diags->len = 0;
    const struct tfh_plan *plan = tfh_run_make_plan(&quiet, &options);
    if (plan != NULL)
        tfh_run_mask(&quiet, &plan->changes, false);
    run->secrecy = quiet.secrecy;
    tfh_run_mask(run, &given, false);
}
