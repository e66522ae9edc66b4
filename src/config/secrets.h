/* secrets.h - keep the secrets that a configuration spells out from being quoted. */
#ifndef TFH_CONFIG_SECRETS_H
#define TFH_CONFIG_SECRETS_H

#include "config/project.h"
#include "config/rules_file.h"

/* Finds the secrets written in the sources that `diags` point at, so that quoted lines mask them.
 * Call it last, before printing.  `rules` may be NULL. */
void tfh_project_hide_secrets(struct tfh_arena *arena, const struct tfh_project *project,
                              const struct tfh_rules *rules, const struct tfh_diags *diags);

#endif
