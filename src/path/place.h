/* place.h - what the schema and the configuration say about the part that a path leads to. */
#ifndef TFH_PLACE_H
#define TFH_PLACE_H

#include "path/path.h"
#include "schema/schema.h"

/* The zero value is a place of which nothing is known. */
struct tfh_place {
    enum tfh_kind kind;              /* TFH_DYNAMIC when it is not known */
    const struct tfh_type *type;     /* may be NULL */
    const struct tfh_member *member; /* the last one named on the way; may be NULL */
    const struct tfh_shape *shape;   /* of the object here, or of each element; may be NULL */
    const struct tfh_value *value;   /* as configured; NULL when there is none to look at */
    bool is_member;                  /* this is `member` itself, and no element or part of it */
    bool is_unset;                   /* the configuration is known to leave it out */
    bool is_outline; /* `value` comes from a plan's JSON, which lacks dynamic blocks */
    bool is_block;   /* the resource, a block, or a collection of blocks */
    bool is_checked; /* Terraform validates the next step against the schema */
    bool is_secret;  /* so its keys may not be shown */
};

/* Either may be NULL.  Without a schema, a map cannot be told from an object, so the
 * configuration says nothing either. */
struct tfh_place tfh_place_root(const struct tfh_shape *shape, const struct tfh_value *configured);

/* Whether the object at `place` has the attribute or block `name`. */
bool tfh_place_has(const struct tfh_place *place, struct tfh_str name);
/* The names of the object at `place`, in byte order. */
struct tfh_strs tfh_place_names(const struct tfh_place *place);

/* The attribute or element that `step` picks.  A step that does not suit a collection leads to
 * an element in general, without a value. */
struct tfh_place tfh_place_enter(const struct tfh_place *place, const struct tfh_step *step);
/* The same for a step along a value, where a name and a key are alike.  A position has no
 * configured value, since a provider may reorder a list. */
struct tfh_place tfh_place_within(const struct tfh_place *place, struct tfh_step step);
/* Item `position` of the value at `place`, with the step that leads to it in `*step`. */
struct tfh_place tfh_place_item(const struct tfh_place *place, size_t position,
                                struct tfh_step *step);

static inline struct tfh_place tfh_place_element(const struct tfh_place *place)
{
    return tfh_place_within(place, (struct tfh_step){TFH_STEP_EVERY});
}

static inline const struct tfh_member *tfh_place_member(const struct tfh_place *place)
{
    return place->is_member ? place->member : NULL;
}

/* NULL unless it is one object that the schema describes. */
static inline const struct tfh_shape *tfh_place_object(const struct tfh_place *place)
{
    return place->kind == TFH_OBJECT ? place->shape : NULL;
}

static inline bool tfh_place_is_flagged(const struct tfh_place *place, unsigned member_flags)
{
    return place->is_member && (place->member->flags & member_flags) != 0;
}

static inline bool tfh_place_is_read_only(const struct tfh_place *place)
{
    return place->is_member && !tfh_member_is_settable(place->member);
}

/* Whether the configuration gives a value or a block here. */
bool tfh_place_is_written(const struct tfh_place *place);
/* The most blocks that the schema allows here, or SIZE_MAX. */
size_t tfh_place_capacity(const struct tfh_place *place);
/* Such as "a map of string" or "a list of at most 1 block". */
const char *tfh_place_describe(struct tfh_arena *arena, const struct tfh_place *place);

#endif
