/* state.c - skim a state file for its resources, objects and outputs. */
#include "plan/inputs/state.h"

#include "syntax/json_ahead.h"
#include "value/value_json.h"

#define SUPPORTED_VERSION 4
#define PULL_ADVICE "Pipe the state in: terraform state pull | tfhush plan --state -"

struct state_reader {
    struct tfh_json json;
    struct tfh_ahead ahead;
    struct tfh_state *state;
    struct tfh_table modules; /* of struct tfh_address, by their text */

    /* What the top level shows the file to be. */
    int64_t version;
    bool is_encrypted, is_shown, is_plan, has_backend;
};

static const struct tfh_value *read_key(struct tfh_json *json)
{
    if (tfh_json_take_null(json))
        return NULL;
    if (tfh_json_peek(json) == TFH_JSON_STRING)
        return tfh_string_normalised(json->arena, tfh_json_string(json));
    int64_t index = tfh_json_integer(json);
    if (index < 0)
        tfh_json_fail(json, "Invalid state", "An instance's index_key is negative.");
    return tfh_integer(json->arena, index);
}

static struct tfh_span read_span(struct tfh_json *json)
{
    return tfh_json_take_null(json) ? (struct tfh_span){0, 0} : tfh_json_skip(json);
}

static struct tfh_state_object read_object(struct tfh_json *json)
{
    struct tfh_state_object object = {0};
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "attributes"))
            object.attributes = read_span(json);
        else if (tfh_str_is(key, "index_key"))
            object.key = read_key(json);
        else if (tfh_str_is(key, "schema_version"))
            object.schema_version = tfh_json_integer(json);
        else if (tfh_str_is(key, "sensitive_attributes"))
            object.sensitive_paths = read_span(json);
        else if (tfh_str_is(key, "status"))
            object.is_tainted = tfh_str_is(tfh_json_string(json), "tainted");
        else if (tfh_str_is(key, "deposed"))
            object.deposed = tfh_json_string(json);
        else if (tfh_str_is(key, "skip_destroy"))
            object.forgets = tfh_json_bool(json);
        else
            tfh_json_skip(json);
    }
    return object;
}

static bool read_object_ahead(struct tfh_json *json, void *object, const void *previous)
{
    (void)previous;
    *(struct tfh_state_object *)object = read_object(json);
    return !json->failed;
}

static const struct tfh_element_reader object_reader = {sizeof(struct tfh_state_object),
                                                        read_object_ahead};
static const struct tfh_element_kinds kinds = {TFH_STR_INIT("\"schema_version\":"),
                                               {&object_reader}};

static void read_objects(struct state_reader *reader, struct tfh_state_resource *resource)
{
    struct tfh_json *json = &reader->json;
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        struct tfh_run_ahead run = tfh_ahead_take(&reader->ahead, json, &object_reader);
        struct tfh_state_object *known = run.items;
        if (run.len == 0)
            TFH_PUSH(json->arena, &resource->objects, read_object(json));
        else if (resource->objects.len == 0)
            resource->objects = (struct tfh_state_objects){known, run.len, run.len};
        else
            for (size_t i = 0; i < run.len; i++)
                TFH_PUSH(json->arena, &resource->objects, known[i]);
    }
}

static struct tfh_address read_module(struct state_reader *reader)
{
    struct tfh_json *json = &reader->json;
    struct tfh_str text = tfh_json_string(json);
    void **slot = tfh_table_slot(json->arena, &reader->modules, text);
    if (*slot == NULL) {
        struct tfh_address *address = TFH_NEW(json->arena, struct tfh_address);
        *slot = address;
        if (text.len > 0 && !(tfh_address_parse(json->arena, text, address) &&
                              tfh_address_last(*address)->is_module))
            tfh_json_fail(json, "Invalid state", "A resource's module is no module address.");
    }
    return *(struct tfh_address *)*slot;
}

/* From `module.a.provider["host/owner/name"].alias`, or Terraform 0.12's `provider.name.alias`. */
static struct tfh_str provider_in(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_str opening = TFH_STR("provider[\""), old_opening = TFH_STR("provider.");
    size_t at = tfh_str_find(text, opening);
    if (at != TFH_NOT_FOUND) {
        text = tfh_str_slice(text, at + opening.len, text.len);
        return tfh_str_cut(&text, '"');
    }
    at = tfh_str_find(text, old_opening);
    if (at != TFH_NOT_FOUND)
        text = tfh_str_slice(text, at + old_opening.len, text.len);
    struct tfh_str name = tfh_str_cut(&text, '.');
    return tfh_format(arena, "registry.terraform.io/hashicorp/%.*s", TFH_ARG(name));
}

static enum tfh_mode read_mode(struct tfh_json *json)
{
    struct tfh_str word = tfh_json_string(json);
    if (tfh_str_is(word, "data"))
        return TFH_MODE_DATA;
    if (tfh_str_is(word, "ephemeral"))
        return TFH_MODE_EPHEMERAL;
    if (!tfh_str_is(word, "managed"))
        tfh_json_fail(json, "Invalid state", "A resource's mode is neither managed nor data.");
    return TFH_MODE_MANAGED;
}

static void read_resource(struct state_reader *reader)
{
    struct tfh_json *json = &reader->json;
    struct tfh_state_resource resource = {0};
    struct tfh_address module = {0};
    struct tfh_address_part part = {0};
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        if (tfh_str_is(key, "module"))
            module = read_module(reader);
        else if (tfh_str_is(key, "mode"))
            part.mode = read_mode(json);
        else if (tfh_str_is(key, "type"))
            part.type = tfh_json_string(json);
        else if (tfh_str_is(key, "name"))
            part.name = tfh_json_string(json);
        else if (tfh_str_is(key, "provider"))
            resource.provider = provider_in(json->arena, tfh_json_string(json));
        else if (tfh_str_is(key, "instances"))
            read_objects(reader, &resource);
        else
            tfh_json_skip(json);
    }
    if (!tfh_is_identifier(part.type) || !tfh_is_identifier(part.name))
        tfh_json_fail(json, "Invalid state",
                      "The resource before this has no valid type and name.");
    resource.address = tfh_address_join(json->arena, module, (struct tfh_address){&part, 1});
    if (resource.objects.len > 0 && part.mode != TFH_MODE_EPHEMERAL)
        TFH_PUSH(json->arena, &reader->state->resources, resource);
}

static const struct tfh_value *read_output(struct tfh_json *json)
{
    const struct tfh_type *type = NULL;
    struct tfh_span span = {0, 0};
    bool is_sensitive = false, misfits = false;
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "value"))
            span = read_span(json);
        else if (tfh_str_is(key, "type"))
            type = tfh_type_read(json);
        else if (tfh_str_is(key, "sensitive"))
            is_sensitive = tfh_json_bool(json);
        else
            tfh_json_skip(json);
    }
    if (json->failed || span.end == 0)
        return &tfh_null_value;
    struct tfh_json inner = tfh_json_open_span(json->arena, json->diags, json->source, span);
    const struct tfh_value *value =
        type != NULL ? tfh_value_read_typed(&inner, type, &misfits) : tfh_value_read(&inner);
    json->failed = inner.failed;
    return tfh_marked(json->arena, value, is_sensitive ? TFH_SENSITIVE : 0);
}

static void read_member(struct state_reader *reader, struct tfh_str key)
{
    struct tfh_json *json = &reader->json;
    struct tfh_str name;
    if (tfh_json_take_null(json))
        return;
    if (tfh_str_is(key, "version")) {
        reader->version = tfh_json_integer(json);
    } else if (tfh_str_is(key, "resources") && reader->version <= SUPPORTED_VERSION) {
        for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);)
            read_resource(reader);
    } else if (tfh_str_is(key, "outputs") && reader->version <= SUPPORTED_VERSION) {
        for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);)
            TFH_PUSH(json->arena, &reader->state->outputs,
                     (struct tfh_field){name, read_output(json)});
    } else {
        reader->is_encrypted |= tfh_str_is(key, "encrypted_data");
        reader->is_shown |= tfh_str_is(key, "format_version");
        reader->is_plan |= tfh_str_is(key, "planned_values") || tfh_str_is(key, "resource_changes");
        reader->has_backend |= tfh_str_is(key, "backend");
        tfh_json_skip(json);
    }
}

static const struct tfh_state *refuse(struct tfh_diags *diags, const struct tfh_source *source,
                                      const char *summary, const char *finding)
{
    tfh_fail(diags, summary, "%s %s", source->path.ptr, finding);
    return NULL;
}

static const struct tfh_state *judge(const struct state_reader *reader, struct tfh_diags *diags)
{
    const struct tfh_source *source = reader->state->source;
    if (reader->is_encrypted)
        return refuse(diags, source, "State is encrypted",
                      "is encrypted by OpenTofu. Pipe it in decrypted: tofu state pull | tfhush "
                      "plan --state -");
    if (reader->is_plan)
        return refuse(diags, source, "Not a state file",
                      "is a plan in JSON. Give that to \"tfhush review\".");
    if (reader->is_shown)
        return refuse(diags, source, "Not a state file",
                      "is the output of \"terraform show -json\". " PULL_ADVICE);
    if (reader->has_backend && reader->version < SUPPORTED_VERSION)
        return refuse(diags, source, "Not a state file",
                      "only says which backend holds the state. " PULL_ADVICE);
    if (reader->version <= 0)
        return refuse(diags, source, "Not a state file", "is JSON, but has no state version.");
    if (reader->version < SUPPORTED_VERSION)
        return refuse(diags, source, "State is too old",
                      "is in the format of Terraform 0.11 or older, and tfhush reads version 4. "
                      "Upgrade it by applying with Terraform 0.12.");
    if (reader->version > SUPPORTED_VERSION)
        return refuse(diags, source, "State is too new",
                      "is in a later format than version 4, which is the one that tfhush reads.");
    return reader->state;
}

/* Whether the fault in `diag` is that the text stops, even in the middle of a token. */
static bool is_cut_short(const struct tfh_source *source, const struct tfh_diag *diag)
{
    struct tfh_str text = source->text;
    struct tfh_str rest = tfh_str_trim(tfh_str_slice(text, diag->span.start, text.len));
    return diag->span.start > 0 && tfh_str_find(rest, TFH_STR("\n")) == TFH_NOT_FOUND &&
           !tfh_str_ends(rest, TFH_STR("}"));
}

const struct tfh_state *tfh_state_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                       struct tfh_source *source, struct tfh_pool *pool)
{
    source->is_secret = true;
    if (tfh_str_trim(source->text).len == 0)
        return refuse(diags, source, "State is empty",
                      "holds nothing, as after a failed write or pull. To plan from no state, give "
                      "none and leave no empty state file.");
    if (tfh_str_starts(source->text, TFH_STR("PK\3\4")))
        return refuse(diags, source, "Not a state file",
                      "is a saved plan. Run: terraform show -json PLAN | tfhush review -");

    size_t first = diags->len;
    struct state_reader reader = {
        .json = tfh_json_open(arena, diags, source),
        .ahead = tfh_ahead_finish(arena, tfh_ahead_start(arena, source, pool, &kinds)),
        .state = TFH_NEW(arena, struct tfh_state)};
    reader.state->source = source;
    struct tfh_str key;
    for (tfh_json_enter(&reader.json, TFH_JSON_OBJECT); tfh_json_next_key(&reader.json, &key);)
        read_member(&reader, key);
    if (tfh_json_close(&reader.json))
        return judge(&reader, diags);
    if (diags->len == first || !is_cut_short(source, &diags->items[first]))
        return NULL;
    diags->len = first;
    return refuse(diags, source, "State is truncated",
                  "stops before the end of its JSON. Pull it again, or restore it from a backup.");
}
