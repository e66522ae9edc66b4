/* attribute_by_key.c - an attribute in brackets, as if it were a map key. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_attribute_by_key = {
    .id = "attribute-by-key",
    .severity = TFH_WARNING,
    .title = "An attribute of a block or object is written as a map key.",
    .why = "A string in brackets matches only a map's key. On a block Terraform rejects it, and on "
           "an object the entry ignores nothing. Where an argument takes any type, { ... } makes "
           "an object and tomap(...) a map.",
    .example = "resource \"terraform_data\" \"example\" {\n"
               "  input = { spec = { replicas = 2 } }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [input[\"spec\"].replicas]\n"
               "  }\n"
               "}\n",
    .remedy = "Write the attribute after a dot. The fix does.",
    .on_entry = tfh_lint_misspelt,
};
