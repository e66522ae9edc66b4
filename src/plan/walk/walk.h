/* walk.h - what the files of the planner share while it walks the configuration.
 *
 * A task is one declaration of one called module.  Tasks run in waves: a task's wave comes after
 * those of all that it depends on.  A wave first evaluates its declarations in every module
 * instance, and then plans the resource instances that this gave.  Both steps are split into jobs
 * for all threads.  A function "for jobs" may run on any of them.
 * A job writes only to its own slot or instance, and reads only what earlier waves finished.
 */
#ifndef TFH_WALK_H
#define TFH_WALK_H

#include <stdatomic.h>

#include "config/meta.h"
#include "config/reads.h"
#include "plan/object/object.h"
#include "plan/plan.h"
#include "plan/walk/moves.h"

enum tfh_answer {
    TFH_NO,
    TFH_MAYBE,
    TFH_YES
};

/* The answer to "a or b?". */
static inline enum tfh_answer tfh_either(enum tfh_answer a, enum tfh_answer b)
{
    return a > b ? a : b;
}

/* A value that is built when it is first asked for.  Threads that race build equal ones. */
typedef _Atomic(const struct tfh_value *) tfh_lazy_value;

/* One declaration in one module instance. */
struct tfh_slot {
    tfh_lazy_value value;
    union {
        struct tfh_instance_group *group;          /* a resource or a call */
        struct tfh_import_targets *import_targets; /* an import block */
    };
};

struct tfh_module_instance {
    struct tfh_module_scope scope;
    const struct tfh_site *site;
    const struct tfh_instance_group *call; /* in its parent; NULL for the root */
    struct tfh_address address;
    struct tfh_str text;    /* of the address */
    struct tfh_slot *slots; /* by decl index */
    bool is_symbolic;
    uint16_t n_symbolic_callers; /* as in struct tfh_eval */
};

struct tfh_instance {
    struct tfh_instance_group *group;
    const struct tfh_placed *prior;         /* may be NULL */
    const struct tfh_value *value;          /* as references see it */
    const struct tfh_value *recorded;       /* a data source's result in the state, even if stale */
    struct tfh_paths strays;                /* what is written, but does not fit our schema */
    struct tfh_symbolic_instance *symbolic; /* of a declared one, in a symbolic walk */
    struct tfh_change *followed;            /* its change in Terraform's plan, if we follow one */
    struct tfh_change change;
    bool is_listed; /* in the change set, which leaves out data sources that are read now */
    bool is_from_state;
};

/* A resource or a module call in one module instance, with the instances that it has there. */
struct tfh_instance_group {
    struct tfh_module_instance *module; /* NULL when that instance is gone */
    struct tfh_task_notes *task;        /* NULL when the block is gone */
    struct tfh_expansion expansion;
    struct tfh_str unsure; /* why its instances cannot be listed, or empty */
    struct tfh_str doubt;  /* why they may not be those of the baseline, or empty */
    struct tfh_address address;
    struct tfh_str text; /* of the address */

    /* A call. */
    struct tfh_module_instance *children;
    tfh_lazy_value *by_output;                 /* by the output's decl index */
    const struct tfh_uninstalled *uninstalled; /* in place of `children`, in a symbolic walk */

    /* A resource.  The declared instances come first, then the orphans. */
    const struct tfh_resource *resource;
    const struct tfh_resource_schema *schema;
    struct tfh_str provider_name;
    const struct tfh_resource_state *resource_state;
    struct tfh_instance *instances;
    size_t n_instances;
    enum tfh_answer changes;    /* whether some instance has an action */
    bool is_edited, is_doubted; /* some instance is updated or replaced; or unsure */
};

/* What one instance of an import block asks for. */
struct tfh_import_target {
    const struct tfh_import *block;
    struct tfh_address address;
    const struct tfh_value *id; /* NULL for an import by identity */
};

struct tfh_import_targets {
    struct tfh_import_target *items;
    size_t len, cap;
    bool is_unsure; /* there may be more */
};

/* The part of a task's notes that only a resource has. */
struct tfh_resource_notes {
    struct tfh_str provider_name;
    const struct tfh_task_notes *provider_block; /* NULL if none is written */
    struct TFH_VEC(struct tfh_resource_state *) states;
    bool has_provider; /* one that is not built in */

    /* A data source. */
    enum tfh_answer waits; /* whether it is read at apply, in every module instance */
    struct TFH_VEC(const struct tfh_decl *) waits_beside; /* or where one of these changes */
};

/* What the walk has found out about a task.  It holds for all instances of its module.  There may
 * be millions, so it fits one cache line. */
struct tfh_task_notes {
    const struct tfh_site *site;
    const struct tfh_decl *decl;
    uint32_t wave;
    uint32_t visited_by;    /* the data source whose dependencies were last followed here */
    atomic_bool has_failed; /* it or a task that it needs had an error, so it stops */
    bool is_left_out;       /* by -target; it does not run, as if it had failed */
    bool is_targeted;       /* -target names it, perhaps only some of its instances */
    bool is_needed;         /* a declaration that is evaluated may look at its values */
    bool creates_first;     /* it has create_before_destroy, or what depends on it has */
    bool follows_untyped;   /* it needs a resource that has no schema, directly or not */
    bool follows_provider;  /* it needs a resource of a provider that is not built in */
    bool may_be_imported;   /* an import block that we cannot evaluate may name this resource */
    bool reads_early_value; /* see early_values.c */
    bool repeats_by_early_value; /* its count, for_each or import reads such a value */

    enum tfh_answer changes;        /* whether it is a managed resource with an action */
    enum tfh_answer follows_change; /* whether it needs such a task, directly or not */

    const struct tfh_attribute *input;   /* a called module's variable: what the caller gives */
    struct tfh_resource_notes *resource; /* NULL for any other */
};

struct tfh_site_notes {
    struct TFH_VEC(struct tfh_module_instance *) instances;
    struct tfh_module_scope scope;
    size_t gathering_task;
};

struct tfh_walk {
    struct tfh_arena *arena; /* jobs must not use this or `diags` */
    struct tfh_diags *diags;
    const struct tfh_plan_request *request;
    const struct tfh_order *order;
    bool has_all_inputs;                            /* the order is that of tfh_order_with_inputs */
    struct tfh_placement placement, call_placement; /* of the state, and of a baseline's calls */
    struct tfh_task_notes *tasks;
    struct tfh_site_notes *sites;
    struct tfh_module_instance *root;
    struct TFH_VEC(struct tfh_instance_group *) groups;
    size_t n_instances;

    struct tfh_table import_targets; /* of struct tfh_import_target, by address */
    struct tfh_table forgotten; /* what removed blocks do not destroy, by address without keys */
    struct tfh_table followed;  /* of struct tfh_change, by address */
    struct tfh_table twinned;   /* its addresses that also have drift or a deposed object */
    struct tfh_table replaced;  /* the addresses given to -replace */
    struct TFH_VEC(struct tfh_address) targets;
    struct tfh_table providers; /* of struct tfh_provider_choice, by source, for orphans */
};

/* An evaluation inside a module instance.  It points into itself, so it is never copied. */
struct tfh_frame {
    struct tfh_module_scope scope;
    struct tfh_eval eval;
};

static inline struct tfh_task_notes *
tfh_walk_task(const struct tfh_walk *walk, const struct tfh_site *site, const struct tfh_decl *decl)
{
    return &walk->tasks[site->first_task + decl->index];
}

/* waves.c */

/* Evaluates and plans everything.  A task that fails stops only those that need it. */
void tfh_walk_run(struct tfh_walk *walk);

/* dependencies.c */

/* Fills in what can be known of each task before any has run. */
void tfh_walk_prepare(struct tfh_walk *walk);
/* Sets `is_needed`, by the tasks that are to run. */
void tfh_walk_note_needed(struct tfh_walk *walk);
/* Passes failures and changes on to `task` from the tasks that it needs, which have all run. */
void tfh_task_catch_up(struct tfh_walk *walk, struct tfh_task_notes *task);

/* instances.c */

/* `base` gives the arena, the diagnostics and the cache. */
void tfh_frame_open(struct tfh_frame *frame, const struct tfh_eval *base,
                    const struct tfh_module_instance *module);
/* Sets count.index, or each.key and each.value, and returns that instance key. */
const struct tfh_value *tfh_frame_repeat(struct tfh_frame *frame,
                                         const struct tfh_expansion *expansion, size_t index);
/* Opens the frame in which the arguments of the call to `module` are evaluated. */
void tfh_frame_open_caller(struct tfh_frame *frame, const struct tfh_eval *base,
                           const struct tfh_module_instance *module);
/* NULL for an instance that has none, and unknown for one that stands for all. */
const struct tfh_value *tfh_expansion_key(struct tfh_arena *arena,
                                          const struct tfh_expansion *expansion, size_t index);
/* The position of the instance with `key`, or TFH_NOT_FOUND. */
size_t tfh_expansion_find(const struct tfh_expansion *expansion, const struct tfh_value *key);

/* `module`, or the instance around it that belongs to `site`, which must be there. */
const struct tfh_module_instance *tfh_module_around(const struct tfh_module_instance *module,
                                                    const struct tfh_site *site);

void tfh_walk_open_root(struct tfh_walk *walk);
/* Evaluates the count or for_each of a resource or call.  For jobs. */
struct tfh_instance_group *tfh_group_evaluate(const struct tfh_walk *walk, struct tfh_eval *eval,
                                              struct tfh_module_instance *module,
                                              struct tfh_task_notes *task);
/* Counts its instances.  False, after an error, when they pass the limit. */
bool tfh_group_admit(struct tfh_walk *walk, const struct tfh_instance_group *group);
/* Adds the group to the walk.  A call gets its module instances. */
void tfh_group_open(struct tfh_walk *walk, struct tfh_instance_group *group);
/* Makes room for a resource's instances, and pairs them with the state's objects.  For jobs. */
void tfh_group_fill(struct tfh_arena *arena, struct tfh_instance_group *group);

enum tfh_finding {
    TFH_IS_ABSENT,
    TFH_IS_DECLARED,
    TFH_IS_UNSURE
};

/* Looks for the instance at `address`, relative to `module`.  With `any_key`, any instance of that
 * block will do.  Sets `*last` to the last resource or call found on the way, if there is one. */
enum tfh_finding tfh_walk_find(const struct tfh_module_instance *module, struct tfh_address address,
                               bool any_key, const struct tfh_instance_group **last);

/* references.c */

/* The `value_of` of every module instance's scope. */
const struct tfh_value *tfh_walk_value_of(const struct tfh_module_scope *scope,
                                          struct tfh_eval *eval, const struct tfh_decl *decl,
                                          struct tfh_str output);

/* declarations.c */

/* Fills the slot of `task` in `module`.  For jobs. */
void tfh_declaration_evaluate(const struct tfh_walk *walk, const struct tfh_eval *base,
                              struct tfh_module_instance *module, struct tfh_task_notes *task);
/* Whether `decl` is a variable whose validations mention other declarations.  Those run last. */
bool tfh_is_validated_late(const struct tfh_decl *decl);
void tfh_variable_validate(const struct tfh_eval *base, const struct tfh_module_instance *module,
                           const struct tfh_decl *decl);
/* The evaluated provider block of the resource instance in `frame`, or NULL if none is written. */
const struct tfh_value *tfh_walk_provider(struct tfh_frame *frame,
                                          const struct tfh_instance_group *group);

/* resources.c */

/* Fills in the instance's change and value.  For jobs. */
void tfh_instance_plan(const struct tfh_walk *walk, const struct tfh_eval *base,
                       struct tfh_instance *instance);
/* Marks what may be secret in the value that references see.  `configured` may be NULL. */
void tfh_instance_mark(const struct tfh_walk *walk, struct tfh_arena *arena,
                       struct tfh_instance *instance, const struct tfh_value *configured);
/* Makes the whole object unsure, and not one path in it. */
void tfh_change_add_unsure(struct tfh_arena *arena, struct tfh_change *change, struct tfh_str why);
/* Reports a change that destroys what prevent_destroy protects. */
void tfh_change_check_protection(const struct tfh_walk *walk, struct tfh_diags *diags,
                                 const struct tfh_instance *instance);

/* doubt.c */

/* `value`, but unsure wherever `other` differs.  Without a schema, it is not `is_typed`. */
const struct tfh_value *tfh_common_ground(struct tfh_arena *arena, const struct tfh_value *value,
                                          const struct tfh_value *other, bool is_typed);
/* Makes unsure all parts of a kept object's value that would change if its doubts came true. */
void tfh_instance_extend_doubt(struct tfh_arena *arena, struct tfh_instance *instance,
                               const struct tfh_object_request *request);

/* early_values.c */

/* Sets the task's reads_early_value and repeats_by_early_value. */
void tfh_task_trace_early_values(const struct tfh_walk *walk, struct tfh_task_notes *task);
/* As tfh_walk_value_of, but all that is unknown is unsure. */
const struct tfh_value *tfh_walk_doubted_value_of(const struct tfh_module_scope *scope,
                                                  struct tfh_eval *eval,
                                                  const struct tfh_decl *decl,
                                                  struct tfh_str output);

/* follow.c */

/* Indexes Terraform's plan, and leaves out the tasks that no wanted one needs. */
void tfh_walk_prepare_following(struct tfh_walk *walk);
/* As tfh_instance_plan, but the instance's value is Terraform's. */
void tfh_instance_follow(const struct tfh_walk *walk, struct tfh_frame *frame,
                         struct tfh_instance *instance);

/* orphans.c */

/* A group for objects whose block or module instance is gone, or cannot be listed offline. */
struct tfh_instance_group *tfh_group_of_orphans(struct tfh_walk *walk,
                                                struct tfh_resource_state *resource_state,
                                                struct tfh_task_notes *task);
/* Fills in `forgotten` and `providers`. */
void tfh_walk_prepare_orphans(struct tfh_walk *walk);
/* The object as the state has it, with its secrets marked. */
const struct tfh_value *tfh_instance_recorded(const struct tfh_walk *walk,
                                              const struct tfh_eval *base,
                                              const struct tfh_instance *instance);
/* Plans an object of the state that has no instance in the configuration. */
void tfh_orphan_plan(const struct tfh_walk *walk, const struct tfh_eval *base,
                     struct tfh_instance *instance);

/* data.c */

/* Plans a data source or an ephemeral resource. */
void tfh_data_plan(const struct tfh_walk *walk, struct tfh_frame *frame,
                   struct tfh_instance *instance, const struct tfh_value *configured);
/* `configured`, with an unknown that has `marks` wherever the provider would fill in a value. */
const struct tfh_value *tfh_unread_object(struct tfh_arena *arena,
                                          const struct tfh_resource_schema *schema,
                                          const struct tfh_value *configured, unsigned marks);

/* recorded_data.c */

/* Whether a read with the arguments `configured` could have recorded this.  `schema` may be NULL.
 */
bool tfh_result_answers(struct tfh_arena *arena, const struct tfh_resource_schema *schema,
                        const struct tfh_value *configured, const struct tfh_value *recorded);
/* Whether `recorded` has all that is known in `ours`, or at least the arguments. */
bool tfh_results_agree(struct tfh_arena *arena, const struct tfh_shape *shape,
                       const struct tfh_value *ours, const struct tfh_value *recorded,
                       bool only_arguments);

/* data_flow.c */

void tfh_list_data_from_state(const struct tfh_walk *walk, struct tfh_change_set *changes);

/* triggers.c */

enum tfh_firing {
    TFH_STAYS_QUIET,
    TFH_MAY_FIRE,
    TFH_FIRES
};

/* What the replace_triggered_by of `group` does for the instance in `frame`. */
enum tfh_firing tfh_triggers_evaluate(const struct tfh_walk *walk, struct tfh_frame *frame,
                                      const struct tfh_instance_group *group);

/* imports.c */

/* For jobs. */
struct tfh_import_targets *tfh_import_evaluate(struct tfh_frame *frame,
                                               const struct tfh_module_instance *module,
                                               const struct tfh_import *block);
void tfh_walk_add_import_targets(struct tfh_walk *walk, const struct tfh_task_notes *task,
                                 struct tfh_import_targets *import_targets);
/* Reports each import whose target does not exist. */
void tfh_walk_check_import_targets(struct tfh_walk *walk,
                                   const struct tfh_import_targets *import_targets);

/* move_checks.c */

void tfh_walk_check_moves(struct tfh_walk *walk);
void tfh_walk_check_removals(struct tfh_walk *walk);

/* outputs.c */

void tfh_list_output_changes(const struct tfh_walk *walk, struct tfh_change_set *changes);

/* targets.c */

/* Leaves out each task that the request's targets do not need. */
void tfh_walk_narrow(struct tfh_walk *walk);
/* False if -target leaves out its block, or a call on the way to it. */
bool tfh_walk_reaches(const struct tfh_walk *walk, const struct tfh_resource_state *state);
/* Not for jobs. */
bool tfh_instance_is_left_out(const struct tfh_walk *walk, const struct tfh_instance *instance);

#endif
