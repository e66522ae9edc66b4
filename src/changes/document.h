/* document.h - strings that hold a JSON or YAML document, which a rule's path may step into. */
#ifndef TFH_DOCUMENT_H
#define TFH_DOCUMENT_H

#include "value/value.h"

/* The mapping or sequence that a string holds as JSON or as one YAML document; else NULL.  `value`
 * may be NULL.  A YAML scalar such as 1.10 or no stays the text that it is. */
const struct tfh_value *tfh_document_open(struct tfh_arena *arena, const struct tfh_value *value);
/* The same, with such scalars read as yamldecode does.  Only this tells no from "no". */
const struct tfh_value *tfh_document_decode(struct tfh_arena *arena, const struct tfh_value *value);

/* Text for `blend`, which is the opened `after` with some parts taken from the opened `before`.
 * It is `before` itself if just the layout differs, and keeps YAML's layout and comments where it
 * can.  NULL if it would lose an edit to a comment. */
const struct tfh_value *tfh_document_blend(struct tfh_arena *arena, const struct tfh_value *before,
                                           const struct tfh_value *after,
                                           const struct tfh_value *blend);

#endif
