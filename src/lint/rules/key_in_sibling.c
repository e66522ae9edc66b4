/* key_in_sibling.c - a key that only a neighbouring block has. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_key_in_sibling = {
    .id = "key-in-sibling",
    .severity = TFH_WARNING,
    .title = "A key is configured only in another block.",
    .why = "The path leads to a map without that key, while the same map in another block has it. "
           "Mostly the position is off by one, or the blocks were reordered.",
    .example = "resource \"terraform_data\" \"example\" {\n"
               "  input = [tomap({ team = \"a\" }), tomap({ token = \"b\" })]\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [input[0][\"token\"]]\n"
               "  }\n"
               "}\n",
    .remedy = "Correct the position. If just one block has the key, the unsafe fix does.",
    .on_entry = tfh_lint_misspelt,
};
