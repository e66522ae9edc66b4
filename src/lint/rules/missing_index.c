/* missing_index.c - a name right after a list. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_missing_index = {
    .id = "missing-index",
    .severity = TFH_WARNING,
    .title = "A name follows a list with no position.",
    .why = "Most blocks are lists to Terraform, even those that may be written only once.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  root_block_device {\n"
               "    volume_size = 20\n"
               "    volume_type = \"gp3\"\n"
               "  }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [root_block_device.volume_size]\n"
               "  }\n"
               "}\n",
    .remedy = "Put the position in. Where there is one block, the fix does.",
    .on_entry = tfh_lint_misspelt,
};
