/* obey.c - read each of Terraform's plans under the rules, and report the last. */
#include "run/obey.h"

#include "base/buffers.h"
#include "changes/json/plan_json.h"
#include "plan/inputs/workspace.h"
#include "plan/reads.h"
#include "rules/when.h"
#include "run/plan.h"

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

static void decide_rules(struct tfh_obeying_run *obeying)
{
    struct tfh_run *run = obeying->run;
    struct tfh_when_inputs inputs = {.is_opentofu = run->dialect == TFH_DIALECT_OPENTOFU};
    struct tfh_diags unheard = {.arena = run->arena};
    if (obeying->order != NULL) {
        inputs.root = run->project->roots.items[0]->module;
        const struct tfh_value *const *values =
            tfh_variables_read(run->arena, &unheard, inputs.root, obeying->variables, true, NULL);
        if (values != NULL)
            inputs.variables = tfh_when_variables(run->arena, inputs.root, values);
        inputs.workspace = tfh_workspace_selected(run->arena, &unheard, inputs.root, TFH_STR(""));
        if (inputs.workspace.len == 0)
            inputs.workspace = TFH_STR("default");
    }
    run->rules = tfh_rules_decide(run->arena, &obeying->remarks, run->rules, inputs);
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
    struct tfh_change_set *changes = (is_errored ? tfh_plan_json_read_errored : tfh_plan_json_read)(
        arena, &obeying->remarks, json, run->catalog, run->pool);
    if (changes == NULL) {
        if (!is_errored)
            tfh_diags_append(run->diags, &obeying->remarks);
        return TFH_OBEY_FAILED;
    }
    if (obeying->order != NULL)
        tfh_changes_link_blocks(arena, obeying->order, changes);
    decide_rules(obeying);
    obeying->changes = changes;

    struct tfh_real_plan plan = {changes, obeying->order, tfh_matcher_new(arena, run->rules),
                                 .is_errored = is_errored};
    TFH_EACH (change, changes->resources)
        if (change->schema == NULL && !obeying->has_schemas &&
            tfh_rules_want_entries(arena, plan.matcher, change))
            return TFH_OBEY_NEEDS_SCHEMAS;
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
