/* resources.c - plan one resource instance: its conditions, prior object, import and triggers. */
#include "plan/walk/walk.h"

#include "changes/parts.h"
#include "changes/suspected.h"
#include "config/body.h"
#include "plan/symbolic/symbolic_walk.h"
#include "value/convert.h"

void tfh_change_add_unsure(struct tfh_arena *arena, struct tfh_change *change, struct tfh_str why)
{
    TFH_PUSH(arena, &change->unsure, (struct tfh_unsure){.why = why});
}

static bool is_protected(struct tfh_diags *diags, const struct tfh_instance_group *group)
{
    const struct tfh_lifecycle *lifecycle = &group->resource->lifecycle;
    if (lifecycle->protection == NULL || group->module == NULL)
        return lifecycle->prevent_destroy;
    struct tfh_frame frame;
    tfh_frame_open(&frame, &(struct tfh_eval){.arena = diags->arena, .diags = diags},
                   group->module);
    const struct tfh_value *value =
        tfh_convert(diags->arena, tfh_evaluate_attribute(&frame.eval, lifecycle->protection),
                    &tfh_bool_type, NULL);
    if (value != NULL && tfh_is_unknown(value))
        tfh_diag(diags, TFH_WARNING, lifecycle->protection->source,
                 lifecycle->protection->expr->span, "Instance may be protected",
                 "The plan destroys an instance of %s, and this value is not known here.",
                 group->text.ptr);
    return value != NULL && tfh_is_present(value) && value->boolean;
}

void tfh_change_check_protection(const struct tfh_walk *walk, struct tfh_diags *diags,
                                 const struct tfh_instance *instance)
{
    const struct tfh_resource *resource = instance->group->resource;
    const struct tfh_change *change = &instance->change;
    bool is_replaced =
        change->action == TFH_ACTION_DELETE_CREATE || change->action == TFH_ACTION_CREATE_DELETE;
    if (resource == NULL || change->deposed.len > 0 || walk->request->lifts_protection ||
        (!is_replaced && change->action != TFH_ACTION_DELETE) ||
        !is_protected(diags, instance->group))
        return;
    tfh_error(diags, resource->decl.source, resource->decl.span, "Instance cannot be destroyed",
              "The plan would %s %.*s, which prevent_destroy forbids. Undo the change, or lift the "
              "protection.",
              is_replaced ? "replace" : "destroy", TFH_ARG(change->address));
}

static void name_change(struct tfh_arena *arena, struct tfh_instance *instance,
                        const struct tfh_value *key)
{
    const struct tfh_instance_group *group = instance->group;
    const struct tfh_address_part *part = tfh_address_last(group->address);
    struct tfh_change *change = &instance->change;
    change->address = tfh_address_keyed(arena, group->text, key);
    change->module_address =
        group->module != NULL
            ? group->module->text
            : tfh_address_format(arena,
                                 tfh_address_slice(group->address, 0, group->address.len - 1),
                                 TFH_WITH_KEYS);
    change->type = part->type;
    change->name = part->name;
    change->mode = part->mode;
    change->index = key;
    change->provider_name = group->provider_name;
    change->schema = group->schema;
    change->before = change->after = &tfh_null_value;

    const struct tfh_placed *prior = instance->prior;
    if (prior == NULL)
        return;
    change->deposed = prior->object->deposed;
    if (prior->has_moved)
        change->previous_address = tfh_address_keyed(
            arena, tfh_address_format(arena, prior->recorded_in->address, TFH_WITH_KEYS),
            prior->object->key);
}

/* Makes the instance unsure as a whole, since only its provider could plan it. */
static void leave_open(struct tfh_arena *arena, struct tfh_instance *instance,
                       const struct tfh_value *configured, const char *why)
{
    tfh_change_add_unsure(arena, &instance->change, tfh_str_of(why));
    instance->change.configured = configured;
    const struct tfh_value *unread =
        tfh_unread_object(arena, instance->group->schema, configured, TFH_UNSURE_RESOURCE);
    /* An ignored argument keeps the object's own value, which we do not have. */
    struct tfh_edited seen = {unread};
    for (size_t i = 0; i < unread->len; i++)
        if (tfh_ignore_depth(instance->group->resource, unread->keys[i]) != TFH_NOT_FOUND)
            tfh_edit_item(arena, &seen, i, tfh_common_ground(arena, unread->items[i], NULL, true));
    instance->value = tfh_edited_value(arena, seen);
}

static bool is_built_in(const struct tfh_instance_group *group)
{
    return group->schema != NULL && tfh_str_is(group->provider_name, TFH_BUILTIN_PROVIDER);
}

/* The terraform_data object that an import or a move starts from. */
static const struct tfh_value *built_in_object(struct tfh_arena *arena,
                                               const struct tfh_shape *shape,
                                               const struct tfh_value *id,
                                               const struct tfh_value *triggers)
{
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, shape->len);
    for (size_t i = 0; i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        items[i] = member->absent;
        if (tfh_str_is(member->name, "id") && id != NULL && id->kind == TFH_STRING)
            items[i] = id;
        else if (tfh_str_is(member->name, "triggers_replace") && tfh_has_keys(triggers))
            items[i] = triggers;
    }
    return tfh_container(arena, shape->type, shape->type->names, items, shape->len);
}

/* Sets the request's prior object.  False after an error, or if the instance is unsure. */
static bool take_recorded(const struct tfh_walk *walk, struct tfh_eval *eval,
                          struct tfh_instance *instance, struct tfh_object_request *request)
{
    const struct tfh_instance_group *group = instance->group;
    const struct tfh_state_resource *recorded = instance->prior->recorded_in;
    const struct tfh_state_object *object = instance->prior->object;
    bool is_retyped = !tfh_str_eq(tfh_address_last(recorded->address)->type, instance->change.type);
    if (object->planned != NULL && !is_retyped) {
        request->prior = object->planned->symbolic->recorded;
        return true;
    }
    if (object->planned != NULL) {
        leave_open(eval->arena, instance, request->configured,
                   "It moves here from another type, and only its provider can convert it.");
        return false;
    }
    if (object->attributes.end == 0) {
        leave_open(eval->arena, instance, request->configured,
                   "The state has it in the form of Terraform 0.11, which its provider upgrades.");
        return false;
    }
    if (!is_retyped && group->schema != NULL && object->schema_version > group->schema->version) {
        leave_open(eval->arena, instance, request->configured,
                   "A newer release of its provider wrote it to the state, in a form that our "
                   "schema does not describe. See \"tfhush schema import\".");
        return false;
    }
    if (is_retyped && !is_built_in(group)) {
        leave_open(eval->arena, instance, request->configured,
                   "It moves here from another type, and only its provider can convert it.");
        return false;
    }
    if (is_retyped && !tfh_str_ends(recorded->provider, TFH_STR("/hashicorp/null"))) {
        const struct tfh_decl *decl = &group->resource->decl;
        tfh_error(eval->diags, decl->source, decl->span, "Move between types",
                  "%s cannot move to %s: that type takes over only the null provider's resource.",
                  instance->change.previous_address.ptr, instance->change.address.ptr);
        return false;
    }
    request->prior = tfh_state_decode(eval->arena, eval->diags, walk->request->state, object,
                                      is_retyped ? NULL : group->schema, &request->prior_misfits);
    if (request->prior != NULL && is_retyped)
        request->prior = built_in_object(eval->arena, group->schema->shape,
                                         tfh_value_get(request->prior, TFH_STR("id")),
                                         tfh_value_get(request->prior, TFH_STR("triggers")));
    return request->prior != NULL;
}

/* The same for an instance that state lacks.  It has a prior object only if it is imported. */
static bool take_imported(struct tfh_arena *arena, const struct tfh_import_target *import_target,
                          struct tfh_instance *instance, struct tfh_object_request *request)
{
    const struct tfh_instance_group *group = instance->group;
    if (import_target == NULL) {
        if (group->task->may_be_imported)
            leave_open(
                arena, instance, request->configured,
                "It is created unless an import block takes it, which cannot be told offline.");
        return !group->task->may_be_imported;
    }
    instance->change.is_import = true;
    instance->change.import_id = import_target->id;
    if (is_built_in(group) && import_target->id != NULL && tfh_is_present(import_target->id))
        request->prior =
            built_in_object(arena, group->schema->shape,
                            tfh_unmarked(arena, import_target->id, TFH_SENSITIVE), NULL);
    else
        leave_open(arena, instance, request->configured,
                   "It is imported, and only its provider can read what it holds now.");
    return request->prior != NULL;
}

static bool take_prior(const struct tfh_walk *walk, struct tfh_eval *eval,
                       struct tfh_instance *instance, struct tfh_object_request *request)
{
    if (instance->prior != NULL)
        return take_recorded(walk, eval, instance, request);
    if (walk->request->is_symbolic && walk->request->baseline == NULL)
        return true; /* the base's imports have been applied */
    struct tfh_str why = eval->is_symbolic ? tfh_why_maybe_old(instance->group) : TFH_STR("");
    if (why.len > 0)
        leave_open(eval->arena, instance, request->configured, why.ptr);
    return why.len == 0 &&
           take_imported(eval->arena,
                         tfh_table_get(&walk->import_targets, instance->change.address), instance,
                         request);
}

/* Terraform's action_reason if it is replaced whatever its arguments are; else NULL. */
static const char *forced_reason(const struct tfh_walk *walk, const struct tfh_instance *instance,
                                 enum tfh_firing firing)
{
    if (firing == TFH_FIRES)
        return "replace_by_triggers";
    if (instance->prior != NULL && instance->prior->object->is_tainted)
        return "replace_because_tainted";
    bool is_asked_for = tfh_table_get(&walk->replaced, instance->change.address) != NULL;
    return is_asked_for ? "replace_by_request" : NULL;
}

static void add_doubts(struct tfh_arena *arena, struct tfh_instance *instance,
                       enum tfh_firing firing)
{
    if (firing == TFH_MAY_FIRE)
        tfh_change_add_unsure(arena, &instance->change,
                              TFH_STR("Its replace_triggered_by watches something whose own plan "
                                      "is unsure, so it may be replaced."));
    TFH_EACH (stray, instance->strays)
        TFH_PUSH(
            arena, &instance->change.unsure,
            (struct tfh_unsure){*stray, TFH_STR("Our schema has no place for it, so a change "
                                                "cannot be seen. See \"tfhush schema import\".")});
}

static void plan_managed(const struct tfh_walk *walk, struct tfh_frame *frame,
                         struct tfh_instance *instance, const struct tfh_value *configured)
{
    struct tfh_arena *arena = frame->eval.arena;
    const struct tfh_instance_group *group = instance->group;
    struct tfh_change *change = &instance->change;
    struct tfh_object_request request = {group->resource, group->schema, configured,
                                         tfh_walk_provider(frame, group)};
    enum tfh_firing firing = tfh_triggers_evaluate(walk, frame, group);
    instance->is_listed = true;
    if (!take_prior(walk, &frame->eval, instance, &request) ||
        (instance->symbolic != NULL &&
         !tfh_stand_ins_enter(instance, &request, firing != TFH_STAYS_QUIET)))
        return;

    const char *reason = request.prior != NULL ? forced_reason(walk, instance, firing) : NULL;
    request.must_replace = reason != NULL;
    instance->value = tfh_plan_object(arena, &request, change);
    if (tfh_action_replaces(change->action)) {
        change->reason = tfh_str_of(reason != NULL ? reason : "replace_because_cannot_update");
        if (group->resource->lifecycle.forgets)
            change->action = TFH_ACTION_FORGET_CREATE;
        else if (group->task->creates_first)
            change->action = TFH_ACTION_CREATE_DELETE;
        tfh_change_check_protection(walk, frame->eval.diags, instance);
    } else if (request.prior != NULL) {
        add_doubts(arena, instance, firing);
        tfh_instance_extend_doubt(arena, instance, &request);
    }
}

/* What a data source works out offline is made of its arguments. */
static const struct tfh_value *mark_results(struct tfh_arena *arena, const struct tfh_value *object,
                                            const struct tfh_value *configured)
{
    struct tfh_edited edited = {object};
    for (size_t i = 0; tfh_has_keys(object) && i < object->len; i++)
        if (tfh_is_absent(tfh_value_get(configured, object->keys[i])))
            tfh_edit_item(arena, &edited, i,
                          tfh_marked(arena, object->items[i],
                                     configured->deep & TFH_SENSITIVE
                                         ? TFH_MAY_BE_SECRET
                                         : configured->deep & TFH_SUSPECTED_SECRET));
    return tfh_edited_value(arena, edited);
}

void tfh_instance_mark(const struct tfh_walk *walk, struct tfh_arena *arena,
                       struct tfh_instance *instance, const struct tfh_value *configured)
{
    const struct tfh_plan_request *request = walk->request;
    const struct tfh_value *value = instance->value;
    if (value == NULL)
        return;
    const struct tfh_lifecycle *lifecycle = &instance->group->resource->lifecycle;
    if (lifecycle->ignore_changes.len > 0)
        instance->change.ignore_changes = &lifecycle->ignore_changes;
    if (request->use != TFH_USES_ALL && instance->change.mode == TFH_MODE_MANAGED &&
        !instance->group->task->is_needed && lifecycle->postconditions.len == 0) {
        instance->value = NULL; /* nothing refers to it */
        return;
    }
    if (request->mark != NULL)
        value = request->mark(request->mark_context, arena, &instance->change, value);
    if (instance->change.mode == TFH_MODE_DATA && !instance->is_from_state && configured != NULL &&
        configured->deep & TFH_SECRET)
        value = mark_results(arena, value, configured);
    instance->value = tfh_object_for_references(arena, &instance->change, value, configured);
}

/* Whether no reference, report or mask will look at its values.  Most instances are such, and the
 * next one then works in the same memory. */
static bool is_spent(const struct tfh_instance *instance)
{
    const struct tfh_change *change = &instance->change;
    return !instance->group->task->is_needed && change->mode == TFH_MODE_MANAGED &&
           !tfh_change_acts(change) && change->suppressed.len + change->unsure.len == 0 &&
           change->schema != NULL && !tfh_shape_has_secrets(change->schema->shape) &&
           change->configured != NULL &&
           !((change->before->deep | change->after->deep | change->configured->deep) & TFH_SECRET);
}

static void drop_values(struct tfh_instance *instance)
{
    struct tfh_change *change = &instance->change;
    change->before = change->after = &tfh_null_value;
    instance->value = change->configured = NULL;
    instance->strays = (struct tfh_paths){0};
    change->suppressed = (struct tfh_suppressions){0};
    change->unsure = (struct tfh_unsures){0};
}

void tfh_instance_plan(const struct tfh_walk *walk, const struct tfh_eval *base,
                       struct tfh_instance *instance)
{
    const struct tfh_instance_group *group = instance->group;
    size_t index = (size_t)(instance - group->instances), first = base->diags->len;
    if (index >= group->expansion.len) {
        name_change(base->arena, instance, instance->prior->key);
        tfh_orphan_plan(walk, base, instance);
        return;
    }
    const struct tfh_resource *resource = group->resource;
    struct tfh_frame frame;
    tfh_frame_open(&frame, base, group->module);
    name_change(base->arena, instance, tfh_frame_repeat(&frame, &group->expansion, index));
    if (walk->request->followed != NULL) {
        tfh_instance_follow(walk, &frame, instance);
        return;
    }
    struct tfh_checkpoint start = tfh_budget_checkpoint(&frame.eval);
    if (!tfh_conditions_check(&frame.eval, &resource->lifecycle.preconditions, TFH_ERROR,
                              "Precondition failed") &&
        !frame.eval.is_symbolic)
        return;
    const struct tfh_value *configured =
        tfh_body_evaluate(&frame.eval, frame.scope.unit, &resource->decl, &instance->strays);
    if (frame.eval.is_symbolic)
        configured = tfh_instance_note_written(&frame, instance, configured);
    else if (tfh_diags_failed(base->diags, first))
        return;

    if (resource->mode == TFH_MODE_MANAGED)
        plan_managed(walk, &frame, instance, configured);
    else
        tfh_data_plan(walk, &frame, instance, configured);
    if (frame.eval.is_symbolic)
        tfh_stand_ins_leave(walk, instance);
    tfh_instance_mark(walk, base->arena, instance, configured);
    frame.scope.self = instance->value;
    if (instance->value != NULL)
        tfh_conditions_check(&frame.eval, &resource->lifecycle.postconditions, TFH_ERROR,
                             "Postcondition failed");
    if (walk->request->use == TFH_USES_REMARKS && is_spent(instance) &&
        tfh_budget_give_back(&frame.eval, start))
        drop_values(instance);
}
