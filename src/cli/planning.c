/* planning.c - read the options of a plan or a review, and print its report. */
#include "cli/planning.h"

#include <stdlib.h>

#include "report/changes/formats.h"

const struct tfh_option tfh_planning_options[] = {
    {"var", "NAME=VALUE", "Set a variable"},
    {"var-file", "FILE", "Set variables from a file"},
    {"state", "FILE", "Read this state; - is standard input"},
    {"workspace", "NAME", "Use this workspace (default: the selected one)"},
    {0},
};

const struct tfh_option tfh_fingerprint_options[] = {
    {"fingerprints", "FILE", "The fingerprint file (default: .tfhush-fingerprints.json in DIR)"},
    {0},
};

const struct tfh_option tfh_report_options[] = {
    {"detailed-exitcode", NULL, "Exit with 2 for changes, and 3 if there are only unsure ones"},
    {"show-suppressed", NULL, "Show the values of suppressed differences, unless sensitive"},
    {"show-sensitive", NULL, "Show all values but write-only and ephemeral ones"},
    {"suggest", NULL, "Print the narrowest entry or rule that would hide each change"},
    {"audit", NULL, "List every entry and rule with what it hides now"},
    {"max-length", "N", "Cut Markdown to N characters (default: 65536; 0 for no limit)"},
    {0},
};

struct tfh_plan_options tfh_cli_plan_options(const struct tfh_cli *cli)
{
    const char *key = getenv("TFHUSH_KEY");
    struct tfh_plan_options options = {
        .folder = cli->operands.len > 0 ? cli->operands.items[0] : TFH_STR("."),
        .state = tfh_cli_value(cli, "state"),
        .workspace = tfh_cli_value(cli, "workspace"),
        .fingerprints = tfh_cli_value(cli, "fingerprints"),
        .fingerprint_key = tfh_str_of(key != NULL ? key : ""),
        .replace = tfh_cli_values(cli, "replace"),
        .command = cli->command->name,
    };
    TFH_EACH (given, cli->options) {
        bool is_file = strcmp(given->option->name, "var-file") == 0;
        if (is_file || strcmp(given->option->name, "var") == 0)
            TFH_PUSH(cli->arena, &options.variables,
                     (struct tfh_variable_option){given->value, is_file});
    }
    return options;
}

struct tfh_report_request tfh_cli_report_request(const struct tfh_cli *cli)
{
    return (struct tfh_report_request){
        .format = cli->format == TFH_FORMAT_JSON       ? &tfh_changes_as_json
                  : cli->format == TFH_FORMAT_MARKDOWN ? &tfh_changes_as_markdown
                                                       : &tfh_changes_as_text,
        .colour = cli->colour,
        .suggests = tfh_cli_has(cli, "suggest"),
        .audits = tfh_cli_has(cli, "audit"),
        .max_length = cli->max_length,
    };
}

enum tfh_status tfh_cli_print_report(struct tfh_cli *cli, const struct tfh_report *report)
{
    if (report == NULL)
        return tfh_cli_fail(cli);
    if (cli->format != TFH_FORMAT_JSON)
        tfh_cli_warn(cli);
    report->request->format->print(cli->out, report, tfh_run_diags(cli->run));
    if (!tfh_cli_has(cli, "detailed-exitcode"))
        return TFH_EXIT_OK;
    if (tfh_report_has_changes(report))
        return TFH_EXIT_FOUND;
    return report->tally.unsure > 0 ? TFH_EXIT_UNSURE : TFH_EXIT_OK;
}
