/* planning.c - from a folder and options to a plan. */
#include "cli/planning.h"

#include <time.h>

#include "base/limits.h"
#include "cli/change_report.h"
#include "config/validate.h"
#include "plan/inputs/state.h"
#include "plan/inputs/variables.h"
#include "plan/inputs/workspace.h"

const struct tfh_option tfh_planning_options[] = {
    {"var", "NAME=VALUE", "Set a variable"},
    {"var-file", "FILE", "Set variables from a file"},
    {"state", "FILE", "Read this state; - is standard input"},
    {"workspace", "NAME", "Use this workspace (default: the selected one)"},
    {0},
};

/* Validation's notices say what it could not check.  A plan says that as unsure, where it matters.
 */
static void drop_notices(struct tfh_diags *diags)
{
    size_t kept = 0;
    TFH_EACH (diag, *diags)
        if (diag->severity != TFH_NOTICE)
            diags->items[kept++] = *diag;
    diags->len = kept;
}

static const struct tfh_project *load(struct tfh_cli *cli, struct tfh_str folder)
{
    const struct tfh_project *project =
        tfh_cli_load(cli, (struct tfh_strs){&folder, folder.len > 0, 1});
    if (project != NULL)
        tfh_validate(project, cli->diags, (struct tfh_observer){0});
    drop_notices(cli->diags);
    return tfh_diags_failed(cli->diags, 0) ? NULL : project;
}

static void report_remote_state(struct tfh_cli *cli, const struct tfh_unit *root)
{
    const struct tfh_block *backend = root->module->backend;
    tfh_error(cli->diags, backend->source, backend->header, "State is in a backend",
              "tfhush does not contact backends, and without the state everything would look new. "
              "Pipe it in:\n%s state pull | tfhush %s --state -",
              root->is_opentofu ? "tofu" : "terraform", cli->command->name);
}

static const struct tfh_state *read_state(struct tfh_cli *cli, const struct tfh_unit *root,
                                          struct tfh_str workspace, enum tfh_purpose purpose)
{
    static const struct tfh_state no_state;
    struct tfh_str path = tfh_cli_value(cli, "state");
    struct tfh_source *source;
    if (path.ptr != NULL) {
        source =
            tfh_source_read_operand(cli->fs, cli->arena, cli->diags, path, TFH_MAX_STATE_BYTES);
    } else if (tfh_state_is_remote(root->module)) {
        if (purpose == TFH_FOR_VALUES)
            return &no_state;
        report_remote_state(cli, root);
        return NULL;
    } else {
        path = tfh_workspace_state_file(cli->arena, cli->diags, root->module, workspace);
        if (path.len == 0)
            return NULL;
        if (tfh_file_kind(cli->fs, cli->arena, path.ptr) == TFH_FILE_MISSING) {
            if (purpose == TFH_FOR_CHANGES)
                tfh_diag(cli->diags, TFH_NOTICE, NULL, (struct tfh_span){0, 0}, "No state",
                         "There is no %s, so everything is new. If the state lies elsewhere, name "
                         "it with --state.",
                         path.ptr);
            return &no_state;
        }
        source = tfh_source_read(cli->fs, cli->arena, cli->diags, path, TFH_MAX_STATE_BYTES);
    }
    return source != NULL ? tfh_state_read(cli->arena, cli->diags, source) : NULL;
}

struct tfh_plan *tfh_cli_plan(struct tfh_cli *cli, struct tfh_str folder, enum tfh_purpose purpose)
{
    const struct tfh_project *project =
        tfh_cli_rules(cli, folder) != NULL ? load(cli, folder) : NULL;
    if (project == NULL)
        return NULL;
    const struct tfh_unit *root = project->roots.items[0];
    struct tfh_plan_request request = {.project = project, .root = root, .time = time(NULL)};
    request.lifts_protection = purpose == TFH_FOR_VALUES || cli->command == &tfh_expand_command;
    struct tfh_variable_options variables = {0};
    TFH_EACH (given, cli->options) {
        struct tfh_str name = tfh_str_of(given->option->name);
        if (tfh_str_is(name, "var") || tfh_str_is(name, "var-file"))
            TFH_PUSH(cli->arena, &variables,
                     (struct tfh_variable_option){given->value, tfh_str_is(name, "var-file")});
        else if (tfh_str_is(name, "replace"))
            TFH_PUSH(cli->arena, &request.replace, given->value);
    }
    request.variables = tfh_variables_read(cli->arena, cli->diags, root->module, variables,
                                           purpose == TFH_FOR_VALUES);
    request.workspace =
        tfh_workspace_choose(cli->arena, cli->diags, root->module, tfh_cli_value(cli, "workspace"));
    if (request.workspace.len > 0)
        request.state = read_state(cli, root, request.workspace, purpose);
    if (request.variables == NULL || request.state == NULL)
        return NULL;

    struct tfh_plan *plan = tfh_plan(cli->arena, cli->diags, &request);
    if (!tfh_diags_failed(cli->diags, 0))
        return plan;
    tfh_cli_mask(cli, &plan->changes);
    return NULL;
}
