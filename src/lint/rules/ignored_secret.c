/* ignored_secret.c - an entry that keeps a secret from being rotated. */
#include "lint/rule.h"

static bool holds_secret(const struct tfh_place *place)
{
    if (!tfh_place_is_written(place))
        return false;
    const struct tfh_member *member = place->member;
    if (member->flags & TFH_MEMBER_WRITE_ONLY)
        return false;
    if (place->is_secret || (member->flags & TFH_MEMBER_SENSITIVE) != 0)
        return true;
    if (place->shape == NULL)
        return (place->value->deep & TFH_SENSITIVE) != 0;
    for (size_t i = 0; i < place->value->len; i++) {
        struct tfh_step step;
        struct tfh_place item = tfh_place_item(place, i, &step);
        if (holds_secret(&item))
            return true;
    }
    return false;
}

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    const struct tfh_place *place = &entry->resolution.places[entry->written->path.len];
    if (entry->resolution.fault != TFH_FAULT_NONE || place->member == NULL ||
        tfh_table_get(&lint->by_text, entry->text) != entry || !holds_secret(place))
        return;
    tfh_lint_report(lint, tfh_entry_location(entry), "Ignored value holds a secret",
                    "When the secret in %s is rotated in the configuration, no change is planned "
                    "and the new one is not sent.",
                    entry->text.ptr);
}

const struct tfh_lint_rule tfh_lint_ignored_secret = {
    .id = "ignored-secret",
    .severity = TFH_NOTICE,
    .title = "A secret is ignored, so rotating it does nothing.",
    .why = "A new value in the configuration plans no change and is not sent. The old one stays in "
           "the state, until the object is replaced for another reason.",
    .example = "resource \"aws_iam_server_certificate\" \"example\" {\n"
               "  certificate_body = \"placeholder\"\n"
               "  private_key      = \"placeholder\"\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [private_key]\n"
               "  }\n"
               "}\n",
    .remedy = "If the secret is set outside Terraform, suppress the notice. Otherwise remove the "
              "entry, or use a write-only argument.",
    .on_entry = check_entry,
};
