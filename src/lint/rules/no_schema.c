/* no_schema.c - a resource of a provider that we have no schema for. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_no_schema = {
    .id = "no-schema",
    .severity = TFH_NOTICE,
    .title = "There is no schema for a provider.",
    .why =
        "Without one a map cannot be told from a block, so only the rules that need no types run.",
    .example = "resource \"example_thing\" \"example\" {}\n",
    .remedy = "Run `terraform providers schema -json | tfhush schema import -`.",
};
