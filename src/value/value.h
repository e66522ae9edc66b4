/* value.h - Terraform's values: typed, maybe null or unknown, and marked element by element.
 *
 * A value is never changed once made, so threads share values and a copy is a pointer.
 * Constructors borrow the text and arrays that they are given.
 */
#ifndef TFH_VALUE_H
#define TFH_VALUE_H

#include "base/vec.h"
#include "value/type.h"

enum tfh_presence {
    TFH_KNOWN,
    TFH_NULL,
    TFH_UNKNOWN,
    TFH_MASKED /* only on its way into a report: see secrets/masked.h */
};

enum tfh_mark {
    TFH_SENSITIVE = 1 << 0,
    TFH_EPHEMERAL = 1 << 1,

    /* These say why a value is unknown.  They mean something only on an unknown value or on what
     * holds one, and every unknown that is computed from it keeps them. */
    TFH_VOLATILE = 1 << 2,         /* differs on every run: timestamp, uuid, bcrypt */
    TFH_UNSURE_MODULE = 1 << 3,    /* an output of a module that is not installed */
    TFH_UNSURE_FUNCTION = 1 << 4,  /* a provider function, or one that we cannot reproduce */
    TFH_UNSURE_DATA = 1 << 5,      /* a data source or ephemeral resource that needs a provider */
    TFH_UNSURE_RESOURCE = 1 << 6,  /* an attribute of a resource whose own plan is unsure */
    TFH_UNSURE_WORKSPACE = 1 << 7, /* terraform.workspace, when nothing says which it is */

    TFH_HOLDS_UNKNOWN = 1 << 8, /* only in `deep` */

    /* Terraform has neither.  They flow as TFH_SENSITIVE does, and only masking acts on them. */
    TFH_MAY_BE_SECRET =
        1 << 9,         /* made from a secret that lost its mark, or read without a schema */
    TFH_KEPT = 1 << 10, /* made from a value that ignore_changes keeps in state */
};
#define TFH_DECLARED_SECRET (TFH_SENSITIVE | TFH_EPHEMERAL)
#define TFH_SUSPECTED_SECRET (TFH_MAY_BE_SECRET | TFH_KEPT)
#define TFH_SECRET (TFH_DECLARED_SECRET | TFH_SUSPECTED_SECRET)
/* Terraform would know the value while planning, and we do not. */
#define TFH_UNSURE                                                                     \
    (TFH_UNSURE_MODULE | TFH_UNSURE_FUNCTION | TFH_UNSURE_DATA | TFH_UNSURE_RESOURCE | \
     TFH_UNSURE_WORKSPACE)

#define TFH_WHY_UNKNOWN (TFH_VOLATILE | TFH_UNSURE)

/* What is known of an unknown value. */
struct tfh_refinement {
    bool not_null;
    struct tfh_str prefix;                    /* string */
    const struct tfh_value *lowest, *highest; /* number; NULL for no bound */
    uint32_t min_len, max_len;                /* collection; UINT32_MAX for no bound */
};

struct tfh_value {
    uint8_t kind;          /* enum tfh_kind */
    unsigned presence : 2; /* enum tfh_presence */
    unsigned marks : 11;   /* on this value itself; its parts inherit them when taken out */
    unsigned deep : 11;    /* the marks of it and all its parts, and TFH_HOLDS_UNKNOWN */
    uint32_t len;          /* bytes of a string, elements of a container; 0 if null or unknown */
    const struct tfh_type *type; /* may be NULL for a known tuple or object: use tfh_type_of */
    union {
        bool boolean;
        const char *text; /* NFC */
        struct {
            int64_t small;
            const struct tfh_big_number *big; /* NULL when the number is `small` */
        };
        struct {
            const struct tfh_value *const *items; /* a set's are distinct, in Terraform's order */
            const struct tfh_str *keys;           /* map, object: in byte order */
        };
        struct {
            const struct tfh_refinement *refinement; /* unknown; may be NULL */
            const struct tfh_symbol *symbol;         /* likewise: see symbol.h */
        };
        struct {
            uint64_t digest; /* masked */
            const struct tfh_masking *masking;
        };
    };
    /* Parts are shared, so a value can be far larger than its memory.  The evaluator refuses one
     * that is too heavy or too deep to walk. */
    uint32_t weight;    /* roughly its bytes if written out in full; it stops at UINT32_MAX */
    uint16_t depth;     /* containers within each other; it stops at UINT16_MAX */
    uint16_t precision; /* number: the bits that arithmetic rounds to */
};

struct tfh_field {
    struct tfh_str key;
    const struct tfh_value *value;
};

struct tfh_values TFH_VEC(const struct tfh_value *);
struct tfh_field_list TFH_VEC(struct tfh_field);

/* The last two are of dynamic type. */
extern const struct tfh_value tfh_true, tfh_false, tfh_null_value, tfh_unknown_value;

const struct tfh_value *tfh_null(struct tfh_arena *arena, const struct tfh_type *type);
const struct tfh_value *tfh_unknown(struct tfh_arena *arena, const struct tfh_type *type);
/* A refinement may make the value known: a list that is not null and has two elements becomes a
 * list of two unknowns.  A value of dynamic type takes no refinement. */
const struct tfh_value *tfh_unknown_refined(struct tfh_arena *arena, const struct tfh_type *type,
                                            struct tfh_refinement refinement);
const struct tfh_value *tfh_unknown_not_null(struct tfh_arena *arena, const struct tfh_type *type);
/* Not null.  Its known prefix is `start`, less any end that could combine with later text. */
const struct tfh_value *tfh_unknown_string(struct tfh_arena *arena, struct tfh_str start);
/* What is known of any value, as a refinement. */
struct tfh_refinement tfh_value_range(const struct tfh_value *value);

/* A count or an index.  As in Terraform, it has 64 bits of precision, and a parsed number 512. */
const struct tfh_value *tfh_integer(struct tfh_arena *arena, int64_t number);
/* `text` is valid UTF-8.  tfh_string takes it as NFC already; tfh_string_normalised makes it so. */
const struct tfh_value *tfh_string(struct tfh_arena *arena, struct tfh_str text);
const struct tfh_value *tfh_string_normalised(struct tfh_arena *arena, struct tfh_str text);

/* The parts are as the value needs them: of the right types, with sorted keys.  `keys` is NULL for
 * a sequence.  A set is sorted, loses its repeats and takes over its elements' marks. */
const struct tfh_value *tfh_container(struct tfh_arena *arena, const struct tfh_type *type,
                                      const struct tfh_str *keys,
                                      const struct tfh_value *const *items, size_t len);
const struct tfh_value *tfh_tuple(struct tfh_arena *arena, const struct tfh_value *const *items,
                                  size_t len);
const struct tfh_value *tfh_object(struct tfh_arena *arena, const struct tfh_str *sorted_keys,
                                   const struct tfh_value *const *items, size_t len);
/* Sorts `fields` in place; of two with one key, the later wins.  `map_type` NULL makes an object.
 */
const struct tfh_value *tfh_from_fields(struct tfh_arena *arena, const struct tfh_type *map_type,
                                        struct tfh_field *fields, size_t len);
/* By key; those with one key keep their order. */
void tfh_fields_sort(struct tfh_arena *arena, struct tfh_field *fields, size_t len);
/* An object like `blank`, which has no marks.  Each of `items` that is NULL is set to its own.
 * That costs little for those, however many they are. */
const struct tfh_value *tfh_object_filled(struct tfh_arena *arena, const struct tfh_value *blank,
                                          const struct tfh_value **items);
/* `container`, with its kind, keys and own marks, holding other items. */
const struct tfh_value *tfh_with_items(struct tfh_arena *arena, const struct tfh_value *container,
                                       const struct tfh_value *const *items);

const struct tfh_type *tfh_type_of(struct tfh_arena *arena, const struct tfh_value *value);

/* The item under `key` in a known map or object, without the container's marks; else NULL. */
const struct tfh_value *tfh_value_get(const struct tfh_value *value, struct tfh_str key);

/* The same, but a null value if it is missing.  All attributes of an unknown are unknown. */
const struct tfh_value *tfh_attr(const struct tfh_value *object, const char *name);
/* Empty unless that is a known string. */
struct tfh_str tfh_attr_text(const struct tfh_value *object, const char *name);
/* What `for` calls the key of an item: its name, its index, or in a set the item itself. */
const struct tfh_value *tfh_value_key_at(struct tfh_arena *arena,
                                         const struct tfh_value *collection, size_t index);

/* Each returns `value` itself when there is nothing to do.  tfh_marked puts TFH_WHY_UNKNOWN on
 * every unknown part and on nothing known, and ignores TFH_HOLDS_UNKNOWN: `marks` may be another's
 * `deep`. */
const struct tfh_value *tfh_marked(struct tfh_arena *arena, const struct tfh_value *value,
                                   unsigned marks);
const struct tfh_value *tfh_unmarked(struct tfh_arena *arena, const struct tfh_value *value,
                                     unsigned marks);
const struct tfh_value *tfh_unmarked_deep(struct tfh_arena *arena, const struct tfh_value *value,
                                          unsigned marks);

/* The same data, whatever the marks and element types.  Null is the same as null, and unknown as
 * unknown unless their symbols differ; a list is the same as a tuple, and a map as an object.  This
 * is not HCL's `==`. */
bool tfh_value_same(const struct tfh_value *a, const struct tfh_value *b);
/* Equal for values that are tfh_value_same. */
uint64_t tfh_value_hash(const struct tfh_value *value);
/* HCL's `==`: true, false or an unknown bool, without marks. */
const struct tfh_value *tfh_value_equals(struct tfh_arena *arena, const struct tfh_value *a,
                                         const struct tfh_value *b);

static inline const struct tfh_value *tfh_bool(bool truth)
{
    return truth ? &tfh_true : &tfh_false;
}

static inline bool tfh_is_null(const struct tfh_value *value)
{
    return value->presence == TFH_NULL;
}

static inline bool tfh_is_unknown(const struct tfh_value *value)
{
    return value->presence == TFH_UNKNOWN;
}

/* Neither null nor unknown itself, though a part may be. */
static inline bool tfh_is_present(const struct tfh_value *value)
{
    return value->presence == TFH_KNOWN;
}

static inline bool tfh_holds_unknown(const struct tfh_value *value)
{
    return (value->deep & TFH_HOLDS_UNKNOWN) != 0;
}

/* The marks that an unknown must have if it is computed from all of `value`. */
static inline unsigned tfh_why_unknown(const struct tfh_value *value)
{
    return value->deep & TFH_WHY_UNKNOWN;
}

static inline struct tfh_str tfh_text(const struct tfh_value *string)
{
    return (struct tfh_str){string->text, string->len};
}

/* Empty unless `value`, which may be NULL, is a known string. */
static inline struct tfh_str tfh_text_or_empty(const struct tfh_value *value)
{
    return value != NULL && tfh_is_present(value) && value->kind == TFH_STRING ? tfh_text(value)
                                                                               : TFH_STR("");
}

#endif
