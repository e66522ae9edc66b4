/* arguments.h - arguments that several kinds of block share.  Any `attribute` may be NULL. */
#ifndef TFH_DECODE_ARGUMENTS_H
#define TFH_DECODE_ARGUMENTS_H

#include "config/decode/fields.h"

/* NULL when it is not set, or after an error. */
const struct tfh_value *tfh_constant(struct tfh_decoder *decoder,
                                     const struct tfh_attribute *attribute,
                                     const struct tfh_type *type);
bool tfh_constant_bool(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                       bool fallback);
struct tfh_str tfh_constant_string(struct tfh_decoder *decoder,
                                   const struct tfh_attribute *attribute);
struct tfh_str tfh_constant_constraints(struct tfh_decoder *decoder,
                                        const struct tfh_attribute *attribute);
/* `expr`, within `attribute`, as an attribute of its own. */
struct tfh_attribute tfh_part_of(const struct tfh_attribute *attribute,
                                 const struct tfh_expr *expr);
/* The reference that `expr` is, or holds in quotes. */
const struct tfh_expr *tfh_unquoted(struct tfh_decoder *decoder,
                                    const struct tfh_attribute *attribute,
                                    const struct tfh_expr *expr);
/* Whether it is set to a list in brackets; reports if it is set to something else. */
bool tfh_is_static_list(struct tfh_decoder *decoder, const struct tfh_attribute *attribute);
/* depends_on, with its entries out of their quotes. */
const struct tfh_attribute *tfh_decode_depends_on(struct tfh_decoder *decoder,
                                                  const struct tfh_attribute *attribute);
bool tfh_decode_provider_ref(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                             const struct tfh_expr *expr, struct tfh_provider_ref *ref);
/* The `provider` argument of a block of `type`, or what that type implies. */
struct tfh_provider_ref tfh_decode_own_provider(struct tfh_decoder *decoder,
                                                const struct tfh_attribute *attribute,
                                                struct tfh_str type);
bool tfh_has_references(const struct tfh_attribute *attribute);
void tfh_check_repetition(struct tfh_decoder *decoder, const struct tfh_repetition *repetition);
struct tfh_conditions tfh_decode_conditions(struct tfh_decoder *decoder, struct tfh_blocks blocks);

#endif
