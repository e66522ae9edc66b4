/* trigger.h - one entry of replace_triggered_by, taken apart for the rules about them. */
#ifndef TFH_LINT_TRIGGER_H
#define TFH_LINT_TRIGGER_H

#include "lint/rule.h"

/* How the finding of an undeclared resource starts. */
#define TFH_NO_SUCH_TRIGGER "This module declares no "

struct tfh_trigger {
    struct tfh_location location;
    enum tfh_mode mode;
    struct tfh_str address;
    const struct tfh_resource *watched; /* NULL unless it is a managed resource of the module */
    const struct tfh_expr *key;         /* of the instance; may be NULL */
    struct tfh_path path;               /* in the watched object; no steps for all of it */
    struct tfh_resolver resolver;       /* for that path, if `watched` is set */
};

/* False for an entry whose path has a computed index. */
bool tfh_trigger_read(struct tfh_lint *lint, const struct tfh_attribute *written,
                      struct tfh_trigger *trigger);
/* Gives `diag` the fix that writes `spelling` for the trigger's path, if that is clear. */
void tfh_trigger_respell(struct tfh_lint *lint, struct tfh_diag *diag,
                         const struct tfh_trigger *trigger, struct tfh_spelling spelling);

#endif
