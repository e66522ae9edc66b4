/* unit.h - run lint rules over the resources of one unit. */
#ifndef TFH_LINT_UNIT_H
#define TFH_LINT_UNIT_H

#include "lint/rule.h"

/* Runs `rules` on the unit that `lint` is set up for. */
void tfh_lint_unit(struct tfh_lint *lint, struct tfh_lint_rules rules);
/* Makes `resource` the one in hand. */
void tfh_lint_take(struct tfh_lint *lint, const struct tfh_resource *resource);

#endif
