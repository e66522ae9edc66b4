/* stored_differently.c - a value that the API gives back in another form.  causes/ finds it. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_stored_differently = {
    .id = "stored-differently",
    .severity = TFH_WARNING,
    .title = "The API takes a value, and gives it back in another form.",
    .why = "The configuration then never matches the state. Examples are group ids in "
           "security_groups, an MD5 etag with KMS, a NAT gateway as gateway_id, and a KMS alias "
           "where the key's ARN is stored. Many of these force a replacement on every run.",
    .example = "resource \"aws_instance\" \"example\" {\n"
               "  ami             = \"ami-1\"\n"
               "  instance_type   = \"t3.small\"\n"
               "  security_groups = [\"sg-0123\"]\n"
               "}\n",
    .remedy = "Write the form or the argument that the message names. An ignore_changes entry "
              "would hide real edits as well.",
};
