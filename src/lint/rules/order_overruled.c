/* order_overruled.c - create_before_destroy = false with no effect.  causes/ finds it. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_order_overruled = {
    .id = "order-overruled",
    .severity = TFH_WARNING,
    .title = "A dependant's create_before_destroy overrules the false that is written.",
    .why = "Terraform passes create_before_destroy on to all that a resource depends on, and says "
           "nothing. Where the old and the new object are the same thing, as with a file, the "
           "apply makes it and then destroys it.",
    .example = "resource \"local_file\" \"example\" {\n"
               "  filename = \"bundle.txt\"\n"
               "  content  = \"two\"\n"
               "\n"
               "  lifecycle {\n"
               "    create_before_destroy = false\n"
               "  }\n"
               "}\n"
               "\n"
               "resource \"terraform_data\" \"runner\" {\n"
               "  triggers_replace = local_file.example.content_md5\n"
               "\n"
               "  lifecycle {\n"
               "    create_before_destroy = true\n"
               "  }\n"
               "}\n",
    .remedy = "Take create_before_destroy off the dependant, or give each replacement a new name.",
};
