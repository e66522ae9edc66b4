/* layout.h - what the schema says of the part in hand, while walking down a value. */
#ifndef TFH_LAYOUT_H
#define TFH_LAYOUT_H

#include "changes/change_set.h"
#include "changes/difference.h"

/* All NULL where there is no schema, or the value has left it. */
struct tfh_layout {
    const struct tfh_member *member;  /* the part is this attribute, or these blocks */
    const struct tfh_shape *shape;    /* it is an object of this shape */
    const struct tfh_shape *elements; /* it is a collection of objects of this shape */
};

static inline struct tfh_layout tfh_layout_of(const struct tfh_change *change)
{
    return (struct tfh_layout){.shape = change->schema != NULL ? change->schema->shape : NULL};
}

static inline struct tfh_layout tfh_layout_step(struct tfh_layout layout, struct tfh_step step)
{
    if (layout.shape == NULL || !tfh_step_has_text(&step))
        return (struct tfh_layout){.shape = layout.elements};
    const struct tfh_member *member = tfh_shape_member(layout.shape, step.text);
    if (member == NULL)
        return (struct tfh_layout){0};
    if (member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP)
        return (struct tfh_layout){member, .shape = member->shape};
    return (struct tfh_layout){member, .elements = member->shape};
}

static inline bool tfh_layout_has(struct tfh_layout layout, unsigned flags)
{
    return layout.member != NULL && (layout.member->flags & flags) != 0;
}

/* Whether a member somewhere inside it is sensitive or write-only. */
static inline bool tfh_layout_has_secrets(struct tfh_layout layout)
{
    const struct tfh_shape *shape = layout.shape != NULL ? layout.shape : layout.elements;
    return shape != NULL &&
           (shape->deep_flags & (TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY)) != 0;
}

/* Only the provider gives it a value. */
static inline bool tfh_layout_is_read_only(struct tfh_layout layout)
{
    return layout.member != NULL && !tfh_member_is_settable(layout.member);
}

#endif
