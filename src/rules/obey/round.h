/* round.h - one of Terraform's plans, as the rules see it.  Private to this folder. */
#ifndef TFH_OBEY_ROUND_H
#define TFH_OBEY_ROUND_H

#include "rules/noise.h"
#include "rules/obey/obey.h"

struct tfh_obeyed_entry {
    struct tfh_path path;
    struct tfh_str text;
    size_t round; /* whose plan called for it */
};

/* A resource block, in however many calls of its module. */
struct tfh_obeyed_block {
    const struct tfh_module *module;
    const struct tfh_resource *resource;
    struct TFH_VEC(struct tfh_obeyed_entry) entries;
    struct tfh_table rounds_by_text; /* of the entries */
};

struct tfh_obeyed_object {
    struct tfh_change *planned;
    struct tfh_obeyed_block *block; /* NULL if it is not in the configuration */
    uint32_t task;                  /* of its block in the order */

    /* tfh_obeyed_open sets these. */
    bool is_open;
    struct tfh_change change; /* decoded */
    struct tfh_matcher matcher;
    const struct tfh_value *left; /* `after`, with the prior value wherever a rule covers it */
    struct tfh_suppressions covered;
};
struct tfh_obeyed_objects TFH_VEC(struct tfh_obeyed_object *);

struct tfh_obeyed_round {
    struct tfh_real_plan plan;
    struct tfh_obeyed_objects objects; /* the managed ones */
    struct tfh_table by_address;
    struct tfh_table edited_by_block; /* tfh_obeyed_objects: the updated and the replaced */
};

struct tfh_obeyed_round *tfh_obeyed_round_new(struct tfh_obeyer *obeyer, struct tfh_real_plan plan);
void tfh_obeyed_open(struct tfh_arena *arena, const struct tfh_obeyed_round *round,
                     struct tfh_obeyed_object *object);
/* The same object in another round, opened; or NULL. */
struct tfh_obeyed_object *tfh_obeyed_twin(struct tfh_arena *arena,
                                          const struct tfh_obeyed_round *round,
                                          const struct tfh_obeyed_object *object);

/* What the rules cover in the prior object, where the planned one is not known until apply. */
struct tfh_matches tfh_obeyed_under_unknown(struct tfh_arena *arena,
                                            const struct tfh_obeyed_object *object);

#endif
