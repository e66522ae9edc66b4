/* misfit.h - report what does not fit a schema.  It is an error only if that is certain.
 */
#ifndef TFH_MISFIT_H
#define TFH_MISFIT_H

#include "config/project.h"
#include "eval/eval.h"
#include "schema/doubt.h"

/* The members on the way down from a resource, innermost first. */
struct tfh_route {
    struct tfh_str name;
    const struct tfh_route *outer;
};

/* One evaluation of one body. */
struct tfh_fitting {
    struct tfh_eval *eval;
    const struct tfh_unit *unit;
    const struct tfh_provider_choice *choice;
    enum tfh_mode mode;
    struct tfh_str type;
    struct tfh_paths *strays; /* may be NULL */
};

struct tfh_misfit {
    enum tfh_objection objection;
    struct tfh_route trail;
    const struct tfh_source *source;
    struct tfh_span span;
    const char *summary;
    bool is_near_miss, is_slip;
};

/* While planning, only an error is reported, and a name in doubt is added to `strays`. */
TFH_PRINTF(3, 4)
void tfh_misfit_report(const struct tfh_fitting *fitting, struct tfh_misfit misfit,
                       const char *detail, ...);

/* For a name that `shape` lacks. */
void tfh_misfit_unknown_name(const struct tfh_fitting *fitting, const struct tfh_shape *shape,
                             struct tfh_misfit misfit, bool is_block);

/* Such as `aws_instance` or `the "ebs_block_device" block of aws_instance`. */
const char *tfh_fitting_owner(const struct tfh_fitting *fitting, const struct tfh_route *trail);

#endif
