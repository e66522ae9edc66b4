/* import.c - read what `terraform providers schema -json` prints. */
#include "schema/import.h"

#include "base/limits.h"
#include "schema/address.h"
#include "value/value_json.h"

#define INVALID "Invalid provider schema"

struct importer {
    struct tfh_json *json;
    struct tfh_image_writer *writer;
    struct TFH_VEC(struct tfh_named_ref) pending; /* the items of every list that is still open */
};

static const char *const section_names[TFH_N_MODES] = {"resource_schemas", "data_source_schemas",
                                                       "ephemeral_resource_schemas", "provider"};

static void add_pending(struct importer *importer, struct tfh_str name, tfh_ref ref)
{
    TFH_PUSH(importer->json->arena, &importer->pending, (struct tfh_named_ref){name, ref});
}

static tfh_ref close_list(struct importer *importer, enum tfh_tag tag, size_t first)
{
    size_t len = importer->pending.len - first;
    tfh_ref list = tfh_image_add_list(importer->writer, tag,
                                      len > 0 ? importer->pending.items + first : NULL, len);
    if (list == 0)
        tfh_json_fail(importer->json, INVALID, "The object that ends here has one name twice.");
    importer->pending.len = first;
    return list;
}

static uint32_t read_count(struct tfh_json *json)
{
    int64_t count = tfh_json_integer(json);
    if (count < 0 || count > UINT32_MAX)
        tfh_json_fail(json, INVALID, "The number that ends here is out of range.");
    return (uint32_t)count;
}

static unsigned flag_named(struct tfh_str key)
{
#define FLAG(name, word) {TFH_STR_INIT(word), TFH_MEMBER_##name},
    static const struct {
        struct tfh_str word;
        unsigned flag;
    } flags[] = {TFH_SCHEMA_FLAGS(FLAG)};
#undef FLAG
    for (size_t i = 0; i < TFH_COUNT(flags); i++)
        if (tfh_str_eq(key, flags[i].word))
            return flags[i].flag;
    return 0;
}

static enum tfh_nesting read_nesting(struct tfh_json *json)
{
    struct tfh_str word = tfh_json_string(json);
    for (enum tfh_nesting nesting = TFH_NESTING_SINGLE; nesting <= TFH_NESTING_MAP; nesting++)
        if (tfh_str_is(word, tfh_nesting_name(nesting)))
            return nesting;
    tfh_json_fail(json, INVALID, "The nesting_mode is not single, group, list, set or map.");
    return TFH_NESTING_NONE;
}

static void read_members(struct importer *importer, enum tfh_form form);

/* Reads the value of `key`, one of a block's keys.  The block's members become pending. */
static void read_block_key(struct importer *importer, struct tfh_str key, uint8_t *flags)
{
    if (tfh_str_is(key, "attributes"))
        read_members(importer, TFH_FORM_ATTRIBUTE);
    else if (tfh_str_is(key, "block_types"))
        read_members(importer, TFH_FORM_BLOCK);
    else if (tfh_str_is(key, "deprecated"))
        *flags |= tfh_json_bool(importer->json) ? TFH_MEMBER_DEPRECATED : 0;
    else
        tfh_json_skip(importer->json);
}

static void read_block(struct importer *importer, uint8_t *flags)
{
    struct tfh_str key;
    for (tfh_json_enter(importer->json, TFH_JSON_OBJECT); tfh_json_next_key(importer->json, &key);)
        read_block_key(importer, key, flags);
}

/* A block type holds its members under "block", and a nested_type holds them itself. */
static void read_nested(struct importer *importer, struct tfh_member_record *member)
{
    struct tfh_json *json = importer->json;
    size_t first = importer->pending.len;
    enum tfh_nesting nesting = TFH_NESTING_NONE;
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "nesting_mode"))
            nesting = read_nesting(json);
        else if (tfh_str_is(key, "min_items"))
            member->min_items = read_count(json);
        else if (tfh_str_is(key, "max_items"))
            member->max_items = read_count(json);
        else if (tfh_str_is(key, "block"))
            read_block(importer, &member->flags);
        else
            read_block_key(importer, key, &member->flags);
    }
    if (nesting == TFH_NESTING_NONE)
        tfh_json_fail(json, INVALID, "The object that ends here has no nesting_mode.");
    member->type = close_list(importer, TFH_TAG_SHAPE, first);
    member->is_group = nesting == TFH_NESTING_GROUP;
    if (nesting >= TFH_NESTING_LIST) {
        struct tfh_collection_record record = {TFH_LIST + nesting - TFH_NESTING_LIST, member->type};
        member->type = tfh_image_add(importer->writer, TFH_TAG_COLLECTION, &record, sizeof record);
    }
}

static void read_attribute(struct importer *importer, struct tfh_member_record *member)
{
    struct tfh_json *json = importer->json;
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        unsigned flag = flag_named(key);
        if (flag != 0) {
            member->flags |= tfh_json_bool(json) ? flag : 0;
        } else if (member->type == 0 && tfh_str_is(key, "type")) {
            member->type = tfh_image_add_type(importer->writer, tfh_type_read(json));
        } else if (member->type == 0 && tfh_str_is(key, "nested_type")) {
            member->form = TFH_FORM_NESTED;
            read_nested(importer, member);
        } else {
            tfh_json_skip(json);
        }
    }
    if (member->type == 0)
        tfh_json_fail(json, INVALID, "The attribute that ends here has no type.");
}

static void read_members(struct importer *importer, enum tfh_form form)
{
    struct tfh_str name;
    for (tfh_json_enter(importer->json, TFH_JSON_OBJECT);
         tfh_json_next_key(importer->json, &name);) {
        struct tfh_member_record member = {.name = tfh_image_add_text(importer->writer, name),
                                           .form = (uint8_t)form};
        if (form == TFH_FORM_BLOCK)
            read_nested(importer, &member);
        else
            read_attribute(importer, &member);
        add_pending(importer, name,
                    tfh_image_add(importer->writer, TFH_TAG_MEMBER, &member, sizeof member));
    }
}

static void read_resource(struct importer *importer, struct tfh_str name)
{
    struct tfh_resource_record resource = {.name = tfh_image_add_text(importer->writer, name)};
    size_t first = importer->pending.len;
    uint8_t unused_flags = 0;
    struct tfh_str key;
    for (tfh_json_enter(importer->json, TFH_JSON_OBJECT);
         tfh_json_next_key(importer->json, &key);) {
        if (tfh_str_is(key, "version"))
            resource.version = read_count(importer->json);
        else if (tfh_str_is(key, "block"))
            read_block(importer, &unused_flags);
        else
            tfh_json_skip(importer->json);
    }
    resource.shape = close_list(importer, TFH_TAG_SHAPE, first);
    add_pending(importer, name,
                tfh_image_add(importer->writer, TFH_TAG_RESOURCE, &resource, sizeof resource));
}

static tfh_ref read_section(struct importer *importer, enum tfh_mode mode)
{
    struct tfh_str name = {0};
    if (mode == TFH_MODE_PROVIDER) {
        read_resource(importer, name);
    } else {
        for (tfh_json_enter(importer->json, TFH_JSON_OBJECT);
             tfh_json_next_key(importer->json, &name);)
            read_resource(importer, name);
    }
    return close_list(importer, TFH_TAG_RESOURCES, 0);
}

static void read_provider(struct importer *importer, struct tfh_release_record *release)
{
    for (size_t mode = 0; mode < TFH_N_MODES; mode++)
        release->resources[mode] = close_list(importer, TFH_TAG_RESOURCES, 0);
    struct tfh_str key;
    for (tfh_json_enter(importer->json, TFH_JSON_OBJECT);
         tfh_json_next_key(importer->json, &key);) {
        size_t mode = 0;
        while (mode < TFH_N_MODES && !tfh_str_is(key, section_names[mode]))
            mode++;
        if (mode < TFH_N_MODES)
            release->resources[mode] = read_section(importer, (enum tfh_mode)mode);
        else
            tfh_json_skip(importer->json);
    }
    if (importer->writer->overflowed)
        tfh_json_fail(importer->json, INVALID, "A name or a list is longer than the limit of %u.",
                      TFH_IMAGE_MAX_LEN);
}

static void read_providers(struct tfh_json *json, struct tfh_image_writer *shared,
                           struct tfh_imported_list *imports)
{
    struct importer importer = {json, shared};
    struct tfh_str address;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &address);) {
        if (shared == NULL) {
            importer.writer = TFH_NEW(json->arena, struct tfh_image_writer);
            *importer.writer = tfh_image_writer_open(json->arena);
        }
        struct tfh_imported import = {importer.writer, {tfh_provider_source(json->arena, address)}};
        if (import.release.source.len == 0)
            tfh_json_fail(json, INVALID, "This object's key is not a provider's address.");
        read_provider(&importer, &import.release.record);
        TFH_PUSH(json->arena, imports, import);
    }
}

static void read_format_version(struct tfh_json *json)
{
    struct tfh_str version = tfh_json_string(json);
    struct tfh_str major = tfh_str_cut(&version, '.');
    if (!tfh_str_is(major, "0") && !tfh_str_is(major, "1"))
        tfh_json_fail(json, "Unsupported schema format",
                      "This release of tfhush reads format_version 0.x and 1.x.");
}

struct tfh_imported_list tfh_schema_import(struct tfh_arena *arena, struct tfh_diags *diags,
                                           const struct tfh_source *source,
                                           struct tfh_image_writer *shared)
{
    struct tfh_json json = tfh_json_open(arena, diags, source);
    struct tfh_imported_list imports = {0};
    struct tfh_str key;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &key);) {
        if (tfh_str_is(key, "provider_schemas"))
            read_providers(&json, shared, &imports);
        else if (tfh_str_is(key, "format_version"))
            read_format_version(&json);
        else
            tfh_json_skip(&json);
    }
    if (!tfh_json_close(&json))
        return (struct tfh_imported_list){0};
    if (imports.len == 0)
        tfh_fail(diags, "No provider schemas",
                 "%s holds none. It must be what `terraform providers schema -json` prints in an "
                 "initialised folder.",
                 source->path.ptr);
    return imports;
}

struct tfh_imported_list tfh_schema_import_file(const struct tfh_fs *fs, struct tfh_arena *arena,
                                                struct tfh_diags *diags, struct tfh_str path)
{
    struct tfh_source *source =
        tfh_source_read_operand(fs, arena, diags, path, TFH_MAX_STATE_BYTES);
    if (source == NULL)
        return (struct tfh_imported_list){0};
    source->is_secret = true; /* it may be a state or a plan, given by mistake */
    return tfh_schema_import(arena, diags, source, NULL);
}
