/* validation.h - the rules under which validation's findings go. */
#ifndef TFH_LINT_VALIDATION_H
#define TFH_LINT_VALIDATION_H

#include "lint/lint.h"

/* Gives each diagnostic that has no rule one, by its summary or else the last resort `validate`.
 * So a new check needs no change here.  Then drops what only follows from a syntax error, and makes
 * a notice of what Terragrunt may generate. */
void tfh_validation_settle(struct tfh_arena *arena, struct tfh_diags *diags,
                           const struct tfh_lint_request *request);

#endif
