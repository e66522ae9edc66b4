/* quoted_path.c - an entry written as a string, "tags" for tags. */
#include "lint/rule.h"

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    /* A misspelt path has its own fix, which drops the quotes too. */
    if (entry->written->expr->kind != TFH_EXPR_STRING ||
        entry->advice.spelling.certainty == TFH_SPELLING_CLEAR)
        return;
    struct tfh_diag *diag =
        tfh_lint_report(lint, tfh_entry_location(entry), "Path is written as a string",
                        "Quoted paths are deprecated. The bare path means the same.");
    tfh_fix_rewrite(lint->diags, diag, TFH_FIX_SAFE, entry->written->expr->span, entry->text);
}

const struct tfh_lint_rule tfh_lint_quoted_path = {
    .id = "quoted-path",
    .severity = TFH_WARNING,
    .title = "A path is written as a string.",
    .why = "Quoted paths still work, but Terraform warns that they will be dropped.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [\"tags\"]\n"
               "  }\n"
               "}\n",
    .remedy = "Take the quotes off. The fix does.",
    .on_entry = check_entry,
};
