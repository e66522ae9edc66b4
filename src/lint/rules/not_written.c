/* not_written.c - a path through a block or value that the configuration leaves out. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_not_written = {
    .id = "not-written",
    .severity = TFH_WARNING,
    .title = "A path leads through a block or value that is not written.",
    .why = "Terraform copies the state's value into the configuration, so all that the path passes "
           "through must be in both. Only a last argument or map key may be missing.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  lifecycle {\n"
               "    ignore_changes = [root_block_device[0].volume_size]\n"
               "  }\n"
               "}\n",
    .remedy =
        "Write the block, name the whole block, or remove the entry. The unsafe fix names a block "
        "of which there can be only one, and corrects a near miss of a name in an object.",
    .on_entry = tfh_lint_misspelt,
};
