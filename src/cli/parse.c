/* parse.c - the parse command: print syntax trees, or only check the syntax. */
#include <unistd.h>

#include "cli/cli.h"

#include "base/limits.h"
#include "base/pool.h"
#include "report/diagnostics.h"
#include "report/tree.h"
#include "syntax/parse.h"

struct parse_result {
    struct tfh_parsed_file file; /* empty unless its tree is to be printed */
    struct tfh_source *source;   /* NULL unless some of it is to be printed */
    struct tfh_diags diags;
};

struct work {
    const struct tfh_str *paths;
    struct parse_result *outcomes;
    bool keeps_trees;
};

static void parse_one(void *context, size_t index, struct tfh_worker *worker)
{
    const struct work *work = context;
    struct parse_result *outcome = &work->outcomes[index];
    struct tfh_arena_mark mark = tfh_arena_mark(worker->arena);
    outcome->diags.arena = worker->arena;
    struct tfh_source *source = tfh_source_read_operand(&tfh_disk, worker->arena, &outcome->diags,
                                                        work->paths[index], TFH_MAX_CONFIG_BYTES);
    if (source == NULL)
        return;
    const struct tfh_body *body = tfh_parse_file(worker->arena, &outcome->diags, source);
    outcome->source = outcome->diags.len > 0 || work->keeps_trees ? source : NULL;
    if (outcome->diags.len > 0)
        return;
    if (work->keeps_trees)
        outcome->file = (struct tfh_parsed_file){source, body};
    else
        tfh_arena_rewind(worker->arena, mark);
}

static void print_json(struct tfh_cli *cli, const struct work *work, struct tfh_arena *scratch)
{
    struct tfh_json_writer json = {.out = cli->out};
    tfh_write_open(&json, '{');
    tfh_report_verdict_members(&json, tfh_run_diags(cli->run));
    if (work->keeps_trees) {
        tfh_write_open(tfh_write_key(&json, "files"), '[');
        for (size_t i = 0; i < cli->operands.len; i++)
            if (work->outcomes[i].file.body != NULL)
                tfh_report_tree_json(&json, scratch, work->outcomes[i].file,
                                     tfh_cli_has(cli, "show-sensitive"));
        tfh_write_close(&json, ']');
    }
    tfh_write_close(&json, '}');
    tfh_buf_char(cli->out, '\n');
}

static void print_text(struct tfh_cli *cli, const struct work *work, struct tfh_arena *scratch)
{
    if (!work->keeps_trees) {
        tfh_report_diagnostics(cli->out, tfh_run_diags(cli->run),
                               tfh_cli_style(cli, STDOUT_FILENO));
        return;
    }
    for (size_t i = 0; i < cli->operands.len; i++)
        if (work->outcomes[i].file.body != NULL)
            tfh_report_tree(cli->out, scratch, work->outcomes[i].file,
                            tfh_cli_has(cli, "show-sensitive"));
    tfh_cli_warn(cli);
}

static enum tfh_status run(struct tfh_cli *cli)
{
    struct work work = {
        .paths = cli->operands.items,
        .outcomes = TFH_ZEROS(cli->arena, struct parse_result, cli->operands.len),
        .keeps_trees = !tfh_cli_has(cli, "check"),
    };
    tfh_pool_run(cli->run->pool, "Reading files", cli->operands.len, parse_one, &work);
    struct TFH_VEC(struct tfh_source *) printed = {0};
    for (size_t i = 0; i < cli->operands.len; i++) {
        tfh_diags_append(cli->diags, &work.outcomes[i].diags);
        if (work.outcomes[i].source != NULL && !work.outcomes[i].source->is_secret)
            TFH_PUSH(cli->arena, &printed, work.outcomes[i].source);
    }
    if (cli->diags->len > 0 || !cli->run->shows_sensitive)
        tfh_run_find_secrets(cli->run, printed.items, printed.len);

    struct tfh_arena *scratch = tfh_arena_child(cli->arena);
    if (cli->format == TFH_FORMAT_JSON)
        print_json(cli, &work, scratch);
    else
        print_text(cli, &work, scratch);
    return tfh_diags_failed(cli->diags, 0) ? TFH_EXIT_ERROR : TFH_EXIT_OK;
}

static const struct tfh_option options[] = {
    {"check", NULL, "Print only syntax errors"},
    {"show-sensitive", NULL, "Keep secrets in the printed tree"},
    {0},
};

const struct tfh_command tfh_parse_command = {
    .name = "parse",
    .operands = "FILE...",
    .summary = "Print the syntax tree of files, or check their syntax",
    .example = "tfhush parse --check *.tf",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON,
    .groups = {options},
    .run = run,
};
