/* census.c - count each module's blocks, and add its callees' counts. */
#include "lint/causes/census.h"

#include "lint/causes/arguments.h"

const struct tfh_attribute *tfh_written_order(const struct tfh_resource *resource)
{
    const struct tfh_block *lifecycle = resource->lifecycle.block;
    return lifecycle != NULL
               ? tfh_body_attribute(&lifecycle->body, TFH_STR("create_before_destroy"))
               : NULL;
}

bool tfh_role_suits(const struct tfh_role *role, const struct tfh_resource *resource)
{
    const struct tfh_relation *relation = role->relation;
    if (role->is_rival)
        return tfh_resource_may_pass(resource, relation->rival.when);
    if (relation->kind == TFH_EXPIRES ||
        (relation->kind == TFH_NAMED && !resource->lifecycle.create_before_destroy))
        return false;
    if (relation->argument == NULL)
        return resource->lifecycle.ignore_changes.len == 0;
    struct tfh_str argument = tfh_str_of(relation->argument);
    bool is_always_at_stake = relation->kind == TFH_ONLY_ONE || relation->kind == TFH_EXCLUSIVE ||
                              (relation->flags & TFH_EVEN_UNSET) != 0;
    return (is_always_at_stake || tfh_resource_writes(resource, argument)) &&
           (relation->kind == TFH_NAMED || !tfh_resource_ignores(resource, argument)) &&
           tfh_resource_may_pass(resource, relation->holder.when);
}

static bool is_at_most_one(const struct tfh_expr *count)
{
    if (count->kind == TFH_EXPR_CONDITIONAL)
        return is_at_most_one(count->conditional.if_true) &&
               is_at_most_one(count->conditional.if_false);
    return count->kind == TFH_EXPR_NUMBER &&
           (tfh_str_is(count->text, "0") || tfh_str_is(count->text, "1"));
}

static bool may_repeat(const struct tfh_repetition *repetition)
{
    return repetition->for_each != NULL ||
           (repetition->count != NULL && !is_at_most_one(repetition->count->expr));
}

static void count_resource(struct tfh_headcount *count, const struct tfh_resource *resource)
{
    if (resource->mode == TFH_MODE_DATA)
        count->flags |= TFH_HAS_DATA | (resource->depends_on != NULL ? TFH_HAS_DEFERRAL : 0);
    if (resource->mode != TFH_MODE_MANAGED)
        return;
    count->flags |= TFH_HAS_RESOURCE;
    if (resource->lifecycle.create_before_destroy)
        count->flags |= TFH_HAS_CREATE_FIRST;
    else if (tfh_written_order(resource) != NULL)
        count->flags |= TFH_HAS_DESTROY_FIRST;

    for (const struct tfh_role *role = tfh_roles_of(resource->type); role != NULL;
         role = role->next) {
        const struct tfh_relation *relation = role->relation;
        if (!tfh_role_suits(role, resource))
            continue;
        bool is_rival = relation->kind == TFH_ONLY_ONE
                            ? tfh_relation_set_has(&count->holders, relation) ||
                                  may_repeat(&resource->repetition)
                            : role->is_rival || relation->rival.types == NULL;
        if (is_rival)
            tfh_relation_set_add(&count->rivals, relation);
        if (!role->is_rival)
            tfh_relation_set_add(&count->holders, relation);
    }
}

static void count_call(struct tfh_census *census, const struct tfh_module_call *call,
                       const struct tfh_headcount *callee, const struct tfh_relation_set *only_ones)
{
    struct tfh_headcount *sum = &census->with_callees;
    bool repeats = may_repeat(&call->repetition);
    for (size_t i = 0; i < TFH_COUNT(sum->holders.words); i++) {
        uint64_t seconds =
            callee->holders.words[i] & (repeats ? UINT64_MAX : sum->holders.words[i]);
        sum->rivals.words[i] |= callee->rivals.words[i] | (seconds & only_ones->words[i]);
        sum->holders.words[i] |= callee->holders.words[i];
    }
    sum->flags |= callee->flags;
    if (call->depends_on != NULL && (callee->flags & TFH_HAS_DATA) != 0) {
        sum->flags |= TFH_HAS_DEFERRAL;
        census->own.flags |= TFH_HAS_DEFERRAL;
    }
}

struct census_round {
    const struct tfh_project *project;
    struct tfh_census *all;
    size_t first;
};

static void count_resources(void *context, size_t index, struct tfh_worker *worker)
{
    (void)worker;
    const struct census_round *round = context;
    const struct tfh_unit *unit = round->project->units.items[round->first + index];
    TFH_EACH (resource, unit->module->resources)
        count_resource(&round->all[unit->index].own, *resource);
}

void tfh_census_take(struct tfh_arena *arena, const struct tfh_project *project,
                     struct tfh_censuses *all)
{
    struct tfh_relation_set only_ones = {0};
    TFH_EACH (relation, tfh_relations)
        if (relation->kind == TFH_ONLY_ONE)
            tfh_relation_set_add(&only_ones, relation);

    size_t first = all->len;
    while (all->len < project->units.len)
        TFH_PUSH(arena, all, (struct tfh_census){0});
    tfh_pool_run(project->pool, "Looking for conflicts", all->len - first, count_resources,
                 &(struct census_round){project, all->items, first});
    for (size_t i = first; i < all->len; i++) {
        const struct tfh_unit *unit = project->units.items[i];
        struct tfh_census *census = &all->items[i];
        census->with_callees = census->own;
        TFH_EACH (call, unit->module->calls) {
            const struct tfh_unit *callee = unit->callees[(*call)->index];
            if (callee != NULL)
                count_call(census, *call, &all->items[callee->index].with_callees, &only_ones);
            else
                census->with_callees.flags |= TFH_HAS_RESOURCE;
        }
    }
}
