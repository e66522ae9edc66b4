/* schema.h - the shape of one resource type, with the facts measured for it. */
#ifndef TFH_SCHEMA_H
#define TFH_SCHEMA_H

#include "schema/facts.h"
#include "value/value.h"

enum tfh_mode {
    TFH_MODE_MANAGED,
    TFH_MODE_DATA,
    TFH_MODE_EPHEMERAL,
    TFH_MODE_PROVIDER
};

enum tfh_form {
    TFH_FORM_ATTRIBUTE,
    TFH_FORM_NESTED, /* a nested attribute: written with `=`, with flags on its own attributes */
    TFH_FORM_BLOCK,
};

/* How a member holds objects. */
enum tfh_nesting {
    TFH_NESTING_NONE,
    TFH_NESTING_SINGLE, /* one, or null */
    TFH_NESTING_GROUP,  /* one, never null */
    TFH_NESTING_LIST,
    TFH_NESTING_SET,
    TFH_NESTING_MAP,
};

enum tfh_member_flag {
    TFH_MEMBER_REQUIRED = 1 << 0,
    TFH_MEMBER_OPTIONAL = 1 << 1,
    TFH_MEMBER_COMPUTED = 1 << 2,
    TFH_MEMBER_SENSITIVE = 1 << 3,
    TFH_MEMBER_WRITE_ONLY = 1 << 4,
    TFH_MEMBER_DEPRECATED = 1 << 5,
    /* Its type has facts, but from a release that lacks this member or has it in another form. */
    TFH_MEMBER_UNMEASURED = 1 << 6,
    TFH_MEMBER_DERIVED = 1 << 7, /* its facts say how the provider works it out from others */
};

/* The flags that a provider declares, with their names in Terraform's JSON. */
#define TFH_SCHEMA_FLAGS(X)     \
    X(OPTIONAL, "optional")     \
    X(COMPUTED, "computed")     \
    X(REQUIRED, "required")     \
    X(SENSITIVE, "sensitive")   \
    X(WRITE_ONLY, "write_only") \
    X(DEPRECATED, "deprecated")

/* An attribute or a kind of nested block. */
struct tfh_member {
    struct tfh_str name;
    const struct tfh_type *type;
    /* Set unless nesting is NONE: also for a plain attribute whose type is an object, or a list,
     * set or map of objects.  The members of that shape are all just optional. */
    const struct tfh_shape *shape;
    const struct tfh_value *absent; /* its value when not written: null, or no blocks */
    const struct tfh_facts *facts;  /* never NULL */
    uint32_t min_items, max_items;  /* of a block; 0 for no bound */
    uint8_t form, nesting, flags;
};

/* The body of a resource, nested block or nested attribute.  Member i is item i of its objects. */
struct tfh_shape {
    const struct tfh_member *items;
    size_t len;
    const struct tfh_type *type;
    const struct tfh_value *blank;   /* its object with nothing written */
    struct TFH_VEC(uint32_t) needed; /* the members that a body must write */
    const uint8_t *name_hashes;      /* the low byte of each member's, to find it by */
    uint8_t deep_flags;              /* the flags of all members at any depth */
};

struct tfh_resource_schema {
    struct tfh_str name;
    const struct tfh_shape *shape;
    const struct tfh_provider *provider;
    int64_t version;               /* of its state */
    const struct tfh_facts *facts; /* never NULL */
    enum tfh_mode mode;
};

/* NULL when there is none of that name. */
const struct tfh_member *tfh_shape_member(const struct tfh_shape *shape, struct tfh_str name);

#define TFH_USUAL_MIRROR "tags_all"

/* The map whose entries the member `name` takes over, as tags_all does those of tags; or empty.
 * `shape` may be NULL. */
struct tfh_str tfh_shape_mirrored(const struct tfh_shape *shape, struct tfh_str name);

/* Whether it has the optional `id` that the older plugin SDK gives every type. */
static inline bool tfh_shape_has_legacy_id(const struct tfh_shape *shape)
{
    const struct tfh_member *id = tfh_shape_member(shape, TFH_STR("id"));
    return id != NULL && id->flags & TFH_MEMBER_OPTIONAL;
}

/* Whether a member at any depth is sensitive or write-only.  `shape` may be NULL. */
static inline bool tfh_shape_has_secrets(const struct tfh_shape *shape)
{
    return shape != NULL &&
           (shape->deep_flags & (TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY)) != 0;
}

/* As Terraform's nesting_mode, such as "list". */
const char *tfh_nesting_name(enum tfh_nesting nesting);

static inline bool tfh_member_is_settable(const struct tfh_member *member)
{
    return member->form == TFH_FORM_BLOCK ||
           (member->flags & (TFH_MEMBER_REQUIRED | TFH_MEMBER_OPTIONAL)) != 0;
}

/* `object`, with TFH_SENSITIVE on each part that the schema calls sensitive. */
const struct tfh_value *tfh_shape_mark_sensitive(struct tfh_arena *arena,
                                                 const struct tfh_shape *shape,
                                                 const struct tfh_value *object);

#endif
