/* settings.h - find the rules files of a lint run, check them, and do as they say. */
#ifndef TFH_LINT_SETTINGS_H
#define TFH_LINT_SETTINGS_H

#include "lint/lint.h"

/* Regrades and drops findings.  False when a rules file is broken, or names no lint rule. */
bool tfh_settings_apply(struct tfh_arena *arena, struct tfh_diags *diags,
                        const struct tfh_lint_request *request);

#endif
