/* prior_state.c - read the objects and outputs of the state in a plan's JSON, on demand. */
#include "changes/json/prior_state.h"

#include "changes/json/change.h"

struct prior_reader {
    struct tfh_json json;
    struct tfh_ahead ahead;
    size_t n_managed;
    struct tfh_changes data;
};

/* Empty unless the first key is "address". */
static struct tfh_str key_after_address(struct tfh_json *json)
{
    struct tfh_str key;
    tfh_json_enter(json, TFH_JSON_OBJECT);
    if (!tfh_json_next_key(json, &key) || !tfh_str_is(key, "address"))
        return TFH_STR("");
    tfh_json_skip(json);
    return tfh_json_next_key(json, &key) ? key : TFH_STR("");
}

bool tfh_is_bare_module(struct tfh_json json)
{
    return tfh_str_is(key_after_address(&json), "child_modules");
}

/* A resource change and a block start alike, but have another member before any values. */
static bool has_values(struct tfh_json *json)
{
    struct tfh_str key;
    while (tfh_json_next_key(json, &key) && !tfh_str_is(key, "change") &&
           !tfh_str_is(key, "provider_config_key")) {
        if (tfh_str_is(key, "schema_version") || tfh_str_is(key, "values"))
            return true;
        tfh_json_skip(json);
    }
    return false;
}

static bool skip_managed(struct tfh_json *json, void *item, const void *previous)
{
    (void)item;
    struct tfh_json start = *json;
    return tfh_str_is(key_after_address(&start), "mode") &&
           tfh_str_is(tfh_json_string(&start), "managed") &&
           (previous != NULL || has_values(&start)) && tfh_json_skip(json).end > 0;
}

const struct tfh_element_reader tfh_managed_object_reader = {0, skip_managed};

static void read_object(struct prior_reader *reader);

static void read_objects(struct prior_reader *reader)
{
    for (tfh_json_enter(&reader->json, TFH_JSON_ARRAY); tfh_json_next(&reader->json);) {
        size_t n_managed =
            tfh_ahead_take(&reader->ahead, &reader->json, &tfh_managed_object_reader).len;
        reader->n_managed += n_managed;
        if (n_managed == 0)
            read_object(reader);
    }
}

/* The state, its values, a module or a resource: no two of them share a member that matters. */
static void read_object(struct prior_reader *reader)
{
    struct tfh_json *json = &reader->json;
    struct tfh_stored_change stored = {json->source};
    struct tfh_str key, address = {0}, mode = {0};
    bool is_state = json->depth == 0;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        if (tfh_str_is(key, is_state ? "values" : "root_module"))
            read_object(reader);
        else if (tfh_str_is(key, "resources") || tfh_str_is(key, "child_modules"))
            read_objects(reader);
        else if (tfh_str_is(key, "address"))
            address = tfh_json_string(json);
        else if (tfh_str_is(key, "mode"))
            mode = tfh_json_string(json);
        else if (tfh_str_is(key, "values"))
            stored.before = stored.after = tfh_json_skip(json);
        else if (tfh_str_is(key, "sensitive_values"))
            stored.before_sensitive = stored.after_sensitive = tfh_json_skip(json);
        else
            tfh_json_skip(json);
    }
    reader->n_managed += tfh_str_is(mode, "managed");
    if (!tfh_str_is(mode, "data"))
        return;
    struct tfh_change read = {address, .mode = TFH_MODE_DATA, .marking = TFH_MARKED_BY_TERRAFORM,
                              .stored = tfh_stored_change_keep(json->arena, &stored)};
    TFH_PUSH(json->arena, &reader->data, tfh_copy(json->arena, &read, sizeof read));
}

static struct prior_reader read_state(struct tfh_arena *arena, const struct tfh_stored_plan *plan)
{
    struct prior_reader reader = {tfh_json_open_span(arena, NULL, plan->source, plan->prior_state),
                                  {plan->runs}};
    if (plan->prior_state.end > 0)
        read_object(&reader);
    return reader;
}

size_t tfh_prior_state_count_managed(struct tfh_arena *arena, const struct tfh_stored_plan *plan)
{
    return read_state(arena, plan).n_managed;
}

struct tfh_changes tfh_plan_json_data(struct tfh_arena *arena, const struct tfh_change_set *set)
{
    return read_state(arena, set->stored).data;
}

static void read_flags(struct tfh_json *json, struct tfh_table *flags)
{
    struct tfh_str key, name, member;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        if (tfh_str_is(key, "values") || tfh_str_is(key, "root_module")) {
            read_flags(json, flags);
            continue;
        }
        if (!tfh_str_is(key, "outputs")) {
            tfh_json_skip(json);
            continue;
        }
        for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);) {
            void **flag = tfh_table_slot(json->arena, flags, name);
            bool is_sensitive = *flag == &tfh_true;
            for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &member);) {
                if (tfh_str_is(member, "sensitive"))
                    is_sensitive |= tfh_json_bool(json);
                else
                    tfh_json_skip(json);
            }
            *flag = (void *)tfh_bool(is_sensitive);
        }
    }
}

void tfh_output_flags_read(struct tfh_arena *arena, const struct tfh_source *source,
                           struct tfh_span span, struct tfh_table *flags)
{
    struct tfh_json json = tfh_json_open_span(arena, NULL, source, span);
    if (span.end > 0)
        read_flags(&json, flags);
}
