/* data.c - data sources and ephemeral resources, which only a provider could really read.
 *
 * A read that Terraform would put off to apply is planned as it does.  Any other is taken from
 * state if the recorded result answers the same arguments, and else is unsure.
 */
#include "plan/walk/walk.h"

#include "changes/parts.h"
#include "plan/object/equivalence.h"
#include "value/convert.h"
#include "value/value_json.h"

static const struct tfh_value *open_object(struct tfh_arena *arena, const struct tfh_shape *shape,
                                           const struct tfh_value *object, unsigned marks);

static const struct tfh_value *open_member(struct tfh_arena *arena, const struct tfh_member *member,
                                           const struct tfh_value *value, unsigned marks)
{
    /* A real read may also fill in defaults, and blocks that are not written. */
    bool is_unset = tfh_is_null(value) ||
                    (member->form == TFH_FORM_BLOCK && tfh_is_present(value) && value->len == 0);
    if (is_unset && (member->flags & TFH_MEMBER_COMPUTED || marks & TFH_UNSURE))
        return tfh_marked(arena, tfh_unknown(arena, member->type), marks);
    if (member->shape == NULL || member->form == TFH_FORM_ATTRIBUTE || !tfh_is_present(value))
        return value;
    if (member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP)
        return open_object(arena, member->shape, value, marks);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
    for (size_t i = 0; i < value->len; i++)
        items[i] = open_object(arena, member->shape, value->items[i], marks);
    return tfh_with_items(arena, value, items);
}

static const struct tfh_value *open_object(struct tfh_arena *arena, const struct tfh_shape *shape,
                                           const struct tfh_value *object, unsigned marks)
{
    if (!tfh_is_present(object) || object->len != shape->len)
        return object;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, shape->len);
    for (size_t i = 0; i < shape->len; i++)
        items[i] = open_member(arena, &shape->items[i], object->items[i], marks);
    return tfh_with_items(arena, object, items);
}

const struct tfh_value *tfh_unread_object(struct tfh_arena *arena,
                                          const struct tfh_resource_schema *schema,
                                          const struct tfh_value *configured, unsigned marks)
{
    if (schema == NULL)
        return tfh_marked(arena, &tfh_unknown_value, marks | TFH_UNSURE_DATA);
    return tfh_shape_mark_sensitive(arena, schema->shape,
                                    open_object(arena, schema->shape, configured, marks));
}

/* Whether a part of `value` is unknown to Terraform too. */
static bool waits_for_apply(const struct tfh_value *value)
{
    if (!tfh_holds_unknown(value) || value->marks & TFH_UNSURE)
        return false;
    for (size_t i = 0; i < value->len; i++)
        if (waits_for_apply(value->items[i]))
            return true;
    return tfh_is_unknown(value);
}

static enum tfh_answer waits_for_change(const struct tfh_instance_group *group)
{
    enum tfh_answer waits = group->task->waits;
    TFH_EACH (decl, group->task->waits_beside)
        waits = tfh_either(waits, group->module->slots[(*decl)->index].group->changes);
    return waits;
}

struct comparison {
    struct tfh_arena *arena;
    bool has_hidden_defaults;
};

/* Whether a read without this argument could have recorded `recorded` for it. */
static bool answers_unset(const struct comparison *comparison, const struct tfh_member *member,
                          const struct tfh_value *recorded)
{
    if (member != NULL && member->flags & TFH_MEMBER_COMPUTED)
        return true;
    const struct tfh_value *fallback = member != NULL ? member->facts->fallback : NULL;
    if (fallback != NULL)
        return tfh_value_same(fallback, recorded);
    return tfh_is_zero(recorded) ||
           (comparison->has_hidden_defaults && tfh_kind_is_primitive(recorded->kind));
}

static bool answers(const struct comparison *comparison, const struct tfh_member *member,
                    bool is_element, const struct tfh_value *written,
                    const struct tfh_value *recorded);

static bool answers_object(const struct comparison *comparison, const struct tfh_shape *shape,
                           bool may_add, const struct tfh_value *written,
                           const struct tfh_value *recorded)
{
    for (struct tfh_zip zip = {written, recorded}; tfh_zip_next(&zip);) {
        const struct tfh_member *member =
            shape != NULL ? tfh_shape_member(shape, tfh_zip_step(&zip).text) : NULL;
        if (zip.before == NULL && may_add)
            continue;
        if (!answers(comparison, member, false, zip.before != NULL ? zip.before : &tfh_null_value,
                     zip.after != NULL ? zip.after : &tfh_null_value))
            return false;
    }
    return true;
}

/* The search starts where the last element was found, so equal orders cost one pass. */
static bool answers_in_any_order(const struct comparison *comparison,
                                 const struct tfh_member *member, const struct tfh_value *written,
                                 const struct tfh_value *recorded)
{
    bool *is_taken = TFH_ZEROS(comparison->arena, bool, recorded->len);
    for (size_t i = 0, at = 0; i < written->len; i++) {
        size_t tried = 0;
        for (; tried < recorded->len; tried++, at = (at + 1) % recorded->len)
            if (!is_taken[at] &&
                answers(comparison, member, true, written->items[i], recorded->items[at]))
                break;
        if (tried == recorded->len)
            return false;
        is_taken[at] = true;
    }
    return true;
}

/* `member` is the one that holds these values, directly unless `is_element`; it may be NULL. */
static bool answers(const struct comparison *comparison, const struct tfh_member *member,
                    bool is_element, const struct tfh_value *written,
                    const struct tfh_value *recorded)
{
    if (tfh_value_same(written, recorded))
        return true;
    if (tfh_is_null(written))
        return answers_unset(comparison, member, recorded);
    if (tfh_is_null(recorded))
        return tfh_is_zero(written);
    if (tfh_kind_is_primitive(written->kind)) {
        const struct tfh_value *converted =
            tfh_convert(comparison->arena, written, tfh_type_of(comparison->arena, recorded), NULL);
        return converted != NULL && tfh_value_same(converted, recorded);
    }
    /* A computed map, such as tags to search by, comes back with all that was found. */
    if (tfh_has_keys(written) && tfh_has_keys(recorded))
        return answers_object(comparison,
                              member != NULL && written->kind == TFH_OBJECT ? member->shape : NULL,
                              member != NULL && member->flags & TFH_MEMBER_COMPUTED && !is_element,
                              written, recorded);
    if (!tfh_has_elements(written) || !tfh_has_elements(recorded) || written->len != recorded->len)
        return false;
    if (written->kind == TFH_SET || recorded->kind == TFH_SET)
        return answers_in_any_order(comparison, member, written, recorded);
    for (size_t i = 0; i < written->len; i++)
        if (!answers(comparison, member, true, written->items[i], recorded->items[i]))
            return false;
    return true;
}

/* The older plugin SDK, known by its optional `id`, records defaults that its schema leaves out. */
static bool has_hidden_defaults(const struct tfh_resource_schema *schema)
{
    if (schema == NULL || schema->facts->is_measured)
        return false;
    const struct tfh_member *id = tfh_shape_member(schema->shape, TFH_STR("id"));
    return id != NULL && id->flags & TFH_MEMBER_OPTIONAL;
}

static const struct tfh_value *with_marks(struct tfh_arena *arena,
                                          const struct tfh_resource_schema *schema,
                                          const struct tfh_value *configured,
                                          const struct tfh_value *recorded)
{
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, recorded->len);
    for (size_t i = 0; i < recorded->len; i++) {
        const struct tfh_value *written = tfh_value_get(configured, recorded->keys[i]);
        items[i] = recorded->items[i];
        if (written == NULL || !(written->deep & TFH_SENSITIVE))
            continue;
        items[i] = tfh_value_same(written, items[i]) ? written
                                                     : tfh_marked(arena, items[i], TFH_SENSITIVE);
    }
    recorded = tfh_with_items(arena, recorded, items);
    return schema != NULL ? tfh_shape_mark_sensitive(arena, schema->shape, recorded) : recorded;
}

/* Sets the instance's value to the recorded result, or returns why that will not do. */
static struct tfh_str take_from_state(const struct tfh_walk *walk, struct tfh_eval *eval,
                                      struct tfh_instance *instance,
                                      const struct tfh_value *configured)
{
    const struct tfh_resource_schema *schema = instance->group->schema;
    if (tfh_holds_unknown(configured))
        return tfh_format(eval->arena, "Its arguments depend on %s.",
                          tfh_unsure_cause(configured->deep));
    if (waits_for_change(instance->group) == TFH_MAYBE)
        return TFH_STR("It is read at apply if what it depends on changes, which is unsure.");
    if (instance->strays.len > 0)
        return TFH_STR("Our schema has no place for one of its arguments, so a change to that "
                       "cannot be seen. See \"tfhush schema import\".");
    if (instance->prior == NULL || instance->prior->object->attributes.end == 0)
        return TFH_STR("The state has no result for it, and only its provider can read one.");
    if (schema != NULL && instance->prior->object->schema_version > schema->version)
        return TFH_STR("A newer release of its provider wrote its result to the state.");
    bool misfits;
    const struct tfh_value *recorded = tfh_state_decode(
        eval->arena, eval->diags, walk->request->state, instance->prior->object, schema, &misfits);
    struct comparison comparison = {eval->arena, has_hidden_defaults(schema)};
    if (recorded == NULL || !answers_object(&comparison, schema != NULL ? schema->shape : NULL,
                                            schema == NULL, configured, recorded))
        return TFH_STR("Its arguments differ from those in the state, so the recorded result is "
                       "stale. Terraform reads it again.");
    instance->value = with_marks(eval->arena, schema, configured, recorded);
    instance->is_from_state = true;
    return (struct tfh_str){0};
}

static void put_off(struct tfh_arena *arena, struct tfh_instance *instance,
                    const struct tfh_value *configured, const char *reason)
{
    const struct tfh_resource_schema *schema = instance->group->schema;
    const struct tfh_value *unread = tfh_unread_object(arena, schema, configured, 0);
    instance->change.action = TFH_ACTION_READ;
    instance->change.reason = tfh_str_of(reason);
    instance->change.after = schema != NULL ? unread : configured;
    instance->is_listed = true;
    if (instance->value == NULL)
        instance->value = schema != NULL ? unread : &tfh_unknown_value;
}

void tfh_data_plan(const struct tfh_walk *walk, struct tfh_eval *eval,
                   struct tfh_instance *instance, const struct tfh_value *configured)
{
    struct tfh_arena *arena = eval->arena;
    const struct tfh_instance_group *group = instance->group;
    if (group->resource->mode == TFH_MODE_EPHEMERAL) {
        instance->value =
            tfh_marked(arena, tfh_unread_object(arena, group->schema, configured, TFH_UNSURE_DATA),
                       TFH_EPHEMERAL);
    } else if (waits_for_apply(configured)) {
        put_off(arena, instance, configured, "read_because_config_unknown");
    } else if (waits_for_change(group) == TFH_YES) {
        put_off(arena, instance, configured, "read_because_dependency_pending");
    } else {
        struct tfh_str doubt = take_from_state(walk, eval, instance, configured);
        if (doubt.len > 0)
            instance->value = tfh_unread_object(arena, group->schema, configured, TFH_UNSURE_DATA);
        if (group->resource->check != NULL) {
            put_off(arena, instance, configured, "read_because_check_nested");
        } else if (doubt.len > 0) {
            tfh_change_add_unsure(arena, &instance->change, doubt);
            instance->is_listed = true;
        }
    }
}
