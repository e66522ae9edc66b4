/* change_report.c - the end that `plan` and `review` share: apply the rules, mask, and print. */
#include "cli/change_report.h"

#include "report/changes/changes.h"

const struct tfh_option tfh_rules_options[] = {
    {"rules", "FILE", "Use this rules file (default: the nearest .tfhush.hcl)"},
    {0},
};

const struct tfh_option tfh_report_options[] = {
    {"detailed-exitcode", NULL, "Exit with 2 for changes, and 3 if there are only unsure ones"},
    {"show-suppressed", NULL, "Show the values of suppressed differences, unless sensitive"},
    {"show-sensitive", NULL, "Show all values but write-only and ephemeral ones"},
    {"suggest", NULL, "Print the narrowest entry or rule that would hide each change"},
    {0},
};

const struct tfh_rules *tfh_cli_rules(struct tfh_cli *cli, struct tfh_str folder)
{
    struct tfh_str path = tfh_cli_value(cli, "rules");
    if (path.ptr == NULL) {
        path = tfh_rules_find(cli->fs, cli->arena, folder.len > 0 ? folder : TFH_STR("."));
    } else if (path.len == 0) {
        tfh_fail(cli->diags, "Invalid option",
                 "--rules takes the name of a file, and it is empty.");
        return NULL;
    }
    cli->rules = tfh_rules_read(cli->fs, cli->arena, cli->diags, path);
    return cli->rules;
}

static const struct tfh_report_format *format_of(const struct tfh_cli *cli)
{
    if (cli->format == TFH_FORMAT_JSON)
        return &tfh_changes_as_json;
    return cli->format == TFH_FORMAT_MARKDOWN ? &tfh_changes_as_markdown : &tfh_changes_as_text;
}

static struct tfh_report_request request_for(const struct tfh_cli *cli,
                                             const struct tfh_change_set *changes)
{
    return (struct tfh_report_request){
        .changes = changes,
        .rules = cli->rules,
        .format = format_of(cli),
        .pool = cli->pool,
        .colour = cli->colour,
        .shows_sensitive = tfh_cli_has(cli, "show-sensitive"),
        .shows_suppressed = tfh_cli_shows_suppressed(cli),
        .suggests = tfh_cli_has(cli, "suggest"),
    };
}

bool tfh_cli_shows_suppressed(const struct tfh_cli *cli)
{
    return tfh_cli_has(cli, "show-suppressed") || tfh_cli_has(cli, "show-sensitive");
}

struct tfh_mask tfh_cli_mask(struct tfh_cli *cli, const struct tfh_change_set *changes)
{
    struct tfh_report_request request = request_for(cli, changes);
    struct tfh_mask mask = tfh_report_mask(cli->arena, &request);
    tfh_mask_diagnostics(&mask, cli->diags);
    return mask;
}

enum tfh_status tfh_cli_report_changes(struct tfh_cli *cli, const struct tfh_change_set *changes)
{
    struct tfh_report_request request = request_for(cli, changes);
    if (tfh_diags_failed(cli->diags, 0)) {
        tfh_cli_mask(cli, changes);
        return tfh_cli_fail(cli);
    }
    const struct tfh_report *report = tfh_report_build(cli->arena, cli->diags, &request);
    if (cli->format == TFH_FORMAT_JSON)
        tfh_cli_settle(cli);
    else
        tfh_cli_warn(cli);
    request.format->print(cli->out, report, cli->diags);
    if (!tfh_cli_has(cli, "detailed-exitcode"))
        return TFH_EXIT_OK;
    if (tfh_report_has_changes(report))
        return TFH_EXIT_FOUND;
    return report->tally.unsure > 0 ? TFH_EXIT_UNSURE : TFH_EXIT_OK;
}
