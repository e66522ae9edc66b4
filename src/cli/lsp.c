/* lsp.c - `tfhush lsp`: the language server, on standard input and output. */
#include <poll.h>
#include <unistd.h>

#include "cli/cli.h"
#include "lsp/server.h"

#define READ_BYTES 65536

static const struct tfh_option options[] = {
    {"stdio", NULL, "Use standard input and output, as it does anyway; some editors pass this"},
    {0},
};

static bool is_input_waiting(void)
{
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0;
}

static enum tfh_status run(struct tfh_cli *cli)
{
    /* Importing a schema takes far longer than linting, so it is done once. */
    if (cli->run->schema_files.len > 0 && (cli->run->catalog = tfh_run_catalog(cli->run)) == NULL)
        return tfh_cli_fail(cli);
    struct tfh_server server = {cli->out,
                                {cli->arena, *cli->run, tfh_pool_size(cli->run->pool)},
                                {.pending.arena = cli->arena}};
    char *bytes = TFH_ARRAY(cli->arena, char, READ_BYTES);
    for (ssize_t len = 1; len != 0 && !server.has_exited; tfh_buf_flush(cli->out)) {
        len = read(STDIN_FILENO, bytes, READ_BYTES);
        if (len < 0 && errno == EAGAIN)
            poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, -1);
        else if (len < 0 && errno != EINTR)
            break;
        tfh_server_receive(&server, (struct tfh_str){bytes, len > 0 ? (size_t)len : 0});
        if (!server.has_exited && (len == 0 || !is_input_waiting()))
            tfh_server_publish(&server);
    }
    tfh_server_close(&server);
    return server.is_shut_down ? TFH_EXIT_OK : TFH_EXIT_ERROR;
}

const struct tfh_command tfh_lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "Serve findings, fixes, completion and hovers to an editor",
    .example = "tfhush lsp",
    .formats = TFH_FORMAT_TEXT,
    .groups = {options, tfh_rules_options, tfh_project_options},
    .run = run,
};
