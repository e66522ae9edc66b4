/* rule_in_lifecycle.c - hide_output or write_only inside lifecycle. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_rule_in_lifecycle = {
    .id = "rule-in-lifecycle",
    .severity = TFH_ERROR,
    .title = "hide_output or write_only stands inside lifecycle.",
    .why = "These belong to tfhush's rules file. Terraform has neither.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    hide_output = [tags[\"Name\"]]\n"
               "  }\n"
               "}\n",
    .remedy = "Move it into a rule in .tfhush.hcl. The message shows that rule.",
};
