/* comparison.h - what the files of this folder share once both sides are planned. */
#ifndef TFH_COMPARISON_H
#define TFH_COMPARISON_H

#include "changes/edit_notes.h"
#include "plan/edit/edit.h"
#include "plan/symbolic/symbolic_walk.h"

struct tfh_comparison {
    struct tfh_arena *arena;
    const struct tfh_walk *walk, *base; /* `base` is NULL for a root that is new */
    struct tfh_change_set *changes;
    const struct tfh_variable_origin *given, *base_given; /* of root variables, by decl index */
    struct tfh_eval eval;                                 /* to open frames from */
    size_t n_traces;
    struct tfh_table
        move_targets; /* of struct tfh_move, by its `to` without keys; made on demand */
};

/* A declared instance or an orphan, with its change in the set. */
struct tfh_listed {
    const struct tfh_instance *instance;
    struct tfh_change *change;
    struct tfh_edit_notes *notes;
};
struct tfh_listing TFH_VEC(struct tfh_listed);

/* units.c */

/* Removes the differences between the two sides that the edit did not make.  The base takes the
 * working tree's schemas, and a module that is installed for only one of them counts as installed
 * for neither. `releases` gets each provider whose schema that changed. */
void tfh_units_align(struct tfh_arena *arena, const struct tfh_unit **base,
                     const struct tfh_unit **edited, struct tfh_unsure_blocks *releases);

/* lines.c */

/* One argument, on both sides.  Either attribute or body may be NULL. */
struct tfh_written_pair {
    const struct tfh_module_instance *module, *base_module;
    const struct tfh_attribute *attribute, *base_attribute;
    const struct tfh_body *body, *base_body;
};

/* Where the edit lies that changes `path` of the two bodies, or else the two attributes.  `key` is
 * the instance's, or NULL.  The result has no source if that cannot be told. */
struct tfh_edited_line tfh_edit_trace(struct tfh_comparison *comparison,
                                      struct tfh_written_pair pair, struct tfh_path path,
                                      const struct tfh_value *key);

static inline struct tfh_edit_place tfh_place_of_decl(const struct tfh_decl *decl, bool is_in_base)
{
    return (struct tfh_edit_place){decl->source, decl->span, is_in_base};
}

/* sameness.c */

/* The smallest part of `expr` that is written differently in `base`, or NULL. */
const struct tfh_expr *tfh_expr_departure(struct tfh_arena *arena, const struct tfh_expr *expr,
                                          const struct tfh_expr *base);
bool tfh_bodies_alike(struct tfh_arena *arena, const struct tfh_body *a, const struct tfh_body *b);

/* notes.c */

void tfh_notes_add(struct tfh_comparison *comparison, struct tfh_listed listed);
/* The place of the edit that adds or removes the instance of `group` with `key`. */
struct tfh_edit_place tfh_place_of_existence(struct tfh_comparison *comparison,
                                             const struct tfh_instance_group *group,
                                             const struct tfh_value *key, bool is_in_base);

/* blocks.c */

/* Lists the repetitions, modules and providers that the edit changes in ways that cannot be
 * planned. */
void tfh_list_unsure_blocks(struct tfh_comparison *comparison);
void tfh_list_edited_outputs(struct tfh_comparison *comparison);

/* renames.c */

/* Finds the moved blocks that would keep objects which are destroyed and made again elsewhere. */
void tfh_find_renames(struct tfh_comparison *comparison, struct tfh_listing listing);
/* The block that leads from one instance to the other. */
struct tfh_missing_move tfh_move_between(const struct tfh_comparison *comparison,
                                         struct tfh_address from, struct tfh_address to);

#endif
