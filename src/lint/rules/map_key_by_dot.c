/* map_key_by_dot.c - tags.Name for tags["Name"]. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_map_key_by_dot = {
    .id = "map-key-by-dot",
    .severity = TFH_WARNING,
    .title = "A map key after a dot ignores nothing.",
    .why = "Everywhere else in Terraform, tags.Name and tags[\"Name\"] are the same. In "
           "ignore_changes a dot matches only an object's attribute, so on a map the entry is "
           "valid and useless.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [tags.Name]\n"
               "  }\n"
               "}\n",
    .remedy = "Write tags[\"Name\"]. The fix is unsafe, since the key is ignored from then on.",
    .on_entry = tfh_lint_misspelt,
};
