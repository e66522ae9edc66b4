/* name_collision.c - create_before_destroy with a name that stays.  causes/ finds it. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_name_collision = {
    .id = "name-collision",
    .severity = TFH_WARNING,
    .title = "create_before_destroy meets a fixed name that must be unique.",
    .why = "The new object is made while the old one has the name, so the replacement fails. A "
           "name is not fixed if it has a generated part or a hash, or is made from the input of "
           "an argument that forces replacement.",
    .example = "resource \"aws_lb_target_group\" \"example\" {\n"
               "  name = \"web\"\n"
               "  port = 8080\n"
               "\n"
               "  lifecycle {\n"
               "    create_before_destroy = true\n"
               "  }\n"
               "}\n",
    .remedy = "Use name_prefix where the type has it, or add a random suffix whose keepers are "
              "the arguments that force replacement.",
};
