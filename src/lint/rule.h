/* rule.h - what a lint rule is, and what it is given to work with. */
#ifndef TFH_LINT_RULE_H
#define TFH_LINT_RULE_H

#include "config/entries/ignore_edit.h"
#include "config/project.h"

/* An entry in force that Terraform accepts. */
struct tfh_lint_entry {
    const struct tfh_ignore_entry *written;
    struct tfh_str text; /* its path, spelt out */
    struct tfh_resolution resolution;
    struct tfh_advice advice; /* if the resolution has a fault */
};

/* An argument that is written, at any depth of blocks; or blocks that are not known yet. */
struct tfh_argument {
    struct tfh_path path; /* with [*] for an element of a set */
    struct tfh_place place;
    const struct tfh_shape *siblings; /* NULL without a schema */
};

/* One unit, and the managed resource that is being checked.  Values are by decl index, as in
 * tfh_validated. */
struct tfh_lint {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_unit *unit;
    const struct tfh_value *const *values;
    const struct tfh_value *const *variables; /* by decl index; NULL, or a NULL item, for unknown */
    struct tfh_eval *eval;                    /* NULL while a value is followed through modules */
    const struct tfh_lint_rule *rule;         /* the one that is running */

    /* What the rules have worked out about other blocks of the unit, by address.  Only these
     * outlast the resource in hand, and unit.c counts them to tell when. */
    struct tfh_table expansions, watched, providers, traced;
    size_t n_compared; /* addresses compared so far for "did you mean" */

    const struct tfh_resource *resource;
    struct tfh_resolver resolver;
    struct tfh_ignore_list list; /* in force */
    struct TFH_VEC(struct tfh_lint_entry) entries;
    struct tfh_table by_text; /* the entries by path; of duplicates, the first */
    struct tfh_table meant;   /* what the entries ignore, or will once they are repaired */
    struct tfh_table above;   /* each proper prefix of a path in `meant` */
    struct tfh_table blocks;  /* for tfh_lint_locate */
};

/* A rule with no function is reported by validation, or by the lint run as a whole. */
struct tfh_lint_rule {
    const char *id;
    enum tfh_severity severity; /* where Terraform rejects the same fault, it is an error */
    const char *title, *why, *example, *remedy;

    void (*on_unit)(struct tfh_lint *lint);
    void (*on_lifecycle)(struct tfh_lint *lint);
    void (*on_entry)(struct tfh_lint *lint, const struct tfh_lint_entry *entry);
    void (*on_argument)(struct tfh_lint *lint, const struct tfh_argument *argument);
};

struct tfh_lint_rules {
    const struct tfh_lint_rule *const *items;
    size_t len;
};

struct tfh_location {
    const struct tfh_source *source;
    struct tfh_span span;
    const struct tfh_attribute *attribute; /* NULL when the nearest thing written is a block */
};

/* Adds a finding of the running rule. */
TFH_PRINTF(4, 5)
struct tfh_diag *tfh_lint_report(struct tfh_lint *lint, struct tfh_location location,
                                 const char *summary, const char *detail, ...);

static inline struct tfh_location tfh_entry_location(const struct tfh_lint_entry *entry)
{
    return (struct tfh_location){entry->written->source, entry->written->expr->span};
}

/* Where the current resource writes `path`, or the nearest thing that holds it. */
struct tfh_location tfh_lint_locate(struct tfh_lint *lint, struct tfh_path path);

/* Whether the entries are meant to ignore `path`; and whether any is meant for a part of it. */
bool tfh_lint_ignores(const struct tfh_lint *lint, struct tfh_path path);
bool tfh_lint_ignores_part(const struct tfh_lint *lint, struct tfh_path path);
/* What `table` holds for the shortest path that `path` starts with, itself included. */
void *tfh_lint_find_prefix(struct tfh_arena *arena, const struct tfh_table *table,
                           struct tfh_path path);

/* An on_entry for a rule whose findings are the resolver's: reports the entry if the advice names
 * the rule in hand.  tfh_lint_pointless offers to remove it rather than to respell it. */
void tfh_lint_misspelt(struct tfh_lint *lint, const struct tfh_lint_entry *entry);
void tfh_lint_pointless(struct tfh_lint *lint, const struct tfh_lint_entry *entry);

#endif
