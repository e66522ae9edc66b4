/* stand_in.h - known values that stand in for symbols while a provider's part is planned.
 *
 * Terraform knows what a symbol stands for, so the object planner must not take it for unknown.  A
 * string becomes its text (changes/symbol_text.h), and jsonencode is carried out on such strings.
 * merge(var.tags, {a = 1}) becomes {"..." = var.tags, a = 1}, a list gets one such item too, and a
 * dynamic block gives its one block.  Any other symbol stays unknown, but is settled: it does not
 * count in tfh_holds_unknown.  What is pending or doubted is left a plain unknown.
 */
#ifndef TFH_STAND_IN_H
#define TFH_STAND_IN_H

#include "eval/symbolic/symbolic.h"

/* For the values of one object.  Start with `{eval}`. */
struct tfh_stand_ins {
    struct tfh_eval *eval;
    struct tfh_table spelt;     /* of struct spelt_symbol, by a symbol's hash */
    struct tfh_table originals; /* by the hash of a stand-in */
    uint64_t guards;            /* the sum of the domains of the dynamic blocks that it has met */
    size_t n_bytes;             /* of the value in hand */
};

/* `type` is the one that a schema gives `value`, or NULL. */
const struct tfh_value *tfh_stand_in(struct tfh_stand_ins *stand_ins, const struct tfh_value *value,
                                     const struct tfh_type *type);
/* Turns the stand-ins in a planned value back into symbols. */
const struct tfh_value *tfh_stood_for(struct tfh_stand_ins *stand_ins,
                                      const struct tfh_value *value);
/* For a report: each symbol that is not pending becomes a string too.  `value` may be NULL. */
const struct tfh_value *tfh_stand_ins_as_text(struct tfh_stand_ins *stand_ins,
                                              const struct tfh_value *value);
/* Whether an item of a stand-in stands for any number of items. */
bool tfh_stands_for_many(struct tfh_stand_ins *stand_ins, const struct tfh_value *item);

#endif
