/* census.h - which relations each module may take part in, told from its blocks alone.
 *
 * Only the modules and relations that pass here are evaluated, so the rest cost next to nothing.
 */
#ifndef TFH_CENSUS_H
#define TFH_CENSUS_H

#include "config/project.h"
#include "lint/causes/relations.h"

struct tfh_relation_set {
    uint64_t words[TFH_MAX_RELATIONS / 64];
};

enum tfh_census_flag {
    TFH_HAS_RESOURCE = 1 << 0, /* a managed one, or a module that is not installed */
    TFH_HAS_DATA = 1 << 1,
    TFH_HAS_DEFERRAL = 1 << 2, /* a depends_on that holds up a data source */
    TFH_HAS_CREATE_FIRST = 1 << 3,
    TFH_HAS_DESTROY_FIRST = 1 << 4, /* create_before_destroy = false, written out */
};

struct tfh_headcount {
    /* A holder also counts as a rival if the relation needs none, or is TFH_ONLY_ONE and has a
     * second holder.
     */
    struct tfh_relation_set holders, rivals;
    unsigned flags;
};

struct tfh_census {
    struct tfh_headcount own, with_callees;
};

struct tfh_censuses TFH_VEC(struct tfh_census); /* by unit index */

/* Adds those of the units that `all` lacks. */
void tfh_census_take(struct tfh_arena *arena, const struct tfh_project *project,
                     struct tfh_censuses *all);

/* Whether the resource's block allows it to play the role. */
bool tfh_role_suits(const struct tfh_role *role, const struct tfh_resource *resource);
/* Its `create_before_destroy`, or NULL. */
const struct tfh_attribute *tfh_written_order(const struct tfh_resource *resource);

static inline struct tfh_relation_set tfh_relations_in_both(struct tfh_relation_set a,
                                                            const struct tfh_relation_set *b)
{
    for (size_t i = 0; i < TFH_COUNT(a.words); i++)
        a.words[i] &= b->words[i];
    return a;
}

static inline bool tfh_relation_set_is_empty(struct tfh_relation_set set)
{
    return memcmp(&set, &(struct tfh_relation_set){0}, sizeof set) == 0;
}

static inline bool tfh_relation_set_has(const struct tfh_relation_set *set,
                                        const struct tfh_relation *relation)
{
    size_t index = (size_t)(relation - tfh_relations.items);
    return (set->words[index / 64] >> index % 64 & 1) != 0;
}

static inline void tfh_relation_set_add(struct tfh_relation_set *set,
                                        const struct tfh_relation *relation)
{
    size_t index = (size_t)(relation - tfh_relations.items);
    set->words[index / 64] |= UINT64_C(1) << index % 64;
}

#endif
