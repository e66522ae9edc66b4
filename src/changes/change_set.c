/* change_set.c - Terraform's words for the actions, and what a change's tags hold. */
#include "changes/change_set.h"

const char *tfh_action_words(enum tfh_action action)
{
    static const char *const words[] = {
        [TFH_ACTION_NONE] = "no-op",
        [TFH_ACTION_CREATE] = "create",
        [TFH_ACTION_READ] = "read",
        [TFH_ACTION_UPDATE] = "update",
        [TFH_ACTION_DELETE_CREATE] = "delete,create",
        [TFH_ACTION_CREATE_DELETE] = "create,delete",
        [TFH_ACTION_DELETE] = "delete",
        [TFH_ACTION_FORGET] = "forget",
        [TFH_ACTION_CREATE_FORGET] = "create,forget",
        [TFH_ACTION_FORGET_CREATE] = "forget,create",
    };
    return words[action];
}

const char *tfh_unsure_cause(unsigned marks)
{
    if (marks & TFH_UNSURE_WORKSPACE)
        return "the workspace, which --workspace would name";
    if (marks & TFH_UNSURE_MODULE)
        return "a module that is not installed";
    if (marks & TFH_UNSURE_FUNCTION)
        return "a function whose result cannot be worked out offline";
    if (marks & TFH_UNSURE_DATA)
        return "something that only a provider can read";
    return "a resource whose own plan is unsure";
}

bool tfh_change_is_forced_by(const struct tfh_change *change, struct tfh_str name)
{
    TFH_EACH (path, change->replace_paths)
        if (path->len > 0 && tfh_str_eq(path->items[0].text, name))
            return true;
    return false;
}
