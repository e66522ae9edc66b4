/* decode.h - turn a module's syntax trees into its declarations. */
#ifndef TFH_DECODE_H
#define TFH_DECODE_H

#include "config/module.h"

/* Fills in `module` from its files, and reports all that is wrong with it that needs neither a
 * schema, another module nor an evaluation. */
void tfh_module_decode(struct tfh_arena *arena, struct tfh_arena *scratch, struct tfh_diags *diags,
                       struct tfh_module *module);

#endif
