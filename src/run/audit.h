/* audit.h - every ignore_changes entry and every rule, with what it does to this plan. */
#ifndef TFH_RUN_AUDIT_H
#define TFH_RUN_AUDIT_H

#include "run/run.h"

struct tfh_audit_effect {
    const char *verb;             /* "hides", "masks" or "protects" */
    struct tfh_str address, path; /* the path is empty for the whole object */
};

/* All in it is masked. */
struct tfh_audit_item {
    struct tfh_str block; /* the resource block of an entry; empty for a rule */
    struct tfh_str name;  /* the entry, or the rule's name */
    struct tfh_str place; /* "main.tf:12" */
    enum tfh_rule_state state;
    bool is_unsure; /* it may hide more than we can tell */
    struct TFH_VEC(struct tfh_audit_effect) effects;
};
struct tfh_audit TFH_VEC(struct tfh_audit_item);

/* The entries of `run->project`, then the rules.  Two that hide the same difference both list it.
 * `is_obeyed` is as in a report's request. */
struct tfh_audit tfh_audit(const struct tfh_run *run, const struct tfh_mask *mask,
                           const struct tfh_change_set *changes, bool is_obeyed);

#endif
