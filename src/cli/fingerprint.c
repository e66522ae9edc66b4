/* fingerprint.c - `tfhush fingerprint`: record keyed digests of write-only values. */
#include "cli/planning.h"
#include "report/diagnostics.h"
#include "report/escape.h"

#define SHORTEST_GOOD_KEY 16

static void report_json(struct tfh_cli *cli, struct tfh_str file,
                        const struct tfh_fingerprint_survey *survey)
{
    struct tfh_json_writer json = {.out = cli->out};
    tfh_write_open(&json, '{');
    tfh_write_string(tfh_write_key(&json, "file"), file);
    tfh_write_integer(tfh_write_key(&json, "recorded"), (int64_t)survey->current.len);
    tfh_write_integer(tfh_write_key(&json, "new"), (int64_t)survey->n_new);
    tfh_write_integer(tfh_write_key(&json, "changed"), (int64_t)survey->n_changed);
    tfh_write_integer(tfh_write_key(&json, "unknown"), (int64_t)survey->n_unknown);
    tfh_report_diagnostics_json(&json, tfh_run_diags(cli->run));
    tfh_write_close(&json, '}');
    tfh_buf_char(cli->out, '\n');
}

static void report_text(struct tfh_cli *cli, struct tfh_str file,
                        const struct tfh_fingerprint_survey *survey)
{
    tfh_cli_warn(cli);
    if (survey->current.len == 0) {
        tfh_buf_text(cli->out, "There is no write-only value to record.\n");
    } else {
        tfh_buf_format(cli->out, "Recorded %zu (%zu new, %zu changed) in ", survey->current.len,
                       survey->n_new, survey->n_changed);
        tfh_escape_terminal(cli->out, file);
        tfh_buf_text(cli->out, ".\n");
    }
    if (survey->n_unknown > 0)
        tfh_buf_format(cli->out, "Left out, since they are not known while planning: %zu.\n",
                       survey->n_unknown);
}

static enum tfh_status run(struct tfh_cli *cli)
{
    struct tfh_plan_options options = tfh_cli_plan_options(cli);
    struct tfh_str key = options.fingerprint_key;
    if (key.len == 0) {
        tfh_fail(cli->diags, "No fingerprint key",
                 "TFHUSH_KEY is not set, and a digest without a key would let anyone try guesses. "
                 "Make one with \"openssl rand -hex 32\", and keep it with your other secrets.");
        return tfh_cli_fail(cli);
    }
    if (key.len < SHORTEST_GOOD_KEY)
        tfh_diag(cli->diags, TFH_WARNING, NULL, (struct tfh_span){0, 0}, "Fingerprint key is short",
                 "A key of under %d characters can be guessed from the file.", SHORTEST_GOOD_KEY);
    struct tfh_str file;
    struct tfh_fingerprint_survey survey;
    if (!tfh_run_fingerprint(cli->run, &options, &file, &survey))
        return tfh_cli_fail(cli);
    int error =
        survey.current.len > 0 || tfh_file_kind(&tfh_disk, cli->arena, file.ptr) != TFH_FILE_MISSING
            ? tfh_file_write(cli->arena, file.ptr,
                             tfh_fingerprints_format(cli->arena, &survey.current), 0666)
            : 0;
    if (error != 0) {
        tfh_fail(cli->diags, "Cannot write the fingerprints", "%s: %s.", file.ptr,
                 tfh_file_error(error));
        return tfh_cli_fail(cli);
    }
    (cli->format == TFH_FORMAT_JSON ? report_json : report_text)(cli, file, &survey);
    return TFH_EXIT_OK;
}

const struct tfh_command tfh_fingerprint_command = {
    .name = "fingerprint",
    .operands = "[DIR]",
    .summary = "Record keyed hashes of write-only values, so that plan notices a new secret",
    .example = "terraform apply && TFHUSH_KEY=$KEY tfhush fingerprint",
    .max_operands = 1,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON,
    .groups = {tfh_fingerprint_options, tfh_planning_options, tfh_rules_options,
               tfh_project_options},
    .run = run,
};
