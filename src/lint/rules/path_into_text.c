/* path_into_text.c - a step into a string, number or bool. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_path_into_text = {
    .id = "path-into-text",
    .severity = TFH_WARNING,
    .title = "A path leads into JSON text or another plain value.",
    .why = "To Terraform, what jsonencode or yamlencode gives is one string.",
    .example = "resource \"aws_iam_policy\" \"example\" {\n"
               "  policy = jsonencode({ Statement = [] })\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [policy.Statement]\n"
               "  }\n"
               "}\n",
    .remedy = "Name the whole argument. A rule in .tfhush.hcl can step into JSON text, for "
              "tfhush's own reports.",
    .on_entry = tfh_lint_misspelt,
};
