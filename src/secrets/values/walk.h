/* walk.h - the walk over one value that masking and gathering share. */
#ifndef TFH_SECRETS_WALK_H
#define TFH_SECRETS_WALK_H

#include "changes/difference.h"
#include "secrets/mask.h"

/* These append every secret that masking will hide. */
void tfh_gather_change(const struct tfh_mask *mask, struct tfh_gathering *gathering,
                       struct tfh_matcher matcher, const struct tfh_change *change);
void tfh_gather_values(const struct tfh_mask *mask, struct tfh_gathering *gathering,
                       const struct tfh_value *before, const struct tfh_value *after);

static inline bool tfh_holds_secret(const struct tfh_value *value)
{
    return value != NULL && (value->deep & TFH_DECLARED_SECRET) != 0;
}

/* A text that was searched for secrets.  A change repeats many, as on its other side. */
struct tfh_search {
    struct tfh_str text;
    const struct tfh_known_secrets *known;
    bool is_copy;
};
#define TFH_SEARCHES_KEPT 32

struct tfh_masker {
    struct tfh_arena *arena;
    const struct tfh_mask *mask;
    struct tfh_gathering *gathering; /* when set, the walk gathers and its result means nothing */
    bool hides_changed_ignored;
    enum tfh_exposure exposure;
    bool is_deleted;
    bool masks_only_declared; /* it leaves TFH_SUSPECTED_SECRET values alone */
    bool masks_read_only_documents;
    struct tfh_search *searched; /* the latest of each hash; may be NULL */
};

struct tfh_cover_paths {
    struct tfh_reach hidden, write_only, ignored_by_rule, ignored_by_entry;
    uint64_t key_bits; /* of all four; set by tfh_cover_paths_keep */
};

/* A copy of `paths`, or NULL if none of them leads anywhere. */
const struct tfh_cover_paths *tfh_cover_paths_keep(struct tfh_arena *arena,
                                                   const struct tfh_cover_paths *paths);

/* All that can hide the part in hand, other than its own marks.  The zero value is nothing. */
struct tfh_cover {
    struct tfh_place place;
    const struct tfh_cover_paths *paths; /* may be NULL */
    unsigned marks;                      /* inherited */
    bool is_in_text, is_read_only;
};

/* `item` may be NULL when it is not in hand. */
struct tfh_cover tfh_cover_step(struct tfh_arena *arena, const struct tfh_cover *cover,
                                struct tfh_step step, const struct tfh_value *item);

/* `value`, masked.  `other` is the same part on the other side of the change, or NULL: what is
 * secret there is secret here, and an ignored part is hidden only while the two are the same. */
const struct tfh_value *tfh_mask_value(const struct tfh_masker *masker,
                                       const struct tfh_cover *cover, const struct tfh_value *value,
                                       const struct tfh_value *other);

/* The same for the item at `step` from `cover`. */
const struct tfh_value *tfh_mask_item(const struct tfh_masker *masker,
                                      const struct tfh_cover *cover, const struct tfh_step *step,
                                      const struct tfh_value *item, const struct tfh_value *other);

/* withhold.c */

/* A masked value, with every string, number and boolean that it still shows masked too. */
const struct tfh_value *tfh_withhold(struct tfh_arena *arena, const struct tfh_value *masked);
/* Whether the attribute `name` must be masked because we cannot tell if it is secret. */
bool tfh_is_withheld(const struct tfh_mask *mask, const struct tfh_change *change,
                     struct tfh_str name);
/* Withholds those attributes from both sides of `masked`. */
void tfh_withhold_attributes(struct tfh_arena *arena, const struct tfh_mask *mask,
                             const struct tfh_change *change, struct tfh_change *masked);

#endif
