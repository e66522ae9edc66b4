/* recorded_data.c - whether the result that the state has for a data source still holds. */
#include "plan/walk/walk.h"

#include "changes/parts.h"
#include "plan/object/equivalence.h"
#include "value/convert.h"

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

/* Whether a read with the argument `written` could have recorded `recorded` for it.  The two are
 * values of `member`, which may be NULL, or with `is_element` elements of it. */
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

bool tfh_result_answers(struct tfh_arena *arena, const struct tfh_resource_schema *schema,
                        const struct tfh_value *configured, const struct tfh_value *recorded)
{
    /* The older plugin SDK records defaults that its schema leaves out. */
    struct comparison comparison = {arena, schema != NULL && !schema->facts->is_measured &&
                                               tfh_shape_has_legacy_id(schema->shape)};
    return answers_object(&comparison, schema != NULL ? schema->shape : NULL, schema == NULL,
                          configured, recorded);
}

bool tfh_results_agree(struct tfh_arena *arena, const struct tfh_shape *shape,
                       const struct tfh_value *ours, const struct tfh_value *recorded,
                       bool only_arguments)
{
    for (size_t i = 0; i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        const struct tfh_value *item = ours->items[i],
                               *twin = tfh_value_get(recorded, member->name);
        if (tfh_is_unknown(item))
            continue;
        /* An older release may have recorded no such attribute. */
        if (twin == NULL || (tfh_is_null(twin) && !tfh_is_zero(item)))
            return false;
        if (tfh_member_is_settable(member) && !tfh_str_is(member->name, "id")
                ? !answers(&(struct comparison){arena}, member, false, item, twin)
                : !only_arguments && !tfh_value_same(item, twin))
            return false;
    }
    return true;
}
