/* data_flow.c - which of the data sources taken from state feed a managed argument, or a secret.
 *
 * It follows references backwards from each managed resource, and does not look at values.
 */
#include "plan/walk/walk.h"

enum use {
    UNUSED,
    FEEDS_ARGUMENT,
    FEEDS_SECRET
};

static bool has_secret_named(const struct tfh_shape *shape, struct tfh_str name)
{
    const unsigned secret = TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY;
    if (!(shape->deep_flags & secret))
        return false;
    TFH_EACH (member, *shape)
        if ((member->flags & secret && tfh_str_eq(member->name, name)) ||
            (member->shape != NULL && has_secret_named(member->shape, name)))
            return true;
    return false;
}

static bool is_secret_member(const struct tfh_site *site, const struct tfh_decl *decl,
                             struct tfh_str name)
{
    const struct tfh_resource_schema *schema =
        decl->kind == TFH_DECL_RESOURCE ? site->unit->schemas[decl->index] : NULL;
    return schema != NULL && has_secret_named(schema->shape, name);
}

/* Whether the reference names a secret variable or attribute, or stands in a secret argument. */
static bool carries_secret(const struct tfh_order *order, const struct tfh_read *read)
{
    const struct tfh_reference *reference = read->reference;
    if (reference == NULL)
        return false;
    const struct tfh_decl *target = order->tasks.items[read->task].decl;
    const struct tfh_task *writer = &order->tasks.items[read->writer];
    const struct tfh_site *site = writer->site;
    if (target->kind == TFH_DECL_VARIABLE &&
        ((const struct tfh_variable *)target)->marks & TFH_SECRET)
        return true;
    if (reference->within != NULL && is_secret_member(site, writer->decl, reference->within->name))
        return true;
    const size_t after_address = 2; /* data.type.name */
    for (size_t i = after_address; i < reference->expr->traversal.len; i++) {
        const struct tfh_access *step = &reference->expr->traversal.items[i];
        if (step->kind == TFH_ACCESS_NAME && is_secret_member(site, reference->target, step->name))
            return true;
    }
    return false;
}

/* For each task, what its value ends up in. */
static const enum use *find_uses(const struct tfh_walk *walk)
{
    const struct tfh_order *order = walk->order;
    enum use *uses = TFH_ZEROS(walk->arena, enum use, order->tasks.len);
    for (size_t i = order->tasks.len; i-- > 0;) {
        uint32_t index = order->sequence[i];
        if (tfh_decl_has_mode(order->tasks.items[index].decl, TFH_MODE_MANAGED))
            uses[index] = FEEDS_ARGUMENT;
        if (uses[index] == UNUSED)
            continue;
        TFH_EACH (read, order->reads[index]) {
            const struct tfh_decl *target = order->tasks.items[read->task].decl;
            enum use use = carries_secret(order, read) ? FEEDS_SECRET : uses[index];
            /* A module's count is no secret, even if a secret is built inside the module. */
            if (target->kind == TFH_DECL_CALL)
                use = FEEDS_ARGUMENT;
            if (uses[read->task] < use)
                uses[read->task] = use;
        }
    }
    return uses;
}

void tfh_list_data_from_state(const struct tfh_walk *walk, struct tfh_change_set *changes)
{
    const enum use *uses = NULL;
    TFH_EACH (entry, walk->groups) {
        const struct tfh_instance_group *group = *entry;
        if (group->resource == NULL || group->resource->mode != TFH_MODE_DATA)
            continue;
        for (size_t i = 0; i < group->n_instances; i++) {
            if (!group->instances[i].is_from_state)
                continue;
            uses = uses != NULL ? uses : find_uses(walk);
            enum use use = uses[group->task - walk->tasks];
            if (use != UNUSED)
                TFH_PUSH(walk->arena, &changes->data_from_state,
                         (struct tfh_state_data){group->instances[i].change.address,
                                                 use == FEEDS_SECRET});
        }
    }
}
