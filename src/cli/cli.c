/* cli.c - what the commands have in common: options, and ending in failure. */
#include "cli/cli.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

const struct tfh_option tfh_project_options[] = {
    {"schema", "FILE", "Use this output of `terraform providers schema -json`"},
    {"dialect", "NAME", "terraform or opentofu (default: told from the files)"},
    {0},
};

const struct tfh_option tfh_recursive_options[] = {
    {"recursive", NULL, "Take every module below each folder", 'r'},
    {0},
};

const struct tfh_option tfh_rules_options[] = {
    {"rules", "FILE", "Use this rules file (default: the nearest .tfhush.hcl)"},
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

struct tfh_strs tfh_cli_values(const struct tfh_cli *cli, const char *name)
{
    struct tfh_strs values = {0};
    TFH_EACH (given, cli->options)
        if (strcmp(given->option->name, name) == 0)
            TFH_PUSH(cli->arena, &values, given->value);
    return values;
}

void tfh_cli_configure_run(struct tfh_cli *cli)
{
    struct tfh_run *run = cli->run;
    run->schema_files = tfh_cli_values(cli, "schema");
    run->shows_sensitive = tfh_cli_has(cli, "show-sensitive");
    run->shows_suppressed = tfh_cli_has(cli, "show-suppressed");
    run->rules_file = tfh_cli_value(cli, "rules");
    if (run->rules_file.ptr != NULL && run->rules_file.len == 0)
        tfh_fail(cli->diags, "Invalid option",
                 "--rules takes the name of a file, and it is empty.");
    static const char *const whens[] = {"always", "never", "auto", NULL};
    if (tfh_cli_has(cli, "color") && !tfh_str_among(tfh_cli_value(cli, "color"), whens))
        tfh_fail(cli->diags, "Invalid option", "--color takes always, never or auto.");

    struct tfh_str dialect = tfh_cli_value(cli, "dialect");
    if (tfh_str_is(dialect, "terraform"))
        run->dialect = TFH_DIALECT_TERRAFORM;
    else if (tfh_str_is(dialect, "opentofu"))
        run->dialect = TFH_DIALECT_OPENTOFU;
    else if (dialect.ptr != NULL)
        tfh_fail(cli->diags, "Unknown dialect",
                 "--dialect takes terraform or opentofu, not \"%s\".", dialect.ptr);
}

static bool wants_colour(const struct tfh_cli *cli, int descriptor)
{
    struct tfh_str when = TFH_STR("auto");
    TFH_EACH (given, cli->options)
        if (tfh_str_ends(tfh_str_of(given->option->name), TFH_STR("color")))
            when = given->option->value != NULL ? given->value : TFH_STR("never");
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return tfh_str_is(when, "always") ||
           (tfh_str_is(when, "auto") && (refusal == NULL || *refusal == '\0') &&
            (terminal == NULL || strcmp(terminal, "dumb") != 0) && isatty(descriptor));
}

struct tfh_text_style tfh_cli_style(const struct tfh_cli *cli, int descriptor)
{
    const char *columns = getenv("COLUMNS");
    struct winsize window = {0};
    long width = columns != NULL ? strtol(columns, NULL, 10) : 0;
    if (width <= 0)
        width = ioctl(descriptor, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
    return (struct tfh_text_style){wants_colour(cli, descriptor), (size_t)width};
}

void tfh_cli_warn(struct tfh_cli *cli)
{
    tfh_buf_flush(cli->out);
    tfh_report_diagnostics(cli->err, tfh_run_diags(cli->run), tfh_cli_style(cli, STDERR_FILENO));
    tfh_buf_flush(cli->err);
}

enum tfh_status tfh_cli_fail(struct tfh_cli *cli)
{
    if (cli->format == TFH_FORMAT_JSON)
        tfh_report_verdict_json(cli->out, tfh_run_diags(cli->run));
    else
        tfh_cli_warn(cli);
    return TFH_EXIT_ERROR;
}
