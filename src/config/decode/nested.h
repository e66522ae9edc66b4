/* nested.h - the parts of a resource block that Terraform reads itself. */
#ifndef TFH_DECODE_NESTED_H
#define TFH_DECODE_NESTED_H

#include "config/decode/arguments.h"

void tfh_decode_lifecycle(struct tfh_decoder *decoder, struct tfh_blocks blocks,
                          struct tfh_resource *resource);
void tfh_decode_triggers(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                         struct tfh_resource *resource);
void tfh_decode_action_trigger(struct tfh_decoder *decoder, const struct tfh_block *block,
                               struct tfh_resource *resource);
/* Adds the provisioner blocks and the connection blocks, theirs too, each with its own body. */
void tfh_decode_provisioners(struct tfh_decoder *decoder, struct tfh_blocks provisioners,
                             struct tfh_blocks connections, struct tfh_resource *resource);

#endif
