/* limits.h - the sizes past which a run stops with an error that names the limit. */
#ifndef TFH_LIMITS_H
#define TFH_LIMITS_H

#include <stddef.h>

#define TFH_MAX_CONFIG_BYTES ((size_t)64 << 20) /* one configuration, variable or template file */
#define TFH_MAX_STATE_BYTES ((size_t)2 << 30)   /* one state, plan or schema file */
#define TFH_MAX_NESTING 1000
#define TFH_MAX_INSTANCES 1000000
/* Below one root, with each call of a module counted anew. */
#define TFH_MAX_MODULE_CALLS 100000
#define TFH_MAX_DECLARATIONS 4000000
#define TFH_MAX_VALUE_BYTES ((size_t)256 << 20) /* what evaluating one expression may build */

/* Every thread that parses or evaluates has this much stack, enough for the nesting limit. */
#define TFH_STACK_BYTES ((size_t)8 << 20)

#endif
