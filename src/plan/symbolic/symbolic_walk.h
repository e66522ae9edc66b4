/* symbolic_walk.h - what a walk does differently when it has symbols in place of a state.
 *
 * The base is walked first, and every object in it is taken as made.  That gives a baseline: the
 * state that it would have left.  The working tree is then walked against that.
 */
#ifndef TFH_SYMBOLIC_WALK_H
#define TFH_SYMBOLIC_WALK_H

#include "plan/symbolic/stand_in.h"
#include "plan/walk/walk.h"

/* Of one instance.  The values hold symbols, where those of its change hold stand-ins. */
struct tfh_symbolic_instance {
    const struct tfh_value *written;  /* its arguments */
    const struct tfh_value *provider; /* may be NULL */
    const struct tfh_value *recorded; /* in the base: the object that the state would hold */
    const struct tfh_value *origin;   /* the symbol that its computed attributes come from */
    struct tfh_stand_ins stand_ins;
    const struct tfh_value *prior;     /* the stand-in that it is planned against */
    const struct tfh_value *compared;  /* `written`, doubted where it is only reworded */
    const struct tfh_value *shapeless; /* likewise, without the schema; only if it has strays */
    bool may_be_same;
};

/* One instance of a module that is not installed. */
struct tfh_uninstalled {
    const struct tfh_instance_group *group;
    struct tfh_str address;
    const struct tfh_value *inputs, *outputs;
    const struct tfh_uninstalled *base; /* NULL if it is new, or itself of the base */
    struct tfh_strs edited;             /* the names of what differs from that */
};

struct tfh_baseline {
    const struct tfh_walk *walk;
    struct tfh_state state;
    struct tfh_state calls;    /* an object for each struct tfh_uninstalled, in the module it is */
    struct tfh_table groups;   /* by address */
    struct tfh_table readings; /* the origins of its data sources, by their hashes */
};

/* The base's instance whose object `instance` takes over, or NULL. */
static inline const struct tfh_instance *tfh_base_of(const struct tfh_instance *instance)
{
    return instance->prior != NULL ? instance->prior->object->planned : NULL;
}

/* baseline.c */

const struct tfh_baseline *tfh_baseline_of(struct tfh_arena *arena, const struct tfh_plan *base);

/* repetition.c */

/* Compares the count or for_each of a group that has just been evaluated with the base's. */
void tfh_group_compare(const struct tfh_walk *walk, struct tfh_eval *eval,
                       struct tfh_instance_group *group);
/* Why it cannot be told whether an instance that the base lacks is new, or empty. */
struct tfh_str tfh_why_maybe_old(const struct tfh_instance_group *group);
/* What references see of a group whose one instance, `value`, stands for all. */
const struct tfh_value *tfh_symbolic_instances(struct tfh_eval *eval,
                                               const struct tfh_instance_group *group,
                                               const struct tfh_value *value);

/* objects.c */

/* Keeps what is written, and returns it with a symbol on every unknown. */
const struct tfh_value *tfh_instance_note_written(struct tfh_frame *frame,
                                                  struct tfh_instance *instance,
                                                  const struct tfh_value *configured);
/* Puts stand-ins into `request`.  Returns false if the edit leaves the object as it is, and then
 * the instance is planned.  `may_fire` is whether a trigger may replace it. */
bool tfh_stand_ins_enter(struct tfh_instance *instance, struct tfh_object_request *request,
                         bool may_fire);
/* Gives a planned managed instance its symbols back, and makes its change fit for a report. */
void tfh_stand_ins_leave(const struct tfh_walk *walk, struct tfh_instance *instance);
/* The object that an orphan had. */
const struct tfh_value *tfh_baseline_object(const struct tfh_eval *base,
                                            const struct tfh_instance *instance);
/* The symbol NAME, of dynamic type. */
const struct tfh_value *tfh_name_symbol(struct tfh_arena *arena, struct tfh_str name,
                                        unsigned flags);
/* An object that has no schema: what is written, and any other attribute of `origin`. */
const struct tfh_value *tfh_open_object(struct tfh_eval *eval, const struct tfh_value *origin,
                                        const struct tfh_value *written);

/* readings.c */

/* Plans a data source or an ephemeral resource.  `waits` is for a change that it depends on. */
void tfh_reading_plan(const struct tfh_walk *walk, struct tfh_frame *frame,
                      struct tfh_instance *instance, enum tfh_answer waits);

/* uninstalled.c */

/* Evaluates the inputs of a call to a module that is not installed.  For jobs. */
void tfh_uninstalled_evaluate(const struct tfh_walk *walk, const struct tfh_eval *base,
                              struct tfh_instance_group *group);
/* Does that for the calls whose inputs the walk's order could not wait for. */
void tfh_walk_finish_uninstalled(struct tfh_walk *walk);
const struct tfh_value *tfh_uninstalled_outputs(struct tfh_arena *arena,
                                                const struct tfh_instance_group *group,
                                                size_t index);
/* The address under which such an instance stands in a baseline's `calls`. */
struct tfh_address tfh_uninstalled_address(struct tfh_arena *arena,
                                           const struct tfh_instance_group *group, size_t index);

#endif
