/* ignore_all.c - `all`, and what it freezes. */
#include "lint/rule.h"

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    if (entry->written->path.len > 0)
        return;
    struct tfh_strs frozen =
        tfh_place_written_names(lint->arena, &lint->resolver.root, (struct tfh_str){0});
    tfh_lint_report(lint, tfh_entry_location(entry), "Every argument is ignored",
                    "Once %.*s exists, no edit of %s is applied.",
                    TFH_ARG(lint->resource->decl.address),
                    frozen.len > 0 ? tfh_list_names(lint->arena, frozen) : "its arguments");
}

const struct tfh_lint_rule tfh_lint_ignore_all = {
    .id = "ignore-all",
    .severity = TFH_NOTICE,
    .title = "Every argument is ignored.",
    .why = "After the object is created, no edit of the block is applied. Often one stubborn diff "
           "was the only reason.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  retention_in_days = 14\n"
               "  tags              = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = all\n"
               "  }\n"
               "}\n",
    .remedy = "`tfhush plan` lists what `all` hides. Name just those paths.",
    .on_entry = check_entry,
};
