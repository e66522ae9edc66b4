/* overridden_list.c - a list that an override file puts out of force. */
#include "lint/rule.h"

static void check_list(struct tfh_lint *lint, const struct tfh_ignore_list *list, bool is_later)
{
    const char *winner = lint->list.attribute->source->path.ptr;
    bool is_all = tfh_ignore_list_is_all(&lint->list);
    TFH_EACH (entry, *list) {
        struct tfh_location location = {entry->source, entry->expr->span};
        if (!entry->is_valid || entry->path.len == 0)
            continue;
        if (is_later) {
            tfh_lint_report(
                lint, location, "Entry does not undo all",
                "%s sets ignore_changes = all, and an override file cannot narrow that.", winner);
        } else if (is_all) {
            struct tfh_diag *diag = tfh_lint_report(
                lint, location, "Entry gives way to all",
                "%s sets ignore_changes = all, so this list makes no difference.", winner);
            diag->severity = TFH_NOTICE;
        } else if (!tfh_lint_ignores(lint, entry->path)) {
            tfh_lint_report(lint, location, "Entry is lost to an override file",
                            "The list in %s replaces this one whole, and has no such entry.",
                            winner);
        }
    }
}

static void check_resource(struct tfh_lint *lint)
{
    bool is_later = false;
    TFH_EACH (list, lint->resource->lifecycle.ignore_changes.lists) {
        if (list->attribute == lint->list.attribute)
            is_later = true;
        else
            check_list(lint, list, is_later);
    }
}

const struct tfh_lint_rule tfh_lint_overridden_list = {
    .id = "overridden-list",
    .severity = TFH_WARNING,
    .title = "An override file puts a list out of force.",
    .why = "A list in an override file replaces the original one; they are not merged. An empty "
           "list clears nothing, and no list undoes `all`.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [tags]\n"
               "  }\n"
               "}\n"
               "\n"
               "# override.tf\n"
               "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  lifecycle {\n"
               "    ignore_changes = [retention_in_days]\n"
               "  }\n"
               "}\n",
    .remedy = "Copy the entries that are still wanted into the list that is in force.",
    .on_lifecycle = check_resource,
};
