/* trigger_never_fires.c - a replace_triggered_by entry that watches nothing. */
#include "lint/rule.h"
#include "lint/trigger.h"
#include "lint/unit.h"

/* Whether the watched resource keeps the argument as it is. */
static bool is_frozen(struct tfh_lint *lint, const struct tfh_trigger *trigger,
                      const struct tfh_resolution *resolution)
{
    const struct tfh_member *member = resolution->places[trigger->path.len].member;
    if (trigger->path.len == 0 || member == NULL || (member->flags & TFH_MEMBER_COMPUTED) != 0)
        return false;
    struct tfh_str address = trigger->watched->decl.address;
    struct tfh_lint *watched = tfh_table_get(&lint->watched, address);
    if (watched == NULL) {
        watched = TFH_NEW(lint->arena, struct tfh_lint);
        *watched = (struct tfh_lint){lint->arena, .unit = lint->unit, .values = lint->values};
        tfh_lint_take(watched, trigger->watched);
        tfh_table_add(lint->arena, &lint->watched, address, watched);
    }
    const struct tfh_lint_entry *entry =
        tfh_lint_find_prefix(lint->arena, &watched->by_text, trigger->path);
    return tfh_ignore_list_is_all(&watched->list) ||
           (entry != NULL && entry->resolution.verdict == TFH_PATH_WORKS);
}

static void check_trigger(struct tfh_lint *lint, struct tfh_trigger *trigger)
{
    struct tfh_resolution resolution = tfh_path_resolve(&trigger->resolver, trigger->path);
    if (resolution.verdict == TFH_PATH_NO_EFFECT && resolution.fault != TFH_FAULT_NOT_WRITTEN) {
        struct tfh_advice advice = tfh_path_advise(&trigger->resolver, &resolution);
        struct tfh_diag *diag = tfh_lint_report(
            lint, trigger->location, "Trigger never fires",
            "%s Terraform accepts the trigger, and never sees a change in it.", advice.cause);
        tfh_trigger_respell(lint, diag, trigger, advice.spelling);
    } else if (resolution.verdict == TFH_PATH_NO_EFFECT) {
        tfh_lint_report(
            lint, trigger->location, "Trigger watches what is not there",
            "%.*s does not set %s, so the trigger fires only if that is added.",
            TFH_ARG(trigger->address),
            tfh_path_text(lint->arena, tfh_path_prefix(trigger->path, resolution.at + 1)));
    } else if (resolution.fault == TFH_FAULT_NONE && is_frozen(lint, trigger, &resolution)) {
        tfh_lint_report(lint, trigger->location, "Trigger watches what is ignored",
                        "%.*s ignores changes to %s, so no edit of it fires this trigger. Only a "
                        "replacement of that resource can.",
                        TFH_ARG(trigger->address), tfh_path_text(lint->arena, trigger->path));
    }
}

static void check_resource(struct tfh_lint *lint)
{
    struct tfh_trigger trigger;
    TFH_EACH (written, lint->resource->lifecycle.triggers)
        if (tfh_trigger_read(lint, written, &trigger) && trigger.watched != NULL &&
            trigger.watched != lint->resource)
            check_trigger(lint, &trigger);
}

const struct tfh_lint_rule tfh_lint_trigger_never_fires = {
    .id = "trigger-never-fires",
    .severity = TFH_WARNING,
    .title = "A trigger can never fire.",
    .why = "The attribute in a trigger is walked as strictly as an ignore_changes path, so a map "
           "key after a dot finds nothing. Nor does a write-only argument ever change, or one that "
           "the watched resource ignores.",
    .example = "resource \"terraform_data\" \"source\" {\n"
               "  input = tomap({ release = \"v2\" })\n"
               "}\n"
               "\n"
               "resource \"terraform_data\" \"example\" {\n"
               "  lifecycle {\n"
               "    replace_triggered_by = [terraform_data.source.input.release]\n"
               "  }\n"
               "}\n",
    .remedy = "Spell the path as its types need; the unsafe fix does. For a write-only argument, "
              "watch its version.",
    .on_lifecycle = check_resource,
};
