/* findings.c - run a check against the revision of --since, and pick the writer for --format. */
#include "cli/findings.h"

#include <unistd.h>

#include "base/revision.h"
#include "report/compact.h"
#include "report/github.h"
#include "report/junit.h"
#include "report/sarif.h"

const struct tfh_option tfh_findings_options[] = {
    {"since", "REV", "Report only what this git revision did not have; with no PATH, implies -r"},
    {"exclude", "GLOB", "Leave out the files and folders that match"},
    {"verbose", NULL, "List each notice, in place of a line for each rule"},
    {0},
};

/* Any path will do to find the repository by. */
static struct tfh_revision *open_revision(struct tfh_cli *cli, struct tfh_str name)
{
    struct tfh_str folder = cli->operands.len > 0 ? cli->operands.items[0] : TFH_STR(".");
    enum tfh_file_kind kind = tfh_file_kind(&tfh_disk, cli->arena, tfh_cstr(cli->arena, folder));
    if (kind != TFH_FILE_FOLDER)
        folder = kind == TFH_FILE_MISSING ? TFH_STR(".") : tfh_filename_folder(cli->arena, folder);
    struct tfh_git_failure failure;
    struct tfh_revision *revision =
        tfh_revision_open(cli->arena, tfh_cstr(cli->arena, folder), name.ptr, &failure);
    if (revision == NULL)
        tfh_fail(cli->diags, failure.summary, "%.*s", TFH_ARG(failure.detail));
    return revision;
}

/* Notices that fail the run are listed. */
static bool sums_notices(const struct tfh_cli *cli)
{
    return !tfh_cli_has(cli, "verbose") && !tfh_str_is(tfh_cli_value(cli, "fail-on"), "notice");
}

bool tfh_cli_check(struct tfh_cli *cli, struct tfh_check_run *check)
{
    struct tfh_str since = tfh_cli_value(cli, "since");
    check->paths = cli->operands;
    check->recursive =
        tfh_cli_has(cli, "recursive") || (since.ptr != NULL && cli->operands.len == 0);
    check->excluded = tfh_cli_values(cli, "exclude");
    if (since.ptr != NULL) {
        struct tfh_revision *revision = open_revision(cli, since);
        if (revision == NULL)
            return false;
        check->baseline.is_everything = revision->changed.len == 0;
        if (!check->baseline.is_everything)
            tfh_run_record_baseline(cli->run, &revision->fs, check);
        tfh_revision_close(revision);
    }
    check->sums_notices =
        cli->format == TFH_FORMAT_TEXT && check->fixer == NULL && sums_notices(cli);
    if (!tfh_run_check(cli->run, check))
        return false;
    cli->run->secrecy.sums_notices = check->sums_notices;
    return true;
}

bool tfh_cli_report_findings(struct tfh_cli *cli, struct tfh_masked_diags diags)
{
    struct tfh_repository repository = {&tfh_disk, cli->arena, cli->start,
                                        cli->operands.len > 0 ? cli->operands.items[0]
                                                              : TFH_STR(".")};
    struct tfh_text_style style = tfh_cli_style(cli, STDOUT_FILENO);
    style.sums_notices = sums_notices(cli);
    if (cli->format == TFH_FORMAT_JSON)
        tfh_report_verdict_json(cli->out, diags);
    else if (cli->format == TFH_FORMAT_SARIF)
        tfh_report_sarif(cli->out, &repository, diags);
    else if (cli->format == TFH_FORMAT_GITHUB)
        tfh_report_github(cli->out, &repository, diags);
    else if (cli->format == TFH_FORMAT_JUNIT)
        tfh_report_junit(cli->out, &repository, diags);
    else if (cli->format == TFH_FORMAT_COMPACT)
        tfh_report_compact(cli->out, diags);
    else
        tfh_report_diagnostics(cli->out, diags, style);
    return cli->format == TFH_FORMAT_TEXT;
}

void tfh_cli_mention_unlisted(const struct tfh_cli *cli, struct tfh_buf *out,
                              const struct tfh_check_run *check, struct tfh_masked_diags diags)
{
    if (diags.counts[TFH_NOTICE] > 0 && sums_notices(cli) && !tfh_cli_has(cli, "diff"))
        tfh_buf_text(out, " --verbose lists notices.");
    if (check->n_old > 0)
        tfh_buf_format(out, " %zu older finding%s not shown.", check->n_old,
                       check->n_old == 1 ? " is" : "s are");
}
