/* hides_too_much.c - a last key on what is no map, which ignores the whole value. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_hides_too_much = {
    .id = "hides-too-much",
    .severity = TFH_WARNING,
    .title = "A last key on anything but a map ignores the whole value.",
    .why = "Terraform applies a last [\"key\"] only to a map. On a block, object, list or string "
           "it drops the key and ignores everything there. The entry seems to work, and real "
           "changes go missing.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  root_block_device {\n"
               "    volume_size = 20\n"
               "    volume_type = \"gp3\"\n"
               "  }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [root_block_device[\"volume_size\"]]\n"
               "  }\n"
               "}\n",
    .remedy = "Write root_block_device[0].volume_size. The fix is unsafe, since the changes that "
              "were hidden then show.",
    .on_entry = tfh_lint_misspelt,
};
