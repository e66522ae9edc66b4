/* readings.c - data sources and ephemeral resources, as symbols of their arguments.
 *
 * Two with the same type, arguments and provider read the same, whatever they are called.
 */
#include "changes/parts.h"
#include "plan/offline/offline.h"
#include "plan/symbolic/symbolic_walk.h"

/* The provider's settings, without those that only add to what it makes. */
static const struct tfh_value *account_of(struct tfh_arena *arena, const struct tfh_value *provider)
{
    struct TFH_VEC(struct tfh_field) fields = {0};
    for (size_t i = 0; tfh_has_keys(provider) && i < provider->len; i++) {
        const struct tfh_value *setting = provider->items[i];
        bool is_set = !tfh_is_null(setting) && !(tfh_is_container(setting) && setting->len == 0);
        if (is_set && !tfh_str_starts(provider->keys[i], TFH_STR("default_")) &&
            !tfh_str_is(provider->keys[i], "ignore_tags"))
            TFH_PUSH(arena, &fields, (struct tfh_field){provider->keys[i], setting});
    }
    return tfh_from_fields(arena, NULL, fields.items, fields.len);
}

static const struct tfh_value *reading_of(const struct tfh_walk *walk, struct tfh_arena *arena,
                                          const struct tfh_instance *instance)
{
    const struct tfh_symbolic_instance *notes = instance->symbolic;
    const struct tfh_change *change = &instance->change;
    /* Each ephemeral resource makes a value of its own. */
    struct tfh_str kind = change->mode == TFH_MODE_DATA ? change->type : change->address;
    const struct tfh_value *reading =
        tfh_symbolic(arena, &tfh_unknown_value,
                     (struct tfh_symbol){
                         TFH_SYMBOL_READING, change->address,
                         TFH_OPERANDS(tfh_string(arena, kind),
                                      notes->shapeless != NULL ? notes->shapeless : notes->written,
                                      account_of(arena, notes->provider))});
    const struct tfh_instance *base = tfh_base_of(instance);
    const struct tfh_baseline *baseline = walk->request->baseline;
    if (base != NULL && tfh_value_same(base->symbolic->origin, reading))
        return base->symbolic->origin;
    const struct tfh_value *twin =
        baseline != NULL ? tfh_table_get(&baseline->readings, TFH_KEY(reading->symbol->hash))
                         : NULL;
    return twin != NULL ? twin : reading;
}

/* The result of one that needs no cloud, such as a policy document, or NULL. */
static const struct tfh_value *worked_out(struct tfh_frame *frame, struct tfh_instance *instance)
{
    struct tfh_symbolic_instance *notes = instance->symbolic;
    struct tfh_stand_ins *stand_ins = &notes->stand_ins;
    const struct tfh_instance_group *group = instance->group;
    if (!tfh_offline_knows(group->schema))
        return NULL;
    const struct tfh_type *type = group->schema->shape->type;
    struct tfh_offline_request request = {
        &frame->scope.unit->providers[group->resource->requirement], group->schema,
        tfh_stand_in(stand_ins, notes->written, type), notes->provider};
    /* One block in place of any number would give a wrong document. */
    if (tfh_holds_unknown(request.configured) || stand_ins->guards != 0 ||
        !tfh_value_same(request.configured, tfh_stand_ins_as_text(stand_ins, request.configured)))
        return NULL;
    size_t n_diags = frame->eval.diags->len;
    const struct tfh_value *result = tfh_offline_read(&frame->eval, &request);
    frame->eval.diags->len = n_diags;
    return result != NULL ? tfh_stood_for(stand_ins, result) : NULL;
}

static const struct tfh_value *result_of(struct tfh_eval *eval, const struct tfh_instance *instance)
{
    const struct tfh_symbolic_instance *notes = instance->symbolic;
    const struct tfh_resource_schema *schema = instance->group->schema;
    if (schema == NULL)
        return tfh_open_object(eval, notes->origin, notes->written);
    unsigned marks = tfh_is_pending(notes->origin) ? 0 : TFH_UNSURE_DATA;
    return tfh_symbols_from(
        eval->arena, tfh_unread_object(eval->arena, schema, notes->written, marks), notes->origin);
}

static void doubt(struct tfh_arena *arena, struct tfh_instance *instance, struct tfh_str why)
{
    instance->symbolic->origin =
        tfh_name_symbol(arena, instance->change.address, TFH_SYMBOL_DOUBTED);
    tfh_change_add_unsure(arena, &instance->change, why);
    instance->is_listed = true;
}

static void put_off(struct tfh_eval *eval, struct tfh_instance *instance, const char *reason)
{
    struct tfh_symbolic_instance *notes = instance->symbolic;
    const struct tfh_resource_schema *schema = instance->group->schema;
    struct tfh_change *change = &instance->change;
    notes->origin = tfh_name_symbol(eval->arena, change->address, TFH_SYMBOL_PENDING);
    change->action = TFH_ACTION_READ;
    change->reason = tfh_str_of(reason);
    change->after = tfh_stand_ins_as_text(
        &notes->stand_ins, tfh_stand_in(&notes->stand_ins, notes->written,
                                        schema != NULL ? schema->shape->type : NULL));
    if (schema != NULL)
        change->after = tfh_shape_mark_sensitive(eval->arena, schema->shape, change->after);
    instance->is_listed = true;
}

void tfh_reading_plan(const struct tfh_walk *walk, struct tfh_frame *frame,
                      struct tfh_instance *instance, enum tfh_answer waits)
{
    struct tfh_arena *arena = frame->eval.arena;
    struct tfh_symbolic_instance *notes = instance->symbolic;
    const struct tfh_instance *base = tfh_base_of(instance);
    notes->origin = reading_of(walk, arena, instance);
    if (instance->change.mode == TFH_MODE_EPHEMERAL) {
        instance->value = tfh_marked(arena, result_of(&frame->eval, instance), TFH_EPHEMERAL);
        return;
    }
    const struct tfh_symbol *doubted = tfh_symbol_within(notes->written, TFH_SYMBOL_DOUBTED);
    const struct tfh_value *result = NULL;
    if (tfh_is_pending(notes->written))
        put_off(&frame->eval, instance, "read_because_config_unknown");
    else if (waits == TFH_YES && walk->request->baseline != NULL)
        put_off(&frame->eval, instance, "read_because_dependency_pending");
    else if (doubted != NULL)
        doubt(arena, instance,
              tfh_format(arena, "It depends on %.*s, which may change.", TFH_ARG(doubted->cause)));
    else if ((result = worked_out(frame, instance)) == NULL && base != NULL &&
             notes->origin != base->symbolic->origin)
        doubt(arena, instance,
              tfh_value_same(notes->written, base->symbolic->written) && instance->strays.len == 0
                  ? TFH_STR("Its provider's settings change, so it may read something else.")
                  : TFH_STR("Its arguments change, and only its provider can read it."));
    instance->value = result != NULL ? tfh_symbols_from(arena, result, notes->origin)
                                     : result_of(&frame->eval, instance);
}
