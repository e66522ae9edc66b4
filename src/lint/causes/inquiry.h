/* inquiry.h - the search of one sketch, which the files of this folder share. */
#ifndef TFH_INQUIRY_H
#define TFH_INQUIRY_H

#include "lint/causes/causes.h"
#include "lint/causes/census.h"
#include "lint/causes/sketch.h"
#include "lint/rule.h"

struct tfh_inquiry {
    struct tfh_sketch sketch;
    struct tfh_sketch_module *root;
    const struct tfh_census *census; /* by unit index */
    struct tfh_diags *diags;
    struct tfh_causes *causes; /* NULL unless they are wanted */
    struct tfh_table reported;
};

/* One side of a finding. */
struct tfh_suspect {
    const struct tfh_sketch_instance *instance;
    struct tfh_location location;
    const struct tfh_premise *premises;
};

/* Two resources that undo each other.  If a resource's own setting does, that is `rival`. */
struct tfh_conflict {
    const struct tfh_relation *relation;
    struct tfh_suspect holder, rival;
    bool is_written, may_be_left_out; /* of the relation's argument */
};

void tfh_conflicts_find(struct tfh_inquiry *inquiry, struct tfh_relation_set relations);
void tfh_conflict_report(struct tfh_inquiry *inquiry, const struct tfh_conflict *conflict);
void tfh_collision_check(struct tfh_inquiry *inquiry, const struct tfh_relation *relation,
                         struct tfh_suspect holder);
void tfh_deferrals_find(struct tfh_inquiry *inquiry);
void tfh_overruled_find(struct tfh_arena *arena, struct tfh_diags *diags,
                        const struct tfh_unit *root);

/* Whether a finding of the rule at that place is the first.  Others would say the same again. */
bool tfh_inquiry_is_new(struct tfh_inquiry *inquiry, const struct tfh_lint_rule *rule,
                        struct tfh_location location);
/* Records, if causes are wanted, that the finding shows in that resource. */
void tfh_inquiry_note(struct tfh_inquiry *inquiry, const struct tfh_diag *finding,
                      const struct tfh_sketch_instance *resource, struct tfh_str path,
                      const struct tfh_sketch_instance *data);

static inline struct tfh_location tfh_decl_location(const struct tfh_decl *decl)
{
    return (struct tfh_location){decl->source, decl->span};
}

#endif
