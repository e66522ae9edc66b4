/* offline.c - pick the code for a data source, and build its object from what that gives. */
#include "plan/offline/offline.h"

#include <zlib.h>

#include "changes/parts.h"
#include "plan/offline/reading.h"
#include "value/value_json.h"

struct offline_source {
    const char *provider, *type;
    uint32_t first_major, last_major; /* those that it was checked against */
    bool (*read)(struct tfh_reading *reading);
    bool is_pure;
    const char *defaults; /* JSON, by the argument's name at any depth */
};

static const struct offline_source sources[] = {
    {"aws", "aws_arn", 2, 6, tfh_read_aws_arn, true},
    {"aws", "aws_default_tags", 4, 6, tfh_read_aws_default_tags},
    {"aws", "aws_iam_policy_document", 2, 6, tfh_read_aws_policy_document, true,
     "{\"effect\":\"Allow\",\"version\":\"2012-10-17\"}"},
    {"aws", "aws_partition", 2, 6, tfh_read_aws_partition},
    {"aws", "aws_region", 2, 6, tfh_read_aws_region},
    {"aws", "aws_service_principal", 5, 6, tfh_read_aws_service_principal},
    {"cloudinit", "cloudinit_config", 2, 2, tfh_read_cloudinit, true,
     "{\"base64_encode\":true,\"boundary\":\"MIMEBOUNDARY\",\"content_type\":\"text/plain\","
     "\"gzip\":true}"},
    {"google", "google_iam_policy", 4, 7, tfh_read_google_policy, true},
    {"local", "local_file", 2, 2, tfh_read_local_file},
    {"local", "local_sensitive_file", 2, 2, tfh_read_local_file},
    {"template", "template_cloudinit_config", 2, 2, tfh_read_cloudinit, true,
     "{\"base64_encode\":true,\"gzip\":true}"},
    {"template", "template_file", 2, 2, tfh_read_template_file, true},
};

static bool is_from(const struct tfh_provider *provider, const char *name)
{
    struct tfh_str rest = provider->source;
    return tfh_str_is(tfh_str_cut(&rest, '/'), "hashicorp") &&
           tfh_str_is(tfh_str_cut(&rest, '-'), name) && (rest.len == 0 || tfh_str_is(rest, "beta"));
}

static const struct offline_source *find_source(const struct tfh_resource_schema *schema)
{
    for (size_t i = 0; schema != NULL && i < TFH_COUNT(sources); i++)
        if (tfh_str_is(schema->name, sources[i].type) &&
            is_from(schema->provider, sources[i].provider))
            return &sources[i];
    return NULL;
}

bool tfh_offline_knows(const struct tfh_resource_schema *schema)
{
    return find_source(schema) != NULL;
}

bool tfh_offline_is_pure(const struct tfh_resource_schema *schema)
{
    return find_source(schema)->is_pure;
}

struct tfh_strs tfh_texts_of(struct tfh_arena *arena, const struct tfh_value *strings)
{
    struct tfh_strs texts = {TFH_ARRAY(arena, struct tfh_str, strings->len), 0, strings->len};
    for (; texts.len < strings->len; texts.len++)
        texts.items[texts.len] = tfh_text_or_empty(strings->items[texts.len]);
    return texts;
}

void tfh_reading_give(struct tfh_reading *reading, const char *name, struct tfh_str text)
{
    TFH_PUSH(reading->arena, &reading->results,
             (struct tfh_field){tfh_str_of(name), tfh_string_normalised(reading->arena, text)});
}

void tfh_reading_give_checksum(struct tfh_reading *reading, struct tfh_str text)
{
    tfh_reading_give(
        reading, "id",
        tfh_format(reading->arena, "%lu", crc32_z(0, (const Bytef *)text.ptr, text.len)));
}

struct filling {
    struct tfh_arena *arena;
    const struct tfh_value *defaults;
    bool is_legacy;
    bool has_null_element; /* providers differ on what they make of one */
};

/* The older plugin SDK records zero for null inside a block, and null for zero outside one. */
static const struct tfh_value *zero_of(struct tfh_arena *arena, const struct tfh_type *type)
{
    return type->kind == TFH_STRING ? tfh_string(arena, TFH_STR(""))
                                    : tfh_container(arena, type, NULL, NULL, 0);
}

static const struct tfh_value *fill(struct filling *filling, const struct tfh_shape *shape,
                                    const struct tfh_value *object, bool is_nested);

static const struct tfh_value *fill_member(struct filling *filling, const struct tfh_member *member,
                                           const struct tfh_value *value, bool is_nested)
{
    struct tfh_arena *arena = filling->arena;
    const struct tfh_value *fallback = tfh_value_get(filling->defaults, member->name);
    if (fallback != NULL && (tfh_is_null(value) || (value->kind == TFH_STRING && value->len == 0)))
        return fallback;
    if (tfh_is_null(value))
        return filling->is_legacy && is_nested ? zero_of(arena, member->type) : value;
    if (filling->is_legacy && !is_nested && value->kind != TFH_BOOL && value->len == 0)
        return tfh_null(arena, member->type);
    if (!tfh_is_container(value))
        return value;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
    for (size_t i = 0; i < value->len; i++) {
        filling->has_null_element |= tfh_is_null(value->items[i]);
        items[i] = member->shape != NULL ? fill(filling, member->shape, value->items[i], true)
                                         : value->items[i];
    }
    return tfh_with_items(arena, value, items);
}

static const struct tfh_value *fill(struct filling *filling, const struct tfh_shape *shape,
                                    const struct tfh_value *object, bool is_nested)
{
    const struct tfh_value **items =
        TFH_ARRAY(filling->arena, const struct tfh_value *, shape->len);
    for (size_t i = 0; i < shape->len; i++)
        items[i] = fill_member(filling, &shape->items[i], object->items[i], is_nested);
    return tfh_with_items(filling->arena, object, items);
}

static const struct tfh_value *assemble(struct tfh_reading *reading, const struct tfh_shape *shape)
{
    struct tfh_arena *arena = reading->arena;
    const struct tfh_value *results =
        tfh_from_fields(arena, NULL, reading->results.items, reading->results.len);
    struct tfh_edited object = {reading->config};
    for (size_t i = 0; i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        const struct tfh_value *result = tfh_value_get(results, member->name);
        if (result != NULL)
            tfh_edit_item(arena, &object, i, result);
        else if (member->flags & TFH_MEMBER_COMPUTED && tfh_is_null(reading->config->items[i]))
            tfh_edit_item(arena, &object, i,
                          tfh_marked(arena, tfh_unknown(arena, member->type), TFH_UNSURE_DATA));
    }
    return tfh_edited_value(arena, object);
}

/* Zero if nothing tells it. */
static uint32_t major_of(const struct tfh_provider_choice *choice)
{
    if (choice->need.locked.len > 0)
        return tfh_version_major(tfh_version_parse(choice->need.locked));
    return choice->is_other_major ? 0 : tfh_version_major(choice->provider->number);
}

const struct tfh_value *tfh_offline_read(struct tfh_eval *eval,
                                         const struct tfh_offline_request *request)
{
    struct tfh_arena *arena = eval->arena;
    const struct offline_source *source = find_source(request->schema);
    const struct tfh_shape *shape = request->schema->shape;
    uint32_t major = major_of(request->choice);
    if (major < source->first_major || major > source->last_major)
        return NULL;

    struct filling filling = {arena,
                              source->defaults != NULL
                                  ? tfh_value_from_json_text(arena, tfh_str_of(source->defaults))
                                  : &tfh_null_value,
                              tfh_shape_has_legacy_id(shape)};
    struct tfh_reading reading = {
        arena, eval,
        fill(&filling, shape, tfh_unmarked_deep(arena, request->configured, TFH_SECRET), false),
        request->provider != NULL ? tfh_unmarked_deep(arena, request->provider, TFH_SECRET)
                                  : &tfh_null_value,
        major};
    return !filling.has_null_element && source->read(&reading) ? assemble(&reading, shape) : NULL;
}
