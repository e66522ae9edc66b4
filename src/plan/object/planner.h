/* planner.h - what the steps of planning one object share.  It is private to this folder. */
#ifndef TFH_PLANNER_H
#define TFH_PLANNER_H

#include "base/table.h"
#include "changes/difference.h"
#include "plan/object/object.h"

struct tfh_planner {
    struct tfh_arena *arena;
    const struct tfh_object_request *request;
    const struct tfh_facts *of_type;
    bool is_legacy;   /* null and a zero value are the same */
    bool is_measured; /* else we have no facts for its type */
    bool is_create;
    bool skips_ignore_changes; /* to see what it hides */
    /* The outcome of a first pass that found an update.  A second pass then forgets the computed
     * values that the update disturbs. */
    const struct tfh_value *edited;
    bool is_pairing;  /* elements of a set, by the members that identify them */
    bool has_derived; /* only the derived values are left to compare */

    struct tfh_unsures unsure;
    struct tfh_paths replace_paths;
    bool may_replace;

    /* Only without a schema. */
    struct tfh_table ignored;
    bool has_unwritten; /* the state holds values that are not configured */
};

/* Where a walk stands.  Each cursor lives on the stack of the call that visits it. */
struct tfh_cursor {
    const struct tfh_cursor *outer; /* NULL at the resource itself, which has no step */
    struct tfh_step step;
    bool is_in_set; /* no path leads further than the set */
    /* Set where the cursor is an object of the schema.  `prior` is NULL in a new one. */
    const struct tfh_shape *shape;
    const struct tfh_value *config, *prior;
};

static inline struct tfh_cursor tfh_cursor_member(const struct tfh_cursor *outer,
                                                  struct tfh_str name)
{
    return (struct tfh_cursor){outer, {.kind = TFH_STEP_NAME, .text = name}, outer->is_in_set};
}

/* The cursor of item `index` of `container`, which stands at `outer`. */
struct tfh_cursor tfh_cursor_item(const struct tfh_cursor *outer, const struct tfh_value *container,
                                  size_t index);
struct tfh_path tfh_cursor_path(struct tfh_arena *arena, const struct tfh_cursor *cursor);
/* The item of `other` that stands where item `index` of `container` does, or NULL. */
const struct tfh_value *tfh_counterpart(const struct tfh_value *container, size_t index,
                                        const struct tfh_value *other);

/* `why` is a literal. */
void tfh_planner_doubt(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                       const char *why);
void tfh_planner_force(struct tfh_planner *planner, const struct tfh_cursor *cursor);

static inline bool tfh_planner_knows(const struct tfh_planner *planner,
                                     const struct tfh_member *member)
{
    return planner->is_measured && !member->facts->doubts.all &&
           (member->flags & TFH_MEMBER_UNMEASURED) == 0;
}

#define TFH_MAY_SKIP_UNKNOWN "The provider may not count a value that is not known yet as a change."
#define TFH_MAY_DROP \
    "The provider drops some edits to this argument, by a rule that is not known here."
#define TFH_WORKED_OUT "The provider works out its new value while it plans."

/* Whether the facts of `member`, or those of the whole type, are doubted in this respect. */
#define TFH_DOUBTS(planner, member, respect) \
    ((member)->facts->doubts.respect || (planner)->of_type->doubts.respect)

/* Whether `value` is an object with one item for each member of `shape`. */
static inline bool tfh_fits_shape(const struct tfh_value *value, const struct tfh_shape *shape)
{
    return tfh_is_present(value) && value->kind == TFH_OBJECT && value->len == shape->len;
}

/* An edit to a member of the object at `scope`. */
struct tfh_edit_of {
    const struct tfh_cursor *scope;
    const struct tfh_member *member;
    const struct tfh_value *before, *after;
};

/* when.c: whether a fact applies to `edit`. */
bool tfh_holds(const struct tfh_planner *planner, struct tfh_when when, struct tfh_edit_of edit);
/* Whether a fact's `values`, which may be NULL, include `value`. */
bool tfh_lists(const struct tfh_value *values, const struct tfh_value *value);
/* Whether a fact turns on an edit to the top-level argument `name`. */
bool tfh_watches(struct tfh_when when, struct tfh_str name);
/* The value that the argument at the dotted `path` from the resource will have. */
const struct tfh_value *tfh_setting(const struct tfh_cursor *scope, struct tfh_str path);

/* body.c: the planned form of the object at `cursor`.  Whatever does not change is the very pointer
 * that the prior object holds, and so is the whole when nothing does.  Its marks are not final:
 * tfh_copy_marks sets them. */
const struct tfh_value *tfh_plan_body(struct tfh_planner *planner, const struct tfh_cursor *cursor);
/* Plans one element of a block or nested attribute; `prior` may be NULL. */
const struct tfh_value *tfh_plan_element(struct tfh_planner *planner, struct tfh_cursor cursor,
                                         const struct tfh_shape *shape,
                                         const struct tfh_value *config,
                                         const struct tfh_value *prior);

/* attribute.c: plans a member of the object at `scope` as one value. */
const struct tfh_value *tfh_plan_attribute(struct tfh_planner *planner,
                                           const struct tfh_cursor *scope,
                                           const struct tfh_member *member,
                                           const struct tfh_value *config,
                                           const struct tfh_value *prior);

/* set.c: plans the elements of a set of objects into `items`. */
void tfh_plan_set(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                  const struct tfh_shape *shape, const struct tfh_value *config,
                  const struct tfh_value *prior, const struct tfh_value **items);

/* derived.c: whether the update that the first pass found makes `member` unknown. */
bool tfh_is_recomputed(struct tfh_planner *planner, const struct tfh_cursor *scope,
                       const struct tfh_member *member, const struct tfh_value *prior);

/* Whether the facts about a new object's computed `member` apply to the one at `scope`. */
bool tfh_is_known_when_new(const struct tfh_planner *planner, const struct tfh_cursor *scope,
                           const struct tfh_member *member);
/* The value of a new object's `member` where Terraform would know it, and we cannot. */
const struct tfh_value *tfh_worked_out_by_provider(struct tfh_planner *planner,
                                                   const struct tfh_cursor *scope,
                                                   const struct tfh_member *member);
/* `planned`, with the values that the provider works out from others. */
const struct tfh_value *tfh_derive(struct tfh_planner *planner, const struct tfh_cursor *scope,
                                   const struct tfh_value *planned);

/* replace.c: notes each difference from the prior object that forces replacement, or may. */
void tfh_find_replacements(struct tfh_planner *planner, const struct tfh_cursor *root,
                           const struct tfh_value *planned);

/* ignore.c: `config`, with the prior value at each path of ignore_changes. */
const struct tfh_value *tfh_ignore_apply(const struct tfh_planner *planner,
                                         const struct tfh_value *config);

/* suppressed.c: lists where `unignored`, planned without ignore_changes, departs from `planned`. */
void tfh_list_ignored(const struct tfh_planner *unignored_planner, const struct tfh_value *planned,
                      const struct tfh_value *unignored, struct tfh_change *change);
void tfh_list_write_only(const struct tfh_planner *planner, struct tfh_change *change);

/* unsure.c: `config`, with the prior value wherever Terraform would know one and we do not. */
const struct tfh_value *tfh_set_aside_unsure(struct tfh_planner *planner,
                                             const struct tfh_value *config);
/* `planned`, with each unsure part unknown, so that what refers to it is unsure too. */
const struct tfh_value *tfh_blur_unsure(const struct tfh_planner *planner,
                                        const struct tfh_value *planned);

/* marks.c: `planned`, in which each configured part is sensitive if and only if `config`'s is. */
const struct tfh_value *tfh_copy_marks(struct tfh_arena *arena, const struct tfh_value *planned,
                                       const struct tfh_value *config);
/* Whether two values that hold the same data are sensitive in the same places. */
bool tfh_marks_agree(const struct tfh_value *a, const struct tfh_value *b);

/* builtin.c: terraform_data has no provider to measure. */
bool tfh_is_builtin(const struct tfh_resource_schema *schema);
const struct tfh_value *tfh_plan_builtin(struct tfh_planner *planner,
                                         const struct tfh_cursor *root);

/* schemaless.c: the prior object with what `config` surely changes in it. */
const struct tfh_value *tfh_plan_schemaless(struct tfh_planner *planner,
                                            const struct tfh_value *config);

#endif
