/* cli.h - what a command is, and what it is given to work with. */
#ifndef TFH_CLI_H
#define TFH_CLI_H

#include "base/disk.h"
#include "report/diagnostics.h"
#include "run/run.h"

enum tfh_status {
    TFH_EXIT_OK,
    TFH_EXIT_ERROR,
    TFH_EXIT_FOUND,
    TFH_EXIT_UNSURE
};

enum tfh_format {
    TFH_FORMAT_TEXT = 1 << 0,
    TFH_FORMAT_JSON = 1 << 1,
    TFH_FORMAT_SARIF = 1 << 2,
    TFH_FORMAT_GITHUB = 1 << 3,
    TFH_FORMAT_MARKDOWN = 1 << 4,
    TFH_FORMAT_COMPACT = 1 << 5,
    TFH_FORMAT_JUNIT = 1 << 6,
};

/* A group of options is an array that ends with `{0}`. */
struct tfh_option {
    const char *name;
    const char *value; /* what it takes, such as "FILE"; NULL for a flag */
    const char *help;
    char letter;
};

struct tfh_given {
    const struct tfh_option *option;
    struct tfh_str value;
};

struct tfh_cli {
    struct tfh_arena *arena;
    const struct tfh_command *command;
    struct TFH_VEC(struct tfh_given) options; /* in the order given */
    struct tfh_strs operands;
    enum tfh_format format;
    bool colour;               /* on standard output */
    size_t max_length;         /* of Markdown; 0 for any */
    struct tfh_str start;      /* the working folder before --chdir, in full */
    struct tfh_buf *out, *err; /* standard output and standard error */
    struct tfh_diags *diags;   /* none at the start */
    struct tfh_run *run;       /* with the same arena and diagnostics */
};

/* --format, --json, --color, --no-color, --chdir, --jobs and --help belong to every command. */
struct tfh_command {
    const char *name;
    const char *operands; /* for the usage line */
    const char *summary;
    const char *example; /* one command line */
    size_t min_operands, max_operands;
    bool is_wrapper; /* its options stand before its name, and all after that are operands */
    unsigned formats;
    const struct tfh_option *groups[6];
    enum tfh_status (*run)(struct tfh_cli *cli);
};

extern const struct tfh_command tfh_parse_command, tfh_eval_command, tfh_validate_command,
    tfh_lint_command, tfh_explain_command, tfh_plan_command, tfh_diff_command, tfh_review_command,
    tfh_expand_command, tfh_fingerprint_command, tfh_terraform_command, tfh_tofu_command,
    tfh_lsp_command, tfh_schema_command;

/* --schema and --dialect, for the commands that read a configuration; -r; and --rules. */
extern const struct tfh_option tfh_project_options[], tfh_recursive_options[], tfh_rules_options[];

bool tfh_cli_has(const struct tfh_cli *cli, const char *name);
/* The last value given to the option.  It ends in a NUL; `ptr` is NULL if none was given. */
struct tfh_str tfh_cli_value(const struct tfh_cli *cli, const char *name);
struct tfh_strs tfh_cli_values(const struct tfh_cli *cli, const char *name);
/* Gives the run the options that it takes.  It may report errors. */
void tfh_cli_configure_run(struct tfh_cli *cli);

/* How to write to the stream with that descriptor. */
struct tfh_text_style tfh_cli_style(const struct tfh_cli *cli, int descriptor);

/* For a command that could not run: prints the diagnostics, as the JSON document or else as text on
 * standard error, and returns TFH_EXIT_ERROR. */
enum tfh_status tfh_cli_fail(struct tfh_cli *cli);
/* Prints the diagnostics as text on standard error, for a command whose output is data. */
void tfh_cli_warn(struct tfh_cli *cli);

#endif
