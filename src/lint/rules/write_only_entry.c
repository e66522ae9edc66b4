/* write_only_entry.c - an entry for an argument that is never compared. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_write_only_entry = {
    .id = "write-only-entry",
    .severity = TFH_WARNING,
    .title = "An entry names a write-only argument.",
    .why = "A write-only value is never stored, so it never makes a diff. Ignored or not, it is "
           "sent whenever its version argument changes.",
    .example = "resource \"aws_ssm_parameter\" \"example\" {\n"
               "  name             = \"token\"\n"
               "  type             = \"SecureString\"\n"
               "  value_wo         = uuid()\n"
               "  value_wo_version = 1\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [value_wo]\n"
               "  }\n"
               "}\n",
    .remedy = "Remove the entry. The fix does.",
    .on_entry = tfh_lint_pointless,
};
