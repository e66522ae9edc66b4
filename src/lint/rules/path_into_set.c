/* path_into_set.c - a step into a set. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_path_into_set = {
    .id = "path-into-set",
    .severity = TFH_WARNING,
    .title = "A path leads into a set.",
    .why = "A set's elements have no position or key, so Terraform can ignore only all of it.",
    .example = "resource \"aws_security_group\" \"example\" {\n"
               "  lifecycle {\n"
               "    ignore_changes = [ingress[0].cidr_blocks]\n"
               "  }\n"
               "}\n",
    .remedy = "Name the whole set. A rule in .tfhush.hcl can pick an element by its values, for "
              "tfhush's own reports.",
    .on_entry = tfh_lint_misspelt,
};
