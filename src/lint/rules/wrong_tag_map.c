/* wrong_tag_map.c - a tag that is ignored in the wrong one of tags and tags_all. */
#include "config/body.h"
#include "lint/rule.h"

static bool has_key(const struct tfh_value *holder, struct tfh_str key)
{
    const struct tfh_value *tags = holder != NULL ? tfh_value_get(holder, TFH_STR("tags")) : NULL;
    return tags != NULL && tfh_value_get(tags, key) != NULL;
}

/* The default_tags block of the provider block that this module has for the resource, or NULL. */
static const struct tfh_value *default_tags(struct tfh_lint *lint)
{
    const struct tfh_provider_block *provider =
        tfh_module_provider(lint->unit->module, lint->resource->provider);
    if (provider == NULL)
        return NULL;
    void **slot = tfh_table_slot(lint->arena, &lint->providers, provider->decl.address);
    if (*slot == NULL) {
        struct tfh_diags unheard = {.arena = lint->arena};
        struct tfh_eval eval = *lint->eval;
        eval.diags = &unheard;
        *slot = (void *)tfh_body_evaluate(&eval, lint->unit, &provider->decl, NULL);
    }
    const struct tfh_value *blocks = tfh_value_get(*slot, TFH_STR("default_tags"));
    return blocks != NULL && tfh_kind_is_sequence(blocks->kind) && blocks->len == 1
               ? blocks->items[0]
               : NULL;
}

static void check_entry(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    struct tfh_path path = entry->written->path;
    const struct tfh_place *root = &lint->resolver.root;
    if (path.len != 2 || path.items[1].kind != TFH_STEP_KEY ||
        entry->resolution.fault != TFH_FAULT_NONE || !tfh_place_has(root, TFH_STR("tags_all")))
        return;
    struct tfh_str key = path.items[1].text;
    struct tfh_path other = tfh_path_copy(lint->arena, path);
    const char *cause;
    if (tfh_str_is(path.items[0].text, "tags_all") && has_key(root->value, key)) {
        other.items[0].text = TFH_STR("tags");
        cause = "The resource sets this tag itself, so a change to it still shows in tags.";
    } else if (tfh_str_is(path.items[0].text, "tags") && !has_key(root->value, key) &&
               has_key(default_tags(lint), key)) {
        other.items[0].text = TFH_STR("tags_all");
        cause = "This is one of the provider's default_tags, so a new value for it still shows in "
                "tags_all.";
    } else {
        return;
    }
    if (tfh_lint_ignores(lint, other))
        return;
    struct tfh_diag *diag = tfh_lint_report(lint, tfh_entry_location(entry),
                                            "Tag is ignored in the wrong map", "%s", cause);
    struct tfh_str text = tfh_path_format(lint->arena, other);
    if (has_key(root->value, key))
        tfh_fix_rewrite(lint->diags, diag, TFH_FIX_UNSAFE, entry->written->expr->span, text);
    else /* the entry still hides a value that is set outside */
        tfh_fix_describe(lint->diags, diag, tfh_format(lint->arena, "Add %s", text.ptr));
}

const struct tfh_lint_rule tfh_lint_wrong_tag_map = {
    .id = "wrong-tag-map",
    .severity = TFH_WARNING,
    .title = "A tag is ignored in the wrong one of tags and tags_all.",
    .why =
        "A tag of the resource, or one that is set outside, makes its diff in tags. A default tag "
        "of the provider makes it in tags_all. An entry for the other map does not hide that diff.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\" }\n"
               "\n"
               "  lifecycle {\n"
               "    ignore_changes = [tags_all[\"Name\"]]\n"
               "  }\n"
               "}\n",
    .remedy = "Name the same key of the other map. For a tag of the resource, the unsafe fix does.",
    .on_entry = check_entry,
};
