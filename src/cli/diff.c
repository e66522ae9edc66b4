/* diff.c - `tfhush diff`: what an edit will do, with no state and no credentials. */
#include "base/elsewhere.h"
#include "base/revision.h"
#include "cli/findings.h"
#include "cli/planning.h"
#include "report/edit/formats.h"

#define KIND(kind) (1U << (kind))

static const struct tfh_option options[] = {
    {"base", "REV", "Compare with this commit, or a branch's merge base (default: HEAD)"},
    {"from", "DIR", "Compare with this earlier copy of PATH, without git"},
    {"fail-on", "KINDS", "Exit 2 on any of: destroy,replace,ignored,unignored,unsure"},
    {"exclude", "GLOB", "Leave out the roots that match"},
    {"var", "NAME=VALUE", "Set a variable on both sides"},
    {"var-file", "FILE", "Set variables from a file, as each side has it"},
    {"workspace", "NAME", "Use this workspace (default: the selected one, or a symbol)"},
    {"detailed-exitcode", NULL, "Exit with 2 for changes, and 3 if there are only unsure ones"},
    {"show-suppressed", NULL, "Show the values of ignored edits, unless sensitive"},
    {"show-sensitive", NULL, "Show all values but write-only and ephemeral ones"},
    {"max-length", "N", "Cut Markdown to N characters (default: 65536; 0 for no limit)"},
    {0},
};

static const struct {
    const char *word;
    unsigned kinds;
} gates[] = {
    {"destroy", KIND(TFH_FOUND_DESTROY)},
    {"replace", KIND(TFH_FOUND_REPLACE)},
    {"ignored", KIND(TFH_FOUND_IGNORED) | KIND(TFH_FOUND_UNSENT)},
    {"unignored", KIND(TFH_FOUND_REMOVED_ENTRY)},
    {"unsure", KIND(TFH_FOUND_UNSURE)},
};

static unsigned read_gates(struct tfh_cli *cli)
{
    unsigned kinds = 0;
    struct tfh_strs lists = tfh_cli_values(cli, "fail-on");
    TFH_EACH (list, lists) {
        struct tfh_str rest = *list;
        do {
            struct tfh_str word = tfh_str_trim(tfh_str_cut(&rest, ','));
            size_t at = 0;
            while (at < TFH_COUNT(gates) && !tfh_str_is(word, gates[at].word))
                at++;
            if (at == TFH_COUNT(gates)) {
                tfh_fail(cli->diags, "Invalid option",
                         "--fail-on takes destroy, replace, ignored, unignored or unsure, with "
                         "commas between them.");
                return 0;
            }
            kinds |= gates[at].kinds;
        } while (rest.len > 0);
    }
    return kinds;
}

static struct tfh_str folder_of(const struct tfh_cli *cli, struct tfh_str path)
{
    bool is_file = tfh_file_kind(&tfh_disk, cli->arena, path.ptr) == TFH_FILE_REGULAR;
    return is_file ? tfh_filename_folder(cli->arena, path) : path;
}

/* DIR is a copy of the one PATH, or else of the working folder, with the paths below it. */
static const struct tfh_fs *open_copy(struct tfh_cli *cli, struct tfh_str copy)
{
    struct tfh_arena *arena = cli->arena;
    if (tfh_file_kind(&tfh_disk, arena, copy.ptr) != TFH_FILE_FOLDER) {
        tfh_fail(
            cli->diags, "Cannot find the base",
            "--from takes a folder that holds the configuration as it was, and \"%s\" is none.",
            copy.ptr);
        return NULL;
    }
    struct tfh_str folder =
        cli->operands.len == 1 ? folder_of(cli, cli->operands.items[0]) : TFH_STR(".");
    struct tfh_str clean = tfh_filename_clean(arena, folder);
    if (clean.ptr[0] != '/' && !tfh_str_starts(clean, TFH_STR("..")) &&
        tfh_file_kind(&tfh_disk, arena, tfh_filename_join(arena, copy, clean).ptr) ==
            TFH_FILE_FOLDER)
        folder = TFH_STR(".");
    return tfh_fs_elsewhere(arena, &tfh_disk, folder, copy);
}

static struct tfh_revision *open_revision(struct tfh_cli *cli, const char *name)
{
    struct tfh_str folder =
        cli->operands.len > 0 ? folder_of(cli, cli->operands.items[0]) : TFH_STR(".");
    if (tfh_file_kind(&tfh_disk, cli->arena, folder.ptr) != TFH_FILE_FOLDER)
        folder = TFH_STR("."); /* the run reports it */
    struct tfh_git_failure failure = {0};
    struct tfh_revision *revision = tfh_revision_open(cli->arena, folder.ptr, name, &failure);
    if (revision == NULL)
        tfh_fail(cli->diags, failure.summary, "%s%s", failure.detail.ptr,
                 strcmp(failure.summary, "Not in a git repository") == 0
                     ? " Or name an earlier copy with --from."
                     : "");
    return revision;
}

static enum tfh_edit_output output_of(const struct tfh_cli *cli)
{
    if (cli->format == TFH_FORMAT_TEXT)
        return cli->colour ? TFH_EDIT_AS_COLOURED_TEXT : TFH_EDIT_AS_TEXT;
    if (cli->format == TFH_FORMAT_MARKDOWN)
        return TFH_EDIT_AS_MARKDOWN;
    return cli->format == TFH_FORMAT_JSON ? TFH_EDIT_AS_JSON : TFH_EDIT_AS_ANNOTATIONS;
}

static void print(struct tfh_cli *cli, struct tfh_edit_report *report)
{
    if (cli->format == TFH_FORMAT_JSON) {
        tfh_edit_as_json(cli->out, report, tfh_run_diags(cli->run));
    } else if (cli->format == TFH_FORMAT_MARKDOWN) {
        tfh_cli_warn(cli);
        tfh_edit_as_markdown(cli->out, report, tfh_run_diags(cli->run), cli->max_length);
    } else if (cli->format == TFH_FORMAT_TEXT) {
        tfh_cli_warn(cli);
        tfh_edit_as_text(cli->out, report, cli->colour);
    } else {
        tfh_edit_as_diagnostics(cli->diags, report);
        tfh_cli_report_findings(cli, tfh_run_diags(cli->run));
    }
}

static enum tfh_status status_of(const struct tfh_cli *cli, const struct tfh_edit_report *report,
                                 unsigned gated)
{
    unsigned found = report->n_failed > 0 ? KIND(TFH_FOUND_UNSURE) : 0;
    for (size_t kind = 0; kind < TFH_N_FINDING_KINDS; kind++)
        found |= report->counts[kind] > 0 ? KIND(kind) : 0;
    if (found & gated)
        return TFH_EXIT_FOUND;
    if (!tfh_cli_has(cli, "detailed-exitcode"))
        return TFH_EXIT_OK;
    TFH_EACH (root, report->roots)
        if (tfh_report_has_changes((*root)->report) || (*root)->counts[TFH_FOUND_DESTROY] > 0)
            return TFH_EXIT_FOUND;
    return found & (KIND(TFH_FOUND_UNSURE) | KIND(TFH_FOUND_REMOVED_ENTRY)) ? TFH_EXIT_UNSURE
                                                                            : TFH_EXIT_OK;
}

static enum tfh_status compare(struct tfh_cli *cli, const struct tfh_diff_options *request,
                               struct tfh_str base, unsigned gated)
{
    struct tfh_diff_roots roots = {0};
    if (!tfh_run_diff(cli->run, request, &roots))
        return tfh_cli_fail(cli);
    struct tfh_edit_report report = {cli->arena, .base = base};
    TFH_EACH (root, roots)
        tfh_edit_report_add(&report, cli->run, root, output_of(cli));
    bool has_failed = tfh_diags_failed(cli->diags, 0);
    print(cli, &report);
    return has_failed ? TFH_EXIT_ERROR : status_of(cli, &report, gated);
}

static enum tfh_status run(struct tfh_cli *cli)
{
    struct tfh_str name = tfh_cli_value(cli, "base"), copy = tfh_cli_value(cli, "from");
    unsigned gated = read_gates(cli);
    if (name.ptr != NULL && copy.ptr != NULL)
        tfh_fail(cli->diags, "Invalid option", "Give --base or --from, and not both.");
    if (tfh_diags_failed(cli->diags, 0))
        return tfh_cli_fail(cli);
    struct tfh_plan_options planning = tfh_cli_plan_options(cli);
    struct tfh_diff_options request = {cli->operands, tfh_cli_has(cli, "recursive"),
                                       tfh_cli_values(cli, "exclude"), planning.variables,
                                       planning.workspace};
    if (copy.ptr != NULL) {
        request.base = open_copy(cli, copy);
        return request.base != NULL ? compare(cli, &request, copy, gated) : tfh_cli_fail(cli);
    }
    name = name.ptr != NULL ? name : TFH_STR("HEAD");
    struct tfh_revision *revision = open_revision(cli, name.ptr);
    if (revision == NULL)
        return tfh_cli_fail(cli);
    request.base = &revision->fs;
    request.changed = &revision->changed;
    enum tfh_status status = compare(cli, &request, name, gated);
    tfh_revision_close(revision);
    return status;
}

const struct tfh_command tfh_diff_command = {
    .name = "diff",
    .operands = "[PATH...]",
    .summary = "Show what an edit will do, with no state and no credentials",
    .example = "tfhush diff -r --base origin/main --fail-on destroy,replace,ignored",
    .max_operands = SIZE_MAX,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON | TFH_FORMAT_MARKDOWN | TFH_FORMAT_GITHUB |
               TFH_FORMAT_SARIF,
    .groups = {tfh_recursive_options, options, tfh_rules_options, tfh_project_options},
    .run = run,
};
