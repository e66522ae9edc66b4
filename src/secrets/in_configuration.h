/* in_configuration.h - keep the secrets that a configuration spells out from being quoted. */
#ifndef TFH_SECRETS_IN_CONFIGURATION_H
#define TFH_SECRETS_IN_CONFIGURATION_H

#include "config/project.h"
#include "rules/rules_file.h"

/* Finds the secrets written in the sources that `diags` point at, so that quoted lines mask them.
 * Call it last, before printing.  `rules` may be NULL. */
void tfh_project_hide_secrets(struct tfh_arena *arena, const struct tfh_project *project,
                              const struct tfh_rules *rules, const struct tfh_diags *diags);

#endif
