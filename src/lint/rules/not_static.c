/* not_static.c - a list, entry or index that would have to be evaluated. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_not_static = {
    .id = "not-static",
    .severity = TFH_ERROR,
    .title = "The list, an entry or an index is not written out.",
    .why = "Terraform reads ignore_changes before it evaluates anything, so variables, conditions, "
           "calls and templates cannot stand in it.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  lifecycle {\n"
               "    ignore_changes = [lower(\"TAGS\")]\n"
               "  }\n"
               "}\n",
    .remedy = "Write the paths out. For two sets of entries, write the resource twice with count, "
              "or use a rule in .tfhush.hcl with `tfhush terraform plan`.",
};
