/* invalid_index.c - an index of the wrong kind for what it is applied to. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_invalid_index = {
    .id = "invalid-index",
    .severity = TFH_WARNING,
    .title = "An index is of the wrong kind.",
    .why = "Nothing is converted: a list takes a whole number, a map takes a string, and a single "
           "block or an object takes no index. Terraform rejects some of the others, and silently "
           "ignores nothing for the rest.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  root_block_device {\n"
               "    volume_size = 20\n"
               "    volume_type = \"gp3\"\n"
               "  }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [root_block_device[\"0\"].volume_size]\n"
               "  }\n"
               "}\n",
    .remedy = "Write [0] on a list and [\"2024\"] on a map, and drop an index on a single block. "
              "The fix does.",
    .on_entry = tfh_lint_misspelt,
};
