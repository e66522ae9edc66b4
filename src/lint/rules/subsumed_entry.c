/* subsumed_entry.c - an entry for a part of what another one ignores. */
#include "lint/rule.h"

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    struct tfh_path path = entry->written->path;
    if (path.len < 2 || entry->resolution.fault != TFH_FAULT_NONE)
        return;
    const struct tfh_lint_entry *wider =
        tfh_lint_find_prefix(lint->arena, &lint->by_text, tfh_path_prefix(path, path.len - 1));
    if (wider == NULL || wider->resolution.fault != TFH_FAULT_NONE)
        return;
    struct tfh_diag *diag =
        tfh_lint_report(lint, tfh_entry_location(entry), "Entry is covered by another",
                        "This list ignores all of %s.", wider->text.ptr);
    tfh_fix_remove_entry(lint->diags, diag, TFH_FIX_SAFE, &lint->list, entry->written);
}

const struct tfh_lint_rule tfh_lint_subsumed_entry = {
    .id = "subsumed-entry",
    .severity = TFH_NOTICE,
    .title = "An entry names a part of what another one ignores.",
    .why = "The wider entry decides. Often the narrow one was meant to replace it.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [tags, tags[\"Name\"]]\n"
               "  }\n"
               "}\n",
    .remedy = "Remove one of them. The fix removes the narrow one, which leaves the plan as it is.",
    .on_entry = check_entry,
};
