/* triggers.c - whether replace_triggered_by fires: on an update or replacement of what it names. */
#include "plan/walk/walk.h"

#include "schema/doubt.h"
#include "value/number.h"
#include "value/symbol.h"

#define SUMMARY "Trigger has nothing to watch"

/* One entry, being read from left to right. */
struct trigger {
    struct tfh_eval *eval;
    const struct tfh_expr *expr;
    size_t next_step;
    const struct tfh_instance_group *watched;
};

static enum tfh_firing refuse(const struct trigger *trigger, const char *detail)
{
    tfh_eval_error(trigger->eval, trigger->expr->span, SUMMARY, "%s", detail);
    return TFH_STAYS_QUIET;
}

static struct tfh_step next_step(struct trigger *trigger)
{
    const struct tfh_access *access = &trigger->expr->traversal.items[trigger->next_step++];
    if (access->kind == TFH_ACCESS_NAME)
        return (struct tfh_step){TFH_STEP_NAME, .text = access->name};
    bool has_key = access->kind == TFH_ACCESS_INDEX || access->kind == TFH_ACCESS_LEGACY_INDEX;
    const struct tfh_value *key =
        has_key ? tfh_evaluate(trigger->eval, access->key) : &tfh_null_value;
    int64_t index;
    if (!tfh_is_instance_key(key))
        return (struct tfh_step){TFH_STEP_LITERAL, .value = key};
    if (key->kind == TFH_NUMBER && tfh_number_to_int64(key, &index))
        return (struct tfh_step){TFH_STEP_INDEX, .index = (size_t)index};
    return (struct tfh_step){TFH_STEP_KEY, .text = tfh_text(key)};
}

static bool is_finished(const struct trigger *trigger)
{
    return trigger->next_step == trigger->expr->traversal.len;
}

/* The instance that the entry's next step names.  It may be one that is being deleted. */
static const struct tfh_instance *take_instance(struct trigger *trigger)
{
    const struct tfh_value *key = NULL;
    if (trigger->expr->traversal.items[trigger->next_step].kind != TFH_ACCESS_NAME) {
        struct tfh_step step = next_step(trigger);
        if (trigger->watched->expansion.layout != NULL ||
            (step.kind == TFH_STEP_LITERAL && tfh_symbol_of(step.value) != NULL))
            return trigger->watched->instances;
        if (step.kind == TFH_STEP_LITERAL)
            return NULL;
        key = step.kind == TFH_STEP_KEY ? tfh_string(trigger->eval->arena, step.text)
                                        : tfh_integer(trigger->eval->arena, (int64_t)step.index);
    }
    const struct tfh_instance_group *watched = trigger->watched;
    size_t at = tfh_expansion_find(&watched->expansion, key);
    if (at != TFH_NOT_FOUND)
        return &watched->instances[at];
    for (size_t low = watched->expansion.len, high = watched->n_instances; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = tfh_key_compare(watched->instances[middle].change.index, key);
        if (order == 0)
            return &watched->instances[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static enum tfh_firing judge_strange_name(const struct trigger *trigger, struct tfh_str name)
{
    const struct tfh_instance_group *watched = trigger->watched;
    const struct tfh_unit *unit = watched->task->site->unit;
    if (unit->is_opentofu)
        return TFH_STAYS_QUIET;
    struct tfh_suggestion near = {.given = name};
    TFH_EACH (member, *watched->schema->shape)
        tfh_suggest(&near, member->name);
    struct tfh_doubt doubt = {.choice = &unit->providers[watched->resource->requirement],
                              .objection = TFH_LACKS_NAME,
                              .type = watched->resource->type,
                              .names = &name,
                              .n_names = 1,
                              .is_near_miss = near.best.len > 0};
    if (tfh_doubt_judge(unit->catalog, trigger->eval->arena, &doubt).severity != TFH_ERROR)
        return TFH_MAY_FIRE;
    tfh_eval_error(trigger->eval, trigger->expr->span, SUMMARY, "%.*s has no attribute \"%.*s\".%s",
                   TFH_ARG(doubt.type), TFH_ARG(name),
                   tfh_suggestion_text(trigger->eval->arena, &near));
    return TFH_STAYS_QUIET;
}

static const struct tfh_value *step_into(struct tfh_arena *arena, const struct tfh_value *value,
                                         const struct tfh_step *step)
{
    if (value == NULL || tfh_is_unknown(value))
        return value != NULL && tfh_step_suits(step, value->kind) ? value : NULL;
    size_t at = tfh_step_find(step, value);
    return at != TFH_NOT_FOUND ? tfh_marked(arena, value->items[at], value->marks) : NULL;
}

/* A new type or sensitive mark is a change too.  Without a schema, the old type is not known. */
static bool differ(struct tfh_arena *arena, const struct tfh_change *change,
                   const struct tfh_value *before, const struct tfh_value *after)
{
    if (before == NULL || after == NULL)
        return before != after;
    return !tfh_value_same(before, after) || (before->deep ^ after->deep) & TFH_SENSITIVE ||
           (change->schema != NULL && !tfh_is_null(before) &&
            !tfh_type_equal(tfh_type_of(arena, before), tfh_type_of(arena, after)));
}

static enum tfh_firing watch_attribute(struct trigger *trigger, const struct tfh_instance *instance)
{
    struct tfh_arena *arena = trigger->eval->arena;
    const struct tfh_change *change = &instance->change;
    const struct tfh_access *first = &trigger->expr->traversal.items[trigger->next_step];
    bool is_doubted = tfh_change_is_doubted(change);
    if (!is_doubted && !tfh_action_edits(change->action))
        return TFH_STAYS_QUIET;
    if (first->kind == TFH_ACCESS_NAME && change->schema != NULL &&
        tfh_shape_member(change->schema->shape, first->name) == NULL)
        return is_doubted ? TFH_MAY_FIRE : judge_strange_name(trigger, first->name);

    const struct tfh_value *before = change->before, *after = change->after,
                           *seen = instance->value;
    bool is_unsure = seen == NULL;
    while (!is_finished(trigger)) {
        struct tfh_step step = next_step(trigger);
        is_unsure |= seen != NULL && tfh_is_unknown(seen) && seen->marks & TFH_UNSURE;
        before = step_into(arena, before, &step);
        after = step_into(arena, after, &step);
        seen = step_into(arena, seen, &step);
    }
    if (instance->symbolic != NULL ? seen != NULL && tfh_symbol_within(seen, TFH_SYMBOL_DOUBTED)
                                   : is_unsure || (seen != NULL && seen->deep & TFH_UNSURE))
        return TFH_MAY_FIRE;
    return tfh_action_edits(change->action) && differ(arena, change, before, after)
               ? TFH_FIRES
               : TFH_STAYS_QUIET;
}

static enum tfh_firing firing_of(bool is_edited, bool is_doubted)
{
    if (is_edited)
        return TFH_FIRES;
    return is_doubted ? TFH_MAY_FIRE : TFH_STAYS_QUIET;
}

static enum tfh_firing evaluate(const struct tfh_walk *walk, struct trigger *trigger,
                                const struct tfh_instance_group *group)
{
    const struct tfh_expr *expr = trigger->expr;
    const struct tfh_site *site = group->task->site;
    const struct tfh_resource *resource =
        expr->traversal.len > 0 && expr->traversal.items[0].kind == TFH_ACCESS_NAME
            ? tfh_module_resource(site->unit->module, TFH_MODE_MANAGED, expr->traversal.root,
                                  expr->traversal.items[0].name)
            : NULL;
    if (resource == NULL || tfh_walk_task(walk, site, &resource->decl)->wave >= group->task->wave)
        return refuse(trigger, "An entry of replace_triggered_by must name another managed "
                               "resource that this module declares.");
    const struct tfh_instance_group *watched = group->module->slots[resource->decl.index].group;
    trigger->watched = watched;
    if (watched->unsure.len > 0)
        return TFH_MAY_FIRE;
    if (watched->n_instances == 0)
        return refuse(trigger, "This resource has no instances, and Terraform fails on a trigger "
                               "that it has no planned change for.");
    if (is_finished(trigger))
        return firing_of(watched->is_edited, watched->is_doubted);

    const struct tfh_instance *instance = take_instance(trigger);
    if (instance == NULL)
        return refuse(trigger, "The resource has no such instance. With count or for_each, an "
                               "attribute is watched through one of its keys.");
    if (!is_finished(trigger))
        return watch_attribute(trigger, instance);
    const struct tfh_change *change = &instance->change;
    return firing_of(tfh_action_edits(change->action), tfh_change_is_doubted(change));
}

enum tfh_firing tfh_triggers_evaluate(const struct tfh_walk *walk, struct tfh_frame *frame,
                                      const struct tfh_instance_group *group)
{
    TFH_EACH (entry, group->resource->lifecycle.computed_triggers)
        tfh_computed_trigger_report(frame->eval.diags, entry);
    enum tfh_firing strongest = TFH_STAYS_QUIET;
    TFH_EACH (entry, group->resource->lifecycle.triggers) {
        struct trigger trigger = {&frame->eval, entry->expr, 1};
        frame->eval.source = entry->source;
        enum tfh_firing firing = evaluate(walk, &trigger, group);
        if (firing == TFH_FIRES)
            return firing; /* Terraform does not look at the later entries, faulty or not */
        if (firing == TFH_MAY_FIRE)
            strongest = firing;
    }
    return strongest;
}
