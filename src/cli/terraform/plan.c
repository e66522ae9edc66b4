/* plan.c - `tfhush terraform plan`: run Terraform's plan until it obeys the rules, and report it.
 */
#include <fcntl.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/process.h"
#include "cli/help.h"
#include "cli/planning.h"
#include "cli/terraform/arguments.h"
#include "cli/terraform/program.h"
#include "cli/terraform/workplace.h"
#include "run/obey.h"
#include "run/terraform_log.h"

#define PLAN_MODE 0666 /* as Terraform saves one */

struct wrapper {
    struct tfh_cli *cli;
    struct tfh_terraform_arguments arguments;
    struct tfh_program program;
    struct tfh_workplace place;
    struct tfh_obeying_run obeying;
    /* Terraform saves to `draft`.  Only a plan that has passed every check gets to `out`. */
    struct tfh_str draft, out;
    size_t n_plans;
    struct tfh_program_output last;
    struct tfh_buf complaints; /* of the other commands that we ran */
};

static struct tfh_strs plan_words(const struct wrapper *wrapper)
{
    struct tfh_arena *arena = wrapper->cli->arena;
    const struct tfh_terraform_arguments *arguments = &wrapper->arguments;
    struct tfh_strs words = {0};
    TFH_PUSH(arena, &words, TFH_STR("plan"));
    TFH_PUSH(arena, &words, TFH_STR("-json"));
    TFH_PUSH(arena, &words, TFH_STR("-no-color"));
    TFH_PUSH(arena, &words, tfh_format(arena, "-out=%s", wrapper->draft.ptr));
    if (arguments->wants_detailed_status)
        TFH_PUSH(arena, &words, TFH_STR("-detailed-exitcode"));
    /* Terraform refuses to generate a file that exists. */
    if (arguments->generate_config_out.len > 0 && wrapper->n_plans == 1)
        TFH_PUSH(arena, &words,
                 tfh_format(arena, "-generate-config-out=%s", arguments->generate_config_out.ptr));
    TFH_EACH (word, arguments->passed)
        TFH_PUSH(arena, &words, *word);
    return words;
}

static bool has_planned(const struct wrapper *wrapper)
{
    int status = wrapper->last.status;
    return status == TFH_EXIT_OK ||
           (status == TFH_EXIT_FOUND && wrapper->arguments.wants_detailed_status);
}

static bool run_plan(struct wrapper *wrapper)
{
    struct tfh_cli *cli = wrapper->cli;
    unlink(wrapper->draft.ptr);
    bool is_ready =
        tfh_workplace_prepare(&wrapper->place, cli->run->project, wrapper->obeying.files);
    if (is_ready) {
        const char *activity =
            wrapper->n_plans++ == 0 ? "Planning" : "Planning again, with the rules";
        wrapper->last = tfh_program_run(&wrapper->program, plan_words(wrapper), activity);
    }
    tfh_workplace_restore(&wrapper->place);
    return is_ready && tfh_signal_caught() == 0 && !tfh_diags_failed(cli->diags, 0);
}

static enum tfh_obey_step read_plan(struct wrapper *wrapper)
{
    struct tfh_cli *cli = wrapper->cli;
    bool is_errored = !has_planned(wrapper);
    if (is_errored && access(wrapper->draft.ptr, F_OK) != 0)
        return TFH_OBEY_FAILED;
    struct tfh_program_output shown = tfh_program_show(&wrapper->program, wrapper->draft);
    if (shown.status != 0) {
        if (!is_errored && tfh_signal_caught() == 0) {
            tfh_buf_add(&wrapper->complaints, shown.err);
            tfh_fail(cli->diags, "Cannot read the plan", "\"%s show -json\" failed.",
                     wrapper->program.executable);
        }
        return TFH_OBEY_FAILED;
    }
    if (shown.out.len > TFH_MAX_STATE_BYTES) {
        tfh_fail(cli->diags, "Cannot read the plan", "The limit for its JSON is %zu MiB.",
                 TFH_MAX_STATE_BYTES >> 20);
        return TFH_OBEY_FAILED;
    }
    struct tfh_source *json = TFH_NEW(cli->arena, struct tfh_source);
    *json = (struct tfh_source){TFH_STR("<show -json>"), shown.out};
    enum tfh_obey_step step = tfh_run_obey_take(&wrapper->obeying, json, is_errored);
    if (step != TFH_OBEY_NEEDS_SCHEMAS)
        return step;
    struct tfh_str words[] = {TFH_STR("providers"), TFH_STR("schema"), TFH_STR("-json")};
    tfh_run_obey_add_schemas(
        &wrapper->obeying,
        tfh_program_run(&wrapper->program, (struct tfh_strs){words, TFH_COUNT(words)}, NULL).out);
    return tfh_run_obey_take(&wrapper->obeying, json, is_errored);
}

/* A later step must not take an earlier run's plan for ours.  Any other file stays until we save.
 */
static void remove_old_plan(const struct wrapper *wrapper)
{
    struct tfh_arena *arena = wrapper->cli->arena;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct tfh_str old;
    int error = tfh_file_read(&tfh_disk, arena, wrapper->out.ptr, TFH_MAX_STATE_BYTES, &old);
    error = error == 0 && tfh_is_saved_plan(old) && unlink(wrapper->out.ptr) != 0 ? errno : 0;
    tfh_arena_rewind(arena, mark);
    if (error != 0)
        tfh_fail(wrapper->cli->diags, "Cannot remove the old plan", "\"%s\": %s.",
                 wrapper->arguments.out.ptr, tfh_file_error(error));
}

static int write_to_device(const char *path, struct tfh_str bytes)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    int error = tfh_write_all(fd, bytes);
    close(fd);
    return error;
}

static bool save_plan(const struct wrapper *wrapper)
{
    struct tfh_arena *arena = wrapper->cli->arena;
    const char *out = wrapper->out.ptr;
    struct tfh_str bytes;
    int error = tfh_file_read(&tfh_disk, arena, wrapper->draft.ptr, TFH_MAX_STATE_BYTES, &bytes);
    if (error == 0)
        error = tfh_file_kind(&tfh_disk, arena, out) == TFH_FILE_OTHER
                    ? write_to_device(out, bytes)
                    : tfh_file_write(arena, out, bytes, PLAN_MODE);
    if (error != 0)
        tfh_fail(wrapper->cli->diags, "Cannot save the plan", "\"%s\": %s.",
                 wrapper->arguments.out.ptr, tfh_file_error(error));
    return error == 0;
}

/* NULL after an error or a signal. */
static const struct tfh_report *plan_and_save(struct wrapper *wrapper)
{
    struct tfh_cli *cli = wrapper->cli;
    struct tfh_str folder = wrapper->obeying.folder;
    if (!tfh_workplace_open(&wrapper->place, folder))
        return NULL;
    wrapper->draft = tfh_filename_join(cli->arena, wrapper->place.scratch, TFH_STR("tfplan"));
    if (wrapper->out.len > 0)
        remove_old_plan(wrapper);
    if (tfh_diags_failed(cli->diags, 0) || !tfh_run_obey_start(&wrapper->obeying))
        return NULL;

    enum tfh_obey_step step = TFH_OBEY_PLAN_AGAIN;
    while (step == TFH_OBEY_PLAN_AGAIN)
        step = run_plan(wrapper) ? read_plan(wrapper) : TFH_OBEY_FAILED;
    tfh_buf_add(&wrapper->complaints, tfh_run_take_log(cli->run, folder, wrapper->last.out));
    tfh_buf_add(&wrapper->complaints, wrapper->last.err);
    const struct tfh_report *report =
        step == TFH_OBEY_DONE ? tfh_run_obey_report(&wrapper->obeying, tfh_cli_report_request(cli))
                              : NULL;
    if (report == NULL && wrapper->n_plans > 0)
        tfh_run_obey_find_secrets(&wrapper->obeying);
    bool is_sound = report != NULL && tfh_signal_caught() == 0;
    return is_sound && (wrapper->out.len == 0 || save_plan(wrapper)) ? report : NULL;
}

static bool read_arguments(struct wrapper *wrapper)
{
    struct tfh_cli *cli = wrapper->cli;
    struct tfh_terraform_arguments *arguments = &wrapper->arguments;
    const char *name = cli->command->name, *chosen = tfh_cli_value(cli, "executable").ptr;
    *arguments = tfh_terraform_arguments_read(cli->arena, cli->diags, cli->operands);
    arguments->wants_detailed_status |= tfh_cli_has(cli, "detailed-exitcode");
    cli->format = arguments->wants_json ? TFH_FORMAT_JSON : cli->format;
    cli->colour &= !arguments->wants_no_color;
    cli->run->dialect =
        cli->command == &tfh_tofu_command ? TFH_DIALECT_OPENTOFU : TFH_DIALECT_TERRAFORM;
    if (!arguments->wants_help && !tfh_str_is(arguments->command, "plan"))
        tfh_fail(cli->diags, "Only plan is run",
                 "Usage: tfhush [OPTION...] %s [-chdir=DIR] plan [ARGUMENT...]\nTo apply under the "
                 "rules, save the plan with -out=FILE, and run \"%s apply FILE\".",
                 name, name);

    struct tfh_str folder =
        tfh_filename_clean(cli->arena, arguments->chdir.len > 0 ? arguments->chdir : TFH_STR("."));
    struct tfh_variable_options in_folder = {0};
    TFH_EACH (option, arguments->variables)
        TFH_PUSH(cli->arena, &in_folder,
                 (struct tfh_variable_option){
                     option->is_file ? tfh_filename_join(cli->arena, folder, option->text)
                                     : option->text,
                     option->is_file});
    wrapper->obeying = (struct tfh_obeying_run){cli->run, folder, in_folder};
    wrapper->program = (struct tfh_program){cli, chosen != NULL ? chosen : name, arguments->chdir,
                                            arguments->variables};
    if (arguments->out.len > 0) {
        /* Not cleaned, since the folder may be a link and the name may start with "..". */
        bool is_absolute = arguments->out.ptr[0] == '/';
        struct tfh_str out = tfh_format(cli->arena, "%s%s%s", is_absolute ? "" : folder.ptr,
                                        is_absolute ? "" : "/", arguments->out.ptr);
        wrapper->out = tfh_disk.real_name(&tfh_disk, cli->arena, out.ptr);
    }
    return !tfh_diags_failed(cli->diags, 0);
}

static enum tfh_status run_terraform(struct tfh_cli *cli)
{
    struct wrapper wrapper = {cli, .place = {cli}, .complaints = {.arena = cli->arena}};
    if (!read_arguments(&wrapper))
        return tfh_cli_fail(cli);
    if (wrapper.arguments.wants_help) {
        tfh_help_command(cli->out, cli->command);
        return TFH_EXIT_OK;
    }
    tfh_signals_catch();
    const struct tfh_report *report = plan_and_save(&wrapper);
    tfh_workplace_close(&wrapper.place);
    tfh_signals_release();

    int status = wrapper.last.status;
    if (report == NULL && tfh_signal_caught() != 0)
        tfh_fail(cli->diags, "Interrupted", "No plan was saved.");
    else if (report == NULL && !tfh_diags_failed(cli->diags, 0))
        tfh_fail(cli->diags, "The plan failed", "%s ended with status %d.",
                 wrapper.program.executable, status);
    tfh_program_relay(cli, tfh_buf_str(&wrapper.complaints));
    tfh_cli_print_report(cli, report);
    /* Status 2 must never stand for a failure: scripts take it for a plan with changes. */
    return report != NULL || status > TFH_EXIT_FOUND ? (enum tfh_status)status : TFH_EXIT_ERROR;
}

#define COMMAND(word, product)                                                     \
    {                                                                              \
        .name = (word), .operands = "[-chdir=DIR] plan [ARGUMENT...]",             \
        .summary = "Run " product "'s own plan, and make it obey the rules",       \
        .example = "tfhush " word " plan -out=tfplan && " word " apply tfplan",    \
        .max_operands = SIZE_MAX, .is_wrapper = true,                              \
        .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON | TFH_FORMAT_MARKDOWN,        \
        .groups = {tfh_report_options, tfh_rules_options, tfh_executable_options}, \
        .run = run_terraform,                                                      \
    }

const struct tfh_command tfh_terraform_command = COMMAND("terraform", "Terraform");
const struct tfh_command tfh_tofu_command = COMMAND("tofu", "OpenTofu");
