/* key_case.c - a key that is the configured one but for its case. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_key_case = {
    .id = "key-case",
    .severity = TFH_WARNING,
    .title = "A key differs in case from the configured one.",
    .why = "Keys are compared exactly. Nothing is reported if the other spelling is ignored too, "
           "or if a variable may add keys to the map.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [tags[\"name\"]]\n"
               "  }\n"
               "}\n",
    .remedy = "Spell the key as the configuration does. The unsafe fix does.",
    .on_entry = tfh_lint_misspelt,
};
