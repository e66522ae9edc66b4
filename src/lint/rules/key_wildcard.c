/* key_wildcard.c - `*` or `%` in a key, taken for a pattern. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_key_wildcard = {
    .id = "key-wildcard",
    .severity = TFH_WARNING,
    .title = "A key holds * or %, which are not wildcards.",
    .why = "Terraform looks for a key with exactly those characters.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [tags[\"kubernetes.io/*\"]]\n"
               "  }\n"
               "}\n",
    .remedy = "List each key, or name the whole map. Or put the pattern in a rule in .tfhush.hcl, "
              "and plan with `tfhush terraform plan`.",
    .on_entry = tfh_lint_misspelt,
};
