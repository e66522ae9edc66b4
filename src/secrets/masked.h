/* masked.h - what stands in a report in place of a value that must not be shown.
 *
 * Its presence is TFH_MASKED.  It holds nothing of the value but a digest that is never printed, so
 * two are tfh_value_same when their values were, and a report can still tell what changed.
 */
#ifndef TFH_MASKED_H
#define TFH_MASKED_H

#include "changes/parts.h"

enum tfh_mask_reason {
    TFH_NOT_MASKED,
    TFH_MASK_SENSITIVE, /* also for hide_output, and for a copy of a secret */
    TFH_MASK_WRITE_ONLY,
    TFH_MASK_IGNORED,
    TFH_MASK_NOT_SHOWN, /* nothing says whether it is secret */
    TFH_MASK_IN_PART,   /* JSON or YAML text, of which only some parts are masked */
};

struct tfh_masking {
    enum tfh_mask_reason reason;
    const struct tfh_value *document; /* for TFH_MASK_IN_PART: what the text holds, masked */
    bool is_yaml;
};

const struct tfh_value *tfh_masked_new(struct tfh_arena *arena, const struct tfh_value *value,
                                       enum tfh_mask_reason reason);

/* `value` may be NULL. */
static inline enum tfh_mask_reason tfh_mask_reason(const struct tfh_value *value)
{
    return value != NULL && value->presence == TFH_MASKED ? value->masking->reason : TFH_NOT_MASKED;
}

static inline const char *tfh_mask_label(enum tfh_mask_reason reason)
{
    return reason == TFH_MASK_WRITE_ONLY  ? "(write-only value)"
           : reason == TFH_MASK_IGNORED   ? "(ignored value)"
           : reason == TFH_MASK_NOT_SHOWN ? "(value not shown)"
                                          : "(sensitive value)";
}

/* After masking, only masked values have the ephemeral mark. */
static inline bool tfh_holds_masked(const struct tfh_value *value)
{
    return (value->deep & TFH_EPHEMERAL) != 0;
}

/* What JSON text holds, whether parts of it are masked or not; else NULL. */
static inline const struct tfh_value *tfh_masked_json(struct tfh_arena *arena,
                                                      const struct tfh_value *value)
{
    return tfh_mask_reason(value) ? value->masking->document : tfh_value_open_text(arena, value);
}

#endif
