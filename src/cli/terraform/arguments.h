/* arguments.h - the words after "terraform", of which we must understand a few. */
#ifndef TFH_TERRAFORM_ARGUMENTS_H
#define TFH_TERRAFORM_ARGUMENTS_H

#include "plan/inputs/variables.h"

struct tfh_terraform_arguments {
    struct tfh_str chdir; /* empty without -chdir */
    struct tfh_str command;
    struct tfh_strs passed; /* for each plan, those of $TF_CLI_ARGS first */
    struct tfh_variable_options variables;
    /* These are not among `passed`. */
    struct tfh_str out, generate_config_out;
    bool wants_help, wants_json, wants_no_color, wants_detailed_status;
};

/* Each text ends in a NUL.  What Terraform will refuse is left for it to refuse. */
struct tfh_terraform_arguments tfh_terraform_arguments_read(struct tfh_arena *arena,
                                                            struct tfh_diags *diags,
                                                            struct tfh_strs words);

#endif
