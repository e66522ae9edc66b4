/* identity.h - tell whether two arguments hold the same value, even if it is not known. */
#ifndef TFH_IDENTITY_H
#define TFH_IDENTITY_H

#include "lint/causes/sketch.h"

struct tfh_identity {
    /* Equal texts are equal values.  What is known stands for itself.  It may hold secrets. */
    struct tfh_str text;

    /* The resource whose id or name the value is, or ends in; may be NULL. */
    const struct tfh_sketch_instance *object;
    struct tfh_str keys; /* as in a trail */
    bool needs_object;   /* no try() stands between: without the object, it is an error */

    struct tfh_str attribute; /* such as "aws_kms_alias.arn", if the whole value is one */
    bool is_open;             /* a part of it is not known */
    bool is_generated;        /* a part of it is chosen by a provider */
};

/* False for null, and for a value that differs on every run or takes too long to spell out. */
bool tfh_identify(struct tfh_sketch_expr at, struct tfh_identity *identity);
/* The same for an attribute of a resource, written or computed. */
bool tfh_identify_attribute(const struct tfh_sketch_instance *instance, struct tfh_str name,
                            struct tfh_identity *identity);

#endif
