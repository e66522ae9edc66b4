/* cli_args.h - the options that TF_CLI_ARGS_plan and TF_CLI_ARGS add to every `terraform plan`. */
#ifndef TFH_CLI_ARGS_H
#define TFH_CLI_ARGS_H

#include "syntax/diag.h"

/* An option that takes a value has it here, whether "=" or a blank stood between them. */
struct tfh_cli_arg {
    struct tfh_str name,
        value; /* the name has no dashes, and is empty for an operand; the value ends in a NUL */
    const char *variable;  /* that it comes from */
    struct tfh_strs words; /* as it was written */
};
struct tfh_cli_args TFH_VEC(struct tfh_cli_arg);

/* In Terraform's order: a later one wins, and the command line comes after them all.  No error
 * quotes their text. */
struct tfh_cli_args tfh_cli_args_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      struct tfh_diags *diags);

/* Adds the options in `words`, which end in NULs. */
void tfh_cli_args_add(struct tfh_arena *arena, struct tfh_cli_args *args, struct tfh_strs words,
                      const char *variable);

#endif
