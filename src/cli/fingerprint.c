/* fingerprint.c - `tfhush fingerprint`: record keyed digests of write-only values. */
#include "cli/fingerprint.h"

#include <stdlib.h>

#include "base/limits.h"
#include "cli/change_report.h"
#include "cli/planning.h"
#include "report/diagnostics.h"
#include "report/escape.h"
#include "secrets/fingerprint/fingerprint.h"

#define SHORTEST_GOOD_KEY 16
#define NOWHERE NULL, ((struct tfh_span){0, 0})

const struct tfh_option tfh_fingerprint_options[] = {
    {"fingerprints", "FILE", "The fingerprint file (default: .tfhush-fingerprints.json in DIR)"},
    {0},
};

static struct tfh_str read_key(void)
{
    const char *key = getenv("TFHUSH_KEY");
    return tfh_str_of(key != NULL ? key : "");
}

static struct tfh_str file_name(const struct tfh_cli *cli, const struct tfh_plan *plan)
{
    struct tfh_str named = tfh_cli_value(cli, "fingerprints");
    return named.ptr != NULL
               ? named
               : tfh_fingerprints_file_name(cli->arena, plan->scope->unit->module->folder,
                                            plan->scope->workspace);
}

static bool read_file(struct tfh_cli *cli, struct tfh_str file, struct tfh_str key,
                      struct tfh_fingerprints *recorded)
{
    const struct tfh_source *source =
        tfh_source_read(cli->fs, cli->arena, cli->diags, file, TFH_MAX_STATE_BYTES);
    if (source == NULL || !tfh_fingerprints_read(cli->arena, cli->diags, source, recorded))
        return false;
    if (key.len == 0 || tfh_str_eq(recorded->key_check, tfh_fingerprint_key_check(cli->arena, key)))
        return true;
    tfh_fail(
        cli->diags, "Wrong fingerprint key",
        "TFHUSH_KEY is not the key that %s was made with. To start again with this key, delete "
        "that file and run \"tfhush fingerprint\".",
        file.ptr);
    return false;
}

void tfh_cli_check_fingerprints(struct tfh_cli *cli, struct tfh_plan *plan)
{
    struct tfh_str file = file_name(cli, plan), key = read_key();
    struct tfh_fingerprints recorded = {0};
    if (!tfh_cli_has(cli, "fingerprints") &&
        tfh_file_kind(cli->fs, cli->arena, file.ptr) == TFH_FILE_MISSING)
        return;
    if (!read_file(cli, file, key, &recorded))
        return;
    if (key.len == 0) {
        TFH_PUSH(
            cli->arena, &plan->changes.unsure_blocks,
            (struct tfh_unsure_block){file, TFH_STR("TFHUSH_KEY is not set, so a write-only "
                                                    "value that has changed goes unnoticed.")});
        return;
    }
    struct tfh_fingerprint_survey survey =
        tfh_fingerprints_survey(cli->arena, key, &recorded, cli->rules, &plan->changes);
    if (survey.n_outdated > 0)
        tfh_diag(cli->diags, TFH_WARNING, NOWHERE, "Fingerprints are out of date",
                 "%s is older than %zu of the write-only values in use, so a change to them goes "
                 "unnoticed. Run \"tfhush fingerprint\" after each apply.",
                 file.ptr, survey.n_outdated);
}

static void warn_of_unsent(struct tfh_cli *cli, const struct tfh_fingerprint_survey *survey)
{
    TFH_EACH (entry, survey->unsent)
        tfh_diag(cli->diags, TFH_WARNING, NOWHERE, "Recorded a value that may not have been sent",
                 "%.*s of %.*s has changed, but its version has not. Raise the version and apply.",
                 TFH_ARG(entry->path), TFH_ARG(entry->address));
}

static void report_json(struct tfh_cli *cli, struct tfh_str file,
                        const struct tfh_fingerprint_survey *survey)
{
    struct tfh_json_writer json = {.out = cli->out};
    tfh_cli_settle(cli);
    tfh_write_open(&json, '{');
    tfh_write_string(tfh_write_key(&json, "file"), file);
    tfh_write_integer(tfh_write_key(&json, "recorded"), (int64_t)survey->current.len);
    tfh_write_integer(tfh_write_key(&json, "new"), (int64_t)survey->n_new);
    tfh_write_integer(tfh_write_key(&json, "changed"), (int64_t)survey->n_changed);
    tfh_write_integer(tfh_write_key(&json, "unknown"), (int64_t)survey->n_unknown);
    tfh_report_diagnostics_json(&json, cli->diags);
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

static enum tfh_status record(struct tfh_cli *cli, struct tfh_str key, struct tfh_plan *plan)
{
    struct tfh_mask mask = tfh_cli_mask(cli, &plan->changes);
    struct tfh_str file = file_name(cli, plan);
    struct tfh_fingerprints recorded = {0};
    bool exists = tfh_file_kind(cli->fs, cli->arena, file.ptr) != TFH_FILE_MISSING;
    if (exists && !read_file(cli, file, key, &recorded))
        return tfh_cli_fail(cli);
    struct tfh_fingerprint_survey survey =
        tfh_fingerprints_survey(cli->arena, key, &recorded, cli->rules, &plan->changes);
    int error = exists || survey.current.len > 0
                    ? tfh_file_write(cli->arena, file.ptr,
                                     tfh_fingerprints_format(cli->arena, &survey.current), 0666)
                    : 0;
    if (error != 0) {
        tfh_fail(cli->diags, "Cannot write the fingerprints", "%s: %s.", file.ptr,
                 tfh_file_error(error));
        return tfh_cli_fail(cli);
    }
    warn_of_unsent(cli, &survey);
    tfh_mask_diagnostics(&mask, cli->diags);
    (cli->format == TFH_FORMAT_JSON ? report_json : report_text)(cli, file, &survey);
    return TFH_EXIT_OK;
}

static enum tfh_status run(struct tfh_cli *cli)
{
    struct tfh_str key = read_key();
    if (key.len == 0) {
        tfh_fail(cli->diags, "No fingerprint key",
                 "TFHUSH_KEY is not set, and a digest without a key would let anyone try guesses. "
                 "Make one with \"openssl rand -hex 32\", and keep it with your other secrets.");
        return tfh_cli_fail(cli);
    }
    if (key.len < SHORTEST_GOOD_KEY)
        tfh_diag(cli->diags, TFH_WARNING, NOWHERE, "Fingerprint key is short",
                 "A key of under %d characters can be guessed from the file.", SHORTEST_GOOD_KEY);
    struct tfh_str folder = cli->operands.len > 0 ? cli->operands.items[0] : TFH_STR(".");
    struct tfh_plan *plan = tfh_cli_plan(cli, folder, TFH_FOR_CHANGES);
    return plan != NULL ? record(cli, key, plan) : tfh_cli_fail(cli);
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
