/* overridden_list.c - a list that an override file puts out of force. */
#include "lint/rule.h"

static void check_list(struct tfh_lint *lint, const struct tfh_ignore_list *list)
{
    const struct tfh_attribute *winner = lint->list.attribute;
    bool is_all = tfh_ignore_list_is_all(&lint->list);
    if (is_all && winner != lint->resource->lifecycle.ignore_changes.lists.items[0].attribute &&
        list == lint->resource->lifecycle.ignore_changes.lists.items) {
        struct tfh_location location = {list->attribute->source, list->attribute->name_span};
        tfh_lint_report(lint, location, "List gives way to all",
                        "%s sets ignore_changes = all, so this list makes no difference.",
                        winner->source->path.ptr)
            ->severity = TFH_NOTICE;
        return;
    }
    TFH_EACH (entry, *list) {
        struct tfh_location location = {entry->source, entry->expr->span};
        if (!entry->is_valid || (is_all && entry->path.len == 0))
            continue;
        if (is_all)
            tfh_lint_report(
                lint, location, "Entry does not undo all",
                "%s sets ignore_changes = all, and an override file cannot narrow that.",
                winner->source->path.ptr);
        else if (!tfh_lint_ignores(lint, entry->path))
            tfh_lint_report(lint, location, "Entry is lost to an override file",
                            "The list in %s replaces this one whole, and has no such entry.",
                            winner->source->path.ptr);
    }
}

static void check_resource(struct tfh_lint *lint)
{
    TFH_EACH (list, lint->resource->lifecycle.ignore_changes.lists)
        if (list->attribute != lint->list.attribute && list->len > 0)
            check_list(lint, list);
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
    .on_resource = check_resource,
};
