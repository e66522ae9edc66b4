/* type.h - Terraform's types.  They are never changed once made, and are shared freely. */
#ifndef TFH_TYPE_H
#define TFH_TYPE_H

#include "base/buf.h"

enum tfh_kind {
    TFH_DYNAMIC, /* `any`, or not known yet */
    TFH_BOOL,
    TFH_NUMBER,
    TFH_STRING,
    TFH_LIST,
    TFH_SET,
    TFH_MAP,
    TFH_TUPLE,
    TFH_OBJECT,
};

/* Overheads that count in a value's `weight`: for a container, and for each item. */
#define TFH_CONTAINER_WEIGHT 48
#define TFH_ITEM_WEIGHT 8

/* Of one attribute in a type constraint. */
struct tfh_optional {
    bool is_optional;
    const struct tfh_value *fallback; /* for an absent or null attribute; may be NULL */
};

struct tfh_type {
    enum tfh_kind kind;
    uint32_t len;                          /* tuple, object */
    const struct tfh_type *element;        /* list, set, map */
    const struct tfh_type *const *members; /* tuple, object */
    const struct tfh_str *names;           /* object: in byte order */
    const struct tfh_optional *optional;   /* object constraint: one for each name; else NULL */

    /* The constructors fill these in. */
    const struct tfh_type *plain; /* without optional(); NULL if there is none at any depth */
    uint32_t weight, depth;       /* as a value's */
    bool has_dynamic_member;      /* at any depth */
};

/* For static tables.  `levels` counts this collection and those within it. */
#define TFH_COLLECTION_INIT(collection_kind, element_type, levels)                                \
    {                                                                                             \
        .kind = (collection_kind), .element = (element_type), .weight = (levels)*TFH_ITEM_WEIGHT, \
        .depth = (levels)                                                                         \
    }

extern const struct tfh_type tfh_dynamic_type, tfh_bool_type, tfh_number_type, tfh_string_type;

/* `kind` is TFH_LIST, TFH_SET or TFH_MAP.  The arrays are borrowed, and `names` is sorted. */
const struct tfh_type *tfh_type_collection(struct tfh_arena *arena, enum tfh_kind kind,
                                           const struct tfh_type *element);
const struct tfh_type *tfh_type_tuple(struct tfh_arena *arena,
                                      const struct tfh_type *const *members, size_t len);
/* `optional` is NULL except in a type constraint. */
const struct tfh_type *tfh_type_object(struct tfh_arena *arena, const struct tfh_str *names,
                                       const struct tfh_type *const *members,
                                       const struct tfh_optional *optional, size_t len);

/* The type of an object's attribute, or NULL. */
const struct tfh_type *tfh_type_attribute(const struct tfh_type *object, struct tfh_str name);

/* optional() makes no difference. */
bool tfh_type_equal(const struct tfh_type *a, const struct tfh_type *b);
/* Equal, except that a dynamic part of `pattern` stands for anything. */
bool tfh_type_matches(const struct tfh_type *type, const struct tfh_type *pattern);
bool tfh_type_has_dynamic(const struct tfh_type *type);
/* For messages: "list of string", "object". */
const char *tfh_type_name(struct tfh_arena *arena, const struct tfh_type *type);
/* As in a type constraint: "list", "string"; and "dynamic". */
const char *tfh_kind_name(enum tfh_kind kind);
bool tfh_kind_named(struct tfh_str name, enum tfh_kind *kind);
/* `kind` is dynamic or primitive. */
const struct tfh_type *tfh_type_simple(enum tfh_kind kind);

/* The type of the values that a constraint gives: without optional(). */
static inline const struct tfh_type *tfh_plain(const struct tfh_type *type)
{
    return type->plain != NULL ? type->plain : type;
}

/* "a" or "an", to stand before the name of the kind or of such a type. */
static inline const char *tfh_kind_article(enum tfh_kind kind)
{
    return kind == TFH_OBJECT ? "an" : "a";
}

static inline bool tfh_kind_is_collection(enum tfh_kind kind)
{
    return kind == TFH_LIST || kind == TFH_SET || kind == TFH_MAP;
}

static inline bool tfh_kind_is_primitive(enum tfh_kind kind)
{
    return kind == TFH_BOOL || kind == TFH_NUMBER || kind == TFH_STRING;
}

static inline bool tfh_kind_is_sequence(enum tfh_kind kind)
{
    return kind == TFH_LIST || kind == TFH_SET || kind == TFH_TUPLE;
}

static inline bool tfh_kind_is_keyed(enum tfh_kind kind)
{
    return kind == TFH_MAP || kind == TFH_OBJECT;
}

#endif
