/* rule_paths.h - hold the paths of the rules file against the schemas of their types. */
#ifndef TFH_RULE_PATHS_H
#define TFH_RULE_PATHS_H

#include "lint/digest.h"
#include "rules/rules_file.h"

/* Reports each path in `rules` that fits none of the types that its rule is for. */
void tfh_lint_rule_paths(struct tfh_arena *arena, struct tfh_diags *diags,
                         const struct tfh_digest *digest, const struct tfh_rules *rules);

#endif
