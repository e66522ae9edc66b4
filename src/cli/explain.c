/* explain.c - `tfhush explain`: what one path does on a resource type, or on one resource. */
#include "report/explain.h"

#include "cli/cli.h"
#include "config/address.h"
#include "config/validate.h"
#include "syntax/parse.h"

static const struct tfh_option options[] = {
    {"dir", "DIR", "The module that an address is in (default: the working folder)"},
    {"provider-version", "VERSION", "For a type: a release or constraint (default: the newest)"},
    {0},
};

struct subject {
    const struct tfh_resource_schema *schema;
    struct tfh_resolver resolver;
};

static bool find_type(struct tfh_cli *cli, struct tfh_str type, struct subject *subject)
{
    struct tfh_arena *arena = cli->arena;
    struct tfh_catalog *catalog = tfh_run_catalog(cli->run);
    struct tfh_provider_need need = {
        .source = catalog != NULL ? tfh_type_provider(catalog, arena, type) : type,
        .constraints = tfh_cli_value(cli, "provider-version")};
    if (need.constraints.ptr != NULL && !tfh_constraints_valid(need.constraints))
        tfh_fail(cli->diags, "Invalid option",
                 "--provider-version takes a release or constraint, such as 2.70 or \"~> 5.0\".");
    if (tfh_diags_failed(cli->diags, 0))
        return false;

    struct tfh_provider_choice choice = tfh_catalog_choose(catalog, arena, cli->diags, need);
    if (choice.provider == NULL) {
        tfh_fail(cli->diags, "No schema for this type",
                 "No provider is known for \"%.*s\". Pass the output of `terraform providers "
                 "schema -json` with --schema.",
                 TFH_ARG(type));
        return false;
    }
    subject->schema = tfh_provider_schema(choice.provider, TFH_MODE_MANAGED, type);
    for (size_t i = 0; subject->schema == NULL && i < choice.alternatives.len; i++)
        subject->schema = tfh_provider_schema(choice.alternatives.items[i], TFH_MODE_MANAGED, type);
    if (subject->schema == NULL) {
        struct tfh_suggestion near = {.given = type};
        tfh_provider_suggest(choice.provider, TFH_MODE_MANAGED, &near);
        tfh_fail(cli->diags, "Unknown resource type", "%.*s has no resource type \"%.*s\".%s",
                 TFH_ARG(choice.provider->source), TFH_ARG(type),
                 tfh_suggestion_text(arena, &near));
        return false;
    }
    subject->resolver =
        (struct tfh_resolver){arena, type, .root = tfh_place_root(subject->schema->shape, NULL),
                              .is_opentofu = tfh_str_is(tfh_cli_value(cli, "dialect"), "opentofu")};
    return true;
}

/* The declaration that one step of an address names.  Reports that there is none. */
static const struct tfh_decl *find_decl(struct tfh_cli *cli, const struct tfh_module *module,
                                        const struct tfh_address_step *step)
{
    struct tfh_str prefix = step->is_module ? TFH_STR("module") : step->type;
    const struct tfh_decl *decl = tfh_module_find(module, prefix, step->name);
    if (!step->is_module && step->mode != TFH_MODE_MANAGED) {
        tfh_fail(cli->diags, "Not a managed resource", "Only a resource block has ignore_changes.");
        return NULL;
    }
    if (decl != NULL && decl->kind == (step->is_module ? TFH_DECL_CALL : TFH_DECL_RESOURCE))
        return decl;
    struct tfh_suggestion near = {
        .given = tfh_format(cli->arena, "%.*s.%.*s", TFH_ARG(prefix), TFH_ARG(step->name))};
    TFH_EACH (known, module->decls)
        tfh_suggest(&near, (*known)->address);
    tfh_fail(cli->diags, "No such resource", "The module in \"%.*s\" declares no %s.%s",
             TFH_ARG(module->folder), near.given.ptr, tfh_suggestion_text(cli->arena, &near));
    return NULL;
}

static bool find_address(struct tfh_cli *cli, struct tfh_str text, struct subject *subject)
{
    struct tfh_arena *arena = cli->arena;
    struct tfh_written_address address;
    const struct tfh_source *source = tfh_source_new(arena, TFH_STR("<address>"), text);
    const struct tfh_expr *expr = tfh_parse_expression(arena, cli->diags, source);
    if (tfh_diags_failed(cli->diags, 0) ||
        !tfh_address_read(arena, cli->diags, source, expr, &address))
        return false;
    struct tfh_str folder = tfh_cli_value(cli, "dir");
    const struct tfh_project *project =
        tfh_run_load(cli->run, (struct tfh_strs){&folder, folder.len > 0, 1}, false);
    if (project == NULL || project->roots.len == 0)
        return false;

    const struct tfh_unit *unit = project->roots.items[0];
    const struct tfh_decl *decl = NULL;
    TFH_EACH (step, address) {
        decl = unit->module->is_broken ? NULL : find_decl(cli, unit->module, step);
        if (decl == NULL)
            return false;
        if (step->is_module)
            unit = unit->callees[((const struct tfh_module_call *)decl)->index];
        if (unit == NULL) {
            tfh_fail(cli->diags, "Module is not installed", "Run `terraform get` for %.*s.",
                     TFH_ARG(decl->address));
            return false;
        }
    }
    if (decl == NULL || decl->kind != TFH_DECL_RESOURCE) {
        tfh_fail(cli->diags, "Not a managed resource", "Name a resource inside that module.");
        return false;
    }
    subject->schema = unit->schemas[decl->index];
    if (subject->schema == NULL) {
        tfh_fail(cli->diags, "No schema for this type",
                 "Pass the output of `terraform providers schema -json` with --schema.");
        return false;
    }
    const struct tfh_value *const *values =
        tfh_evaluate_unit(arena, unit, &(struct tfh_assumptions){0});
    subject->resolver =
        tfh_resource_resolver(arena, unit, (const struct tfh_resource *)decl, values[decl->index]);
    cli->diags->len = 0; /* validate reports the module's other faults */
    return true;
}

static enum tfh_status run(struct tfh_cli *cli)
{
    struct tfh_str name = cli->operands.items[0];
    struct subject subject;
    if (strchr(name.ptr, '.') != NULL ? !find_address(cli, name, &subject)
                                      : !find_type(cli, name, &subject))
        return tfh_cli_fail(cli);

    struct tfh_explanation explanation =
        tfh_explain(&subject.resolver, name, subject.schema->provider, cli->operands.items[1]);
    if (cli->format == TFH_FORMAT_JSON) {
        tfh_report_explanation_json(cli->out, tfh_run_diags(cli->run), &explanation);
    } else {
        tfh_cli_warn(cli);
        tfh_report_explanation(cli->out, cli->arena, &explanation, cli->colour);
    }
    return explanation.resolution.verdict <= TFH_PATH_OPEN ? TFH_EXIT_OK : TFH_EXIT_FOUND;
}

const struct tfh_command tfh_explain_command = {
    .name = "explain",
    .operands = "TYPE-OR-ADDRESS PATH",
    .summary = "Walk an ignore_changes path, and say what it ignores and how to spell it",
    .example = "tfhush explain aws_codepipeline 'stage[0].action[0].configuration.OAuthToken'",
    .min_operands = 2,
    .max_operands = 2,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON,
    .groups = {options, tfh_project_options},
    .run = run,
};
