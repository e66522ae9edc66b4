/* advice.h - a resolved path in words.  validate, lint and explain all say the same. */
#ifndef TFH_ADVICE_H
#define TFH_ADVICE_H

#include "config/entries/respell.h"

struct tfh_advice {
    const char *rule; /* the id of the lint rule */
    const char *summary;
    const char *cause;            /* sentences */
    const char *outcome;          /* for an ignore_changes entry: "", or sentences after a blank */
    struct tfh_spelling spelling; /* NONE too when the path is spelt right as it is */
};

/* `resolution` has a fault. */
struct tfh_advice tfh_path_advise(struct tfh_resolver *resolver,
                                  const struct tfh_resolution *resolution);

/* For a path that Terraform has no way to say: sentences, after a blank, that show the rule for
 * .tfhush.hcl.  "" when no rule would do it either. */
const char *tfh_path_offer_rule(struct tfh_resolver *resolver, struct tfh_path path);
/* A rule block on lines of its own, with `argument` = `paths`. */
const char *tfh_rule_example(struct tfh_arena *arena, struct tfh_str type, struct tfh_str name,
                             struct tfh_str argument, struct tfh_str paths);

/* `path` as HCL, for a "%s". */
const char *tfh_path_text(struct tfh_arena *arena, struct tfh_path path);

/* Lists the first few of `names`, as in "a, b and others". */
const char *tfh_list_names(struct tfh_arena *arena, struct tfh_strs names);
/* The first few names that the configuration sets in the object, or in the first objects of the
 * list, at `place`, other than `except`.  None, for a secret. */
struct tfh_strs tfh_place_written_names(struct tfh_arena *arena, const struct tfh_place *place,
                                        struct tfh_str except);

#endif
