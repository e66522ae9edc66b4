/* blocks.h - the checks that validate.c runs on the blocks of a unit. */
#ifndef TFH_CHECK_BLOCKS_H
#define TFH_CHECK_BLOCKS_H

#include "config/check/checker.h"

/* Reports cycles, and returns the decl indices with each local after those that it uses. */
const uint32_t *tfh_check_cycles(struct tfh_checker *checker);
/* Each returns the value that tfh_validated holds for it. */
const struct tfh_value *tfh_check_resource(struct tfh_checker *checker,
                                           const struct tfh_resource *resource);
const struct tfh_value *tfh_check_call(struct tfh_checker *checker,
                                       const struct tfh_module_call *call);
/* We have no schemas of actions, so only their expressions are checked. */
void tfh_check_action(struct tfh_checker *checker, const struct tfh_action_block *action);

#endif
