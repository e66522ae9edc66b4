/* early_values.c - values that we plan as unknown, and that a provider may work out while it plans.
 *
 * A count, a for_each or an import that needs an unknown value is an error.  Where a provider could
 * know the value after all, and no fact shows that it does not, the verdict is only unsure.
 */
#include "plan/walk/walk.h"

static struct tfh_str attribute_of(const struct tfh_reference *mention)
{
    for (size_t i = 1; i < mention->expr->traversal.len; i++)
        if (mention->expr->traversal.items[i].kind == TFH_ACCESS_NAME)
            return mention->expr->traversal.items[i].name;
    return TFH_STR("");
}

/* A string, number or bool that no argument sets, and that no probe saw the provider work out. */
static bool was_measured_late(const struct tfh_resource_schema *schema, struct tfh_str name)
{
    const struct tfh_member *member = tfh_shape_member(schema->shape, name);
    return schema->facts->is_measured && !schema->facts->doubts.all &&
           !schema->facts->doubts.value && member != NULL && !tfh_member_is_settable(member) &&
           !(member->flags & TFH_MEMBER_UNMEASURED) && tfh_kind_is_primitive(member->type->kind) &&
           member->facts->words.len == 0;
}

/* Neither terraform_data nor the older plugin SDK can work an `id` out early. */
static bool takes_late_value(const struct tfh_task_notes *target,
                             const struct tfh_reference *mention)
{
    const struct tfh_resource_schema *schema = target->site->unit->schemas[target->decl->index];
    struct tfh_str name = attribute_of(mention);
    if (tfh_str_is(name, "id"))
        return !target->resource->has_provider ||
               (schema != NULL && tfh_shape_has_legacy_id(schema->shape));
    return target->resource->has_provider && schema != NULL && was_measured_late(schema, name);
}

/* These two exist to make values at apply. */
static bool may_work_out_values(const struct tfh_task_notes *task)
{
    const struct tfh_resource_notes *resource = task->resource;
    return task->changes != TFH_NO && resource->has_provider &&
           !tfh_str_ends(resource->provider_name, TFH_STR("/hashicorp/random")) &&
           !tfh_str_ends(resource->provider_name, TFH_STR("/hashicorp/null"));
}

static bool may_be_early(const struct tfh_walk *walk, const struct tfh_read *read)
{
    const struct tfh_task_notes *target = &walk->tasks[read->task];
    if (!tfh_decl_has_mode(target->decl, TFH_MODE_MANAGED))
        return target->reads_early_value;
    return (target->reads_early_value || may_work_out_values(target)) &&
           !takes_late_value(target, read->reference);
}

/* Whether the mention decides which instances `decl` has, or which objects it imports. */
static bool decides_instances(const struct tfh_decl *decl, const struct tfh_reference *mention)
{
    const struct tfh_resource *resource = tfh_as_resource(decl);
    if (resource == NULL)
        return decl->kind == TFH_DECL_CALL || decl->kind == TFH_DECL_IMPORT ||
               decl->kind == TFH_DECL_PROVIDER;
    return mention->within != NULL && (mention->within == tfh_repeats(&resource->repetition) ||
                                       mention->within == resource->repetition.enabled);
}

void tfh_task_trace_early_values(const struct tfh_walk *walk, struct tfh_task_notes *task)
{
    TFH_EACH (read, walk->order->reads[task - walk->tasks]) {
        if (read->reference == NULL || !may_be_early(walk, read))
            continue;
        task->reads_early_value = true;
        task->repeats_by_early_value |= decides_instances(task->decl, read->reference);
    }
    /* A call's each.value reaches the module through its variables. */
    if (task->input != NULL)
        task->reads_early_value |=
            tfh_walk_task(walk, task->site->parent, &task->site->call->decl)->reads_early_value;
}

const struct tfh_value *tfh_walk_doubted_value_of(const struct tfh_module_scope *scope,
                                                  struct tfh_eval *eval,
                                                  const struct tfh_decl *decl,
                                                  struct tfh_str output)
{
    const struct tfh_value *value = tfh_walk_value_of(scope, eval, decl, output);
    /* Marking makes a copy, and a loop may mention one large value in every round. */
    struct tfh_eval_cache *cache = eval->cache;
    char key[1 + sizeof value] = "e";
    memcpy(key + 1, &value, sizeof value);
    const struct tfh_value *doubted =
        tfh_table_get(&cache->table, (struct tfh_str){key, sizeof key});
    if (doubted == NULL) {
        doubted = tfh_marked(eval->arena, value, TFH_UNSURE_RESOURCE);
        tfh_table_add(cache->arena, &cache->table,
                      tfh_str_copy(cache->arena, (struct tfh_str){key, sizeof key}), doubted);
    }
    return doubted;
}
