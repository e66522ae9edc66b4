/* explanation.h - what `tfhush explain` finds out about one entry. */
#ifndef TFH_EXPLANATION_H
#define TFH_EXPLANATION_H

#include "config/entries/advice.h"
#include "schema/catalog.h"

struct tfh_explanation {
    struct tfh_str subject; /* the type or address */
    const struct tfh_provider *provider;
    struct tfh_str given;
    struct tfh_resolution resolution; /* with no `places` if what was given is no path */
    const char *rule;                 /* NULL without a fault */
    struct tfh_str cause;
    struct tfh_spelling spelling;
};

struct tfh_explanation tfh_explain(struct tfh_resolver *resolver, struct tfh_str subject,
                                   const struct tfh_provider *provider, struct tfh_str given);

#endif
