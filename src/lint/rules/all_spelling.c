/* all_spelling.c - [all], "all" and ["*"]. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_all_spelling = {
    .id = "all-spelling",
    .severity = TFH_ERROR,
    .title = "The keyword all is quoted, in a list, or written as \"*\".",
    .why = "The keyword stands bare, in place of the list. Only JSON syntax quotes it.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  lifecycle {\n"
               "    ignore_changes = [all]\n"
               "  }\n"
               "}\n",
    .remedy = "Write ignore_changes = all. The fix does.",
};
