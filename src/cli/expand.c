/* expand.c - `tfhush expand`: print, write or check the override files that the rules come to. */
#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/planning.h"
#include "cli/terraform/program.h"
#include "report/diagnostics.h"
#include "report/escape.h"
#include "run/expand.h"
#include "syntax/text.h"

#define OVERRIDE_MODE 0666

static const struct tfh_option expand_options[] = {
    {"write", NULL, "Write each module's " TFH_OVERRIDE_NAME ", or remove one that is not needed"},
    {"check", NULL, "Write nothing, and fail if a file is not up to date"},
    {"installed", NULL, "Also take in the modules under .terraform"},
    {"dir", "DIR", "With a plan: the root module (default: beside the plan, or else here)"},
    {0},
};

/* Git may check a file out with CRLF, and an editor may drop its last newline. */
static bool is_current(const struct tfh_override_file *file)
{
    struct tfh_str old = file->old_text, new = file->text;
    if (tfh_str_starts(old, TFH_STR(TFH_BYTE_ORDER_MARK)))
        old = tfh_str_slice(old, strlen(TFH_BYTE_ORDER_MARK), old.len);
    while (old.len > 0 || new.len > 0)
        if (!tfh_str_eq(tfh_str_trim(tfh_str_cut(&old, '\n')),
                        tfh_str_trim(tfh_str_cut(&new, '\n'))))
            return false;
    return true;
}

static void save(struct tfh_cli *cli, const struct tfh_override_file *file)
{
    int error = 0;
    if (file->text.len > 0)
        error = tfh_file_write(cli->arena, file->path.ptr, file->text, OVERRIDE_MODE);
    else if (unlink(file->path.ptr) != 0)
        error = errno;
    if (error != 0) {
        tfh_fail(cli->diags, "Cannot write a file", "\"%s\": %s.", file->path.ptr,
                 tfh_file_error(error));
    } else if (cli->format == TFH_FORMAT_TEXT) {
        tfh_buf_text(cli->out, file->text.len > 0 ? "Wrote " : "Removed ");
        tfh_escape_terminal(cli->out, file->path);
        tfh_buf_char(cli->out, '\n');
    }
}

static void print_json(struct tfh_cli *cli, struct tfh_override_files files)
{
    struct tfh_json_writer json = {cli->out};
    tfh_write_open(&json, '{');
    tfh_report_verdict_members(&json, tfh_run_diags(cli->run));
    tfh_write_open(tfh_write_key(&json, "files"), '[');
    TFH_EACH (file, files) {
        tfh_write_open(&json, '{');
        tfh_write_string(tfh_write_key(&json, "path"), file->path);
        tfh_write_string(tfh_write_key(&json, "content"), file->text);
        tfh_write_bool(tfh_write_key(&json, "was_current"), is_current(file));
        tfh_write_close(&json, '}');
    }
    tfh_write_close(&json, ']');
    tfh_write_close(&json, '}');
    tfh_buf_char(cli->out, '\n');
}

static void print_text(struct tfh_cli *cli, struct tfh_override_files files, bool with_contents)
{
    tfh_cli_warn(cli);
    bool are_current = true;
    TFH_EACH (file, files) {
        are_current &= is_current(file);
        if (!with_contents)
            continue;
        tfh_buf_text(cli->out, file == files.items ? "# File: " : "\n# File: ");
        tfh_escape_terminal(cli->out, file->path);
        tfh_buf_text(cli->out, file->text.len > 0 ? "\n" : " is no longer needed\n");
        tfh_buf_add(cli->out, file->text);
    }
    if (files.len == 0)
        tfh_buf_text(cli->out, "# The rules add no entries.\n");
    else if (are_current && !with_contents)
        tfh_buf_text(cli->out, "Up to date.\n");
}

static bool names_plan(struct tfh_cli *cli, struct tfh_str operand)
{
    enum tfh_file_kind kind = tfh_file_kind(&tfh_disk, cli->arena, operand.ptr);
    return tfh_str_is(operand, "-") || kind == TFH_FILE_OTHER ||
           (kind == TFH_FILE_REGULAR && !tfh_is_configuration_name(operand));
}

static bool find_files(struct tfh_cli *cli, struct tfh_expand_options how,
                       struct tfh_override_files *files)
{
    struct tfh_plan_options own = tfh_cli_plan_options(cli);
    struct tfh_review_options options = {tfh_cli_value(cli, "dir"), own.workspace};
    if (!names_plan(cli, own.folder)) {
        own.folder = cli->operands.len == 0 && options.folder.len > 0 ? options.folder : own.folder;
        return tfh_run_expand(cli->run, own, how, files);
    }
    if (own.state.ptr != NULL || own.variables.len > 0) {
        tfh_fail(cli->diags, "Invalid option", "A plan brings its own state and variables.");
        return false;
    }
    struct tfh_source *json = tfh_cli_read_plan(cli, own.folder, options.folder);
    return json != NULL && tfh_run_expand_plan(cli->run, json, options, how, files);
}

static enum tfh_status run_expand(struct tfh_cli *cli)
{
    bool writes = tfh_cli_has(cli, "write"), checks = tfh_cli_has(cli, "check");
    if (writes && checks) {
        tfh_fail(cli->diags, "Invalid option", "Give --write or --check, not both.");
        return tfh_cli_fail(cli);
    }
    struct tfh_override_files files;
    struct tfh_expand_options how = {tfh_cli_has(cli, "installed"), checks};
    if (!find_files(cli, how, &files))
        return tfh_cli_fail(cli);

    TFH_EACH (file, files) {
        if (writes && !is_current(file))
            save(cli, file);
        if (checks && !is_current(file))
            tfh_fail(cli->diags, "Override file is out of date",
                     "\"%s\" is not what the rules come to. Run \"tfhush expand --write\".",
                     file->path.ptr);
    }
    if (cli->format == TFH_FORMAT_JSON)
        print_json(cli, files);
    else
        print_text(cli, files, !writes && !checks);
    return tfh_diags_failed(cli->diags, 0) ? TFH_EXIT_ERROR : TFH_EXIT_OK;
}

const struct tfh_command tfh_expand_command = {
    .name = "expand",
    .operands = "[DIR | PLAN]",
    .summary = "Turn ignore_changes rules into entries that Terraform obeys",
    .example = "tfhush expand --write tfplan",
    .max_operands = 1,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON,
    .groups = {expand_options, tfh_rules_options, tfh_planning_options, tfh_project_options,
               tfh_executable_options},
    .run = run_expand,
};
