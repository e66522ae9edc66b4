/* write_only_twin.c - a secret that is stored, though the provider could take it write-only. */
#include "lint/rule.h"

static void check_argument(struct tfh_lint *lint, const struct tfh_argument *argument)
{
    const struct tfh_member *member = argument->place.member;
    if (argument->siblings == NULL ||
        (argument->siblings->deep_flags & TFH_MEMBER_WRITE_ONLY) == 0 ||
        ((member->flags & TFH_MEMBER_SENSITIVE) == 0 &&
         (argument->place.value->deep & TFH_SENSITIVE) == 0))
        return;
    struct tfh_str name = tfh_format(lint->arena, "%.*s_wo", TFH_ARG(member->name));
    const struct tfh_member *twin = tfh_shape_member(argument->siblings, name);
    if (twin == NULL || (twin->flags & TFH_MEMBER_WRITE_ONLY) == 0)
        return;
    /* A module that sets both leaves the choice to its caller. */
    struct tfh_path other = tfh_path_copy(lint->arena, argument->path);
    other.items[other.len - 1].text = name;
    const struct tfh_attribute *written = tfh_lint_locate(lint, other).attribute;
    if (written != NULL && tfh_str_eq(written->name, name))
        return;

    const struct tfh_provider *provider = lint->unit->schemas[lint->resource->decl.index]->provider;
    tfh_lint_report(
        lint, tfh_lint_locate(lint, argument->path), "Secret has a write-only twin",
        "%.*s is saved in the state and in plan files. In %.*s%s%.*s, %s takes the same "
        "value and is saved in neither.",
        TFH_ARG(member->name), TFH_ARG(provider->source), provider->version.len > 0 ? " " : "",
        TFH_ARG(provider->version), name.ptr);
}

const struct tfh_lint_rule tfh_lint_write_only_twin = {
    .id = "write-only-twin",
    .severity = TFH_NOTICE,
    .title = "A secret is stored in the state, though it has a write-only twin.",
    .why = "The twin, whose name ends in _wo, keeps the secret out of the state and the plan file, "
           "and makes no diff. It needs Terraform or OpenTofu 1.11.",
    .example = "resource \"aws_ssm_parameter\" \"example\" {\n"
               "  name  = \"token\"\n"
               "  type  = \"SecureString\"\n"
               "  value = \"placeholder\"\n"
               "}\n",
    .remedy = "Set the twin instead, and raise its version argument to send a new value.",
    .on_argument = check_argument,
};
