/* baseline.c - the state that the base would have left. */
#include "plan/symbolic/symbolic_walk.h"

static void add_objects(struct tfh_arena *arena, struct tfh_baseline *baseline,
                        const struct tfh_instance_group *group)
{
    struct tfh_state_resource resource = {group->address, group->provider_name};
    for (size_t i = 0; i < group->n_instances; i++) {
        const struct tfh_instance *instance = &group->instances[i];
        const struct tfh_value *origin = instance->symbolic->origin;
        TFH_PUSH(arena, &resource.objects,
                 (struct tfh_state_object){tfh_expansion_key(arena, &group->expansion, i),
                                           .forgets = group->resource->lifecycle.forgets,
                                           .planned = instance});
        if (group->resource->mode != TFH_MODE_MANAGED)
            tfh_table_add(arena, &baseline->readings, TFH_KEY(origin->symbol->hash), origin);
    }
    if (resource.objects.len > 0 && group->resource->mode != TFH_MODE_EPHEMERAL)
        TFH_PUSH(arena, &baseline->state.resources, resource);
}

static void add_calls(struct tfh_arena *arena, struct tfh_baseline *baseline,
                      const struct tfh_instance_group *group)
{
    for (size_t i = 0; i < group->expansion.len; i++) {
        struct tfh_state_resource resource = {tfh_uninstalled_address(arena, group, i)};
        TFH_PUSH(arena, &resource.objects,
                 (struct tfh_state_object){.uninstalled = &group->uninstalled[i]});
        TFH_PUSH(arena, &baseline->calls.resources, resource);
    }
}

const struct tfh_baseline *tfh_baseline_of(struct tfh_arena *arena, const struct tfh_plan *base)
{
    struct tfh_baseline *baseline = TFH_NEW(arena, struct tfh_baseline);
    baseline->walk = base != NULL ? base->walk : NULL;
    if (base == NULL)
        return baseline;
    TFH_EACH (group, base->walk->groups) {
        tfh_table_add(arena, &baseline->groups, (*group)->text, *group);
        if ((*group)->resource != NULL)
            add_objects(arena, baseline, *group);
        else if ((*group)->uninstalled != NULL)
            add_calls(arena, baseline, *group);
    }
    return baseline;
}
