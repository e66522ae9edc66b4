/* state_object.c - decode one object of a state, and put its sensitive marks back. */
#include "plan/inputs/state.h"

#include "path/path.h"
#include "value/value_json.h"

/* The paths are gathered first, so that a container is copied once however many lead into it. */
struct marks {
    bool is_sensitive;
    struct marks *items; /* one for each of the value's, or NULL */
};

/* A name or an index, which stands one level deeper in a step of the type "index". */
static struct tfh_step read_step(struct tfh_json *json)
{
    struct tfh_step step = {TFH_STEP_LITERAL};
    struct tfh_str key;
    switch (tfh_json_peek(json)) {
    case TFH_JSON_STRING:
        return (struct tfh_step){TFH_STEP_KEY, .text = tfh_json_string(json)};
    case TFH_JSON_NUMBER:
        return (struct tfh_step){TFH_STEP_INDEX, .index = (size_t)tfh_json_integer(json)};
    case TFH_JSON_OBJECT:
        for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
            if (tfh_str_is(key, "value"))
                step = read_step(json);
            else
                tfh_json_skip(json);
        }
        return step;
    default:
        tfh_json_skip(json);
        return step;
    }
}

/* Sets `*fits` unless `step` is the wrong kind for `value`. */
static size_t find_item(const struct tfh_value *value, struct tfh_step step, bool *fits)
{
    if (step.kind == TFH_STEP_KEY && tfh_kind_is_keyed(value->kind)) {
        *fits = true;
        return tfh_str_search(value->keys, value->len, step.text);
    }
    *fits = step.kind == TFH_STEP_INDEX && tfh_step_suits(&step, value->kind);
    return *fits ? tfh_step_find(&step, value) : TFH_NOT_FOUND;
}

/* Without a schema, a dynamic value is still in its {value, type} wrapper, which paths skip. */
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
        struct tfh_step step = read_step(json);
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
