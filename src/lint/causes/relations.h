/* relations.h - what providers and their APIs do that leaves a diff after every apply. */
#ifndef TFH_RELATIONS_H
#define TFH_RELATIONS_H

#include "base/vec.h"

enum tfh_relation_kind {
    TFH_INLINE,    /* the holder's argument lists all that it has, and the rival adds to that */
    TFH_EXCLUSIVE, /* the same, but both are attached to a third resource */
    TFH_ONLY_ONE,  /* the parent has one, so two holders overwrite each other */
    TFH_SCALED,    /* the rival, or the holder's own setting, changes the argument */
    TFH_STORED,    /* the API gives the argument back in another form */
    TFH_NAMED,     /* no two objects can have the same value of the argument */
    TFH_EXPIRES,   /* the provider forgets the object when its time is up */
};

enum tfh_evidence {
    TFH_RECORDED, /* Terraform 1.15.5 with aws 6.46.0 on moto, or with time 0.14.0 */
    TFH_DOCS,     /* model-labelled, from the provider's docs */
    TFH_LABELLED, /* model-labelled, from the provider's schema, source or bug reports */
};

enum tfh_relation_flag {
    /* Also when the argument is not written, unless this release then keeps its value.  An
     * ignore_changes entry is the cure. */
    TFH_EVEN_UNSET = 1 << 0,
    /* The two are meant to be used together, so the holder must be known not to list the rival. */
    TFH_MEANT_TO_LIST = 1 << 1,
    TFH_IS_TAG = 1 << 2,     /* the provider's ignore_tags may prevent the diff */
    TFH_NAME_IS_ID = 1 << 3, /* other resources take the name where they take the id */
};

/* Each member is words with blanks between them.  A path is names with dots between them. */
struct tfh_party {
    /* One may have a `*`, for which the two parties must have the same text. */
    const char *types;
    /* What names the parent, in the same order for both parties:
     *   path               an argument; if the holder is the parent, also a computed attribute
     *   path?              one that both may leave out
     *   path[]             each element of a list
     *   text/{path}/text   a template
     *   path<text          the argument up to that text
     *   *                  the arguments of google's IAM resources that the schema has for this
     * The first may be a reference to the parent, which makes the others needless. */
    const char *keys;
    /* Tests that must all pass:
     *   path               is set
     *   path=a|b*          it, or an element, matches a pattern or is such a `type.attribute`
     *   path#1|2           has so many elements
     *   path<other         is not the same as the other
     *   !test              is known to fail */
    const char *when;
};

struct tfh_relation {
    enum tfh_relation_kind kind;
    enum tfh_evidence evidence;
    const char *thing; /* for the message: what is owned twice, or what the API stores */
    struct tfh_party holder;
    const char *argument;   /* the holder's path in which the diff shows; may be NULL */
    struct tfh_party rival; /* with no types, the holder alone causes the diff */
    unsigned flags;
    const char *same;   /* paths in which the two must agree too */
    const char *listed; /* the rival's argument: all is well if the holder's has it as an element */
    const char *cure;   /* a sentence, or for TFH_NAMED what goes wrong; NULL for the usual one */
};

struct tfh_relations {
    const struct tfh_relation *items;
    size_t len;
};

extern const struct tfh_relations tfh_relations;
/* The table is never longer. */
#define TFH_MAX_RELATIONS 384

/* The row of this kind that lists `type` as a holder, or NULL. */
const struct tfh_relation *tfh_relation_of(enum tfh_relation_kind kind, struct tfh_str type);
/* The argument that has TFH_NAME_IS_ID; empty if there is none. */
struct tfh_str tfh_name_as_id(struct tfh_str type);

/* A row, and the side of it that a type is on. */
struct tfh_role {
    const struct tfh_relation *relation;
    bool is_rival;
    const struct tfh_role *next;
};

/* The roles of a type; NULL for most. */
const struct tfh_role *tfh_roles_of(struct tfh_str type);
/* For one of google's IAM resources, the type without its "_iam_..."; else empty. */
struct tfh_str tfh_iam_family(struct tfh_str type);

#endif
