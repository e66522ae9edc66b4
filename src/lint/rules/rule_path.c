/* rule_path.c - a path in .tfhush.hcl that no type of its rule has. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_rule_path = {
    .id = "rule-path",
    .severity = TFH_WARNING,
    .title = "A path in .tfhush.hcl fits none of the types of its rule.",
    .why = "Such a path hides nothing, which for hide_output and write_only leaves a secret "
           "showing. Rules with a type filter are checked, against the types in the configuration "
           "that it matches, or else against the bundled type of that name.",
    .example = "# .tfhush.hcl\n"
               "rule \"example\" {\n"
               "  type           = \"aws_security_group\"\n"
               "  ignore_changes = [ingress.cidr_blocks]\n"
               "}\n",
    .remedy = "Correct the path or the type. The message gives the spelling.",
};
