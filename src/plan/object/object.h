/* object.h - plan one managed object, as Terraform and its provider would together.
 *
 * It reads only what it is given, so any number of threads may plan at once.
 */
#ifndef TFH_OBJECT_H
#define TFH_OBJECT_H

#include "changes/change_set.h"
#include "config/module.h"

struct tfh_object_request {
    const struct tfh_resource *resource;      /* for its ignore_changes, and lines to point at */
    const struct tfh_resource_schema *schema; /* NULL when we have none */
    const struct tfh_value *configured;       /* from tfh_body_evaluate */
    const struct tfh_value *provider;         /* the evaluated provider block, or NULL */
    const struct tfh_value *prior;            /* with the state's marks only; NULL to create */
    bool prior_misfits; /* it was written by another schema version, or does not fit ours */
    bool must_replace;  /* tainted, triggered or asked for */
};

/* Sets the change's action (a replacement is TFH_ACTION_DELETE_CREATE), before, after, configured,
 * replace_paths, may_replace, ignored, suppressed and unsure.  Returns the object as references to
 * it see it: `after`, but unknown with TFH_UNSURE_RESOURCE where we are unsure. */
const struct tfh_value *tfh_plan_object(struct tfh_arena *arena,
                                        const struct tfh_object_request *request,
                                        struct tfh_change *change);

/* False if ignore_changes leaves the arguments as they are, so that it suppresses nothing.  Of the
 * prior object, only the arguments that its entries name are looked at. */
bool tfh_object_may_ignore(struct tfh_arena *arena, const struct tfh_object_request *request);

#endif
