/* in_configuration.h - keep the secrets that a configuration spells out from being quoted. */
#ifndef TFH_SECRETS_IN_CONFIGURATION_H
#define TFH_SECRETS_IN_CONFIGURATION_H

#include "config/project.h"
#include "rules/rules_file.h"

struct tfh_configuration {
    const struct tfh_project *project;
    const struct tfh_rules *rules; /* when NULL, each module has the nearest rules file's */
    const struct tfh_table *rules_by_folder; /* those that are known already; may be NULL */
    /* If set, a place for each unit that says whether an earlier search has dealt with it. */
    bool **searched;
};

/* `quoted` leads from the address of a source to a copy of it, whose `secrets` this adds to. */
void tfh_configuration_find_secrets(struct tfh_arena *arena, struct tfh_configuration configuration,
                                    const struct tfh_table *quoted);

#endif
