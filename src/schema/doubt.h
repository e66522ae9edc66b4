/* doubt.h - grade a schema error, since the user's release may differ from ours. */
#ifndef TFH_DOUBT_H
#define TFH_DOUBT_H

#include "schema/catalog.h"

enum tfh_objection {
    TFH_LACKS_TYPE,    /* no such resource type */
    TFH_LACKS_NAME,    /* no such attribute or block */
    TFH_LACKS_IGNORED, /* the same, for an ignore_changes name that the block does not set either */
    TFH_NEEDS_NAME,    /* required, or too few blocks */
    TFH_REFUSES_USE,   /* read-only, of another type, form or nesting, or too many blocks */
};

struct tfh_doubt {
    const struct tfh_provider_choice *choice;
    enum tfh_objection objection;
    enum tfh_mode mode;
    struct tfh_str type;
    const struct tfh_str *names; /* from the resource down to the member in question */
    size_t n_names;
    bool is_near_miss; /* of a name that the schema has */
    bool is_slip;      /* a meta-argument, `all`, `self`, `var` or an address: no release has it */
};

struct tfh_judgement {
    enum tfh_severity severity;
    /* "" for an error; else a blank and a sentence that names both versions. */
    const char *caveat;
};

/* An error when it is certain or plainly a slip.  What another release that the user may have
 * accepts is never an error. */
struct tfh_judgement tfh_doubt_judge(struct tfh_catalog *catalog, struct tfh_arena *arena,
                                     const struct tfh_doubt *doubt);

#endif
