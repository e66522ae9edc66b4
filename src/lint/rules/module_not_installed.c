/* module_not_installed.c - a call of a module that has not been downloaded. */
#include "lint/rule.h"

const struct tfh_lint_rule tfh_lint_module_not_installed = {
    .id = "module-not-installed",
    .severity = TFH_NOTICE,
    .title = "A called module is not installed.",
    .why =
        "tfhush downloads nothing, so the call's inputs go unchecked and its outputs are unknown.",
    .example = "module \"example\" {\n"
               "  source = \"example/network/aws\"\n"
               "}\n",
    .remedy = "Run `terraform get`.",
};
