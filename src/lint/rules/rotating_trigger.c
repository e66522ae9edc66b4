/* rotating_trigger.c - a trigger on a resource that expires, and is created anew. */
#include "lint/causes/relations.h"
#include "lint/trigger.h"

/* Whether an argument passes the rotation on, as keepers does. */
static bool reads(const struct tfh_resource *resource, const struct tfh_resource *watched)
{
    TFH_EACH (reference, resource->decl.references) {
        struct tfh_str name = reference->within->name;
        if (reference->target == &watched->decl && !reference->orders_only &&
            (tfh_str_is(name, "keepers") || tfh_str_starts(name, TFH_STR("triggers")) ||
             tfh_str_is(name, "rotate_when_changed")))
            return true;
    }
    return false;
}

static void check_resource(struct tfh_lint *lint)
{
    struct tfh_trigger trigger;
    TFH_EACH (written, lint->resource->lifecycle.triggers) {
        if (!tfh_trigger_read(lint, written, &trigger) || trigger.watched == NULL ||
            tfh_relation_of(TFH_EXPIRES, trigger.watched->type) == NULL ||
            (trigger.path.len > 0 && tfh_str_is(trigger.path.items[0].text, "triggers")) ||
            reads(lint->resource, trigger.watched))
            continue;
        const struct tfh_decl *watched = &trigger.watched->decl;
        tfh_lint_report(lint, trigger.location, "Rotation never fires this trigger",
                        "When its time is up, %.*s is created anew, and a trigger fires only for "
                        "an update or a replacement. Put its id in the input of a terraform_data "
                        "and watch that, or use it in keepers.",
                        TFH_ARG(trigger.address))
            ->related = (struct tfh_related){watched->source, watched->span, "created anew"};
    }
}

const struct tfh_lint_rule tfh_lint_rotating_trigger = {
    .id = "rotating-trigger",
    .severity = TFH_WARNING,
    .title = "A time_rotating resource is a trigger, and its rotation never fires it.",
    .why = "The provider drops an expired time_rotating from the state, so the plan creates it. "
           "replace_triggered_by does not count a creation, and the secret is never rotated.",
    .example = "resource \"time_rotating\" \"monthly\" {\n"
               "  rotation_days = 30\n"
               "}\n"
               "\n"
               "resource \"random_password\" \"example\" {\n"
               "  length = 20\n"
               "\n"
               "  lifecycle {\n"
               "    replace_triggered_by = [time_rotating.monthly]\n"
               "  }\n"
               "}\n",
    .remedy = "Watch a terraform_data or time_static that takes the time_rotating's id, or put the "
              "id in keepers.",
    .on_lifecycle = check_resource,
};
