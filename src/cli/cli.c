/* cli.c - what the commands have in common: options, loading, and ending in failure. */
#include "cli/cli.h"

#include <unistd.h>

#include "report/diagnostics.h"
#include "secrets/in_configuration.h"

const struct tfh_option tfh_project_options[] = {
    {"schema", "FILE", "Use this output of `terraform providers schema -json`"},
    {"dialect", "NAME", "terraform or opentofu (default: told from the files)"},
    {0},
};

const struct tfh_option tfh_recursive_options[] = {
    {"recursive", NULL, "Take every module below each folder", 'r'},
    {0},
};

struct tfh_str tfh_cli_value(const struct tfh_cli *cli, const char *name)
{
    struct tfh_str value = {0};
    TFH_EACH (given, cli->options)
        if (strcmp(given->option->name, name) == 0)
            value = given->value;
    return value;
}

bool tfh_cli_has(const struct tfh_cli *cli, const char *name)
{
    return tfh_cli_value(cli, name).ptr != NULL;
}

struct tfh_catalog *tfh_cli_catalog(struct tfh_cli *cli)
{
    struct tfh_catalog *catalog = tfh_catalog_open(cli->fs, cli->arena);
    TFH_EACH (given, cli->options)
        if (strcmp(given->option->name, "schema") == 0 &&
            !tfh_catalog_add_file(catalog, cli->diags, given->value))
            return NULL;
    return catalog;
}

static bool read_dialect(struct tfh_cli *cli, enum tfh_dialect *dialect)
{
    struct tfh_str name = tfh_cli_value(cli, "dialect");
    if (tfh_str_is(name, "terraform")) {
        *dialect = TFH_DIALECT_TERRAFORM;
    } else if (tfh_str_is(name, "opentofu")) {
        *dialect = TFH_DIALECT_OPENTOFU;
    } else if (name.ptr != NULL) {
        tfh_fail(cli->diags, "Unknown dialect",
                 "--dialect takes terraform or opentofu, not \"%s\".", name.ptr);
        return false;
    }
    return true;
}

const struct tfh_project *tfh_cli_load(struct tfh_cli *cli, struct tfh_strs paths)
{
    static const struct tfh_str here = TFH_STR_INIT(".");
    struct tfh_project_request request = {
        .paths = paths.len > 0 ? paths.items : &here,
        .n_paths = paths.len > 0 ? paths.len : 1,
        .recursive = tfh_cli_has(cli, "recursive"),
        .catalog = tfh_cli_catalog(cli),
        .pool = cli->pool,
        .fs = cli->fs,
    };
    if (request.catalog == NULL || !read_dialect(cli, &request.dialect))
        return NULL;
    cli->project = tfh_project_load(cli->arena, cli->diags, &request);
    return cli->project;
}

void tfh_cli_settle(struct tfh_cli *cli)
{
    tfh_diags_sort(cli->diags);
    if (cli->project != NULL)
        tfh_project_hide_secrets(cli->arena, cli->project, cli->rules, cli->diags);
}

void tfh_cli_warn(struct tfh_cli *cli)
{
    tfh_cli_settle(cli);
    tfh_buf_flush(cli->out);
    tfh_report_diagnostics(cli->err, cli->diags, cli->colour && isatty(STDERR_FILENO));
    tfh_buf_flush(cli->err);
}

enum tfh_status tfh_cli_fail(struct tfh_cli *cli)
{
    if (cli->format == TFH_FORMAT_JSON) {
        tfh_cli_settle(cli);
        tfh_report_verdict_json(cli->out, cli->diags);
    } else {
        tfh_cli_warn(cli);
    }
    return TFH_EXIT_ERROR;
}
