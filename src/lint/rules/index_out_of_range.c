/* index_out_of_range.c - a position that no block or element has. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_index_out_of_range = {
    .id = "index-out-of-range",
    .severity = TFH_WARNING,
    .title = "A position is past the last block or element.",
    .why = "Positions start at 0, and count after dynamic blocks are expanded. One that the "
           "configuration lacks ignores nothing, and does not keep a block that is added outside "
           "Terraform. Nothing is reported where a variable decides how many there are.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  root_block_device {\n"
               "    volume_size = 20\n"
               "    volume_type = \"gp3\"\n"
               "  }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [root_block_device[1].volume_size]\n"
               "  }\n"
               "}\n",
    .remedy = "Correct the position, or name the whole list. Where the schema allows one block "
              "only, the unsafe fix writes [0].",
    .on_entry = tfh_lint_misspelt,
};
