/* program.h - run Terraform or OpenTofu.  All that it prints stays in memory, and is not masked. */
#ifndef TFH_TERRAFORM_PROGRAM_H
#define TFH_TERRAFORM_PROGRAM_H

#include "cli/cli.h"
#include "plan/inputs/variables.h"

/* --executable */
extern const struct tfh_option tfh_executable_options[];

struct tfh_program {
    struct tfh_cli *cli;
    const char *executable;
    struct tfh_str chdir; /* may be empty */
    /* OpenTofu may need them to decrypt a plan. */
    struct tfh_variable_options variables;
};

#define TFH_NOT_STARTED (-1)

struct tfh_program_output {
    int status; /* TFH_NOT_STARTED after an error */
    struct tfh_str out, err;
};

/* With an `activity`, its output is the log of -json, and a terminal shows its progress. */
struct tfh_program_output tfh_program_run(const struct tfh_program *program, struct tfh_strs words,
                                          const char *activity);
/* `show -json` of a saved plan. */
struct tfh_program_output tfh_program_show(const struct tfh_program *program, struct tfh_str plan);
/* Prints text of its own on standard error, with the secrets masked that the run knows. */
void tfh_program_relay(struct tfh_cli *cli, struct tfh_str text);

/* Whether this is a plan as -out saves it. */
bool tfh_is_saved_plan(struct tfh_str bytes);
/* The JSON of the plan in `path`.  A saved plan is shown by Terraform or OpenTofu in `folder`, or
 * if that is empty in the plan's own or the working folder. */
struct tfh_source *tfh_cli_read_plan(struct tfh_cli *cli, struct tfh_str path,
                                     struct tfh_str folder);

#endif
