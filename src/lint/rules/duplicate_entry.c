/* duplicate_entry.c - the same path twice. */
#include "lint/rule.h"

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    if (tfh_table_get(&lint->by_text, entry->text) == entry)
        return;
    struct tfh_diag *diag = tfh_lint_report(lint, tfh_entry_location(entry), "Entry is repeated",
                                            "%s is in this list already.", entry->text.ptr);
    tfh_fix_remove_entry(lint->diags, diag, TFH_FIX_SAFE, &lint->list, entry->written);
}

const struct tfh_lint_rule tfh_lint_duplicate_entry = {
    .id = "duplicate-entry",
    .severity = TFH_NOTICE,
    .title = "The same path is listed twice.",
    .why = "It does no harm, but whoever removes one of them will find the path still ignored.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [tags, tags]\n"
               "  }\n"
               "}\n",
    .remedy = "Remove the second. The fix does.",
    .on_entry = check_entry,
};
