/* empty_list.c - ignore_changes = []. */
#include "lint/rule.h"

static void check_resource(struct tfh_lint *lint)
{
    TFH_EACH (list, lint->resource->lifecycle.ignore_changes.lists) {
        const struct tfh_attribute *attribute = list->attribute;
        if (list->len > 0 || attribute->expr->kind != TFH_EXPR_TUPLE)
            continue;
        struct tfh_location location = {attribute->source, attribute->name_span};
        struct tfh_diag *diag;
        if (lint->list.len > 0 && attribute->source != lint->resource->block->source) {
            diag = tfh_lint_report(lint, location, "Empty list clears nothing",
                                   "The ignore_changes in %s stays in force.",
                                   lint->list.attribute->source->path.ptr);
            diag->severity = TFH_WARNING;
        } else {
            diag = tfh_lint_report(lint, location, "List is empty", "It ignores nothing.");
        }
        tfh_fix_remove_list(lint->diags, diag, list);
    }
}

const struct tfh_lint_rule tfh_lint_empty_list = {
    .id = "empty-list",
    .severity = TFH_NOTICE,
    .title = "The list is empty.",
    .why = "It ignores nothing. In an override file it does not clear the original list either.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  lifecycle {\n"
               "    ignore_changes = []\n"
               "  }\n"
               "}\n",
    .remedy = "Remove the argument. The fix does.",
    .on_lifecycle = check_resource,
};
