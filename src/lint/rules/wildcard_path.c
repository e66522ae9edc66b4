/* wildcard_path.c - a splat or a pattern in an entry. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_wildcard_path = {
    .id = "wildcard-path",
    .severity = TFH_ERROR,
    .title = "A path has a splat or a pattern.",
    .why = "Each entry names one place.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  root_block_device {\n"
               "    volume_size = 20\n"
               "    volume_type = \"gp3\"\n"
               "  }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [root_block_device[*].volume_size]\n"
               "  }\n"
               "}\n",
    .remedy = "Where there is one block, the fix writes [0]. Otherwise list each position, or put "
              "the path in a rule in .tfhush.hcl, and plan with `tfhush terraform plan`.",
};
