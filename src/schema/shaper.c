/* shaper.c - turn an image's records into the structs of schema.h, each shared part once. */
#include "schema/shaper.h"

#define NO_COUNTERPART UINT32_MAX

/* What makes one struct tfh_shape differ from another. */
struct shape_key {
    tfh_ref shape;
    tfh_ref facts;
    /* When the facts are another release's: that one's shape here, or NO_COUNTERPART.  Else 0. */
    tfh_ref counterpart;
};

/* A type is kept as its null value, since most members need both. */
static const struct tfh_value *null_of(struct tfh_shaper *shaper, const tfh_ref *ref);

static const struct tfh_type *build_structure(struct tfh_shaper *shaper, tfh_ref ref)
{
    const struct tfh_image *image = shaper->image;
    size_t len = tfh_image_len(image, ref);
    const struct tfh_type **members = TFH_ARRAY(shaper->arena, const struct tfh_type *, len);
    if (tfh_image_tag(image, ref) == TFH_TAG_TUPLE) {
        const tfh_ref *items = tfh_image_body(image, ref);
        for (size_t i = 0; i < len; i++)
            members[i] = null_of(shaper, &items[i])->type;
        return tfh_type_tuple(shaper->arena, members, len);
    }
    struct tfh_str *names = TFH_ARRAY(shaper->arena, struct tfh_str, len);
    for (size_t i = 0; i < len; i++) {
        const struct tfh_member_record *member = tfh_image_item(image, ref, i);
        names[i] = tfh_image_text(image, member->name);
        members[i] = null_of(shaper, &member->type)->type;
    }
    return tfh_type_object(shaper->arena, names, members, NULL, len);
}

static const struct tfh_type *build_type(struct tfh_shaper *shaper, tfh_ref ref)
{
    enum tfh_kind kind = tfh_image_kind(shaper->image, ref);
    if (kind == TFH_TUPLE || kind == TFH_OBJECT)
        return build_structure(shaper, ref);
    const struct tfh_collection_record *record = tfh_image_body(shaper->image, ref);
    return tfh_type_collection(shaper->arena, kind, null_of(shaper, &record->element)->type);
}

/* `ref` stays where it is, as a key. */
static const struct tfh_value *null_of(struct tfh_shaper *shaper, const tfh_ref *ref)
{
    enum tfh_kind kind = tfh_image_kind(shaper->image, *ref);
    if (kind <= TFH_STRING) {
        if (shaper->scalars[kind] == NULL)
            shaper->scalars[kind] = tfh_null(shaper->arena, tfh_type_simple(kind));
        return shaper->scalars[kind];
    }
    struct tfh_str key = TFH_KEY(*ref);
    const struct tfh_value *null = tfh_table_get(&shaper->types, key);
    if (null == NULL) {
        null = tfh_null(shaper->arena, build_type(shaper, *ref));
        tfh_table_add(shaper->arena, &shaper->types, key, null);
    }
    return null;
}

static enum tfh_nesting nesting_of(const struct tfh_member_record *record, enum tfh_kind kind)
{
    if (kind == TFH_OBJECT)
        return record->is_group ? TFH_NESTING_GROUP : TFH_NESTING_SINGLE;
    return (enum tfh_nesting)(TFH_NESTING_LIST + kind - TFH_LIST);
}

static const struct tfh_value *no_blocks(struct tfh_arena *arena, const struct tfh_member *member)
{
    if (member->nesting == TFH_NESTING_GROUP)
        return member->shape->blank;
    const struct tfh_str *keys =
        tfh_kind_is_keyed(member->type->kind) ? member->shape->type->names : NULL;
    return tfh_container(arena, member->type, keys, NULL, 0);
}

/* The shape of the measured release's member, 0 if it holds no objects, or NO_COUNTERPART. */
static tfh_ref find_counterpart(const struct tfh_shaper *shaper, tfh_ref parent,
                                const struct tfh_member *member)
{
    const struct tfh_image *image = shaper->facts_image;
    const struct tfh_member_record *other =
        parent == NO_COUNTERPART ? NULL : tfh_image_find(image, parent, member->name);
    if (other == NULL || other->form != member->form ||
        ((other->flags ^ member->flags) & TFH_MEMBER_COMPUTED) != 0 ||
        tfh_image_kind(image, other->type) != member->type->kind)
        return NO_COUNTERPART;
    tfh_ref shape = tfh_image_shape(image, other->type);
    return (shape != 0) == (member->nesting != TFH_NESTING_NONE) ? shape : NO_COUNTERPART;
}

/* Many members have the same facts, which are compiled once.  `type` is 0 for a resource type. */
static const struct tfh_facts *facts_of(struct tfh_shaper *shaper,
                                        const struct tfh_fact_record *fact, tfh_ref type)
{
    tfh_ref key[] = {fact->words, fact->detail, type};
    const struct tfh_facts *facts =
        fact->words == 0 ? &tfh_no_facts : tfh_table_get(&shaper->facts, TFH_KEY(key));
    if (facts != NULL)
        return facts;
    tfh_ref *kept = tfh_copy(shaper->arena, key, sizeof key);
    facts = tfh_facts_compile(shaper->arena, tfh_image_text(shaper->facts_image, fact->words),
                              tfh_image_text(shaper->facts_image, fact->detail),
                              type != 0 ? null_of(shaper, &kept[2])->type : NULL);
    tfh_table_add(shaper->arena, &shaper->facts, (struct tfh_str){(char *)kept, sizeof key}, facts);
    return facts;
}

/* Facts and members are both in order of name, so the search goes on from `*at`. */
static const struct tfh_fact_record *next_fact(const struct tfh_shaper *shaper, tfh_ref list,
                                               struct tfh_str name, size_t *at)
{
    const struct tfh_image *image = shaper->facts_image;
    for (; *at < tfh_image_len(image, list); ++*at) {
        struct tfh_str other = tfh_image_name(image, list, *at);
        int order = other.ptr == name.ptr ? 0 : tfh_str_cmp(other, name);
        if (order >= 0)
            return order == 0 ? tfh_image_item(image, list, (*at)++) : NULL;
    }
    return NULL;
}

static const struct tfh_shape *shape_of(struct tfh_shaper *shaper, struct shape_key key);

static struct tfh_member build_member(struct tfh_shaper *shaper, struct shape_key parent,
                                      const struct tfh_member_record *record, size_t *facts_at)
{
    const struct tfh_value *null = null_of(shaper, &record->type);
    struct tfh_member member = {.name = tfh_image_text(shaper->image, record->name),
                                .type = null->type,
                                .absent = null,
                                .facts = &tfh_no_facts,
                                .min_items = record->min_items,
                                .max_items = record->max_items,
                                .form = record->form,
                                .flags = record->flags};
    struct shape_key key = {tfh_image_shape(shaper->image, record->type)};
    if (key.shape != 0)
        member.nesting = (uint8_t)nesting_of(record, member.type->kind);
    if (parent.counterpart != 0)
        key.counterpart = find_counterpart(shaper, parent.counterpart, &member);

    const struct tfh_fact_record *fact = next_fact(shaper, parent.facts, member.name, facts_at);
    if (key.counterpart == NO_COUNTERPART) {
        member.flags |= TFH_MEMBER_UNMEASURED;
    } else if (fact != NULL) {
        member.facts = facts_of(shaper, fact, record->type);
        key.facts = fact->members;
        if (member.facts->mirrors || member.facts->template || member.facts->one_for_each)
            member.flags |= TFH_MEMBER_DERIVED;
    }

    if (key.shape != 0) {
        member.shape = shape_of(shaper, key);
        if (member.form == TFH_FORM_BLOCK && member.nesting != TFH_NESTING_SINGLE)
            member.absent = no_blocks(shaper->arena, &member);
    }
    return member;
}

static const struct tfh_shape *shape_of(struct tfh_shaper *shaper, struct shape_key key)
{
    struct tfh_shape *shape = tfh_table_get(&shaper->shapes, TFH_KEY(key));
    if (shape != NULL)
        return shape;

    const struct shape_key *kept = tfh_copy(shaper->arena, &key, sizeof key);
    shape = TFH_NEW(shaper->arena, struct tfh_shape);
    shape->type = null_of(shaper, &kept->shape)->type;
    shape->len = shape->type->len;
    size_t facts_at = 0;
    uint8_t *hashes = TFH_ARRAY(shaper->arena, uint8_t, shape->len);
    struct tfh_member *members = TFH_ARRAY(shaper->arena, struct tfh_member, shape->len);
    const struct tfh_value **absent =
        TFH_ARRAY(shaper->arena, const struct tfh_value *, shape->len);
    shape->name_hashes = hashes;
    for (size_t i = 0; i < shape->len; i++) {
        members[i] =
            build_member(shaper, key, tfh_image_item(shaper->image, key.shape, i), &facts_at);
        hashes[i] = (uint8_t)tfh_str_hash(members[i].name);
        absent[i] = members[i].absent;
        if ((members[i].flags & TFH_MEMBER_REQUIRED) != 0 || members[i].min_items > 0)
            TFH_PUSH(shaper->arena, &shape->needed, (uint32_t)i);
        shape->deep_flags |= members[i].flags;
        if (members[i].shape != NULL)
            shape->deep_flags |= members[i].shape->deep_flags;
    }
    shape->items = members;
    shape->blank =
        tfh_container(shaper->arena, shape->type, shape->type->names, absent, shape->len);
    tfh_table_add(shaper->arena, &shaper->shapes, TFH_KEY(*kept), shape);
    return shape;
}

struct tfh_resource_schema *tfh_shaper_resource(struct tfh_shaper *shaper, enum tfh_mode mode,
                                                const struct tfh_resource_record *resource,
                                                const struct tfh_release_record *measured)
{
    const struct tfh_image *facts_image = shaper->facts_image;
    struct tfh_resource_schema *schema = TFH_NEW(shaper->arena, struct tfh_resource_schema);
    schema->name = tfh_image_text(shaper->image, resource->name);
    schema->version = resource->version;
    schema->mode = mode;

    struct shape_key key = {resource->shape};
    const struct tfh_fact_record *fact = NULL;
    if (measured != NULL && mode <= TFH_MODE_DATA) {
        const char *prefix = mode == TFH_MODE_DATA ? TFH_DATA_PREFIX : "";
        fact = tfh_image_find(facts_image, measured->facts,
                              tfh_format(shaper->arena, "%s%.*s", prefix, TFH_ARG(schema->name)));
    }
    schema->facts = fact != NULL ? facts_of(shaper, fact, 0) : &tfh_no_facts;
    if (fact != NULL) {
        key.facts = fact->members;
        if (facts_image != shaper->image) {
            const struct tfh_resource_record *counterpart =
                tfh_image_find(facts_image, measured->resources[mode], schema->name);
            key.counterpart = counterpart != NULL ? counterpart->shape : NO_COUNTERPART;
        }
    }
    schema->shape = shape_of(shaper, key);
    return schema;
}
