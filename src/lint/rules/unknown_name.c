/* unknown_name.c - a name that the schema lacks. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_unknown_name = {
    .id = "unknown-name",
    .severity = TFH_ERROR,
    .title = "A name is misspelt, misplaced, or a meta-argument.",
    .why = "The schema has no such name at that place. Where your provider may be newer than the "
           "bundled schema, this is a warning or a notice that names both versions.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  root_block_device {\n"
               "    volume_size = 20\n"
               "    volume_type = \"gp3\"\n"
               "  }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [volume_size]\n"
               "  }\n"
               "}\n",
    .remedy = "The fix takes the one similar name, or the one place where the configuration writes "
              "that name.",
};
