/* offline.h - data sources that need no cloud, worked out as their provider would.
 *
 * Each is exact or gives up.  providers/check-offline holds them against the real providers.
 */
#ifndef TFH_OFFLINE_H
#define TFH_OFFLINE_H

#include "eval/eval.h"
#include "schema/catalog.h"

struct tfh_offline_request {
    const struct tfh_provider_choice *choice;
    const struct tfh_resource_schema *schema;
    const struct tfh_value *configured; /* wholly known */
    const struct tfh_value *provider;   /* the evaluated provider block, or NULL */
};

/* Whether `schema`, which may be NULL, is that of such a data source. */
bool tfh_offline_knows(const struct tfh_resource_schema *schema);
/* Whether the result of a data source that it knows follows from the arguments alone. */
bool tfh_offline_is_pure(const struct tfh_resource_schema *schema);

/* The data source's object, without secret marks, or NULL if it cannot be worked out.  An attribute
 * that only the provider knows is unknown, with TFH_UNSURE_DATA. */
const struct tfh_value *tfh_offline_read(struct tfh_eval *eval,
                                         const struct tfh_offline_request *request);

#endif
