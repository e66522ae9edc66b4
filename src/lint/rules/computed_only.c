/* computed_only.c - an entry for what only the provider sets. */
#include "lint/rule.h"

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    tfh_lint_pointless(lint, entry);

    /* The older plugin SDK calls every id optional, though none can be set. */
    const struct tfh_place *place = &entry->resolution.places[entry->written->path.len];
    if (!tfh_str_is(entry->text, "id") || entry->resolution.verdict != TFH_PATH_WORKS ||
        (place->member->flags & TFH_MEMBER_COMPUTED) == 0 || tfh_place_is_written(place))
        return;
    struct tfh_diag *diag =
        tfh_lint_report(lint, tfh_entry_location(entry), "The id is not configured",
                        "The provider sets it, so there is no change of yours to ignore.");
    diag->severity = TFH_NOTICE;
    tfh_fix_remove_entry(lint->diags, diag, TFH_FIX_MANUAL, &lint->list, entry->written);
}

const struct tfh_lint_rule tfh_lint_computed_only = {
    .id = "computed-only",
    .severity = TFH_WARNING,
    .title = "An entry names what only the provider sets.",
    .why = "ignore_changes edits the configured values before the provider plans. An attribute "
           "that cannot be configured still changes, and still turns \"known after apply\". An id "
           "that is not written is a notice.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  lifecycle {\n"
               "    ignore_changes = [arn]\n"
               "  }\n"
               "}\n",
    .remedy = "Remove the entry, and ignore the argument that causes the update. The fix is safe "
              "when the lock file or --schema gives the exact release, and else unsafe.",
    .on_entry = check_entry,
};
