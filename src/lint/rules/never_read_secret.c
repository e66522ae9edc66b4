/* never_read_secret.c - a secret that the provider does not read back. */
#include "lint/rule.h"

static void report(struct tfh_lint *lint, struct tfh_path path)
{
    bool is_in_set = false;
    TFH_EACH (step, path)
        is_in_set |= step->kind == TFH_STEP_EVERY;
    if (tfh_lint_ignores(lint, path))
        return;
    struct tfh_diag *diag = tfh_lint_report(
        lint, tfh_lint_locate(lint, path), "Secret is never read back",
        "The provider cannot read %s from the service, so every plan will change %.*s.%s",
        tfh_path_text(lint->arena, path), TFH_ARG(lint->resource->decl.address),
        is_in_set ? tfh_path_offer_rule(&lint->resolver, path) : "");
    if (!is_in_set)
        tfh_fix_add_entry(lint->diags, diag, lint->resource, path);
}

static void check_argument(struct tfh_lint *lint, const struct tfh_argument *argument)
{
    const struct tfh_member *member = argument->place.member;
    if (member == NULL || !member->facts->is_never_read)
        return;
    const struct tfh_value *keys = member->facts->never_read_keys;
    if (keys == NULL)
        report(lint, argument->path);
    for (size_t i = 0; keys != NULL && i < keys->len; i++) {
        const struct tfh_value *secret =
            tfh_value_get(argument->place.value, tfh_text(keys->items[i]));
        if (secret == NULL || tfh_is_null(secret))
            continue;
        struct tfh_path path = argument->path;
        TFH_PUSH(lint->arena, &path, tfh_key_step(tfh_text(keys->items[i])));
        report(lint, path);
    }
}

const struct tfh_lint_rule tfh_lint_never_read_secret = {
    .id = "never-read-secret",
    .severity = TFH_WARNING,
    .title = "A secret that the provider never reads back is not ignored.",
    .why = "The service returns nothing, or ****, for this value, so the state never matches the "
           "configuration and every plan shows a change.",
    .example = "terraform {\n"
               "  required_providers {\n"
               "    aws = { version = \"~> 2.0\" }\n"
               "  }\n"
               "}\n"
               "\n"
               "resource \"aws_codepipeline\" \"example\" {\n"
               "  # ...\n"
               "  stage {\n"
               "    action {\n"
               "      # ...\n"
               "      configuration = { Repo = \"shop\", OAuthToken = var.token }\n"
               "    }\n"
               "  }\n"
               "}\n",
    .remedy = "Ignore just that value; the unsafe fix does. A new secret is then not sent, which "
              "`tfhush fingerprint` can notice.",
    .on_argument = check_argument,
};
