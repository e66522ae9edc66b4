/* unknown_suppression.c - a tfhush-ignore comment that names no rule. */
#include "lint/rule.h"
#include "lint/suppression.h"
#include "lint/table.h"

static void check_unit(struct tfh_lint *lint)
{
    TFH_EACH (file, lint->unit->module->files) {
        struct tfh_ignore_comments comments = tfh_ignore_comments_read(lint->arena, file);
        TFH_EACH (comment, comments) {
            struct tfh_str id = tfh_source_text(file->source, comment->id);
            if (tfh_lint_rule_find(id) != TFH_NOT_FOUND)
                continue;
            tfh_lint_report(lint, (struct tfh_location){file->source, comment->id},
                            "Comment suppresses nothing", "%s",
                            id.len > 0 ? tfh_lint_rule_unknown(lint->arena, id)
                                       : "Write it as \"tfhush-ignore: RULE reason\".");
        }
    }
}

const struct tfh_lint_rule tfh_lint_unknown_suppression = {
    .id = "unknown-suppression",
    .severity = TFH_WARNING,
    .title = "A tfhush-ignore comment names no rule.",
    .why = "It suppresses nothing.",
    .example = "# tfhush-ignore: ignore-al it is managed elsewhere\n"
               "resource \"terraform_data\" \"example\" {}\n",
    .remedy = "Name a rule by its id.",
    .on_unit = check_unit,
};
