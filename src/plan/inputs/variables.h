/* variables.h - the values of a root module's variables, in Terraform's order of precedence.
 *
 * From lowest to highest: defaults, TF_VAR_name, terraform.tfvars, terraform.tfvars.json, the
 * *.auto.tfvars and *.auto.tfvars.json files by name, TF_CLI_ARGS_plan, TF_CLI_ARGS, and the
 * command line in the order given.
 */
#ifndef TFH_VARIABLES_H
#define TFH_VARIABLES_H

#include "config/module.h"

/* `--var text`, or `--var-file text`. */
struct tfh_variable_option {
    struct tfh_str text;
    bool is_file;
    struct tfh_source *piped; /* kept from the first reading, since a pipe has no second */
};
struct tfh_variable_options TFH_VEC(struct tfh_variable_option);

struct tfh_variable_origin {
    bool is_given;
    const struct tfh_attribute *attribute; /* its line, if a file gives it */
};

/* By decl index, as are the `origins`, which may be NULL.  A required variable with no value is an
 * error, or unknown if `may_lack`. NULL after an error, which never quotes a value. */
const struct tfh_value *const *tfh_variables_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                                  const struct tfh_module *root,
                                                  struct tfh_variable_options options,
                                                  bool may_lack,
                                                  struct tfh_variable_origin *origins);

#endif
