/* provider_use.h - whether anything uses a provider block.  Terraform ignores the body of any
 * other. */
#ifndef TFH_PROVIDER_USE_H
#define TFH_PROVIDER_USE_H

#include "config/project.h"

/* A module that is not installed counts as using all that it could inherit. */
bool tfh_provider_is_used(struct tfh_arena *arena, const struct tfh_unit *unit,
                          const struct tfh_provider_block *block);

#endif
