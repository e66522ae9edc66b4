/* legacy_path.c - "a.0.b", "a.%" and "a.#". */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_legacy_path = {
    .id = "legacy-path",
    .severity = TFH_ERROR,
    .title = "A path is in the form of Terraform 0.11.",
    .why = "Terraform 0.11 joined positions and keys with dots, and kept sizes under % and #. "
           "Later versions reject those strings. Only taking the quotes off is not enough, since a "
           "key after a dot ignores nothing.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  root_block_device {\n"
               "    volume_size = 20\n"
               "    volume_type = \"gp3\"\n"
               "  }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [\"root_block_device.0.tags.Backup\", "
               "\"root_block_device.0.tags.%\"]\n"
               "  }\n"
               "}\n",
    .remedy = "The fix writes each step as its type needs, and removes a size that stands beside "
              "an entry for the same collection.",
};
