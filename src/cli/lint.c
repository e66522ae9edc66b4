/* lint.c - `tfhush lint`: validate, run the lint rules, and apply or show their fixes. */
#include <unistd.h>

#include "base/limits.h"
#include "cli/findings.h"
#include "lint/table.h"
#include "report/fix_diff.h"
#include "report/manual.h"

static const struct tfh_option options[] = {
    {"fix", NULL, "Repair what Terraform rejects, and tidy what changes no plan"},
    {"unsafe-fixes", NULL, "With --fix or --diff: also fixes that change what is ignored"},
    {"diff", NULL, "Show what --fix would change, and change nothing"},
    {"fail-on", "SEVERITY", "Exit 2 on: notice, warning (default), error or never"},
    {"explain", "RULE", "Describe a rule, or all of them"},
    {0},
};

static enum tfh_status explain_rule(struct tfh_cli *cli, struct tfh_str id)
{
    size_t index = tfh_lint_rule_find(id);
    if (cli->format != TFH_FORMAT_TEXT)
        tfh_fail(cli->diags, "Invalid option", "--explain writes only text.");
    else if (index != TFH_NOT_FOUND)
        tfh_report_manual(cli->out, tfh_lint_rules.items[index]);
    else if (tfh_str_is(id, "terraform") || tfh_str_is(id, "tofu"))
        tfh_buf_format(cli->out,
                       "This marks a message of %s itself, which tfhush ran. It is no lint rule.\n",
                       id.ptr);
    else if (tfh_str_is(id, "all"))
        tfh_report_whole_manual(cli->out);
    else
        tfh_fail(cli->diags, "Unknown lint rule", "%s", tfh_lint_rule_unknown(cli->arena, id));
    return cli->diags->len > 0 ? tfh_cli_fail(cli) : TFH_EXIT_OK;
}

/* The least severity that fails the run; above TFH_ERROR for none. */
static unsigned read_threshold(struct tfh_cli *cli)
{
    struct tfh_str word = tfh_cli_value(cli, "fail-on");
    for (unsigned severity = TFH_NOTICE; severity <= TFH_ERROR; severity++)
        if (tfh_str_is(word, tfh_severity_name(severity)))
            return severity;
    if (tfh_str_is(word, "never"))
        return TFH_ERROR + 1;
    if (word.ptr != NULL)
        tfh_fail(cli->diags, "Invalid option", "--fail-on takes notice, warning, error or never.");
    return TFH_WARNING;
}

static void print_count(struct tfh_buf *out, size_t count, const char *one, const char *many)
{
    tfh_buf_format(out, "%zu %s", count, count == 1 ? one : many);
}

static void print_summary(struct tfh_cli *cli, const struct tfh_check_run *check,
                          const struct tfh_fixer *fixer, struct tfh_masked_diags diags)
{
    bool is_preview = tfh_cli_has(cli, "diff");
    struct tfh_buf *out = &(struct tfh_buf){.arena = cli->arena};
    if (fixer->n_fixes > 0) {
        tfh_buf_text(out, is_preview ? "--fix would make " : "Made ");
        print_count(out, fixer->n_fixes, "fix in ", "fixes in ");
        print_count(out, fixer->files.len, "file. ", "files. ");
    }
    if (diags.len > 0) {
        tfh_report_counts(out, diags);
        tfh_buf_text(out, fixer->n_fixes == 0 ? "." : is_preview ? " would be left." : " left.");
    } else {
        tfh_buf_text(out, fixer->n_fixes == 0
                              ? tfh_cli_has(cli, "since") ? "No new findings." : "No findings."
                          : is_preview ? "Nothing would be left."
                                       : "Nothing is left.");
    }
    struct tfh_diags left = {.items = diags.items, .len = diags.len};
    size_t n_safe = tfh_fixes_count(&left, TFH_FIX_SAFE);
    size_t n_unsafe = tfh_fixes_count(&left, TFH_FIX_UNSAFE);
    if (n_safe > 0)
        tfh_buf_format(out, " --fix repairs %zu.", n_safe);
    if (n_unsafe > 0) {
        tfh_buf_char(out, ' ');
        print_count(out, n_unsafe, "fix may change the plan, and waits",
                    "fixes may change the plan, and wait");
        tfh_buf_text(out, " for --fix --unsafe-fixes.");
    }
    tfh_cli_mention_unlisted(cli, out, check, diags);
    tfh_report_wrapped(is_preview ? cli->err : cli->out, tfh_buf_str(out),
                       tfh_cli_style(cli, is_preview ? STDERR_FILENO : STDOUT_FILENO).width);
}

static void report(struct tfh_cli *cli, const struct tfh_check_run *check,
                   const struct tfh_fixer *fixer)
{
    struct tfh_masked_diags diags = tfh_run_diags(cli->run);
    if (tfh_cli_has(cli, "diff")) {
        TFH_EACH (file, fixer->files)
            tfh_report_fix_diff(cli->out, cli->arena, *file, cli->colour);
        tfh_buf_flush(cli->out);
        print_summary(cli, check, fixer, diags);
    } else if (tfh_cli_report_findings(cli, diags)) {
        tfh_buf_text(cli->out, cli->diags->len > 0 ? "\n" : "");
        print_summary(cli, check, fixer, diags);
    }
}

/* Whole or not at all, unless it has changed since it was read.  Returns why not, or NULL. */
static const char *save(struct tfh_arena *arena, const struct tfh_fixed_file *file)
{
    const char *path = file->original->path.ptr;
    struct tfh_str now;
    int error = tfh_file_read(&tfh_disk, arena, path, TFH_MAX_CONFIG_BYTES, &now);
    if (error == 0 && tfh_str_eq(now, file->text))
        return NULL; /* it is linked into another module too, and was saved as that one's */
    if (error == 0 && !tfh_str_eq(now, file->original->text))
        return "it has changed since it was read";
    if (error == 0)
        error = tfh_file_write(arena, path, file->text, 0666);
    return error != 0 ? tfh_file_error(error) : NULL;
}

static bool save_all(const struct tfh_fixer *fixer, struct tfh_diags *diags)
{
    size_t first = diags->len;
    TFH_EACH (file, fixer->files) {
        const char *failure = save(fixer->arena, *file);
        if (failure != NULL)
            tfh_fail(diags, "Cannot save a fix", "\"%s\" is left as it was: %s.",
                     (*file)->original->path.ptr, failure);
    }
    return diags->len == first;
}

static enum tfh_status run(struct tfh_cli *cli)
{
    if (tfh_cli_has(cli, "explain"))
        return explain_rule(cli, tfh_cli_value(cli, "explain"));
    unsigned threshold = read_threshold(cli);
    bool is_preview = tfh_cli_has(cli, "diff"), is_fixing = is_preview || tfh_cli_has(cli, "fix");
    bool allows_unsafe = tfh_cli_has(cli, "unsafe-fixes");
    if (allows_unsafe && !is_fixing)
        tfh_fail(cli->diags, "Invalid option", "--unsafe-fixes goes with --fix or --diff.");
    if (is_preview && cli->format != TFH_FORMAT_TEXT)
        tfh_fail(cli->diags, "Invalid option",
                 "--diff writes only a diff. JSON and SARIF hold the edits without it.");
    if (cli->diags->len > 0)
        return tfh_cli_fail(cli);

    struct tfh_fixer fixer = {cli->arena, allows_unsafe ? TFH_FIX_UNSAFE : TFH_FIX_SAFE};
    struct tfh_check_run check = {.fixer = is_fixing ? &fixer : NULL};
    if (!tfh_cli_check(cli, &check))
        return tfh_cli_fail(cli);

    struct tfh_diags failures = {.arena = cli->arena};
    if (!is_preview && !save_all(&fixer, &failures)) {
        *cli->diags = failures;
        return tfh_cli_fail(cli);
    }
    report(cli, &check, &fixer);
    TFH_EACH (diag, *cli->diags)
        if (diag->severity >= threshold)
            return TFH_EXIT_FOUND;
    return is_preview && fixer.n_fixes > 0 && threshold <= TFH_ERROR ? TFH_EXIT_FOUND : TFH_EXIT_OK;
}

const struct tfh_command tfh_lint_command = {
    .name = "lint",
    .operands = "[PATH...]",
    .summary = "Validate, and find lifecycle rules that do not do what they say",
    .example = "tfhush lint -r --diff --unsafe-fixes modules",
    .max_operands = SIZE_MAX,
    .formats = TFH_FINDINGS_FORMATS,
    .groups = {tfh_recursive_options, options, tfh_findings_options, tfh_rules_options,
               tfh_project_options},
    .run = run,
};
