/* address.h - addresses as moved, removed and import blocks write them. */
#ifndef TFH_CONFIG_ADDRESS_H
#define TFH_CONFIG_ADDRESS_H

#include "config/module.h"

/* Reads `expr` as the address of a module or resource.  Reports why it is none, and returns false.
 */
bool tfh_address_read(struct tfh_arena *arena, struct tfh_diags *diags,
                      const struct tfh_source *source, const struct tfh_expr *expr,
                      struct tfh_written_address *address);

struct tfh_bare_address {
    struct tfh_str without_any, without_last;
};
/* `address` less all its instance keys, written into `room`, which is as long; and less only a key
 * at its end. */
struct tfh_bare_address tfh_address_without_keys(char *room, struct tfh_str address);

#endif
