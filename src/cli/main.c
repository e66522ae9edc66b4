/* main.c - pick the command, set up its surroundings, and run it. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/help.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "report/markdown.h"

#define MAX_JOBS 256

static const struct tfh_command *const commands[] = {
    &tfh_validate_command, &tfh_lint_command,        &tfh_explain_command,   &tfh_diff_command,
    &tfh_plan_command,     &tfh_review_command,      &tfh_terraform_command, &tfh_tofu_command,
    &tfh_expand_command,   &tfh_fingerprint_command, &tfh_lsp_command,       &tfh_schema_command,
    &tfh_eval_command,     &tfh_parse_command,
};

struct stream {
    FILE *file;
    struct tfh_progress progress;
};

static void write_stream(void *sink, struct tfh_str bytes)
{
    const struct stream *stream = sink;
    tfh_progress_clear(stream->progress);
    if (fwrite(bytes.ptr, 1, bytes.len, stream->file) == bytes.len)
        return;
    if (errno != EPIPE)
        fprintf(stderr, "tfhush: cannot write the output: %s\n", strerror(errno));
    _Exit(TFH_EXIT_ERROR);
}

/* Returns the index of the command's word.  Terraform's -chdir=DIR may stand before it, and any
 * option before a wrapper's. */
static int find_command_word(struct tfh_arena *arena, int argc, char **argv)
{
    int at = tfh_options_end(arena, &tfh_terraform_command, argc, argv);
    if (at < argc && (strcmp(argv[at], tfh_terraform_command.name) == 0 ||
                      strcmp(argv[at], tfh_tofu_command.name) == 0))
        return at;
    at = 1;
    while (at < argc && argv[at][0] == '-' && strstr(argv[at], "-chdir") != NULL)
        at += strchr(argv[at], '=') != NULL ? 1 : 2;
    return at;
}

static const struct tfh_command *find_command(struct tfh_cli *cli, struct tfh_str word)
{
    struct tfh_suggestion near = {.given = word};
    for (size_t i = 0; i < TFH_COUNT(commands); i++) {
        if (tfh_str_is(word, commands[i]->name))
            return commands[i];
        tfh_suggest(&near, tfh_str_of(commands[i]->name));
    }
    tfh_fail(cli->diags, "Unknown command",
             "tfhush has no command \"%.*s\".%s See \"tfhush --help\".", TFH_ARG(word),
             tfh_suggestion_text(cli->arena, &near));
    return NULL;
}

static size_t read_number(struct tfh_cli *cli, const char *name, size_t fallback, long least,
                          long most)
{
    const char *text = tfh_cli_value(cli, name).ptr;
    if (text == NULL)
        return fallback;
    char *end;
    long number = strtol(text, &end, 10);
    if (end > text && *end == '\0' && number >= least && number <= most)
        return (size_t)number;
    tfh_fail(cli->diags, "Invalid option", "--%s takes a number from %ld to %ld.", name, least,
             most);
    return fallback;
}

static enum tfh_status run_command(struct tfh_cli *cli, struct tfh_progress progress)
{
    if (tfh_cli_has(cli, "help")) {
        tfh_help_command(cli->out, cli->command);
        return TFH_EXIT_OK;
    }
    cli->colour = tfh_cli_style(cli, STDOUT_FILENO).colour;
    size_t jobs = read_number(cli, "jobs", 0, 1, MAX_JOBS);
    cli->max_length = read_number(cli, "max-length", TFH_COMMENT_LENGTH, 0, INT32_MAX);
    cli->start = tfh_filename_absolute(&tfh_disk, cli->arena, TFH_STR("."));
    const char *folder = tfh_cli_value(cli, "chdir").ptr;
    if (folder != NULL && chdir(folder) != 0)
        tfh_fail(cli->diags, "Cannot change folder", "\"%s\": %s.", folder, strerror(errno));
    tfh_cli_configure_run(cli);
    if (cli->diags->len > 0)
        return tfh_cli_fail(cli);

    cli->run->pool = tfh_pool_new(cli->arena, jobs, progress);
    enum tfh_status status = cli->command->run(cli);
    tfh_pool_close(cli->run->pool);
    return status;
}

static enum tfh_status dispatch(struct tfh_cli *cli, struct tfh_progress progress, int argc,
                                char **argv)
{
    static const char *const help_words[] = {"help", "--help", "-help", "-h", NULL};
    static const char *const version_words[] = {"version", "--version", "-version", "-v", NULL};
    int at = find_command_word(cli->arena, argc, argv);
    struct tfh_str word = tfh_str_of(at < argc ? argv[at] : "");
    bool asks_help = tfh_str_among(word, help_words);

    if (tfh_str_among(word, version_words)) {
        tfh_buf_text(cli->out, PACKAGE_STRING "\n");
        return TFH_EXIT_OK;
    }
    if (at + asks_help >= argc) {
        tfh_help_overview(asks_help ? cli->out : cli->err, commands, TFH_COUNT(commands));
        return asks_help ? TFH_EXIT_OK : TFH_EXIT_ERROR;
    }
    cli->command = find_command(cli, tfh_str_of(argv[at + asks_help]));
    if (cli->command == NULL)
        return tfh_cli_fail(cli);
    if (asks_help) {
        tfh_help_command(cli->out, cli->command);
        return TFH_EXIT_OK;
    }
    for (int i = at + 1; cli->command->is_wrapper && i < argc; i++)
        TFH_PUSH(cli->arena, &cli->operands, tfh_str_of(argv[i]));
    argc = cli->command->is_wrapper ? at + 1 : argc;
    memmove(argv + 1, argv, (size_t)at * sizeof *argv); /* over the command's word */
    tfh_options_read(cli, argc - 1, argv + 1);
    return run_command(cli, progress);
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit then shows as a failed write, which we can act on. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stdout, NULL, _IONBF, 0);

    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_progress progress = tfh_progress_start(arena);
    struct stream output = {stdout, progress}, errors = {stderr, progress};
    struct tfh_buf out = {.arena = arena, .drain = write_stream, .sink = &output};
    struct tfh_buf err = {.arena = arena, .drain = write_stream, .sink = &errors};
    struct tfh_diags diags = {.arena = arena};
    struct tfh_run run = {&tfh_disk, arena, &diags, tfh_pool_new(arena, 1, progress)};
    struct tfh_cli cli = {.arena = arena,
                          .format = TFH_FORMAT_TEXT,
                          .out = &out,
                          .err = &err,
                          .diags = &diags,
                          .run = &run};

    enum tfh_status status = dispatch(&cli, progress, argc, argv);
    tfh_progress_clear(progress);
    tfh_buf_flush(&out);
    tfh_buf_flush(&err);
    return (int)status;
}
