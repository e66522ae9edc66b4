/* ignored_wo_version.c - an entry for the argument that makes a write-only value be sent. */
#include "lint/rule.h"

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    struct tfh_path path = entry->written->path;
    if (path.len == 0 || entry->resolution.fault != TFH_FAULT_NONE ||
        path.items[path.len - 1].kind != TFH_STEP_NAME)
        return;
    struct tfh_str name = path.items[path.len - 1].text;
    if (!tfh_str_ends(name, TFH_STR("_wo_version")) && !tfh_str_ends(name, TFH_STR("_wo_revision")))
        return;
    while (name.ptr[name.len - 1] != '_')
        name.len--;
    name.len--;
    tfh_lint_report(lint, tfh_entry_location(entry), "Write-only value can no longer be rotated",
                    "%.*s is sent only when this version changes. Raising it now plans nothing.",
                    TFH_ARG(name));
}

const struct tfh_lint_rule tfh_lint_ignored_wo_version = {
    .id = "ignored-wo-version",
    .severity = TFH_NOTICE,
    .title = "The version of a write-only argument is ignored.",
    .why = "A write-only value is sent only when its version changes. With the version ignored, it "
           "is never sent again, and nothing says so.",
    .example = "resource \"aws_ssm_parameter\" \"example\" {\n"
               "  name             = \"token\"\n"
               "  type             = \"SecureString\"\n"
               "  value_wo         = \"placeholder\"\n"
               "  value_wo_version = 2\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [value_wo_version]\n"
               "  }\n"
               "}\n",
    .remedy = "Remove the entry, unless the secret is rotated outside Terraform.",
    .on_entry = check_entry,
};
