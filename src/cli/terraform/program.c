/* program.c - run Terraform or OpenTofu, show its progress, and read a saved plan through it. */
#include "cli/terraform/program.h"

#include <unistd.h>

#include "base/limits.h"
#include "base/process.h"
#include "report/escape.h"
#include "run/terraform_log.h"

#define WIPE_LINE "\r\033[K"
#define LONGEST_PROGRESS_NAME 40
#define ENCRYPTED_TAIL 64

const struct tfh_option tfh_executable_options[] = {
    {"executable", "FILE", "Run this program (default: terraform or tofu, from PATH)"},
    {0},
};

struct progress_line {
    const char *activity;
    size_t n_seen; /* bytes of the log */
    size_t n_read; /* objects */
};

/* Not through the command's own stream, which ends us if the terminal has gone. */
static void draw(struct tfh_arena *scratch, const struct progress_line *line, struct tfh_str block)
{
    struct tfh_buf text = {.arena = scratch};
    tfh_buf_format(&text, WIPE_LINE "%s", line->activity);
    if (line->n_read > 0)
        tfh_buf_format(&text, ": %zu read", line->n_read);
    if (block.len > 0 && block.len <= LONGEST_PROGRESS_NAME) {
        tfh_buf_text(&text, ", at ");
        tfh_escape_terminal(&text, block);
    }
    tfh_write_all(STDERR_FILENO, tfh_buf_str(&text));
}

static void follow_log(struct progress_line *line, struct tfh_arena *scratch, struct tfh_str log)
{
    struct tfh_arena_mark mark = tfh_arena_mark(scratch);
    for (;;) {
        struct tfh_str rest = tfh_str_slice(log, line->n_seen, log.len);
        size_t end = tfh_str_find(rest, TFH_STR("\n"));
        if (end == TFH_NOT_FOUND)
            return;
        line->n_seen += end + 1;
        struct tfh_log_progress step = tfh_log_progress(scratch, tfh_str_slice(rest, 0, end));
        line->n_read += step.is_done;
        if (step.block.len > 0)
            draw(scratch, line, step.block);
        tfh_arena_rewind(scratch, mark);
    }
}

static void report_not_started(const struct tfh_program *program, int error)
{
    const char *name = program->executable;
    if (error == ENOENT && strchr(name, '/') == NULL)
        tfh_fail(program->cli->diags, "Program not found",
                 "There is no \"%s\" in PATH. Install it, or name it with --executable.", name);
    else
        tfh_fail(program->cli->diags, "Cannot run a program", "\"%s\": %s.", name,
                 tfh_file_error(error));
}

struct tfh_program_output tfh_program_run(const struct tfh_program *program, struct tfh_strs words,
                                          const char *activity)
{
    /* TF_CLI_ARGS is already in a plan's arguments, and `show` would refuse most of it. */
    static const char *const environment[] = {"TF_CLI_ARGS", "TF_CLI_ARGS_plan", "TF_CLI_ARGS_show",
                                              NULL};
    struct tfh_arena *arena = program->cli->arena, *scratch = tfh_arena_child(arena);
    struct TFH_VEC(const char *) arguments = {0};
    TFH_PUSH(arena, &arguments, program->executable);
    if (program->chdir.len > 0)
        TFH_PUSH(arena, &arguments, tfh_format(arena, "-chdir=%.*s", TFH_ARG(program->chdir)).ptr);
    TFH_EACH (word, words)
        TFH_PUSH(arena, &arguments, tfh_cstr(arena, *word));
    TFH_PUSH(arena, &arguments, NULL);

    struct tfh_buf out = {.arena = arena}, err = {.arena = tfh_arena_child(arena)};
    struct tfh_process process = {arguments.items, environment, &out, &err, .takes_signals = true};
    int error = tfh_process_start(arena, &process);
    if (error != 0) {
        report_not_started(program, error);
        return (struct tfh_program_output){TFH_NOT_STARTED};
    }
    struct progress_line line = {activity};
    bool shows_progress = activity != NULL && isatty(STDERR_FILENO);
    if (shows_progress)
        draw(scratch, &line, TFH_STR(""));
    while (shows_progress && tfh_process_receive(&process)) {
        follow_log(&line, scratch, (struct tfh_str){out.ptr, out.len});
        if (tfh_signal_caught() != 0 && line.activity == activity) {
            line.activity = "Stopping, and releasing the state lock";
            draw(scratch, &line, TFH_STR(""));
        }
    }
    int status = tfh_process_finish(&process);
    if (shows_progress)
        tfh_write_all(STDERR_FILENO, TFH_STR(WIPE_LINE));
    return (struct tfh_program_output){status, tfh_file_padded(&out), tfh_buf_str(&err)};
}

static struct tfh_program_output show_with(const struct tfh_program *program, struct tfh_str plan,
                                           struct tfh_variable_options variables)
{
    struct tfh_arena *arena = program->cli->arena;
    struct tfh_strs words = {0};
    TFH_PUSH(arena, &words, TFH_STR("show"));
    TFH_PUSH(arena, &words, TFH_STR("-json"));
    TFH_PUSH(arena, &words, TFH_STR("-no-color"));
    TFH_EACH (variable, variables)
        TFH_PUSH(arena, &words,
                 tfh_format(arena, "-var%s=%.*s", variable->is_file ? "-file" : "",
                            TFH_ARG(variable->text)));
    TFH_PUSH(arena, &words, tfh_filename_absolute(&tfh_disk, arena, plan));
    return tfh_program_run(program, words, NULL);
}

/* Only some releases let `show` take variables, so they are the second try. */
struct tfh_program_output tfh_program_show(const struct tfh_program *program, struct tfh_str plan)
{
    struct tfh_program_output plain = show_with(program, plan, (struct tfh_variable_options){0});
    if (plain.status <= 0 || program->variables.len == 0 || tfh_signal_caught() != 0)
        return plain;
    struct tfh_program_output second = show_with(program, plan, program->variables);
    return second.status == 0 ? second : plain;
}

void tfh_program_relay(struct tfh_cli *cli, struct tfh_str text)
{
    text = tfh_str_trim(tfh_run_scrub(cli->run, text));
    while (text.len > 0) {
        struct tfh_str line = tfh_str_cut(&text, '\n');
        /* A CI runner takes a line that starts with "::" for a command. */
        tfh_buf_text(cli->err, "| ");
        tfh_escape_terminal(cli->err, line);
        tfh_buf_char(cli->err, '\n');
    }
    tfh_buf_flush(cli->err);
}

bool tfh_is_saved_plan(struct tfh_str bytes)
{
    size_t tail = bytes.len > ENCRYPTED_TAIL ? bytes.len - ENCRYPTED_TAIL : 0;
    return tfh_str_starts(bytes, TFH_STR("PK\3\4")) ||
           (tfh_str_find(tfh_str_slice(bytes, tail, bytes.len),
                         TFH_STR("\"encryption_version\"")) != TFH_NOT_FOUND &&
            tfh_str_find(bytes, TFH_STR("\"lineage\"")) == TFH_NOT_FOUND);
}

static bool holds_configuration(struct tfh_arena *arena, struct tfh_str folder)
{
    struct tfh_folder listing = {0};
    tfh_disk.list(&tfh_disk, arena, folder.ptr, &listing);
    TFH_EACH (entry, listing)
        if (tfh_is_configuration_name(entry->name))
            return true;
    return false;
}

/* Only the program that made a plan can show it, and the file does not say which that was. */
static struct tfh_strs programs_to_try(struct tfh_cli *cli)
{
    struct tfh_strs names = {0};
    struct tfh_str named = tfh_cli_value(cli, "executable");
    if (named.ptr != NULL)
        TFH_PUSH(cli->arena, &names, named);
    if (named.ptr == NULL && cli->run->dialect != TFH_DIALECT_OPENTOFU)
        TFH_PUSH(cli->arena, &names, TFH_STR("terraform"));
    if (named.ptr == NULL && cli->run->dialect != TFH_DIALECT_TERRAFORM)
        TFH_PUSH(cli->arena, &names, TFH_STR("tofu"));
    return names;
}

static struct tfh_source *show_saved_plan(struct tfh_cli *cli, struct tfh_str path,
                                          struct tfh_str folder)
{
    struct tfh_buf complaints = {.arena = cli->arena};
    struct tfh_strs names = programs_to_try(cli);
    TFH_EACH (name, names) {
        size_t first = cli->diags->len;
        struct tfh_program program = {cli, name->ptr,
                                      tfh_str_is(folder, ".") ? TFH_STR("") : folder};
        struct tfh_program_output shown = tfh_program_show(&program, path);
        if (shown.status == 0)
            return tfh_copy(cli->arena, &(struct tfh_source){path, shown.out, true},
                            sizeof(struct tfh_source));
        if (shown.status == TFH_NOT_STARTED)
            tfh_buf_format(&complaints, "\n%s", cli->diags->items[first].detail.ptr);
        else
            tfh_buf_format(&complaints, "\n\"%s show -json\" in \"%s\" failed:\n%.*s", name->ptr,
                           folder.ptr, TFH_ARG(tfh_str_trim(shown.err)));
        cli->diags->len = first;
    }
    tfh_fail(cli->diags, "Cannot show a saved plan",
             "\"%s\" is a saved plan, which only the program that made it can read.%s", path.ptr,
             tfh_buf_str(&complaints).ptr);
    return NULL;
}

struct tfh_source *tfh_cli_read_plan(struct tfh_cli *cli, struct tfh_str path,
                                     struct tfh_str folder)
{
    struct tfh_source *source =
        tfh_source_read_operand(&tfh_disk, cli->arena, cli->diags, path, TFH_MAX_STATE_BYTES);
    if (source == NULL || !tfh_is_saved_plan(source->text) ||
        tfh_file_kind(&tfh_disk, cli->arena, path.ptr) != TFH_FILE_REGULAR)
        return source;
    if (folder.len == 0) {
        folder = tfh_filename_folder(cli->arena, path);
        folder = holds_configuration(cli->arena, folder) ? folder : TFH_STR(".");
    }
    return show_saved_plan(cli, path, folder);
}
