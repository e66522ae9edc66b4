/* deferred_read.c - a depends_on that leads to a replacement.  causes/ finds it. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_deferred_read = {
    .id = "deferred-read",
    .severity = TFH_WARNING,
    .title = "depends_on puts off a data source whose result forces a replacement.",
    .why = "While anything that depends_on names has a change pending, the data source is read "
           "only during the apply. On a module block, that holds for every data source inside. "
           "The plan must then assume a new value, and replaces what is named after it.",
    .example = "resource \"terraform_data\" \"migrate\" {}\n"
               "\n"
               "data \"aws_caller_identity\" \"me\" {\n"
               "  depends_on = [terraform_data.migrate]\n"
               "}\n"
               "\n"
               "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  name = \"orders-${data.aws_caller_identity.me.account_id}\"\n"
               "}\n",
    .remedy = "Order the blocks by a reference in place of depends_on, or read the data source "
              "outside the module and pass its result in.",
};
