/* roles.c - look relations up by resource type. */
#include "lint/causes/relations.h"

#include <pthread.h>

#include "base/table.h"

#define IAM "_iam_"

/* Built once, and never changed or freed. */
static struct {
    pthread_once_t once;
    struct tfh_arena *arena;
    struct tfh_table by_type, by_iam_ending;
} roles = {PTHREAD_ONCE_INIT};

struct tfh_str tfh_iam_family(struct tfh_str type)
{
    static const char *const endings[] = {IAM "policy", IAM "binding", IAM "member",
                                          IAM "audit_config"};
    for (size_t i = 0; i < TFH_COUNT(endings) && tfh_str_starts(type, TFH_STR("google_")); i++)
        if (tfh_str_ends(type, tfh_str_of(endings[i])))
            return tfh_str_slice(type, 0, type.len - strlen(endings[i]));
    return (struct tfh_str){0};
}

/* What follows `google_*` in the table. */
static const struct tfh_role *family_roles(struct tfh_str type)
{
    size_t start = tfh_iam_family(type).len;
    return start > 0 ? tfh_table_get(&roles.by_iam_ending, tfh_str_slice(type, start, type.len))
                     : NULL;
}

static void add_party(const struct tfh_relation *relation, bool is_rival, bool takes_families)
{
    static const struct tfh_str family = TFH_STR_INIT("google_*");
    const char *types = is_rival ? relation->rival.types : relation->holder.types;
    for (struct tfh_str rest = tfh_str_of(types != NULL ? types : ""); rest.len > 0;) {
        struct tfh_str type = tfh_str_cut(&rest, ' ');
        if (tfh_str_starts(type, family) != takes_families)
            continue;
        const struct tfh_role *inherited = takes_families ? NULL : family_roles(type);
        void **slot = takes_families ? tfh_table_slot(roles.arena, &roles.by_iam_ending,
                                                      tfh_str_slice(type, family.len, type.len))
                                     : tfh_table_slot(roles.arena, &roles.by_type, type);
        struct tfh_role role = {relation, is_rival, *slot != NULL ? *slot : inherited};
        *slot = tfh_copy(roles.arena, &role, sizeof role);
    }
}

/* Families come first, so that the list of a type in one can go on into the family's. */
static void build(void)
{
    roles.arena = tfh_arena_new();
    tfh_table_reserve(roles.arena, &roles.by_type, 2 * tfh_relations.len);
    for (int takes_families = 1; takes_families >= 0; takes_families--) {
        for (size_t i = tfh_relations.len; i-- > 0;) {
            add_party(&tfh_relations.items[i], true, takes_families);
            add_party(&tfh_relations.items[i], false, takes_families);
        }
    }
}

const struct tfh_role *tfh_roles_of(struct tfh_str type)
{
    pthread_once(&roles.once, build);
    const struct tfh_role *own = tfh_table_get(&roles.by_type, type);
    return own != NULL ? own : family_roles(type);
}

const struct tfh_relation *tfh_relation_of(enum tfh_relation_kind kind, struct tfh_str type)
{
    for (const struct tfh_role *role = tfh_roles_of(type); role != NULL; role = role->next)
        if (role->relation->kind == kind && !role->is_rival)
            return role->relation;
    return NULL;
}

struct tfh_str tfh_name_as_id(struct tfh_str type)
{
    const struct tfh_relation *named = tfh_relation_of(TFH_NAMED, type);
    return named != NULL && (named->flags & TFH_NAME_IS_ID) != 0 ? tfh_str_of(named->argument)
                                                                 : (struct tfh_str){0};
}
