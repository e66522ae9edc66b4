/* address.h - providers' source addresses. */
#ifndef TFH_SCHEMA_ADDRESS_H
#define TFH_SCHEMA_ADDRESS_H

#include "base/str.h"

#define TFH_BUILTIN_PROVIDER "terraform.io/builtin/terraform"

/* Such as "hashicorp/aws": in lower case, and with no host for the two public registries.  A bare
 * name is HashiCorp's, and "terraform" is the built-in provider.  Empty if `source` is malformed.
 */
struct tfh_str tfh_provider_source(struct tfh_arena *arena, struct tfh_str source);
/* The last part of a source, such as "aws". */
struct tfh_str tfh_provider_name(struct tfh_str source);

#endif
