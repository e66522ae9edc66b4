/* state_object.c - decode one object of a state, and put its sensitive marks back. */
#include "plan/state.h"

#include "value/number.h"
#include "value/value_json.h"

/* The paths are gathered first, so that a container is copied once however many lead into it. */
struct marks {
    bool is_sensitive;
    struct marks *items; /* one for each of the value's, or NULL */
};

static const struct tfh_value *read_step(struct tfh_json *json)
{
    const struct tfh_value *step = tfh_value_get(tfh_value_read(json), TFH_STR("value"));
    const struct tfh_value *index = step != NULL ? tfh_value_get(step, TFH_STR("value")) : NULL;
    return index != NULL ? index : step;
}

/* Sets `*fits` unless `step` is the wrong kind for `value`. */
static size_t find_item(const struct tfh_value *value, const struct tfh_value *step, bool *fits)
{
    int64_t index;
    if (step == NULL || !tfh_is_present(step))
        return TFH_NOT_FOUND;
    if (step->kind == TFH_STRING && tfh_kind_is_keyed(value->kind)) {
        *fits = true;
        return tfh_str_search(value->keys, value->len, tfh_text(step));
    }
    *fits = (value->kind == TFH_LIST || value->kind == TFH_TUPLE) && step->kind == TFH_NUMBER &&
            tfh_number_to_int64(step, &index);
    return *fits && index >= 0 && index < value->len ? (size_t)index : TFH_NOT_FOUND;
}

/* Without a schema, a value of dynamic type is still wrapped, which paths know nothing of. */
static bool is_wrapped(const struct tfh_value *value)
{
    return value->len == 2 && tfh_value_get(value, TFH_STR("type")) != NULL &&
           tfh_value_get(value, TFH_STR("value")) != NULL;
}

/* A path that cannot be followed marks the last value that it reached. */
static void read_path(struct tfh_json *json, const struct tfh_value *value, struct marks *marks)
{
    bool stopped = false;
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        const struct tfh_value *step = read_step(json);
        if (stopped)
            continue;
        bool fits = tfh_is_null(value);
        size_t at = fits ? TFH_NOT_FOUND : find_item(value, step, &fits);
        if (at == TFH_NOT_FOUND) {
            marks->is_sensitive |= !fits || is_wrapped(value);
            stopped = true;
            continue;
        }
        if (marks->items == NULL)
            marks->items = TFH_ZEROS(json->arena, struct marks, value->len);
        marks = &marks->items[at];
        value = value->items[at];
    }
    marks->is_sensitive |= !stopped;
}

static const struct tfh_value *apply(struct tfh_arena *arena, const struct tfh_value *value,
                                     const struct marks *marks)
{
    if (marks->items != NULL) {
        const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
        for (size_t i = 0; i < value->len; i++)
            items[i] = apply(arena, value->items[i], &marks->items[i]);
        value = tfh_with_items(arena, value, items);
    }
    return marks->is_sensitive ? tfh_marked(arena, value, TFH_SENSITIVE) : value;
}

const struct tfh_value *tfh_state_decode(struct tfh_arena *arena, struct tfh_diags *diags,
                                         const struct tfh_state *state,
                                         const struct tfh_state_object *object,
                                         const struct tfh_resource_schema *schema, bool *misfits)
{
    struct tfh_json json = tfh_json_open_span(arena, diags, state->source, object->attributes);
    if (tfh_json_peek(&json) != TFH_JSON_OBJECT) {
        tfh_json_fail(&json, "Invalid state", "An instance's attributes are not an object.");
        return NULL;
    }
    *misfits = schema != NULL && schema->version != object->schema_version;
    const struct tfh_value *value = schema != NULL
                                        ? tfh_value_read_typed(&json, schema->shape->type, misfits)
                                        : tfh_value_read(&json);
    if (json.failed)
        return NULL;
    if (object->sensitive_paths.end - object->sensitive_paths.start <= strlen("[]"))
        return value;

    struct marks marks = {0};
    json = tfh_json_open_span(arena, diags, state->source, object->sensitive_paths);
    for (tfh_json_enter(&json, TFH_JSON_ARRAY); tfh_json_next(&json);)
        read_path(&json, value, &marks);
    return json.failed ? NULL : apply(arena, value, &marks);
}
