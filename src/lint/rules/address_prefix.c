/* address_prefix.c - an entry that starts with self, an address or a variable. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_address_prefix = {
    .id = "address-prefix",
    .severity = TFH_ERROR,
    .title = "A path starts with self, an address or a variable.",
    .why = "An entry is no reference. It starts inside the resource, so its first word is looked "
           "up as an argument.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [self.tags]\n"
               "  }\n"
               "}\n",
    .remedy = "Drop the prefix. The fix does, for self and for the resource's own address.",
};
